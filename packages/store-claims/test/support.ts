import { createPrivateKey, generateKeyPairSync } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { MemoryEvent, Warning } from '@mootbook/core'
import type { Amendment, Policy, Right } from '@mootbook/core/extensions'
import { onTestFinished } from 'vitest'
import { createClaimsStore } from '../src/index.js'
import { derivePublicKey, type SignedEvent, signEvent } from '../src/signing.js'

export const folder = () => mkdtempSync(join(tmpdir(), 'claims-'))
export const ALL: Right[] = ['write', 'support', 'contest', 'adjudicate', 'admin']
export const cited = { evidence: ['a finding'] }
export const codes = (findings: readonly { code: string }[]) => findings.map(({ code }) => code)
export const refused = (code: string, text = '') => ({
  code,
  message: { asymmetricMatch: (message: string) => message.includes(text) },
})

let segments = 0

/** One copy of a KB, with keys and pins of its own. */
export class Copy {
  readonly root = folder()
  readonly trustDir = folder()
  readonly dir = join(this.root, '.moot/claims')
  readonly warnings: Warning[] = []
  readonly store
  readonly ledger

  constructor(readonly name = 'Reader') {
    this.store = this.open()
    this.ledger = this.store.ledger
  }

  open(options: { cacheDir?: string } = {}) {
    const { root, trustDir, name: author } = this
    const store = createClaimsStore({
      root,
      trustDir,
      author,
      onWarning: (each) => this.warnings.push(each),
      ...options,
    })
    onTestFinished(() => store.close())
    return store
  }

  files() {
    const names = existsSync(this.dir) ? readdirSync(this.dir).filter((name) => name.endsWith('.jsonl')) : []
    return names.map((name) => join(this.dir, name))
  }

  events(): SignedEvent[] {
    return this.files().flatMap((file) =>
      readFileSync(file, 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    )
  }

  /** Adds a segment, as a merge would. */
  add(...events: object[]) {
    mkdirSync(this.dir, { recursive: true })
    writeFileSync(
      join(this.dir, `added-${segments++}.jsonl`),
      events.map((each) => `${JSON.stringify(each)}\n`).join(''),
    )
    return this
  }

  /** Does what whoever holds the files can do. */
  replace(events: object[]) {
    for (const file of this.files()) rmSync(file)
    return this.add(...events)
  }

  pull(...others: Copy[]) {
    const known = new Set(this.events().map(({ id }) => id))
    const news = others.flatMap((other) => other.events()).filter(({ id }) => !known.has(id))
    return news.length > 0 ? this.add(...news) : this
  }

  async claim(text = 'foo/v2 is safe', fields: object = {}) {
    return (await this.store.write({ topics: ['deploy'], text, ...fields })).entry.key
  }

  async entry(id: string) {
    return (await this.store.get({ id })).entry
  }

  async status(id: string) {
    return (await this.entry(id)).status
  }

  amend(change: Amendment & { author?: string }) {
    return this.ledger.amend(change)
  }

  async admit(name: string, rights?: Right[], holder: Copy = this) {
    const { key } = await holder.ledger.identity({ author: name })
    await this.amend({ action: 'admit', member: key, name, rights })
    return key
  }

  /** The private key that the store made for a name. */
  async signer(name = this.name) {
    const { key } = await this.ledger.identity({ author: name })
    const dir = join(this.trustDir, 'keys')
    const keys = readdirSync(dir).map((file) => createPrivateKey(readFileSync(join(dir, file))))
    return new Signer(
      name,
      keys.find((each) => derivePublicKey(each) === key),
    )
  }
}

/** Signs what the store itself would refuse to write. */
export class Signer {
  readonly key

  constructor(
    readonly name: string,
    readonly privateKey = generateKeyPairSync('ed25519').privateKey,
  ) {
    this.key = derivePublicKey(privateKey)
  }

  /** The event follows `known`, unless `fields` gives its `seq` or `prev`. */
  sign(known: readonly SignedEvent[], type: string, { seq, prev, ...fields }: Record<string, unknown> = {}) {
    const parents = new Set(known.flatMap((each) => each.prev))
    const own = known.filter(({ signer }) => signer === this.key)
    const about = known.filter(
      (each) =>
        fields.entry && (each.id === fields.entry || ('entry' in each && each.entry === fields.entry)),
    )
    const body = {
      write: { topics: ['t'], text: 'by hand' },
      supersede: { topics: ['t'], text: 'instead' },
      contest: { reason: 'no' },
    }[type]
    const event = {
      v: 1,
      id: '',
      type,
      at: '2026-01-01T00:00:00.000Z',
      author: this.name,
      seen: about.map(({ id }) => id),
      ...body,
      ...fields,
    }
    const place = {
      seq: (seq as number) ?? Math.max(0, ...own.map((each) => each.seq)) + 1,
      prev: (prev as string[]) ?? [...new Set(known.map(({ id }) => id))].filter((id) => !parents.has(id)),
    }
    return signEvent(event as MemoryEvent, place, this.privateKey)
  }

  /** Signs after all that the copy holds, and adds the event to it. */
  put(copy: Copy, type: string, fields: Record<string, unknown> = {}) {
    const event = this.sign(copy.events(), type, fields)
    copy.add(event)
    return event
  }

  member(rights: Right[] = ALL) {
    return { key: this.key, name: this.name, rights }
  }
}

export function policyOf(members: Policy['members'], rest: Partial<Policy> = {}): Policy {
  return { members, anyone: [], revoked: [], ...rest }
}

/** A copy whose policy Ada has founded, with these members. All their keys are in it. */
export async function governed(...members: string[]) {
  const copy = new Copy('Ada')
  await copy.amend({ action: 'found' })
  for (const name of members) await copy.admit(name)
  return copy
}
