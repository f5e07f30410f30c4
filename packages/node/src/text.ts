import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'

/** Reads UTF-8, or the UTF-16 that Windows shells write. Throws a `TypeError` for any other bytes. */
export function decode(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes)
}
