// The lists on the left of the page: the entries with their filters, and the queue of what needs a person.

import { STATUSES, safeLine, type ValueCount } from '@mootbook/core'
import { describeOutcome, formatVoice } from '@mootbook/core/view'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { type Filters, QUEUE_PARTS, type QueuePart } from '../views/api.js'
import { CardList, Empty, Problem, UnansweredKbs } from './parts.js'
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
  return [value, `${label} (${count.toLocaleString('en')})`]
}

function KbChoice({ filters }: { filters: Filters }): VNode | null {
  const kbs = kbsOn(useSession().overview)
  if (kbs.length < 2 && !filters.kb) return null
  return <Choice name="kb" label="KB" any="Every KB" options={kbs.map(({ name }) => [name, name])} />
}

export function FilterBar({ filters }: { filters: Filters }): VNode {
  const { topics = [], kinds = [], authors = [] } = useView('choices', { kb: filters.kb }).data ?? {}
  const names = authors.map(({ value }) => formatVoice({ author: value }))
  // Two authors of one name are told apart by their addresses.
  const isUnique = (name = ''): boolean => names.indexOf(name) === names.lastIndexOf(name)
  const authorOptions = authors.map((author, at) =>
    option(author, isUnique(names[at]) ? names[at] : undefined),
  )
  const topicOptions = topics.map(({ topic, count }) => option({ value: topic, count }))
  const { q, ...narrowing } = filters
  return (
    <div class="filters">
      <Choice name="topic" label="Topic" any="Any topic" options={topicOptions} />
      <Choice name="status" label="Status" any="Live" options={STATUS_OPTIONS} />
      <Choice name="kind" label="Kind" any="Any kind" options={kinds.map((kind) => option(kind))} />
      <Choice name="author" label="Author" any="Anyone" options={authorOptions} />
      <KbChoice filters={filters} />
      {Object.keys(narrowing).length > 0 && (
        <button type="button" class="quiet" onClick={() => go({ filters: { q } })}>
          Clear filters
        </button>
      )}
    </div>
  )
}

/** How many cards there are, as far as that is known. */
export function countCards(...lists: Paged[]): string {
  const count = lists.reduce((sum, { data }) => sum + (data?.cards.length ?? 0), 0)
  return count > 0 && lists.some(({ data }) => data?.cursor) ? `${count}+` : String(count)
}

function Pages({ paged: { data, error, isLoading, more } }: { paged: Paged }): VNode {
  return (
    <div aria-busy={isLoading}>
      <Problem error={error} />
      <UnansweredKbs kbs={data?.unanswered} />
      <CardList cards={data?.cards ?? []} />
      {data?.cursor && (
        <button type="button" class="more" onClick={() => isLoading || more()}>
          {isLoading ? 'Looking…' : 'Show more'}
        </button>
      )}
    </div>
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
  const paged = useCards('entries', filters)
  const { data, isLoading } = paged
  const section = useRef<HTMLElement>(null)
  useLayoutEffect(() => void section.current?.scrollTo(0, 0), [JSON.stringify(filters)])
  const count = countCards(paged)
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
    </section>
  )
}

type QueueLists = Record<QueuePart, Paged>

const QUEUE_WORDS: Record<QueuePart, [title: string, advice: string]> = {
  conflicts: ['Conflicts', 'Changes made without sight of each other. Pick a side.'],
  contests: ['Open contests', 'Somebody objects. Accept, retract or replace the entry.'],
  citations: ['Stale citations', 'The cited code has changed. Does the entry still hold?'],
}

/** Finding every stale citation means rechecking every citation, which is too much for the count beside the tab. */
const PAGES_FOR_COUNT = 2

export function useQueue(kb: string | undefined, isShown: boolean): QueueLists {
  const maxPages = isShown ? undefined : PAGES_FOR_COUNT
  return {
    conflicts: useCards('queue', { part: 'conflicts', kb }, maxPages),
    contests: useCards('queue', { part: 'contests', kb }, maxPages),
    citations: useCards('queue', { part: 'citations', kb }, maxPages),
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
        <section key={part} aria-label={QUEUE_WORDS[part][0]}>
          <header class="part">
            <h2>
              {QUEUE_WORDS[part][0]} <span class="count">{countCards(lists[part])}</span>
            </h2>
            <p>{QUEUE_WORDS[part][1]}</p>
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
