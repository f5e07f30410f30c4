import {
  createdKey,
  type Driver,
  type Entry,
  isSelected,
  newestFirst,
  randomId,
  type Selection,
} from '@mootbook/core'
import { History } from './documents/history.js'
import { documentsOf } from './documents/index.js'
import type { Kernel } from './kernel/kernel.js'
import type { Mirror } from './mirror/mirror.js'
import { rank } from './mirror/ranking.js'
import { probe } from './probe.js'
import { sqlOf } from './sql/index.js'
import { Append } from './write/append.js'
import { Pen } from './write/pen.js'

/** Reads are answered from the mirror, which `refresh` brings up to date. */
export function createDriver(kernel: Kernel, mirror: Mirror): Driver {
  const { catalog } = mirror
  const history = new History(kernel)
  const selected = (selection: Selection): Entry[] =>
    [...catalog.entries().values()].filter((entry) => isSelected(entry, selection))

  return {
    capabilities: { edit: true, remove: true, erase: true, conditionalAppend: false, ranking: 'bm25' },

    refresh: mirror.catchUpFully,

    // A key of its own makes a new entry a foreign record, so that its document has the last word on its text.
    seal: (event) => (createdKey(event) === undefined ? event : { ...event, key: randomId() }),

    append: (change) => new Append(new Pen(kernel, mirror, history), change).run(),

    async read(keys) {
      const page = keys.length === 1 ? catalog.home(keys[0] ?? '') : undefined
      // One entry is worth a request, to learn of a delete that the index has yet to show.
      if (page) await mirror.exists(page.id).catch(() => undefined)
      return catalog.read(keys)
    },

    search: ({ query, limit, ...selection }) => rank(selected(selection), query).slice(0, limit),

    list: ({ after, limit, ...selection }) =>
      selected(selection)
        .filter((entry) => !after || newestFirst(after, entry) < 0)
        .sort(newestFirst)
        .slice(0, limit)
        .map(({ key }) => key),

    keysStartingWith(prefixes, limit) {
      const keys = [...catalog.entries().keys()]
      return prefixes.flatMap((prefix) =>
        keys
          .filter((key) => key.startsWith(prefix))
          .sort()
          .slice(0, limit),
      )
    },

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
}
