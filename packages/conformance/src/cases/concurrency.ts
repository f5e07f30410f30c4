import assert from 'node:assert/strict'
import {
  type ChangeResult,
  type Entry,
  type MemoryStore,
  MootError,
  type Side,
  STATUSES,
} from '@mootbook/core'
import { assertEntries, assertFields, assertFinds, assertRejects, assertSame } from '../support/assertions.js'
import { type Case, group, test, testReopening } from '../support/case.js'
import { listAll, numbered, read, toIds, write } from '../support/entries.js'
import {
  apply,
  CONCURRENT,
  type Outcome,
  statusAfter,
  supports,
  testVerb,
  type Verb,
  writeInStatus,
} from '../support/verbs.js'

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
    test(`on one handle, ${title}`, ({ store }) => check(Array(WRITERS).fill(store), store)),
    testReopening(`on several handles, ${title}`, async ({ store, reopen }) => {
      const handles = [store]
      while (handles.length < WRITERS) handles.push(await reopen())
      await check(handles, store)
    }),
  ]
}

export const CONCURRENCY: Case[] = group('concurrency', [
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
    const toEventIds = (results: ChangeResult[]): unknown[] => results.map(({ event }) => event).sort()
    for (const handle of new Set(handles)) {
      const entry = await read(handle, id)
      assert.equal(entry.status, 'contested')
      assertSame(toIds(entry.contests).sort(), toEventIds(contests), 'contests')
      assertSame(toIds(entry.supports).sort(), toEventIds(supports), 'supports')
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
      assertSame(toIds((await read(store, id)).contests).sort(), landed.sort(), 'contests')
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
])

type Landed = 'first' | 'second' | 'both'

function outcomeInOrder(earlier: Verb, later: Verb, alone: Landed): string {
  const between = statusAfter('proposed', earlier) ?? 'proposed'
  const after = statusAfter(between, later)
  return after === null ? `${alone} landed: ${between}` : `both landed: ${after}`
}

/** Lists every way in which a race may legally end, since the test cannot choose the winner. */
function allowedEnds(store: MemoryStore, first: Verb, second: Verb, concurrent: Outcome): string[] {
  const ends = [outcomeInOrder(first, second, 'first'), outcomeInOrder(second, first, 'second')]
  // Even when they take turns, a resolution does not answer a contest that its caller had not seen.
  const unseenContest = second === 'contest' && (first === 'accept' || first === 'retract')
  if (unseenContest || !store.capabilities.conditionalAppend) ends.push(`both landed: ${concurrent}`)
  return ends
}

async function lands(change: Promise<unknown>): Promise<boolean> {
  try {
    await change
    return true
  } catch (error) {
    if (error instanceof MootError && (error.code === 'REFUSED' || error.code === 'NOT_FOUND')) return false
    throw error
  }
}

async function checkPick(store: MemoryStore, { id, status, conflict }: Entry, side: Side): Promise<void> {
  assert.equal(status, 'contested')
  assertSame(conflict?.sides.length, 2, 'the sides of the conflict')
  await assertRejects('PICK_REQUIRED', () => apply(store, 'accept', id, 'dave'))
  const { entry } = await store.resolve({ id, pick: side.id, author: 'dave' })
  const after = side.type === 'contest' ? 'contested' : statusAfter('proposed', side.type)
  assertFields(entry, { status: after ?? undefined, conflict: null, supersededBy: side.replacement ?? null })
  if (side.type === 'edit') assert.equal(entry.text, side.content.text)
  for (const { replacement } of conflict?.sides ?? []) {
    if (replacement === undefined) continue
    assert.equal(
      (await read(store, replacement)).status,
      replacement === side.replacement ? 'proposed' : 'retracted',
    )
  }
}

async function checkRace(
  store: MemoryStore,
  other: MemoryStore,
  first: Verb,
  second: Verb,
  concurrent: Outcome,
): Promise<void> {
  const race = `${first} beside ${second}`
  const { id } = await write(store, race)
  const missing = [first, second].find((verb) => !supports(store, verb))
  if (missing) {
    await assertRejects('UNSUPPORTED', () => apply(other, missing, id, 'bob'), race)
    return
  }
  const landed = await Promise.all([
    lands(apply(store, first, id, 'bob')),
    lands(apply(other, second, id, 'carol')),
  ])
  assert.ok(landed.includes(true), `${race}: both were refused`)
  const entry = (await listAll(store, { status: STATUSES })).find((each) => each.id === id)
  assert.ok(entry, `${race}: the entry is lost`)

  const who: Landed = landed.every(Boolean) ? 'both' : landed[0] ? 'first' : 'second'
  const end = `${who} landed: ${entry.conflict ? 'conflict' : entry.status}`
  const allowed = allowedEnds(store, first, second, concurrent)
  assert.ok(allowed.includes(end), `${race}: got "${end}", expected one of "${allowed.join('", "')}"`)
  const listed = (await listAll(other, { status: [entry.status] })).find((each) => each.id === id)
  assertSame(listed, entry, `${race}: the other handle's list of ${entry.status} entries`)
  if (entry.status === 'removed') return

  const { events } = await other.history({ id })
  assertSame(events.length, 1 + landed.filter(Boolean).length, `${race}: events in the history`)
  // The second writer's side, which is the same one whichever change was stored first.
  const side = entry.conflict?.sides.find(({ author }) => author.startsWith('carol'))
  assertSame(side?.type, entry.conflict ? second : undefined, `${race}: the second side`)
  if (side) await checkPick(store, entry, side)
}

export const RACES: Case[] = group('races', [
  ...[...CONCURRENT].map(([first, row]) =>
    testReopening(`${first} beside ${[...row.keys()].join(', ')}`, async ({ store, reopen }) => {
      const other = await reopen()
      for (const [second, concurrent] of row) await checkRace(store, other, first, second, concurrent)
    }),
  ),
  {
    ...testVerb('edit', 'two edits to the same content agree', async ({ store, reopen }) => {
      const handles = [store, await reopen()]
      const { id } = await write(store, 'Speling')
      await Promise.all(handles.map((handle) => handle.edit({ id, text: 'Spelling', author: 'bob' })))
      assertFields(await read(store, id), { text: 'Spelling', status: 'proposed', conflict: null })
    }),
    reopens: true,
  },
])
