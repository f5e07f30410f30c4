import type { Entry, Filter, MemoryStore } from '@mootbook/core'

const PAGE_SIZE = 500

/** Every entry but the removed, unless `filter` says otherwise, newest first. */
export async function* pagesOf(
  store: Pick<MemoryStore, 'list'>,
  filter: Filter = { all: true },
): AsyncGenerator<Entry[]> {
  let cursor: string | null = null
  do {
    const page: { entries: Entry[]; cursor: string | null } = await store.list({
      ...filter,
      limit: PAGE_SIZE,
      cursor,
    })
    yield page.entries
    cursor = page.cursor
  } while (cursor !== null)
}
