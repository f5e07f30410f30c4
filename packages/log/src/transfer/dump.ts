import { keysOf, type MemoryEvent, type Stored } from '@mootbook/core'
import { distinctEvents } from '@mootbook/core/driver'
import { checkFormat } from '../cache/lookups.js'
import { NO_ENTRY, readItems } from '../cache/projection.js'
import type { Log } from '../driver.js'

const KEYS_AT_A_TIME = 500

/** In the order of the keys, a page at a time, so that a rebuild of the index between two pages loses nothing. */
export async function* dump(
  read: Log['read'],
  holdsRecords: boolean,
  filedUnder: typeof keysOf = keysOf,
): AsyncGenerator<Stored> {
  let page = [NO_ENTRY]
  while (page.length > 0) {
    const keys = new Set(page)
    const { events, records } = await read((tables) => {
      checkFormat(tables)
      return readItems(tables, page)
    })
    // A supersede is filed under two keys.
    const isDue = (event: MemoryEvent): boolean => keys.has(filedUnder(event).at(-1) ?? NO_ENTRY)
    yield { events: distinctEvents(events.filter(isDue)), ...(holdsRecords && { records }) }
    page = await read((tables) =>
      tables.column<string>(
        'SELECT DISTINCT key FROM items WHERE key > ? ORDER BY key LIMIT ?',
        page.at(-1),
        KEYS_AT_A_TIME,
      ),
    )
  }
}
