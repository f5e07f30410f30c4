import MarkdownIt from 'markdown-it'

/** A run of text as the kernel reports it, after parsing and printing it again. */
export interface Inline {
  markdown: string
  /** Without markup. */
  content: string
  tags: string[]
  refs: { id: string; content: string; markdown: string }[]
}

export const literal = (markdown = '', content = markdown): Inline => ({
  markdown,
  content,
  tags: [],
  refs: [],
})

/** SiYuan's syntax beyond CommonMark, each with what it becomes. */
const EXTRAS: [RegExp, (match: string[]) => Inline][] = [
  [
    /\(\((\d{14}-[a-z0-9]{7})(?: +"([^"\n]*)"| +'([^'\n]*)')?\)\)/y,
    ([, id, fixed, following = id]) => {
      const markdown = fixed === undefined ? `((${id} '${following}'))` : `((${id} "${fixed}"))`
      const content = fixed ?? following
      return { ...literal(markdown, content), refs: [{ id, content, markdown }] }
    },
  ],
  [/#([^#\s](?:[^#\n]*[^#\s])?)#/y, ([all]) => ({ ...literal(all), tags: [all] })],
  [/==(\S(?:[^=\n]*\S)?)==/y, ([all, text]) => literal(all, text)],
  [/\$([^$\n]+)\$/y, ([all, text]) => literal(all, text)],
  [/\^([^^\s](?:[^^\n]*[^^\s])?)\^/y, ([, text]) => literal(`<sup>${text}</sup>`, text)],
  [/(?<!~)~([^~\s](?:[^~\n]*[^~\s])?)~(?!~)/y, ([, text]) => literal(`<sub>${text}</sub>`, text)],
  [/<(u|kbd|sup|sub)>([^<]+)<\/\1>/y, ([all, , text]) => literal(all, text)],
  [/<(b|strong)>([^<]+)<\/\1>/y, ([, , text]) => literal(`**${text}**`, text)],
  [/<(i|em)>([^<]+)<\/\1>/y, ([, , text]) => literal(`*${text}*`, text)],
  [/<br ?\/?>/y, () => literal('\n')],
]

const parser = new MarkdownIt({ html: true }).disable('text_join')
parser.normalizeLink = (url) => url
parser.inline.ruler.before('text', 'extras', (state, silent) => {
  for (const [pattern, convert] of EXTRAS) {
    pattern.lastIndex = state.pos
    const match = pattern.exec(state.src)
    if (!match || pattern.lastIndex > state.posMax) continue
    if (!silent) state.push('extra', '', 0).meta = convert(match)
    state.pos += match[0].length
    return true
  }
  return false
})
// The stock rule would run past a `(`, where a reference may begin.
const PLAIN = /[\p{L}\p{N} ]+/uy
parser.inline.ruler.at('text', (state, silent) => {
  PLAIN.lastIndex = state.pos
  const text = PLAIN.exec(state.src)?.[0].slice(0, state.posMax - state.pos)
  if (!text) return false
  if (!silent) state.pending += text
  state.pos += text.length
  return true
})

const MARKS: Record<string, string> = { strong: '**', em: '*', s: '~~' }

export function parseInline(source: string): Inline {
  const parts: Inline[] = []
  let link = literal()
  for (const token of parser.parseInline(source, {})[0]?.children ?? []) {
    const { type, content, markup } = token
    if (type === 'extra') parts.push(token.meta)
    else if (token.tag in MARKS) parts.push(literal(MARKS[token.tag], ''))
    else if (token.tag === 'br') parts.push(literal('\n'))
    else if (type === 'code_inline') parts.push(literal(codeSpan(content), content))
    else if (type === 'text_special' && token.info === 'escape') parts.push(literal(markup, content))
    else if (type === 'link_close') parts.push(link)
    else if (type === 'link_open') {
      link = target(token.attrGet('href'), token.attrGet('title'))
      parts.push(literal('[', ''))
    } else if (type === 'image') {
      parts.push(literal(`![${content}`, content), target(token.attrGet('src'), token.attrGet('title')))
    } else parts.push(literal(content))
  }
  const join = (key: 'markdown' | 'content') =>
    parts
      .map((part) => part[key])
      .join('')
      .replaceAll('\u200b', '')
  return {
    markdown: join('markdown'),
    content: join('content'),
    tags: parts.flatMap((part) => part.tags),
    refs: parts.flatMap((part) => part.refs),
  }
}

const target = (url: string, title?: string) =>
  title ? literal(`](${url} "${title}")`, ` ${title} ${url}`) : literal(`](${url})`, ` ${url}`)

const codeSpan = (code: string) =>
  code.includes('`') ? `\`\`${code.replace(/^`/, ' `').replace(/`$/, '` ')}\`\`` : `\`${code}\``
