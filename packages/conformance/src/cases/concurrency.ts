import assert from 'node:assert/strict'
import type { ChangeResult, MemoryStore, MootError } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertEntries, assertFinds, assertRejects, assertSame } from '../support/assertions.js'
import { idsOf, listAll, numbered, read, write } from '../support/entries.js'
import { writeInStatus } from '../support/verbs.js'

const WRITERS: number = 4

type Check = (handles: readonly MemoryStore[], store: MemoryStore) => Promise<void>

/** Starts every call before any has finished, a few on each handle. */
function atOnce<Result>(
  handles: readonly MemoryStore[],
  call: (handle: MemoryStore, author: string) => Promise<Result>,
): Promise<Result[]> {
  return Promise.all(
    handles.flatMap((handle, index) => numbered(`writer ${index}`, 3).map((author) => call(handle, author))),
  )
}

function onOneAndOnSeveral(title: string, check: Check): Case[] {
  return [
    {
      title: `on one handle, ${title}`,
      run: ({ store }: Context): Promise<void> => check(Array(WRITERS).fill(store), store),
    },
    {
      title: `on several handles, ${title}`,
      reopens: true,
      async run({ store, reopen }: Context): Promise<void> {
        const handles = [store]
        while (handles.length < WRITERS) handles.push(await reopen())
        await check(handles, store)
      },
    },
  ]
}

export const CONCURRENCY: readonly Case[] = [
  ...onOneAndOnSeveral('parallel writes are all kept', async (handles) => {
    const entries = await atOnce(handles, (handle, author) =>
      write(handle, `Walrus of ${author}`, { author }),
    )
    assert.equal(new Set(entries.map(({ key }) => key)).size, entries.length)
    for (const handle of new Set(handles)) {
      assertEntries(await listAll(handle), entries, 'list')
      await assertFinds(handle, 'walrus', entries)
    }
  }),
  ...onOneAndOnSeveral('parallel contests and support are all kept', async (handles, store) => {
    const { id } = await write(store, 'Much discussed')
    const [contests, supports] = await Promise.all([
      atOnce(handles, (handle, author) => handle.contest({ id, author, reason: `Doubted by ${author}` })),
      atOnce(handles, (handle, author) => handle.support({ id, author })),
    ])
    const eventsOf = (results: ChangeResult[]): unknown[] => results.map(({ event }) => event).sort()
    for (const handle of new Set(handles)) {
      const entry = await read(handle, id)
      assert.equal(entry.status, 'contested')
      assertSame(idsOf(entry.contests).sort(), eventsOf(contests), 'contests')
      assertSame(idsOf(entry.supports).sort(), eventsOf(supports), 'supports')
    }
  }),
  ...onOneAndOnSeveral(
    'of changes at one revision, one wins with conditionalAppend, and none is lost without',
    async (handles, store) => {
      const { id, revision } = await write(store, 'Fought over')
      const attempts = await atOnce(handles, (handle, author) =>
        handle.contest({ id, revision, author, reason: 'Mine' }).then(
          ({ event }) => [event],
          (error: MootError) => {
            assertSame(error.code, 'CONFLICT', 'the code for a lost race')
            return []
          },
        ),
      )
      const landed = attempts.flat()
      if (store.capabilities.conditionalAppend) assertSame(landed.length, 1, 'changes that landed')
      else assert.ok(landed.length > 0, 'every change was refused')
      assertSame(idsOf((await read(store, id)).contests).sort(), landed.sort(), 'contests')
    },
  ),
  ...onOneAndOnSeveral('a refusal does not disturb the calls around it', async (handles, store) => {
    const { id } = await writeInStatus(store, 'retracted', 'Closed to debate')
    const [, entries] = await Promise.all([
      atOnce(handles, (handle, author) => assertRejects('REFUSED', () => handle.support({ id, author }))),
      atOnce(handles, (handle, author) => write(handle, `Written by ${author}`)),
    ])
    assertEntries(await listAll(store), entries, 'list')
  }),
]
