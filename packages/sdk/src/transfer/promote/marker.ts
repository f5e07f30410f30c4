import { percentDecoded } from '@mootbook/core/driver'

const MARKER: RegExp = /<!-- moot:entry (\S+) -->/g

/** Names the entry that a file or a line came from. A renderer shows nothing of it. */
export function markerOf(key: string): string {
  // An imported key may hold anything, and two dashes would end the comment.
  return `<!-- moot:entry ${encodeURIComponent(key).replace(/-(?=-)/g, '%2D')} -->`
}

/** The keys of the entries that were promoted into this text. */
export function promotedKeysIn(text: string): string[] {
  return [...text.matchAll(MARKER)].map(([, key = '']) => percentDecoded(key))
}
