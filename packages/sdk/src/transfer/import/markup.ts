// Rewrites reStructuredText and AsciiDoc as Markdown, line for line, so that one parser reads all three and a line
// number is the file's own. Markup that has no rule here stays as text.

type Rules = readonly (readonly [RegExp, string])[]

const FENCE = '````'
const FIELD: Rules[number] = [/^:([^:`]{1,40}):(?: +|$)/, '- $1: ']
const ADORNMENT: RegExp = /^([!-/:-@[-`{-~])\1{2,}\s*$/
const RST_RULES: Rules = [
  FIELD,
  [/^\.\. _`?([^:`]{1,200})`?: +(\S+)\s*$/, '[$1]: $2'],
  [/^\.\. _[^:]{1,200}:\s*$|^\+[-=+]+\s*$/, ''],
  [/(?::\w{1,20}:)?`([^`<]{1,300}) <([^`>]{1,500})>`_{0,2}/g, '[$1]($2)'],
  [/:(?:doc|ref):`([^`]{1,300})`/g, '[$1](<$1>)'],
  [/`([^`]{1,300})`_\b/g, '[$1]'],
  [/^(\s*)#\. /, '$11. '],
]
const ASCIIDOC_RULES: Rules = [
  [
    /^:!?(?:toc|sect|icons|source-|imagesdir|experimental|doctype|numbered|jbake-(?!date)|page-)[\w-]*!?:.*/,
    '',
  ],
  FIELD,
  [/^v\d[\d.]{0,9}, .*/, '- Updated: $&'],
  [/^\/\/(.*)/, '<!--$1-->'],
  [/^(?:\[.*\]|\|={3,}|={4,}|\*{4,}|_{4,}|--|\+|toc::\[\]|(?:ifn?def|endif)::.*)\s*$/, ''],
  [/^\.+ /, '1. '],
  [/^\*{2,} /, '  * '],
  [/^\.(\p{L}.*)/u, '**$1**'],
  [/^([^:]{1,100})::(?= |$)/, '$1:'],
  [/ \+$/, ''],
  [/\[\.?line-through\]#([^#]{1,500})#/g, '~~$1~~'],
  [/(?:link:|xref:|(?=https?:))([^\s[\]]{1,500})\[([^[\]]{0,300})\]/g, '[$2]($1)'],
  [/<<([^\s,<>]{1,300}), ?([^<>]{0,300})>>/g, '[$2]($1)'],
  [/<<([^\s,<>]{1,300})>>/g, '[$1]($1)'],
]

function rewrite(line: string, rules: Rules): string {
  return rules.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), line)
}

function fromRst(source: readonly string[]): string[] {
  const lines = [...source, '']
  /** A title's rank is the order in which its style first appears. */
  const styles: string[] = []
  const indentAt = (at: number): number => (lines[at] ?? '').search(/\S/)
  /** Finds the line after the block that is indented under this one. */
  function findBlockEnd(at: number): number {
    let end = at + 1
    for (let next = end; next < lines.length && (indentAt(next) < 0 || indentAt(next) > indentAt(at)); next++)
      if (indentAt(next) >= 0) end = next + 1
    return end
  }
  for (let at = 0; at < lines.length; at++) {
    const [line = '', below = ''] = [lines[at], lines[at + 1]]
    const isOverlined = ADORNMENT.test(source[at - 1] ?? '') && lines[at - 1] !== ''
    const [, directive, rest = ''] = /^\s*\.\. ([\w:-]{1,40})::(.*)/.exec(line) ?? []
    const isCode = directive ? /code|mermaid|uml|graphviz/.test(directive) : /::\s*$/.test(line)
    if (line.trim() !== '' && !ADORNMENT.test(line) && ADORNMENT.test(below)) {
      const style = `${below[0]}${isOverlined}`
      if (!styles.includes(style)) styles.push(style)
      lines[at] = `${'#'.repeat(Math.min(styles.indexOf(style) + 1, 6))} ${rewrite(line.trim(), RST_RULES)}`
      if (isOverlined) lines[at - 1] = ''
      lines[++at] = ''
    } else if (isCode) {
      const end = findBlockEnd(at)
      const isFenced =
        lines[end]?.trim() === '' && (directive !== undefined || below.trim() === '') && end > at + 1
      if (isFenced) lines[directive ? at : at + 1] = lines[end] = FENCE
      if (isFenced) at = end
    } else if (directive && indentAt(at) === 0) {
      // Markdown would read the indented body of a note or a table as code.
      const end = findBlockEnd(at)
      const indent = new RegExp(
        `^\\s{0,${
          lines
            .slice(at + 1, end)
            .find((each) => each.trim())
            ?.search(/\S/) ?? 0
        }}`,
      )
      for (let each = at + 1; each < end; each++) lines[each] = lines[each]?.replace(indent, '') ?? ''
      lines[at] = rewrite(`${directive}:${rest}`, RST_RULES)
    } else if (/^\.\.(?: (?![_[|])|$)/.test(line)) {
      lines[findBlockEnd(at) - 1] += ' -->'
      const end = findBlockEnd(at)
      lines[at] = `<!-- ${lines[at]}`
      at = end - 1
    } else lines[at] = rewrite(line, RST_RULES)
  }
  return lines
}

function fromAsciiDoc(source: readonly string[]): string[] {
  const attributes = new Map<string, string>()
  /** The delimiter of the listing or comment that is open. */
  let open: string | undefined
  return source.map((line) => {
    const delimiter = /^(?:-{4,}|\.{4,}|\/{4,}|```)/.exec(line)?.[0]
    if (delimiter && (open ?? delimiter) === delimiter) {
      open = open ? undefined : delimiter
      return delimiter.startsWith('/') ? (open ? '<!--' : '-->') : FENCE
    }
    if (open) return line
    const [, name, value = ''] = /^:([\w-]+): +(.{1,200})$/.exec(line) ?? []
    if (name) attributes.set(name, value)
    const filled = line.replace(/\{([\w-]+)\}/g, (whole, key) => attributes.get(key) ?? whole)
    return rewrite(
      filled.replace(/^={1,6}(?= +\S)/, (marks) => '#'.repeat(marks.length)),
      ASCIIDOC_RULES,
    )
  })
}

/** The file's name says which markup it has. */
export function toMarkdown(lines: string[], name: string): string[] {
  if (/\.rst$/i.test(name)) return fromRst(lines)
  return /\.a(?:scii)?doc$/i.test(name) ? fromAsciiDoc(lines) : lines
}
