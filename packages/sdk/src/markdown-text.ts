/** One line of text that no Markdown renderer will take for markup. */
export function literal(line: string): string {
  return (
    line
      .trim()
      .replace(/[\\`*_[\]<>&~|#$]/g, '\\$&')
      // GitHub would make a link of an address, with the backslashes above left in it.
      .replace(/(?<=\w):(?=\/\/)|(?<=www)\./gi, '\\$&')
      .replace(/^[-+=:]/, '\\$&')
      .replace(/^(\d+)([.)])/, '$1\\$2')
  )
}

/** Plain spaces would be dropped, or begin a code block. */
function indentOf(line: string): string {
  const lead = /^[ \t]*(?=\S)/.exec(line)?.[0] ?? ''
  return '&nbsp;'.repeat(lead.replaceAll('\t', '    ').length)
}

/** Two spaces keep the text's own line breaks. */
export function quote(text: string, indent: string): string[] {
  return text
    .split('\n')
    .map(
      (line, index, lines) =>
        `${indent}> ${indentOf(line)}${literal(line)}${index < lines.length - 1 ? '  ' : ''}`,
    )
}
