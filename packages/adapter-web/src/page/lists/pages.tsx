import type { VNode } from 'preact'
import { Problem, Silent } from '../parts/bits.js'
import { CardList } from '../parts/card.js'
import type { Paged } from '../state/use-cards.js'

/** How many cards there are, as far as that is known. */
export function countOf(...lists: Paged[]): string {
  const count = lists.reduce((sum, { data }) => sum + (data?.cards.length ?? 0), 0)
  return count > 0 && lists.some(({ data }) => data?.cursor) ? `${count}+` : String(count)
}

export function Pages({ paged: { data, error, isLoading, more } }: { paged: Paged }): VNode {
  return (
    <div aria-busy={isLoading}>
      <Problem error={error} />
      <Silent kbs={data?.unanswered} />
      <CardList cards={data?.cards ?? []} />
      {data?.cursor && (
        <button type="button" class="more" onClick={() => isLoading || more()}>
          {isLoading ? 'Looking…' : 'Show more'}
        </button>
      )}
    </div>
  )
}
