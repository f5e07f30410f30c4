import type { VNode } from 'preact'
import type { Address, Filters } from '../../views/api.js'
import { FilterBar } from '../lists/filters.js'
import { Empty, Problem, Silent } from '../parts/bits.js'
import { useView } from '../state/use-view.js'
import { Drawing } from './drawing.js'

export function Neighbourhood(address: Address): VNode | null {
  const { data, error } = useView('neighbourhood', address)
  if (!data?.edges.length) return <Problem error={error} />
  return (
    <section aria-label="Graph">
      <h3>Graph</h3>
      <Drawing graph={data} />
      {data.isCut && (
        <p class="aside">More links lead out of this picture. Open an entry in it to go on from there.</p>
      )}
    </section>
  )
}

export function GraphTab({ filters }: { filters: Filters }): VNode {
  const { data, error, isLoading } = useView('graph', filters)
  return (
    <section class="list wide" aria-label="Graph of the memory" aria-busy={isLoading}>
      <FilterBar filters={filters} />
      <p class="tally">
        Replacements, related entries and claims.
        {data?.isCut && ' Only the first entries are drawn: search or filter for others.'}
      </p>
      <Problem error={error} />
      <Silent kbs={data?.unanswered} />
      {data && data.edges.length > 0 && <Drawing graph={data} />}
      {data?.edges.length === 0 && (
        <Empty title="No links to draw">
          <p>An entry is drawn when it replaces another, lists one as related, or makes a claim.</p>
        </Empty>
      )}
    </section>
  )
}
