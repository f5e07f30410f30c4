import type { Entry } from '../model/entry.js'
import type { ListRequest, MemoryStore, Page } from './memory-store.js'

const PAGE_SIZE = 500

/** Every page of a listing, newest first. */
export async function* pagesOf<Request extends ListRequest>(
  store: { list(request: NoInfer<Request>): Promise<Page> },
  request: Request,
): AsyncGenerator<Entry[]> {
  let cursor: string | null = null
  do {
    const page: Page = await store.list({ limit: PAGE_SIZE, ...request, cursor })
    yield page.entries
    cursor = page.cursor
  } while (cursor !== null)
}

export async function wholeList(store: Pick<MemoryStore, 'list'>, request: ListRequest): Promise<Entry[]> {
  const pages: Entry[][] = []
  for await (const page of pagesOf(store, request)) pages.push(page)
  return pages.flat()
}
