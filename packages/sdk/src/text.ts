import { MootError } from '@mootbook/core'
import { decode } from '@mootbook/node'

/** Decodes text as editors and shells save it: UTF-8 with or without a BOM, or UTF-16 with one. */
export function decodeText(bytes: Uint8Array, what: string): string {
  try {
    return decode(bytes)
  } catch (cause) {
    throw new MootError('INVALID_INPUT', `${what} is not valid UTF-8 text. Save it as UTF-8.`, { cause })
  }
}

/**
 * Reads a file that is only looked at. One in a legacy code page gives a character for each byte, so its ASCII is
 * right. Stored fingerprints of cited files depend on this.
 */
export function decodeAnyFile(bytes: Uint8Array): { text: string; isUnicode: boolean } {
  try {
    return { text: decode(bytes), isUnicode: true }
  } catch {
    return { text: Buffer.from(bytes).toString('latin1'), isUnicode: false }
  }
}
