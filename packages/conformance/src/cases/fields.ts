import assert from 'node:assert/strict'
import type { WriteRequest } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import {
  assertEntries,
  assertFields,
  assertFinds,
  assertSame,
  assertStoredExactly,
  assertVoice,
} from '../support/assertions.js'
import { found, idsOf, listAll, read, write, writeAll } from '../support/entries.js'

const FULL: Required<Pick<WriteRequest, 'topics' | 'text' | 'kind' | 'confidence' | 'claim'>> = {
  topics: ['storage', 'auth'],
  text: 'Sessions live in SQLite.',
  kind: 'decision',
  confidence: 72.5,
  claim: { subject: 'sessions', predicate: 'live in', object: 'SQLite' },
}

const AWKWARD_TEXTS: readonly string[] = [
  '  leading and trailing space \n',
  'one\r\ntwo\n\n\nthree\tfour\rfive',
  `'single' "double" \`back\` \\n \\ %s $1 {{braces}} ?`,
  '# Heading\n\n- [ ] item\n\n```ts\nconst a = 1\n```\n<b>bold</b> &amp; {: id="x"}',
  '{"type":"write","text":"a line that looks like an event"}',
  '<<<<<<< ours\n=======\n>>>>>>> theirs',
  '\u001b[31mred\u001b[0m',
  'null',
  '007',
]

export const FIELDS: readonly Case[] = [
  {
    title: 'a new store is empty and declares its capabilities',
    async run({ store }: Context): Promise<void> {
      assert.deepEqual(await store.list(), { entries: [], cursor: null })
      assert.deepEqual(await store.topics(), { topics: [] })
      await assertFinds(store, 'anything', [])
      const { edit, remove, erase, conditionalAppend, ranking } = store.capabilities
      for (const flag of [edit, remove, erase, conditionalAppend]) assert.equal(typeof flag, 'boolean')
      assert.match(ranking, /^(bm25|own)$/)
    },
  },
  {
    title: 'a write makes a proposed note with nothing attached',
    async run({ store }: Context): Promise<void> {
      const { entry, event } = await store.write({ topics: ['storage'], text: 'Plain.', author: 'alice' })
      assertFields(entry, {
        topics: ['storage'],
        text: 'Plain.',
        kind: 'note',
        status: 'proposed',
        confidence: undefined,
        claim: undefined,
        related: [],
        evidence: [],
        supports: [],
        contests: [],
        uncounted: [],
        supersedes: null,
        supersededBy: null,
        resolution: null,
        conflict: null,
        updatedAt: entry.createdAt,
      })
      assertVoice(entry, 'alice')
      assert.equal(typeof event, 'string')
      assert.ok(Number.isFinite(Date.parse(entry.createdAt)), `createdAt is ${entry.createdAt}`)
    },
  },
  {
    title: 'every field comes back from get, list and search',
    async run({ store }: Context): Promise<void> {
      const related = idsOf(await writeAll(store, ['First neighbour', 'Second neighbour']))
      const cited = {
        ref: 'src/db.ts:10-20',
        hash: 'f00d',
        extra: { lines: [10, 20], moved: false, by: null },
      }
      const entry = await write(store, FULL.text, {
        ...FULL,
        related,
        evidence: ['ADR 7', cited],
        agent: 'pi',
      })
      assertFields(entry, { ...FULL, topics: [...FULL.topics], related, evidence: [{ ref: 'ADR 7' }, cited] })
      assertVoice(entry, 'alice', 'pi')
      assertSame(await read(store, entry.id), entry, 'get')
      assertSame((await store.list({ limit: 1 })).entries, [entry], 'list')
      assertSame(await found(store, 'sqlite'), [entry], 'search')
    },
  },
  {
    title: 'a confidence of 0 or 100 is kept',
    async run({ store }: Context): Promise<void> {
      for (const confidence of [0, 100]) {
        const { id } = await write(store, 'On the edge', { confidence })
        assert.equal((await read(store, id)).confidence, confidence)
      }
    },
  },
  {
    title: 'white space, quotes and markup are stored exactly',
    run: ({ store }: Context): Promise<void> => assertStoredExactly(store, AWKWARD_TEXTS),
  },
  {
    title: 'the same write twice makes two entries',
    async run({ store }: Context): Promise<void> {
      const twins = await writeAll(store, ['Said twice', 'Said twice'])
      assert.equal(new Set(idsOf(twins)).size, 2)
      assertEntries(await listAll(store), twins, 'list')
    },
  },
]
