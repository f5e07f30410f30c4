import type { Capabilities, Entry, MemoryStore, Status } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertRefused } from './assertions.js'
import { read, write } from './entries.js'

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
export function caseWithVerb(verb: Verb, title: string, check: Case['run']): Case {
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
