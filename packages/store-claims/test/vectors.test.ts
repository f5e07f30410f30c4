import { createHash, createPrivateKey, createPublicKey, verify } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { signatureFault, signEvent, signedBytes } from '../src/signing.js'
import { Copy, codes } from './support.js'

const vectors = JSON.parse(readFileSync(new URL('../vectors.json', import.meta.url), 'utf8'))
type Vector = { name: string; line: string; signedText: string; sha256: string }
const genuine: Vector[] = vectors.genuine
const forged: Vector[] = vectors.refused
const key = createPrivateKey({
  key: Buffer.from(`302e020100300506032b657004220420${vectors.privateKeySeed}`, 'hex'),
  format: 'der',
  type: 'pkcs8',
})

/** Written from the format's description, not from the store's code. */
function letters(bytes: Buffer) {
  const value = BigInt(`0x${createHash('sha256').update(bytes).digest('hex')}`)
  return Array.from(
    { length: 57 },
    (_, place) => 'abcdefghjkmnpqrstuvwxyz'[Number((value / 23n ** BigInt(place)) % 23n)],
  ).join('')
}

test.each(genuine)(
  'the vector "$name" follows the format, and is reproduced from the seed',
  ({ line, signedText, sha256 }) => {
    const event = JSON.parse(line)
    const bytes = Buffer.from(signedText)
    expect(signedBytes(event).toString()).toBe(signedText)
    expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256)
    expect(letters(bytes)).toBe(event.id)
    expect(verify(null, bytes, createPublicKey(key), Buffer.from(event.sig, 'base64url'))).toBe(true)
    expect(event.signer).toBe(vectors.publicKey)
    expect(letters(Buffer.from(event.signer, 'hex')).slice(0, 16)).toBe(vectors.fingerprint)
    expect(signatureFault(event)).toBeUndefined()
    const unsigned = { ...event, id: '', sig: undefined, author: 'Test vector' }
    expect(signEvent(unsigned, { seq: event.seq, prev: event.prev }, key)).toEqual(event)
  },
)

test('the genuine vectors are a graph, in which every refused one is named', async () => {
  const copy = new Copy().add(...genuine.map(({ line }) => JSON.parse(line)))
  expect(await copy.ledger.verify()).toEqual({ ok: true, events: 4, problems: [], notices: [] })
  copy.add(...forged.map(({ line }) => JSON.parse(line)))
  const { events, problems } = await copy.ledger.verify()
  expect([events, codes(problems)]).toEqual([4, forged.map(() => 'ALTERED')])
})
