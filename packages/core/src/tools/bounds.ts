import type { Unanswered } from '../memory/api.js'
import { cut } from '../text/cut.js'
import { mention } from './fence.js'
import { renderView } from './render.js'
import type { EntryView } from './view.js'

/** The characters of stored content in one result, as text and as JSON alike. Notes add a few hundred. */
export const RESULT_BUDGET = 10_000

export function sizeOf(view: EntryView): number {
  return Math.max(JSON.stringify(view).length, renderView(view).join('\n').length + 2)
}

/** As many of the first items as fit. One always does, so that paging moves on. */
export function fitting<Item>(items: readonly Item[], size: (item: Item) => number): Item[] {
  let used = 0
  const over = items.findIndex((item) => {
    used += size(item)
    return used > RESULT_BUDGET
  })
  return items.slice(0, over < 0 ? undefined : Math.max(over, 1))
}

export function restNote(what: string, cursor: string | undefined): string[] {
  if (cursor === undefined) return []
  return [
    `This result was cut: there are more ${what}. For the rest, repeat the call with cursor ${JSON.stringify(cursor)}.`,
  ]
}

export function omissionNote(views: readonly EntryView[]): string[] {
  const ids = views.filter(({ omitted }) => omitted).map(({ id }) => mention(id))
  return ids.length > 0 ? [`Cut short: ${ids.join(', ')}. memory_read gives an entry whole.`] : []
}

export function unansweredNotes(unanswered: readonly Unanswered[] = []): string[] {
  return unanswered.map(
    ({ kb, message }) => `The KB "${kb}" did not answer, so its entries are left out: ${cut(message, 300)}`,
  )
}
