import assert from 'node:assert/strict'
import { type Entry, type MemoryStore, MootError, type Side, STATUSES } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertFields, assertRejects, assertSame } from '../support/assertions.js'
import { listAll, read, write } from '../support/entries.js'
import { CONCURRENT, type Outcome, statusAfter } from '../support/tables.js'
import { apply, caseWithVerb, supports, type Verb } from '../support/verbs.js'

type Landed = 'first' | 'second' | 'both'

function inTurn(earlier: Verb, later: Verb, alone: Landed): string {
  const between = statusAfter('proposed', earlier) ?? 'proposed'
  const after = statusAfter(between, later)
  return after === null ? `${alone} landed: ${between}` : `both landed: ${after}`
}

/** Who wins a race is open, so each way that it may end is allowed, and no other. */
function allowedEnds(store: MemoryStore, first: Verb, second: Verb, concurrent: Outcome): string[] {
  const ends = [inTurn(first, second, 'first'), inTurn(second, first, 'second')]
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

export const RACES: readonly Case[] = [
  ...[...CONCURRENT].map(
    ([first, row]): Case => ({
      title: `${first} beside ${[...row.keys()].join(', ')}`,
      reopens: true,
      async run({ store, reopen }: Context): Promise<void> {
        const other = await reopen()
        for (const [second, concurrent] of row) await checkRace(store, other, first, second, concurrent)
      },
    }),
  ),
  {
    ...caseWithVerb('edit', 'two edits to the same content agree', async ({ store, reopen }) => {
      const handles = [store, await reopen()]
      const { id } = await write(store, 'Speling')
      await Promise.all(handles.map((handle) => handle.edit({ id, text: 'Spelling', author: 'bob' })))
      assertFields(await read(store, id), { text: 'Spelling', status: 'proposed', conflict: null })
    }),
    reopens: true,
  },
]
