import { MootError } from '@mootbook/core'

/** Decodes text as editors and shells save it: UTF-8 with or without a BOM, or UTF-16 with one. */
export function decodeText(bytes: Uint8Array, what: string): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0)
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8'
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch (cause) {
    throw new MootError(
      'INVALID_INPUT',
      `${what} is not valid ${encoding.toUpperCase()} text. Save it as UTF-8.`,
      { cause },
    )
  }
}
