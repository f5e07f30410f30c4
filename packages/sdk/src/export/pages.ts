import type { Entry, MemoryStore, Page } from '@mootbook/core'

const PAGE_SIZE = 500

/** Every entry but the removed, newest first. */
export async function* pagesOf(store: Pick<MemoryStore, 'list'>): AsyncGenerator<Entry[]> {
  let cursor: string | null = null
  do {
    const page: Page = await store.list({ all: true, limit: PAGE_SIZE, cursor })
    yield page.entries
    cursor = page.cursor
  } while (cursor !== null)
}
