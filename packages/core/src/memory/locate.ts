import { MootError, quoted } from '../errors.js'
import type { Entry } from '../model/entry.js'
import { checkName, invalid } from '../store/input.js'
import type { MemoryStore, RemoveRequest } from '../store/memory-store.js'
import type { Kb } from './kb.js'
import type { Scope } from './scope.js'

/** What an id names in one store, `several` if it fits more than one entry, or nothing. */
export type Found = Pick<Entry, 'id' | 'key'> | 'several' | undefined

export async function lookUp(store: MemoryStore, id: string): Promise<Found> {
  try {
    return (await store.get({ id })).entry
  } catch (error) {
    if (error instanceof MootError && error.code === 'NOT_FOUND') return undefined
    if (error instanceof MootError && error.code === 'AMBIGUOUS_ID') return 'several'
    throw error
  }
}

/** Like `lookUp`, for a purge, which also reaches an entry that has been removed. */
async function lookUpEvenRemoved(store: MemoryStore, id: string): Promise<Found> {
  const live = await lookUp(store, id)
  if (live) return live
  const { entries } = await store.list({ status: ['removed'], limit: Number.MAX_SAFE_INTEGER })
  const [first, second] = entries.filter(({ key }) => key.startsWith(id) || key.startsWith(id.toLowerCase()))
  return second ? 'several' : first
}

/** The KB that holds an entry. When none does, it is one whose own refusal will say so. */
export async function locate(
  scope: Scope,
  name: unknown,
  given: unknown,
  look: typeof lookUp = lookUp,
): Promise<Kb> {
  const kbs = scope.reach(name)
  if (kbs.length === 1) return kbs[0]
  const id = checkName(given, 'id')
  const { answers, missing } = await scope.ask(name, (store) => look(store, id))
  const fitting = answers.filter(({ result }) => result !== undefined)
  const exact = fitting.filter(
    ({ result }) => typeof result === 'object' && [result.id, result.key].includes(id.toLowerCase()),
  )
  const holders = exact.length > 0 ? exact : fitting
  if (holders.length > 1) {
    const names = holders.map(({ kb }) => kb.name).join(', ')
    throw new MootError(
      'AMBIGUOUS_ID',
      `The id ${quoted(id)} fits entries in several KBs: ${names}. Name the KB.`,
    )
  }
  const [silent] = missing.unanswered ?? []
  if (silent && exact.length === 0) {
    const why = `The id ${quoted(id)} may be in the KB "${silent.kb}", which did not answer: ${silent.message}`
    throw new MootError(silent.code, why)
  }
  return holders[0]?.kb ?? (kbs.includes(scope.home) ? scope.home : kbs[0])
}

/** The one KB that holds all of the entries that are to be removed. */
export async function locateAll(scope: Scope, name: unknown, { ids, purge }: RemoveRequest): Promise<Kb> {
  const kbs = scope.reach(name)
  // What is wrong with the list is for the store to say.
  if (kbs.length === 1 || !Array.isArray(ids) || ids.length === 0) return kbs[0]
  const look = purge ? lookUpEvenRemoved : lookUp
  const mustHold = (kb: Kb, id: unknown): Promise<unknown> =>
    kb.use(async (store) => (await look(store, String(id))) ?? store.get({ id: String(id) }))
  const first = await locate(scope, name, ids[0], look)
  for (const id of ids.slice(1)) {
    const other = await locate(scope, name, id, look)
    if (other === first) continue
    await mustHold(first, ids[0])
    await mustHold(other, id)
    throw invalid(`The entries are in different KBs: ${first.name} and ${other.name}. Take one KB at a time.`)
  }
  return first
}
