import type { KeyObject } from 'node:crypto'
import { type MemoryEvent, messageOf } from '@mootbook/core'
import { ID_ALPHABET } from '@mootbook/core/driver'
import { crypto, sha256Of } from '@mootbook/node'
import { canonicalJson } from './canonical.js'
import { type Chain, PUBLIC_KEY, type SignedEvent } from './signed-event.js'

/** Keeps a signature from meaning anything in another protocol. */
const CONTEXT = 'mootbook-claims-v1\n'
/** 23^57 is the first power above 2^256. */
const ID_LENGTH = 57
/** About 72 bits. */
const FINGERPRINT_LENGTH = 16
const SIGNATURE: RegExp = /^[\w-]{85}[AQgw]$/
const EVENT_ID: RegExp = /^[a-hjkmnp-z]{57}$/
const BASE: number = ID_ALPHABET.length
/** As many digits as fit in a safe integer, to keep BigInt work down. */
const DIGITS_AT_ONCE = 11
const STEP: bigint = BigInt(BASE ** DIGITS_AT_ONCE)

/** SHA-256 as a number in base 23, lowest digit first, so that every prefix is evenly spread. */
function hashInLetters(bytes: Buffer): string {
  let letters = ''
  for (let rest = BigInt(`0x${sha256Of(bytes).toString('hex')}`); letters.length < ID_LENGTH; rest /= STEP) {
    let digits = Number(rest % STEP)
    for (let count = 0; count < DIGITS_AT_ONCE; count++, digits = Math.floor(digits / BASE))
      letters += ID_ALPHABET[digits % BASE]
  }
  return letters.slice(0, ID_LENGTH)
}

const publicKeys: Map<string, { object: KeyObject; fingerprint: string }> = new Map()

function publicKey(signer: string): { object: KeyObject; fingerprint: string } {
  const known = publicKeys.get(signer) ?? {
    object: crypto().createPublicKey({
      format: 'jwk',
      key: { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(signer, 'hex').toString('base64url') },
    }),
    fingerprint: hashInLetters(Buffer.from(signer, 'hex')).slice(0, FINGERPRINT_LENGTH),
  }
  publicKeys.set(signer, known)
  return known
}

export function fingerprintOf(signer: string): string {
  return publicKey(signer).fingerprint
}

export function signerOf(privateKey: KeyObject): string {
  const { x = '' } = crypto().createPublicKey(privateKey).export({ format: 'jwk' })
  return Buffer.from(x, 'base64url').toString('hex')
}

/** The fingerprint is part of the author's name, so that no view can confuse two keys. */
export function authorOf(name: string, signer: string): string {
  return `${name} [${fingerprintOf(signer)}]`
}

export function nameIn(author: string): string {
  return author.slice(0, -(FINGERPRINT_LENGTH + 3))
}

/** The bytes that are hashed and signed: all of the event but its id and signature. */
export function signedBytes(event: object): Buffer {
  const { id: _id, sig: _sig, ...content } = event as SignedEvent
  return Buffer.from(CONTEXT + canonicalJson(content))
}

/** Names an event by its hash and signs it. `event.author` is the bare name. */
export function signEvent(
  event: MemoryEvent,
  place: Omit<Chain, 'signer'>,
  privateKey: KeyObject,
): SignedEvent {
  const signer = signerOf(privateKey)
  const content = JSON.parse(
    JSON.stringify({ ...event, author: authorOf(event.author, signer), signer, ...place }),
  )
  const bytes = signedBytes(content)
  return {
    ...content,
    id: hashInLetters(bytes),
    sig: crypto().sign(null, bytes, privateKey).toString('base64url'),
  }
}

function shapeFault(event: MemoryEvent): string | undefined {
  const { signer, sig, seq, prev, author } = event as Partial<SignedEvent>
  if (typeof sig !== 'string' || !SIGNATURE.test(sig)) return 'has no well-formed signature'
  if (typeof signer !== 'string' || !PUBLIC_KEY.test(signer)) return 'has no well-formed signer'
  if (!Number.isSafeInteger(seq) || Number(seq) < 1) return 'has no well-formed number'
  if (!Array.isArray(prev) || !prev.every((id) => typeof id === 'string' && EVENT_ID.test(id)))
    return 'has no well-formed links'
  // It would let one signer speak for another's entry.
  if ('key' in event) return 'claims a foreign record, which a signed graph cannot hold'
  return author?.endsWith(authorOf('', signer)) ? undefined : "names an author that is not its signer's"
}

/** Says why a well-formed event is not genuine, or nothing when it is. */
export function forgeryOf(event: MemoryEvent): string | undefined {
  try {
    const fault = shapeFault(event)
    if (fault) return fault
    const { id, sig, signer } = event as SignedEvent
    const bytes = signedBytes(event)
    if (hashInLetters(bytes) !== id) return 'was altered: its content does not match its id'
    const genuine = crypto().verify(null, bytes, publicKey(signer).object, Buffer.from(sig, 'base64url'))
    return genuine ? undefined : 'was altered or forged: its signature is wrong'
  } catch (error) {
    return `cannot be verified: ${messageOf(error)}`
  }
}
