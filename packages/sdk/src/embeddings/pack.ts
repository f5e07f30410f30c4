import { createHash } from 'node:crypto'

/** Vectors by the fingerprint of their text. All have one size. */
export type Pack = Map<string, Float32Array>

const CHECKSUM_BYTES = 32
const HEADER_BYTES: number = CHECKSUM_BYTES + 4
const FINGERPRINT_BYTES = 16

const sha256 = (data: string | Uint8Array): Buffer => createHash('sha256').update(data).digest()

export function fingerprintOf(text: string): string {
  return sha256(text).toString('hex', 0, FINGERPRINT_BYTES)
}

/** A checksum of the rest, the size of a vector, and then each fingerprint with its vector. */
export function encodePack(pack: Pack): Buffer {
  const [first] = pack.values()
  const size = first?.length ?? 0
  const bytes = Buffer.alloc(HEADER_BYTES + pack.size * (FINGERPRINT_BYTES + 4 * size))
  let at = bytes.writeUInt32LE(size, CHECKSUM_BYTES)
  for (const [fingerprint, { buffer, byteOffset, byteLength }] of pack) {
    at += bytes.write(fingerprint, at, 'hex')
    at += Buffer.from(buffer, byteOffset, byteLength).copy(bytes, at)
  }
  sha256(bytes.subarray(CHECKSUM_BYTES)).copy(bytes)
  return bytes
}

/** Nothing for bytes that are damaged. */
export function decodePack(bytes: Buffer): Pack | undefined {
  if (bytes.length < HEADER_BYTES) return undefined
  if (!sha256(bytes.subarray(CHECKSUM_BYTES)).equals(bytes.subarray(0, CHECKSUM_BYTES))) return undefined
  const size = bytes.readUInt32LE(CHECKSUM_BYTES)
  const step = FINGERPRINT_BYTES + 4 * size
  // A copy, because floats must be aligned and a Buffer need not be.
  const { buffer } = new Uint8Array(bytes)
  const pack: Pack = new Map()
  for (let at = HEADER_BYTES; at + step <= bytes.length; at += step) {
    const start = at + FINGERPRINT_BYTES
    pack.set(bytes.toString('hex', at, start), new Float32Array(buffer, start, size))
  }
  return pack
}
