import assert from 'node:assert/strict'
import type { WriteRequest } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertFields, assertSame, assertVoice } from '../support/assertions.js'
import { found, listAll, read, supersede, write } from '../support/entries.js'
import { apply, writeInStatus } from '../support/verbs.js'

const ORIGINAL: Partial<WriteRequest> = {
  topics: ['storage', 'auth'],
  kind: 'decision',
  confidence: 90,
  claim: { subject: 'sessions', predicate: 'live in', object: 'SQLite' },
  evidence: ['ADR 7'],
}

export const SUPERSEDE: readonly Case[] = [
  {
    title: 'the replacement is a new proposed entry, linked both ways',
    async run({ store }: Context): Promise<void> {
      const old = await write(store, 'Old', { agent: 'reviewer' })
      await apply(store, 'support', old.id, 'bob')
      const { entry } = await store.supersede({ id: old.id, text: 'New', author: 'carol', agent: 'pi' })
      assert.notEqual(entry.key, old.key)
      assertFields(entry, {
        text: 'New',
        status: 'proposed',
        supports: [],
        supersedes: old.id,
        supersededBy: null,
      })
      assertVoice(entry, 'carol', 'pi')
      assert.deepEqual(await read(store, entry.id), entry)
      assertFields(await read(store, old.id), { text: 'Old', status: 'superseded', supersededBy: entry.id })
    },
  },
  {
    title: 'F38 every field that is not given carries over, and can be cleared',
    async run({ store }: Context): Promise<void> {
      const related = [(await write(store, 'Neighbour')).id]
      const old = await write(store, 'Old', { ...ORIGINAL, related })
      await apply(store, 'upkeep', old.id, 'bob')
      const { id } = await supersede(store, old.id, 'New')
      const { topics, kind, confidence, claim } = old
      assertFields(await read(store, id), {
        topics,
        kind,
        related,
        confidence,
        claim,
        evidence: [{ ref: 'ADR 7' }],
      })
      const { entry } = await store.supersede({
        id,
        text: 'Newer',
        confidence: null,
        claim: null,
        evidence: [],
      })
      assertFields(entry, { confidence: undefined, claim: undefined, evidence: [] })
    },
  },
  {
    title: 'fields that are given go to the replacement alone',
    async run({ store }: Context): Promise<void> {
      const old = await write(store, 'Old', { ...ORIGINAL, related: [(await write(store, 'Neighbour')).id] })
      const fields = {
        text: 'New',
        topics: ['scaling'],
        kind: 'finding',
        related: [],
        confidence: 40,
        claim: { subject: 'sessions', predicate: 'live in', object: 'Postgres' },
        evidence: [{ ref: 'ADR 9', page: 2 }],
      }
      const { entry } = await store.supersede({ id: old.id, author: 'bob', ...fields })
      assertFields(await read(store, entry.id), fields)
      const { topics, kind, related, confidence, claim, evidence } = old
      assertFields(await read(store, old.id), { topics, kind, related, confidence, claim, evidence })
    },
  },
  {
    title: 'a replacement shows the contests of every entry before it',
    async run({ store }: Context): Promise<void> {
      const first = await writeInStatus(store, 'contested', 'First')
      const second = await store.supersede({ id: first.id, text: 'Second', author: 'alice' })
      await apply(store, 'contest', second.entry.id, 'carol')
      const third = await store.supersede({ id: second.entry.id, text: 'Third', author: 'alice' })
      const entry = await read(store, third.entry.id)
      assert.equal(entry.status, 'proposed')
      assert.deepEqual(
        entry.contests.map(({ reason, on, open, answeredBy }) => [
          reason,
          on,
          open,
          answeredBy?.type,
          answeredBy?.id,
        ]),
        [
          ['Doubted by bob', first.id, false, 'supersede', second.event],
          ['Doubted by carol', second.entry.id, false, 'supersede', third.event],
        ],
      )
      assertSame(await listAll(store), [entry], 'list')
      assertSame(await found(store, 'third'), [entry], 'search')
    },
  },
  {
    title: 'a contest that a resolution answered stays answered in the replacement',
    async run({ store }: Context): Promise<void> {
      const { id } = await writeInStatus(store, 'contested', 'Old')
      const { entry: accepted } = await store.resolve({ id, verdict: 'accept', author: 'carol' })
      const replacement = await supersede(store, id, 'New')
      assert.equal(replacement.contests[0]?.answeredBy?.type, 'resolve')
      assertFields(replacement, { status: 'proposed', resolution: null, contests: accepted.contests })
    },
  },
]
