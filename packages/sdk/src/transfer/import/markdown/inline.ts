// Apart from the outline, so that reading a status does not load the Markdown and YAML parsers.

export const LINK: RegExp =
  /\[([^[\]]{0,300})\](?:\( {0,9}(?:<([^<>]{1,500})>|([^\s()]{1,500}))[^()]{0,300}\)|\[([^[\]]{0,300})\])?/g

/** Inline Markdown as the words that a reader sees. */
export function plain(text: string): string {
  return text
    .replace(LINK, (whole, words, ...targets) => (targets.slice(0, 3).some(Boolean) ? words : whole))
    .replace(/\*\*|`|<\/?(?:a|b|em|span|strong|br)\b[^<>]{0,200}>|\{#[\w-]{1,100}\}/g, '')
    .replace(/\s+/g, ' ')
    .trim()
}
