/** A part of a URL, decoded. One with a stray `%` is taken as it stands. */
export function percentDecoded(part: string): string {
  try {
    return decodeURIComponent(part)
  } catch {
    return part
  }
}
