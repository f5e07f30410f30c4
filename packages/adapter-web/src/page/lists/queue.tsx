import type { VNode } from 'preact'
import { type Filters, QUEUE_PARTS, type QueuePart } from '../../views/api.js'
import { Empty } from '../parts/bits.js'
import { type Paged, useCards } from '../state/use-cards.js'
import { KbChoice } from './filters.js'
import { countOf, Pages } from './pages.js'

export type QueueLists = Record<QueuePart, Paged>

const WORDS: Record<QueuePart, [title: string, advice: string]> = {
  conflicts: ['Conflicts', 'Changes made without sight of each other. Pick a side.'],
  contests: ['Open contests', 'Somebody objects. Accept, retract or replace the entry.'],
  citations: ['Stale citations', 'The cited code has changed. Does the entry still hold?'],
}

/** Finding every stale citation means rechecking every citation, which is too much for the count beside the tab. */
const PAGES_FOR_COUNT = 2

export function useQueue(kb: string | undefined, isShown: boolean): QueueLists {
  const mostPages = isShown ? undefined : PAGES_FOR_COUNT
  return {
    conflicts: useCards('queue', { part: 'conflicts', kb }, mostPages),
    contests: useCards('queue', { part: 'contests', kb }, mostPages),
    citations: useCards('queue', { part: 'citations', kb }, mostPages),
  }
}

export function Queue({ lists, filters }: { lists: QueueLists; filters: Filters }): VNode {
  const parts = QUEUE_PARTS.filter((part) => {
    const { data, error, isLoading } = lists[part]
    return isLoading || error || data?.unanswered || data?.cards.length
  })
  return (
    <section class="list" aria-label="Queue">
      <div class="filters">
        <KbChoice filters={filters} />
      </div>
      {parts.map((part) => (
        <section key={part} aria-label={WORDS[part][0]}>
          <header class="part">
            <h2>
              {WORDS[part][0]} <span class="count">{countOf(lists[part])}</span>
            </h2>
            <p>{WORDS[part][1]}</p>
          </header>
          <Pages paged={lists[part]} />
        </section>
      ))}
      {parts.length === 0 && (
        <Empty title="Nothing needs a person">
          <p>No conflict, no open contest and no stale citation.</p>
        </Empty>
      )}
    </section>
  )
}
