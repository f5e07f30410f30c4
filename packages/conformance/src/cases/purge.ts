import assert from 'node:assert/strict'
import { type MemoryStore, STATUSES, type WriteRequest } from '@mootbook/core'
import type { Case } from '../case.js'
import { assertFields, assertFinds, assertRefused, contentsOf } from '../support/assertions.js'
import { listAll, read, UNKNOWN_ID, write } from '../support/entries.js'
import { eventOf, keyOf } from '../support/history.js'
import { apply, caseWithVerb, supports } from '../support/verbs.js'

const SECRET: string = 'xyzzyplugh'

/** Puts the secret in every field that takes free text. */
async function leakInto(store: MemoryStore, id: string): Promise<void> {
  await store.support({ id, author: 'bob', note: SECRET, evidence: [`${SECRET} support`] })
  await store.contest({ id, author: 'bob', reason: SECRET, evidence: [`${SECRET} contest`] })
  await store.addEvidence({ id, author: 'bob', evidence: [{ ref: 'config.env', quote: SECRET }] })
  await store.resolve({ id, author: 'bob', verdict: 'accept', note: SECRET })
}

const LEAKY: Omit<WriteRequest, 'author'> = {
  text: `The password is ${SECRET}`,
  topics: [SECRET],
  claim: { subject: 'password', predicate: 'is', object: SECRET },
  evidence: [SECRET],
}

async function purge(store: MemoryStore, id: string): Promise<void> {
  const reply = await store.remove({ ids: [id], purge: true, author: 'alice' })
  assertFields(reply.entries[0], { id, status: 'removed' })
  assert.doesNotMatch(JSON.stringify(reply), new RegExp(SECRET))
}

async function assertSecretGone(store: MemoryStore): Promise<void> {
  assert.doesNotMatch(JSON.stringify(await contentsOf(store)), new RegExp(SECRET))
  // Core hides purged text from every ordinary read, whether or not the driver erased it.
  for await (const batch of store.dump({ asStored: true })) {
    const kept = [...batch.events, ...(batch.records ?? [])].find((each) =>
      JSON.stringify(each).includes(SECRET),
    )
    assert.ok(!kept, `The store declares erase, and still holds purged text: ${JSON.stringify(kept)}`)
  }
  await assertFinds(store, SECRET, [])
  await assertFinds(store, { query: SECRET, status: STATUSES }, [])
}

export const PURGE: readonly Case[] = [
  caseWithVerb(
    'purge',
    'erases text, topics, reasons, notes and evidence, also after a reindex',
    async ({ store }) => {
      const bystander = await write(store, 'Harmless')
      const { id } = await write(store, LEAKY.text, LEAKY)
      await leakInto(store, id)
      await assertFinds(store, SECRET, [await read(store, id)])
      await purge(store, id)
      await assertRefused(
        store,
        'NOT_FOUND',
        () => store.get({ id }),
        () => store.history({ id }),
      )
      await assertSecretGone(store)
      await store.reindex()
      await assertSecretGone(store)
      assert.deepEqual(await listAll(store, { all: true }), [bystander])
    },
  ),
  caseWithVerb(
    'purge',
    'a purged replacement leaves nothing in the history of the entry before',
    async ({ store }) => {
      const old = await write(store, 'Harmless')
      const { entry } = await store.supersede({ id: old.id, author: 'alice', ...LEAKY })
      await purge(store, entry.id)
      await assertSecretGone(store)
      assertFields(await read(store, old.id), { text: 'Harmless', status: 'superseded' })
    },
  ),
  caseWithVerb(
    'purge',
    'the replacement of a purged entry stands, without the erased words',
    async ({ store }) => {
      const { id } = await write(store, LEAKY.text, LEAKY)
      await leakInto(store, id)
      const { entry } = await store.supersede({
        id,
        text: 'Ask the vault',
        topics: ['auth'],
        claim: null,
        evidence: [],
        author: 'alice',
      })
      await purge(store, id)
      await assertSecretGone(store)
      assertFields(await read(store, entry.id), {
        text: 'Ask the vault',
        topics: ['auth'],
        status: 'proposed',
      })
    },
  ),
  caseWithVerb('purge', 'works on an entry that is already removed or purged', async ({ store }) => {
    const { id } = await write(store, LEAKY.text, LEAKY)
    if (supports(store, 'remove')) await apply(store, 'remove', id, 'alice')
    await purge(store, id)
    await purge(store, id)
    await assertSecretGone(store)
  }),
  caseWithVerb('purge', 'erases earlier wordings too', async ({ store }) => {
    const { id } = await write(store, LEAKY.text)
    if (supports(store, 'edit')) await store.edit({ id, text: 'Ask the vault', author: 'alice' })
    await purge(store, id)
    await assertSecretGone(store)
  }),
  caseWithVerb('purge', 'one that was made elsewhere erases when it is loaded', async ({ store }) => {
    const entry = keyOf(0)
    const leak = eventOf(0, 'write', { topics: [SECRET], text: LEAKY.text })
    for (const event of [leak, eventOf(1, 'redact', { entry, seen: [entry] })])
      await store.load({ batches: [{ events: [event] }] })
    await assertSecretGone(store)
    await store.load({ batches: [{ events: [leak] }] })
    await assertSecretGone(store)
  }),
  caseWithVerb('purge', 'erases nothing when one id is unknown', async ({ store }) => {
    const { id } = await write(store, LEAKY.text)
    await assertRefused(store, 'NOT_FOUND', () =>
      store.remove({ ids: [id, UNKNOWN_ID], purge: true, author: 'bob' }),
    )
  }),
  {
    ...caseWithVerb(
      'purge',
      'another handle that had read the text no longer has it',
      async ({ store, reopen }) => {
        const entry = await write(store, LEAKY.text, LEAKY)
        const other = await reopen()
        await assertFinds(other, SECRET, [entry])
        await purge(store, entry.id)
        await assertSecretGone(other)
        await assertSecretGone(await reopen())
      },
    ),
    reopens: true,
  },
]
