import type { MemoryEvent, MemoryStore, Stored } from '@mootbook/core'
import type { Item, Skip } from './item.js'
import type { Planner } from './planner.js'
import type { UpdateRequest } from './update.js'

const BATCH_ITEMS = 1000
const BATCH_CHARACTERS: number = 2 ** 20

/** What is to be stored, and the items whose entries must be read before anything can be said of them. */
export interface Batch extends Stored {
  changed?: UpdateRequest[]
}

export function* batchesOf(items: Iterable<Item | Skip>, planner: Planner): Generator<Batch> {
  let events: MemoryEvent[] = []
  let changed: UpdateRequest[] = []
  let size = 0
  for (const item of items) {
    if ('code' in item) {
      planner.skip(item)
      continue
    }
    const planned = planner.plan(item)
    if (!Array.isArray(planned)) changed.push(planned)
    else if (planned.length > 0) events.push(...planned)
    else continue
    size += item.content.text.length
    if (events.length + changed.length < BATCH_ITEMS && size < BATCH_CHARACTERS) continue
    yield { events, changed }
    events = []
    changed = []
    size = 0
  }
  yield { events, changed }
}

/**
 * Stores the batches with as few loads as it can, and none if they add nothing. A store cannot be counted on to
 * answer reads in the middle of a load, so a batch that needs them ends one load and begins the next.
 */
export async function loadAll(
  store: MemoryStore,
  batches: AsyncGenerator<Batch>,
  planner: Planner,
  dryRun: boolean,
): Promise<void> {
  try {
    let next = await batches.next()
    async function* run(first: Stored): AsyncGenerator<Stored> {
      yield first
      for (
        next = await batches.next();
        !next.done && !next.value.changed?.length;
        next = await batches.next()
      )
        yield { events: next.value.events, records: next.value.records }
    }
    while (!next.done) {
      const { events, records = [], changed = [] }: Batch = next.value
      // Replacements go first, since they may get new entries.
      const isReplaced = ({ item }: UpdateRequest): number => Number(item.fate.is === 'superseded')
      changed.sort((a, b) => isReplaced(a) - isReplaced(b))
      for (const request of changed) events.push(...(await planner.update(store, request)))
      if (dryRun || events.length + records.length === 0) next = await batches.next()
      else await store.load({ batches: run({ events, records }) })
    }
  } finally {
    await batches.return(undefined)
  }
}
