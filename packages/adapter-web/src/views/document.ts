const HEADING: RegExp = /^#{1,6} \S/m
/** A short line that stands alone, is no sentence, and starts with no mark of Markdown. */
const TITLE: RegExp = /^[\p{L}\p{N}][^\n]{0,120}(?<![\s.:!?])\r?\n\r?\n/u

/** A text with headings, such as a decision record. Its lines were wrapped for an editor. */
export function isDocument(text: string): boolean {
  return HEADING.test(text)
}

/** An imported document has its title as a bare first line. */
export function withTitleMarked(text: string): string {
  return TITLE.test(text) && isDocument(text) ? `# ${text}` : text
}
