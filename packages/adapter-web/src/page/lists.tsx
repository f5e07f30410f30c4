// The list of entries, with its filters.

import { STATUSES, safeLine, type ValueCount } from '@mootbook/core'
import { describeOutcome, formatVoice } from '@mootbook/core/view'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Filters } from '../views/api.js'
import { CardList, Empty, formatCount, More, Problem, UnansweredKbs } from './parts.js'
import { currentRoute, go, hrefWith } from './route.js'
import { kbsOn, type Paged, useCards, useSession, useView } from './state.js'

type Option = [value: string, label: string]

interface ChoiceProps {
  name: keyof Filters
  label: string
  /** The option that filters nothing. */
  any: string
  options: readonly Option[]
}

function Choice({ name, label, any, options }: ChoiceProps): VNode {
  const { filters } = currentRoute()
  const value = filters[name] ?? ''
  // A link can hold a value that is not among the most used.
  const shown: readonly Option[] =
    value === '' || options.some(([each]) => each === value) ? options : [[value, value], ...options]
  return (
    <select
      aria-label={label}
      class={value && 'is-set'}
      value={value}
      onChange={({ currentTarget }) =>
        go({ filters: { ...currentRoute().filters, [name]: currentTarget.value } })
      }
    >
      <option value="">{any}</option>
      {shown.map(([each, text]) => (
        <option key={each} value={each}>
          {safeLine(text)}
        </option>
      ))}
    </select>
  )
}

const STATUS_OPTIONS: readonly Option[] = [
  ['all', 'Live and retired'],
  ...STATUSES.filter((status) => status !== 'removed').map((status): Option => [status, status]),
]

function option({ value, count }: ValueCount, label: string = value): Option {
  return [value, `${label} (${formatCount(count)})`]
}

export function KbChoice({
  filters,
  kbs,
}: {
  filters: Filters
  kbs: readonly { name: string }[]
}): VNode | null {
  if (kbs.length < 2 && !filters.kb) return null
  return <Choice name="kb" label="KB" any="Every KB" options={kbs.map(({ name }) => [name, name])} />
}

export function FilterBar({ filters }: { filters: Filters }): VNode {
  const {
    topics = [],
    kinds = [],
    authors = [],
  } = useView('choices', { kb: filters.kb, status: filters.status }).data ?? {}
  const names = authors.map(({ value }) => formatVoice({ author: value }))
  // Two authors of one name are told apart by their addresses.
  const isUnique = (name = ''): boolean => names.indexOf(name) === names.lastIndexOf(name)
  const authorOptions = authors.map((author, at) =>
    option(author, isUnique(names[at]) ? names[at] : undefined),
  )
  const { q, ...narrowing } = filters
  return (
    <div class="filters">
      <Choice name="topic" label="Topic" any="Any topic" options={topics.map((topic) => option(topic))} />
      <Choice name="status" label="Status" any="Live" options={STATUS_OPTIONS} />
      <Choice name="kind" label="Kind" any="Any kind" options={kinds.map((kind) => option(kind))} />
      <Choice name="author" label="Author" any="Anyone" options={authorOptions} />
      <KbChoice filters={filters} kbs={kbsOn(useSession().overview)} />
      {Object.keys(narrowing).length > 0 && (
        <button type="button" class="quiet" onClick={() => go({ filters: { q } })}>
          Clear filters
        </button>
      )}
    </div>
  )
}

export function Pages({ paged: { data, error, isLoading, more } }: { paged: Paged }): VNode {
  return (
    <div aria-busy={isLoading}>
      <Problem error={error} />
      <UnansweredKbs kbs={data?.unanswered} />
      <CardList cards={data?.cards ?? []} />
      {data?.cursor && <More isLoading={isLoading} onClick={more} />}
    </div>
  )
}

/** The few commits that fit a search best. They come after the team's own entries, and never among them. */
function Commits({ filters }: { filters: Filters }): VNode {
  const { data = [], error } = useView('commits', filters)
  return (
    <>
      <Problem error={error} />
      {data
        .filter(({ cards }) => cards.length > 0)
        .map(({ kb, cards }) => (
          <section key={kb} class="commits" aria-label={`From ${safeLine(kb)}`}>
            <header class="part">
              <h2>From {safeLine(kb)}</h2>
              <a href={hrefWith({ filters: { ...filters, kb } })}>Search only there</a>
            </header>
            <CardList cards={cards} />
          </section>
        ))}
    </>
  )
}

function NoEntries({ filters }: { filters: Filters }): VNode {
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
  const paged = useCards(filters)
  const { data, isLoading } = paged
  const section = useRef<HTMLElement>(null)
  useLayoutEffect(() => void section.current?.scrollTo(0, 0), [JSON.stringify(filters)])
  const count = `${data?.cards.length}${data?.cursor ? '+' : ''}`
  const order = filters.q?.trim() ? 'best match first' : 'newest first'
  return (
    <section class="list" aria-label="Entries" ref={section}>
      <FilterBar filters={filters} />
      <p class="tally" role="status">
        {data && `${count} ${count === '1' ? 'entry' : 'entries'}, ${order}`}
        {data?.relaxed && '. The operators found nothing, so these match the plain words.'}
        {data?.widened && `. ${describeOutcome({ widened: data.widened })}`}
      </p>
      <Pages paged={paged} />
      {!isLoading && data?.cards.length === 0 && <NoEntries filters={filters} />}
      {filters.q?.trim() && !filters.kb && <Commits filters={filters} />}
    </section>
  )
}
