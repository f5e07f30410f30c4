import type { Capabilities, Entry, MemoryStore, Status } from '@mootbook/core'
import { assertRefused } from './assertions.js'
import type { Case, Context } from './case.js'
import { read, write } from './entries.js'

// The two tables of the lifecycle, written out here so that they do not depend on the code under test.

const STATUS_BY_VERB: string = `
  .          edit     remove  support   contest   evidence  supersede  accept   retract   upkeep     purge
  proposed   proposed removed supported contested proposed  superseded accepted retracted proposed   removed
  supported  proposed removed supported contested supported superseded accepted retracted supported  removed
  contested  -        -       contested contested contested superseded accepted retracted contested  removed
  accepted   -        -       -         contested -         superseded -        retracted accepted   removed
  retracted  -        -       -         -         -         -          -        -         retracted  removed
  superseded -        -       -         -         -         -          -        -         superseded removed
  removed    -        -       -         -         -         -          -        -         -          removed`

/** Symmetric, so only one half is given. */
const CONCURRENT_PAIRS: string = `
  .         edit      remove     support    contest    evidence   supersede  accept   retract   purge
  edit      conflict
  remove    conflict  removed
  support   proposed  removed    supported
  contest   contested conflict   contested  contested
  evidence  proposed  removed    supported  contested  proposed
  supersede conflict  superseded superseded superseded superseded conflict
  accept    conflict  conflict   accepted   contested  accepted   superseded accepted
  retract   conflict  retracted  retracted  contested  retracted  superseded conflict retracted
  purge     removed   removed    removed    removed    removed    removed    removed  removed   removed`

type Table<Row, Cell> = ReadonlyMap<Row, ReadonlyMap<Verb, Cell>>

function parse<Row, Cell>(table: string): Table<Row, Cell> {
  const [header = [], ...rows] = table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ +/))
  return new Map(
    rows.map(([row, ...cells]) => [
      row as Row,
      new Map(cells.map((cell, index) => [header[index + 1] as Verb, cell as Cell])),
    ]),
  )
}

const AFTER: Table<Status, Status | '-'> = parse(STATUS_BY_VERB)

export const VERBS: readonly Verb[] = [...(AFTER.get('proposed')?.keys() ?? [])]

export type Outcome = Status | 'conflict'

export const CONCURRENT: Table<Verb, Outcome> = parse(CONCURRENT_PAIRS)

/** Returns null if the verb is refused. */
export function statusAfter(status: Status, verb: Verb): Status | null {
  const cell = AFTER.get(status)?.get(verb)
  return cell === undefined || cell === '-' ? null : cell
}

export type Verb =
  | 'edit'
  | 'remove'
  | 'support'
  | 'contest'
  | 'evidence'
  | 'supersede'
  | 'accept'
  | 'retract'
  | 'upkeep'
  | 'purge'

/** What an author writes differs from what any other writes, so that two such changes disagree. */
export function apply(store: MemoryStore, verb: Verb, id: string, author: string): Promise<unknown> {
  switch (verb) {
    case 'edit':
      return store.edit({ id, author, text: `Reworded by ${author}` })
    case 'remove':
      return store.remove({ ids: [id], author })
    case 'purge':
      return store.remove({ ids: [id], author, purge: true })
    case 'support':
      return store.support({ id, author, note: `Confirmed by ${author}` })
    case 'contest':
      return store.contest({ id, author, reason: `Doubted by ${author}` })
    case 'evidence':
      return store.addEvidence({ id, author, evidence: [`Measured by ${author}`] })
    case 'upkeep':
      return store.addEvidence({ id, author, evidence: [`Filed by ${author}`], upkeep: true })
    case 'supersede':
      return store.supersede({ id, author, text: `Replaced by ${author}` })
    case 'accept':
    case 'retract':
      return store.resolve({ id, author, verdict: verb })
  }
}

const NEEDS: Partial<Record<Verb, keyof Capabilities>> = { edit: 'edit', remove: 'remove', purge: 'erase' }

export function supports({ capabilities }: Pick<MemoryStore, 'capabilities'>, verb: Verb): boolean {
  const needed = NEEDS[verb]
  return needed === undefined || Boolean(capabilities[needed])
}

/** A case for a store that has the verb. Any other store must refuse the verb and stay unchanged. */
export function testVerb(verb: Verb, title: string, check: Case['run']): Case {
  return {
    title: `${title} (or ${verb} is UNSUPPORTED)`,
    capability: NEEDS[verb],
    async run(context: Context): Promise<void> {
      const { store } = context
      if (supports(store, verb)) return check(context)
      const { id } = await write(store, 'Here to stay')
      await assertRefused(store, 'UNSUPPORTED', () => apply(store, verb, id, 'alice'))
    },
  }
}

export type ShownStatus = Exclude<Status, 'removed'>

const LEADS_TO: Record<ShownStatus, Verb | null> = {
  proposed: null,
  supported: 'support',
  contested: 'contest',
  accepted: 'accept',
  retracted: 'retract',
  superseded: 'supersede',
}

export const SHOWN_STATUSES: readonly ShownStatus[] = Object.keys(LEADS_TO) as ShownStatus[]

export async function writeInStatus(store: MemoryStore, status: ShownStatus, text: string): Promise<Entry> {
  const { id } = await write(store, text)
  const verb = LEADS_TO[status]
  if (verb) await apply(store, verb, id, 'bob')
  return read(store, id)
}

/** Leaves entries in every status, with every kind of event that the store can hold. */
export async function populate(store: MemoryStore): Promise<void> {
  for (const status of SHOWN_STATUSES) await writeInStatus(store, status, `A quartz entry, ${status}`)
  for (const verb of ['evidence', 'upkeep', 'edit', 'remove', 'purge'] as const) {
    const { id } = await write(store, `A quartz entry, for ${verb}`, { topics: ['minerals', verb] })
    if (supports(store, verb)) await apply(store, verb, id, 'bob')
  }
}
