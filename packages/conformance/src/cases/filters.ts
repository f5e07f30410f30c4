import type { Entry, Filter, MemoryStore } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertEntries, assertFinds } from '../support/assertions.js'
import { listAll, supersede, write } from '../support/entries.js'
import { writeInStatus } from '../support/verbs.js'

/** List and search take the same filters, so each is checked on both. */
async function assertSelects(store: MemoryStore, filter: Filter, expected: readonly Entry[]): Promise<void> {
  assertEntries(await listAll(store, filter), expected, `list with ${JSON.stringify(filter)}`)
  await assertFinds(store, { query: 'walrus', ...filter }, expected)
}

export const FILTERS: readonly Case[] = [
  {
    title: 'topic, kind and author match whole values, and all must hold',
    async run({ store }: Context): Promise<void> {
      const a = await write(store, 'Walrus A', { topics: ['auth', 'db'], kind: 'decision', author: 'ann' })
      const b = await write(store, 'Walrus B', { topics: ['auth'], author: 'anna' })
      const c = await write(store, 'Walrus C, on auth', {
        topics: ['auth-tokens'],
        kind: 'decision',
        author: 'anna',
      })
      await assertSelects(store, { topic: 'auth' }, [a, b])
      await assertSelects(store, { topic: 'db' }, [a])
      await assertSelects(store, { kind: 'decision' }, [a, c])
      await assertSelects(store, { kind: 'note' }, [b])
      await assertSelects(store, { author: a.author }, [a])
      await assertSelects(store, { author: b.author, kind: 'decision' }, [c])
      await assertSelects(store, { topic: 'db', author: b.author }, [])
      await assertSelects(store, { topic: 'decision' }, [])
      await assertSelects(store, { topic: 'au%' }, [])
    },
  },
  {
    title: 'a file matches the entries that cite it, or whose supports or contests do',
    async run({ store }: Context): Promise<void> {
      const a = await write(store, 'Walrus A', { evidence: ['src/db.ts:40-55', 'src/old.ts:1'] })
      const b = await write(store, 'Walrus B')
      const c = await write(store, 'Walrus C', { evidence: ['src/db.tsx', 'https://example.com/src/db.ts'] })
      const d = await write(store, 'Walrus D')
      await store.contest({ id: b.id, author: 'bob', reason: 'No', evidence: ['src/db.ts'] })
      await store.support({ id: d.id, author: 'bob', evidence: ['src/db.ts#L3'] })
      await store.addEvidence({
        id: a.id,
        evidence: ['src/new.ts:1'],
        upkeep: true,
        replaces: 'src/old.ts:1',
      })
      await assertSelects(store, { file: 'src/db.ts' }, [a, b, d])
      await assertSelects(store, { file: './src\\db.tsx' }, [c])
      await assertSelects(store, { file: 'src/new.ts' }, [a])
      await assertSelects(store, { file: 'src/old.ts' }, [])
      await assertSelects(store, { file: 'db.ts' }, [])
    },
  },
  {
    title: 'a claim matches by any of its parts',
    async run({ store }: Context): Promise<void> {
      const claiming = (subject: string, object: string): Promise<Entry> =>
        write(store, `Walrus: ${subject}, ${object}`, { claim: { subject, predicate: 'calls', object } })
      const a = await claiming('api', 'db')
      const b = await claiming('api', `Bob's "cache"`)
      const c = await claiming('db', 'api')
      await write(store, 'Walrus without a claim')
      await assertSelects(store, { claim: { subject: 'api' } }, [a, b])
      await assertSelects(store, { claim: { predicate: 'calls' } }, [a, b, c])
      await assertSelects(store, { claim: { object: b.claim?.object } }, [b])
      await assertSelects(store, { claim: { subject: 'db', object: 'db' } }, [])
    },
  },
  {
    title: 'by whole text, apart from spacing, and as it is once replaced',
    async run({ store }: Context): Promise<void> {
      const a = await write(store, 'Walrus tusks\ngrow')
      const b = await write(store, ' Walrus  tusks grow')
      await write(store, 'Walrus tusks grow slowly')
      await write(store, 'walrus tusks grow')
      await assertSelects(store, { text: 'Walrus tusks grow' }, [a, b])
      await assertSelects(store, { text: 'Walrus' }, [])
      const next = await supersede(store, a.id, 'Walrus tusks break')
      await assertSelects(store, { text: 'Walrus tusks break' }, [next])
    },
  },
  {
    title: 'live entries by default, every status with all, and exactly those asked for with status',
    async run({ store }: Context): Promise<void> {
      const live: Entry[] = []
      for (const status of ['proposed', 'supported', 'contested', 'accepted'] as const) {
        live.push(await writeInStatus(store, status, `Walrus, ${status}`))
      }
      const retracted = await writeInStatus(store, 'retracted', 'Walrus, retracted')
      const superseded = await write(store, 'Walrus, superseded')
      live.push(await supersede(store, superseded.id, 'Walrus, the replacement'))
      await assertSelects(store, {}, live)
      await assertSelects(store, { all: true }, [...live, retracted, superseded])
      await assertSelects(store, { status: ['retracted', 'superseded'] }, [retracted, superseded])
      await assertSelects(store, { status: [] }, [])
      const contested = live.filter(({ status }) => status === 'contested')
      await assertSelects(store, { status: ['contested'], all: true }, contested)
    },
  },
]
