import {
  type Change,
  type Driver,
  type Entry,
  isSelected,
  listKeys,
  rankEntries,
  type Selection,
} from '@mootbook/core'
import { countLabelsIn, createdKey, loadByAppending, randomId } from '@mootbook/core/driver'
import { History } from './documents/history.js'
import { documentsOf } from './documents/index.js'
import type { Kernel } from './kernel/kernel.js'
import type { Mirror } from './mirror/mirror.js'
import { scatteredPhrases } from './mirror/order.js'
import { probe } from './probe.js'
import { sqlOf } from './sql/index.js'
import { dump, withOriginals } from './transfer.js'
import { Append } from './write/append.js'
import { Pen } from './write/pen.js'

/** How many matches past the limit are put in order, in case that lifts one of them. */
const RUNNERS_UP = 10

/** Reads are answered from the mirror, which `refresh` brings up to date. */
export function createDriver(kernel: Kernel, mirror: Mirror): Driver {
  const { catalog, order } = mirror
  const history = new History(kernel)
  const selected = (selection: Selection): Entry[] =>
    [...catalog.entries().values()].filter((entry) => isSelected(entry, selection))
  /** Of all labels, only that of an entry's whole text depends on the order of its blocks. */
  const settleFor = async ({ labels }: Selection): Promise<void> => {
    if (labels.some((label) => label.startsWith('text:'))) await order.settleAll()
  }

  const append = (change: Change): Promise<void> => new Append(new Pen(kernel, mirror, history), change).run()

  const driver: Driver = {
    capabilities: { edit: true, remove: true, erase: true, conditionalAppend: false, ranking: 'bm25' },

    refresh: mirror.catchUpFully,

    // A key of its own makes a new entry a foreign record, so that its document has the last word on its text.
    seal: (event) => (createdKey(event) === undefined ? event : { ...event, key: randomId() }),

    append,
    dump: () => dump(mirror),
    load: (batches) =>
      loadByAppending({ ...driver, append: (change) => append(withOriginals(catalog, change)) }, batches),

    async read(keys) {
      const page = keys.length === 1 ? catalog.home(keys[0] ?? '') : undefined
      // One entry is worth a request, to learn of a delete that the index has yet to show.
      if (page) await mirror.exists(page.id).catch(() => undefined)
      await order.settle(keys)
      return catalog.read(keys)
    },

    async search({ query, limit, ...selection }) {
      await settleFor(selection)
      // A phrase can run from one block into the next.
      const of = scatteredPhrases(query)
      if (of.length > 0 && catalog.unordered().length > 0)
        await order.settle(rankEntries(selected(selection), { type: 'or', of }).map(({ key }) => key))
      const ranked = rankEntries(selected(selection), query)
      // Words at the edges of two blocks can be neighbours too, which adds a little to a score.
      const changed = await order.settle(ranked.slice(0, limit + RUNNERS_UP).map(({ key }) => key))
      return (changed ? rankEntries(selected(selection), query) : ranked).slice(0, limit)
    },

    async list(request) {
      await settleFor(request)
      return listKeys(catalog.entries().values(), request)
    },

    keysStartingWith(prefixes, limit) {
      const keys = [...catalog.entries().keys()]
      return prefixes.flatMap((prefix) =>
        keys
          .filter((key) => key.startsWith(prefix))
          .sort()
          .slice(0, limit),
      )
    },

    // Without it, core would read every entry, and so have every note put in order.
    countLabels: (prefix, statuses) => countLabelsIn(catalog.entries().values(), prefix, statuses),

    async reindex() {
      mirror.distrust()
      await mirror.catchUpFully()
    },

    documents: documentsOf(kernel, mirror, history),
    sql: sqlOf(kernel, mirror),
    probe: () => probe(kernel),

    // The connection is closed by whoever opened it.
    close() {},
  }
  return driver
}
