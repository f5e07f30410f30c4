import { STATUSES, safeLine } from '@mootbook/core'
import { voiceOf } from '@mootbook/core/view'
import type { VNode } from 'preact'
import type { Filters } from '../../views/api.js'
import { currentRoute, go } from '../state/route.js'
import { kbsOn, useSession } from '../state/source.js'
import { useView } from '../state/use-view.js'

type Option = [value: string, label: string]

interface Props {
  name: keyof Filters
  label: string
  /** The option that filters nothing. */
  any: string
  options: readonly Option[]
  filters: Filters
}

function Choice({ name, label, any, options, filters }: Props): VNode {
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

function option(value: string, count: number, label: string = value): Option {
  return [value, `${label} (${count.toLocaleString('en')})`]
}

export function KbChoice({ filters }: { filters: Filters }): VNode | null {
  const kbs = kbsOn(useSession().overview)
  if (kbs.length < 2 && !filters.kb) return null
  return (
    <Choice
      name="kb"
      label="KB"
      any="Every KB"
      options={kbs.map(({ name }) => [name, name])}
      filters={filters}
    />
  )
}

export function FilterBar({ filters }: { filters: Filters }): VNode {
  const { topics = [], kinds = [], authors = [] } = useView('choices', { kb: filters.kb }).data ?? {}
  const short = authors.map(({ value }) => voiceOf({ author: value }))
  // Two authors of one name are told apart by their addresses.
  const authorOptions = authors.map(({ value, count }, at) =>
    option(
      value,
      count,
      short.indexOf(short[at] ?? '') === short.lastIndexOf(short[at] ?? '') ? short[at] : value,
    ),
  )
  const { q, ...narrowing } = filters
  return (
    <div class="filters">
      <Choice
        name="topic"
        label="Topic"
        any="Any topic"
        filters={filters}
        options={topics.map(({ topic, count }) => option(topic, count))}
      />
      <Choice name="status" label="Status" any="Live" filters={filters} options={STATUS_OPTIONS} />
      <Choice
        name="kind"
        label="Kind"
        any="Any kind"
        filters={filters}
        options={kinds.map(({ value, count }) => option(value, count))}
      />
      <Choice name="author" label="Author" any="Anyone" filters={filters} options={authorOptions} />
      <KbChoice filters={filters} />
      {Object.keys(narrowing).length > 0 && (
        <button type="button" class="quiet" onClick={() => go({ filters: { q } })}>
          Clear filters
        </button>
      )}
    </div>
  )
}
