// How an event is hashed, signed and verified. docs/claims.md specifies every byte of it.
import type { KeyObject } from 'node:crypto'
import { LIMITS, type MemoryEvent, MootError, messageOf } from '@mootbook/core'
import { ID_ALPHABET, isObject } from '@mootbook/core/driver'
import { crypto, sha256 } from '@mootbook/node'

/** Where an event stands in the graph. */
export interface Place {
  /** 1 for the key's first event in this KB, and so on. */
  seq: number
  /** The latest events of the whole KB that the signer had seen. */
  prev: string[]
}

/** `signer` is the Ed25519 public key. */
export type SignedEvent = MemoryEvent & Place & { signer: string; sig: string }

/** Keys are in hex rather than base64url, so that none looks like an option on a command line. */
export const PUBLIC_KEY: RegExp = /^[0-9a-f]{64}$/
const SIGNATURE: RegExp = /^[\w-]{85}[AQgw]$/
const EVENT_ID: RegExp = /^[a-hjkmnp-z]{57}$/
/** Keeps a signature from meaning anything in another protocol. */
const CONTEXT = 'mootbook-claims-v1\n'
/** 23^57 is the first power above 2^256. */
const ID_LENGTH = 57
/** About 72 bits. */
const FINGERPRINT_LENGTH = 16
const BASE: number = ID_ALPHABET.length
/** As many digits as fit in a safe integer, to keep BigInt work down. */
const DIGITS_AT_ONCE = 11
const STEP: bigint = BigInt(BASE ** DIGITS_AT_ONCE)

/** RFC 8785, for a value that came from `JSON.parse`: no white space, and members in UTF-16 order. */
function canonicalJson(value: unknown, depth: number = 1): string {
  // The limit is fixed, so that whether an event verifies never depends on the size of the stack.
  if (depth > LIMITS.depth && typeof value === 'object' && value !== null)
    throw new MootError('INVALID_INPUT', `An event cannot be nested more than ${LIMITS.depth} levels deep.`)
  if (Array.isArray(value)) return `[${value.map((item) => canonicalJson(item, depth + 1)).join(',')}]`
  if (isObject(value)) {
    const members = Object.keys(value)
      .sort()
      .map((name) => `${JSON.stringify(name)}:${canonicalJson(value[name], depth + 1)}`)
    return `{${members.join(',')}}`
  }
  // 1e999 parses as Infinity and would be written as null, so that two texts shared one signature.
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('a number is out of range')
  return JSON.stringify(value)
}

/** SHA-256 as a number in base 23, lowest digit first, so that every prefix is evenly spread. */
function hashInLetters(bytes: Buffer): string {
  let letters = ''
  for (let rest = BigInt(`0x${sha256(bytes).toString('hex')}`); letters.length < ID_LENGTH; rest /= STEP) {
    let digits = Number(rest % STEP)
    for (let count = 0; count < DIGITS_AT_ONCE; count++, digits = Math.floor(digits / BASE))
      letters += ID_ALPHABET[digits % BASE]
  }
  return letters.slice(0, ID_LENGTH)
}

const parsedKeys: Map<string, { object: KeyObject; fingerprint: string }> = new Map()

function parseKey(signer: string): { object: KeyObject; fingerprint: string } {
  const known = parsedKeys.get(signer) ?? {
    object: crypto().createPublicKey({
      format: 'jwk',
      key: { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(signer, 'hex').toString('base64url') },
    }),
    fingerprint: hashInLetters(Buffer.from(signer, 'hex')).slice(0, FINGERPRINT_LENGTH),
  }
  parsedKeys.set(signer, known)
  return known
}

export function keyFingerprint(signer: string): string {
  return parseKey(signer).fingerprint
}

export function derivePublicKey(privateKey: KeyObject): string {
  const { x = '' } = crypto().createPublicKey(privateKey).export({ format: 'jwk' })
  return Buffer.from(x, 'base64url').toString('hex')
}

/** The key's fingerprint is part of the author, so that no view can confuse two keys. */
export function formatAuthor(name: string, signer: string): string {
  return `${name} [${keyFingerprint(signer)}]`
}

/** Undoes `formatAuthor`. */
export function authorName(author: string): string {
  return author.slice(0, -(FINGERPRINT_LENGTH + 3))
}

/** The bytes that are hashed and signed: all of the event but its id and signature. */
export function signedBytes(event: object): Buffer {
  const { id: _id, sig: _sig, ...content } = event as SignedEvent
  return Buffer.from(CONTEXT + canonicalJson(content))
}

/** Names an event by its hash and signs it. `event.author` is the bare name. */
export function signEvent(event: MemoryEvent, place: Place, privateKey: KeyObject): SignedEvent {
  const signer = derivePublicKey(privateKey)
  const content = JSON.parse(
    JSON.stringify({ ...event, author: formatAuthor(event.author, signer), signer, ...place }),
  )
  const bytes = signedBytes(content)
  return {
    ...content,
    id: hashInLetters(bytes),
    sig: crypto().sign(null, bytes, privateKey).toString('base64url'),
  }
}

/** Says why an event that passed `eventFault` is not genuine. Returns undefined if it is. */
export function signatureFault(event: MemoryEvent): string | undefined {
  const { id, signer, sig, seq, prev, author } = event as Partial<SignedEvent>
  if (typeof sig !== 'string' || !SIGNATURE.test(sig)) return 'has no well-formed signature'
  if (typeof signer !== 'string' || !PUBLIC_KEY.test(signer)) return 'has no well-formed signer'
  if (!Number.isSafeInteger(seq) || Number(seq) < 1) return 'has no well-formed number'
  if (!Array.isArray(prev) || !prev.every((each) => typeof each === 'string' && EVENT_ID.test(each)))
    return 'has no well-formed links'
  // A `key` would let one signer speak for another's entry.
  if ('key' in event) return 'claims a foreign record, which a signed graph cannot hold'
  try {
    if (!author?.endsWith(formatAuthor('', signer))) return "names an author that is not its signer's"
    const bytes = signedBytes(event)
    if (hashInLetters(bytes) !== id) return 'was altered: its content does not match its id'
    const isValid = crypto().verify(null, bytes, parseKey(signer).object, Buffer.from(sig, 'base64url'))
    return isValid ? undefined : 'was altered or forged: its signature is wrong'
  } catch (error) {
    return `cannot be verified: ${messageOf(error)}`
  }
}

/** Enough of an event's id to name it in a message, and to find its line. */
export function shortId(id: string): string {
  return id.slice(0, 12)
}

export function byId(a: { id: string }, b: { id: string }): number {
  return a.id < b.id ? -1 : 1
}

/** The events of the same entry that an event has seen. The fold orders by both fields, so every check must too. */
export function seenIds({ seen, past = {} }: MemoryEvent): string[] {
  return [...seen, ...Object.keys(past)]
}

/** The ids of all the events that an event links to. */
export function linkedIds(event: SignedEvent): string[] {
  return [...event.prev, ...seenIds(event), ...('entry' in event && event.entry ? [event.entry] : [])]
}

/** Lists the ancestors of an event. It stops at those in `visited`, and adds the others to it. */
export function listAncestors(
  id: string,
  parents: (id: string) => readonly string[],
  visited: Set<string> = new Set(),
): string[] {
  const found: string[] = []
  const stack = [...parents(id)]
  for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
    if (visited.has(next)) continue
    visited.add(next)
    found.push(next)
    for (const parent of parents(next)) stack.push(parent)
  }
  return found
}
