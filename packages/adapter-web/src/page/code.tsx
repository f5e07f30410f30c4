// By code: the repository's tree, what bears on one file or folder, and what an agent would be given.

import { safe } from '@mootbook/core'
import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Filters, TreeRow } from '../views/api.js'
import { Field } from './form.js'
import { Pages } from './lists.js'
import { EntryLink, formatCount, Problem, UnansweredKbs } from './parts.js'
import { toHref } from './route.js'
import { useCards, useKept, useSession, useView } from './state.js'

const COLUMNS = ['known', 'contested', 'stale'] as const
const KNOWN_SHOWN = 4
const PAUSE_MS = 200

function Row({ row, filters }: { row: TreeRow; filters: Filters }): VNode {
  const { path, isFolder, isGone, omitted } = row
  const { overview } = useSession()
  const names = path === '' ? [] : path.split('/')
  const isChosen = path === (filters.file ?? '')
  // A second click on an open folder closes it.
  const file = isChosen && isFolder ? names.slice(0, -1).join('/') : path
  return (
    <a
      class={`row ${row.known ? '' : 'bare'}`}
      href={toHref({ tab: 'code', filters: { ...filters, file } })}
      aria-current={isChosen ? 'true' : undefined}
      style={{ paddingLeft: `${0.5 + names.length * 0.9}rem` }}
    >
      <span class="name">
        <span class="twist" aria-hidden="true">
          {isFolder && (omitted === undefined ? '▸' : '▾')}
        </span>
        <bdi>{safe(names.at(-1) ?? overview?.name ?? '')}</bdi>
        {isGone && <small> not in git</small>}
        {omitted ? <small> {formatCount(omitted)} items left out</small> : null}
      </span>
      {COLUMNS.map((column) => (
        <span key={column} class={column}>
          {row[column] ? (
            <>
              {formatCount(row[column])}
              <span class="unseen"> {column} </span>
            </>
          ) : null}
        </span>
      ))}
    </a>
  )
}

export function CodeTree({ filters }: { filters: Filters }): VNode {
  const { data, error, isLoading } = useView('tree', { kb: filters.kb, file: filters.file })
  return (
    <section class="list" aria-label="Files and folders" aria-busy={isLoading}>
      <Problem error={error} />
      <UnansweredKbs kbs={data?.unanswered} />
      <div class="row columns" aria-hidden="true">
        <span />
        {COLUMNS.map((column) => (
          <span key={column}>{column}</span>
        ))}
      </div>
      {data?.rows.map((row) => (
        <Row key={row.path} row={row} filters={filters} />
      ))}
      <p class="tally">A row counts the live entries that govern it, or name something in it.</p>
    </section>
  )
}

function Given({ file = '' }: { file: string | undefined }): VNode {
  const [{ query }, update] = useKept('prompt', () => ({ query: '' }))
  const [files, setFiles] = useState(file)
  const [request, setRequest] = useState({ query, files })
  useEffect(() => {
    const timer = setTimeout(() => setRequest({ query, files }), PAUSE_MS)
    return () => clearTimeout(timer)
  }, [query, files])
  const { data, error, isLoading } = useView('context', request)
  const moment = (request.query + request.files).trim() === '' ? 'At the start of a session' : 'For this task'
  return (
    <section aria-label="What an agent would be given" aria-busy={isLoading}>
      <h2>What an agent would be given</h2>
      <div class="fields">
        <Field
          label="Prompt"
          rows={2}
          placeholder="Make webhooks retry faster"
          value={query}
          onInput={(value) => update({ query: value })}
        />
        <Field
          label="Files, one on each line"
          rows={2}
          placeholder="src/file.ts"
          value={files}
          onInput={setFiles}
        />
      </div>
      <Problem error={error} />
      <UnansweredKbs kbs={data?.unanswered} />
      {data && (
        <p class="tally" role="status">
          {moment}:{' '}
          {data.text === ''
            ? 'nothing, since no entry is relevant enough.'
            : `${formatCount(data.text.length)} characters.`}{' '}
          {data.cards.map(({ kb, id }) => (
            <EntryLink key={kb + id} kb={kb} id={id} />
          ))}
        </p>
      )}
      {data?.text && <pre class="given">{data.text}</pre>}
    </section>
  )
}

function Known({ filters }: { filters: Filters }): VNode {
  const all = useCards(filters)
  // A long list would push what an agent is given out of sight.
  const [isWhole, setWhole] = useState(false)
  const { data } = all
  const paged =
    isWhole || !data || data.cards.length <= KNOWN_SHOWN
      ? all
      : {
          ...all,
          data: { cards: data.cards.slice(0, KNOWN_SHOWN), cursor: 'more' },
          more: () => setWhole(true),
        }
  return (
    <section aria-label="What is known">
      <h2>
        What bears on <code>{safe(filters.file ?? '')}</code>
      </h2>
      <Pages paged={paged} />
      {paged.data?.cards.length === 0 && <p class="aside">No entry cites or governs it.</p>}
    </section>
  )
}

export function CodePane({ filters }: { filters: Filters }): VNode {
  return (
    <div class="sheet">
      {filters.file && <Known filters={filters} />}
      <Given file={filters.file} />
    </div>
  )
}
