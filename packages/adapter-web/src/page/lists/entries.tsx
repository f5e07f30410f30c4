import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Filters } from '../../views/api.js'
import { Empty } from '../parts/bits.js'
import { hrefWith } from '../state/route.js'
import { useCards } from '../state/use-cards.js'
import { FilterBar } from './filters.js'
import { countOf, Pages } from './pages.js'

function Nothing({ filters }: { filters: Filters }): VNode {
  if (Object.keys(filters).length === 0)
    return (
      <Empty title="Nothing is remembered yet">
        <p>
          Record a decision with <code>moot write topic "We chose … because …"</code>.
        </p>
      </Empty>
    )
  return (
    <Empty title="No entry matches">
      {filters.status !== 'all' && (
        <a href={hrefWith({ filters: { ...filters, status: 'all' } })}>
          Look among retracted and superseded entries too
        </a>
      )}
    </Empty>
  )
}

export function Entries({ filters }: { filters: Filters }): VNode {
  const paged = useCards('entries', filters)
  const { data, isLoading } = paged
  const section = useRef<HTMLElement>(null)
  useLayoutEffect(() => void section.current?.scrollTo(0, 0), [JSON.stringify(filters)])
  const count = countOf(paged)
  const order = filters.q?.trim() ? 'best match first' : 'newest first'
  return (
    <section class="list" aria-label="Entries" ref={section}>
      <FilterBar filters={filters} />
      <p class="tally" role="status">
        {data && `${count} ${count === '1' ? 'entry' : 'entries'}, ${order}`}
        {data?.relaxed && '. The operators found nothing, so these match the plain words.'}
      </p>
      <Pages paged={paged} />
      {!isLoading && data?.cards.length === 0 && <Nothing filters={filters} />}
    </section>
  )
}
