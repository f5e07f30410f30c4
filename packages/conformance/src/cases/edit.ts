import assert from 'node:assert/strict'
import type { Claim, EditRequest } from '@mootbook/core'
import type { Case } from '../case.js'
import {
  assertEntries,
  assertFields,
  assertFinds,
  assertSame,
  assertUnchangedBy,
} from '../support/assertions.js'
import { listAll, read, write } from '../support/entries.js'
import { caseWithVerb, writeInStatus } from '../support/verbs.js'

const CLAIM: Claim = { subject: 'cache', predicate: 'expires after', object: 'an hour' }

export const EDIT: readonly Case[] = [
  caseWithVerb('edit', 'keeps the id, the author and every field left out', async ({ store }) => {
    const related = [(await write(store, 'Neighbour')).id]
    const fields = { kind: 'finding', confidence: 60, claim: CLAIM, related, evidence: ['a.ts'] }
    const before = await write(store, 'Before', fields)
    const { entry } = await store.edit({ id: before.id, text: 'After', author: 'bob' })
    assert.deepEqual(entry, {
      ...before,
      text: 'After',
      editedBy: [{ author: 'bob' }],
      updatedAt: entry.updatedAt,
      revision: entry.revision,
    })
    assert.deepEqual(await read(store, before.id), entry)
  }),
  caseWithVerb('edit', 'sets each field, and clears one with null', async ({ store }) => {
    const related = [(await write(store, 'Neighbour')).id]
    const { id } = await write(store, 'Same text')
    const fields = { topics: ['cache'], kind: 'finding', confidence: 0, claim: CLAIM, related }
    await store.edit({ id, author: 'alice', ...fields })
    assertFields(await read(store, id), { ...fields, text: 'Same text' })
    await store.edit({ id, author: 'alice', confidence: null, claim: null, related: [] })
    assertFields(await read(store, id), {
      kind: 'finding',
      confidence: undefined,
      claim: undefined,
      related: [],
    })
  }),
  caseWithVerb('edit', 'search, filters and topics follow the new content', async ({ store }) => {
    const { id } = await write(store, 'Uses walrus', { topics: ['arctic'] })
    await assertFinds(store, 'walrus', [await read(store, id)])
    const { entry } = await store.edit({ id, text: 'Uses gecko', topics: ['desert'], author: 'alice' })
    await assertFinds(store, 'gecko', [entry])
    await assertFinds(store, { query: 'walrus arctic', all: true }, [])
    assertEntries(await listAll(store, { topic: 'desert' }), [entry], 'the new topic')
    assertEntries(await listAll(store, { topic: 'arctic' }), [], 'the old topic')
    assert.deepEqual((await store.topics()).topics, [{ topic: 'desert', count: 1 }])
  }),
  caseWithVerb('edit', 'support counts only for the text and claim that it saw', async ({ store }) => {
    const { id } = await writeInStatus(store, 'supported', 'First wording')
    const edited = async (fields: Partial<EditRequest>): Promise<unknown[]> => {
      await store.edit({ id, author: 'alice', ...fields })
      const { status, supports, uncounted } = await read(store, id)
      return [status, supports.length, uncounted.length]
    }
    assertSame(await edited({ topics: ['moved'] }), ['supported', 1, 0], 'new topics')
    assertSame(await edited({ text: 'Second wording' }), ['proposed', 0, 1], 'new text')
    assert.equal((await store.support({ id, author: 'bob' })).entry.status, 'supported')
    assertSame(await edited({ claim: CLAIM }), ['proposed', 0, 2], 'a new claim')
  }),
  caseWithVerb('edit', 'one that changes nothing stores no event', async ({ store }) => {
    const entry = await write(store, 'As it was')
    await assertUnchangedBy(store, 'an edit to the same text', async () => {
      assertFields(await store.edit({ id: entry.id, text: entry.text, author: 'bob' }), {
        entry,
        event: null,
      })
    })
  }),
]
