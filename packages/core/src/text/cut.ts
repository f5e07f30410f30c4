/** `at`, or one less if that would split a surrogate pair. */
export function boundary(text: string, at: number): number {
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at - 1 : at
}

/** At most `length` characters, the last of them `…` if any were dropped. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, boundary(text, length - 1))}…`
}
