// A mark is an opaque word that stands for an entry as it was shown. It holds none of the entry's text.

import type { Entry } from '../model/entry.js'
import { digest } from '../model/ids.js'
import { viewEntry } from '../view/entry.js'

/** The key of the entry that a mark stands for. */
export function markedKey(mark: string): string {
  return mark.slice(0, mark.lastIndexOf('.'))
}

/** Changes when a reader should see the entry again. New support, or code that only moved, is no news. */
export function markEntry(entry: Entry): string {
  const view = viewEntry(entry)
  const evidence = [view, ...view.supports, ...view.contests].flatMap((holder) => holder.evidence)
  const facts = [
    view.kb,
    view.text,
    view.status === 'supported' ? 'proposed' : view.status,
    view.dissent.map(({ id }) => id),
    view.conflict?.sides.map(({ id }) => id),
    entry.missing,
    entry.rivals?.map(({ object }) => object),
    evidence.filter(({ isStale }) => isStale).map(({ ref }) => ref),
  ]
  return `${entry.key}.${digest(JSON.stringify(facts))}`
}
