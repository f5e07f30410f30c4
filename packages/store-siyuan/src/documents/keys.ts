import type { Mirror } from '../mirror/mirror.js'

/** The key of the entry that a document is: its own id for a note, and null for one of the store's own. */
export function keyOfDocument({ catalog }: Mirror, id: string): string | null {
  const page = catalog.page(id)
  if (page?.role !== undefined) return null
  return page?.key !== undefined && catalog.home(page.key) === page ? page.key : id
}
