import { createRequire } from 'node:module'

let loaded: typeof import('node:crypto') | undefined

/** Loaded on first use, because a read of an unchanged log hashes and verifies nothing. */
export function crypto(): typeof import('node:crypto') {
  loaded ??= createRequire(import.meta.url)('node:crypto') as typeof import('node:crypto')
  return loaded
}

export function sha256(bytes: Buffer): Buffer {
  return crypto().createHash('sha256').update(bytes).digest()
}
