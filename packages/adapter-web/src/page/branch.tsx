// Changes to memory: what this branch does, as `moot diff` says, and one entry's history, as `moot log` does.

import { safe } from '@mootbook/core'
import { sortedJson, UNKNOWN_AUTHOR } from '@mootbook/core/driver'
import { counted, type View } from '@mootbook/core/view'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import type { Address, BranchChanges, Logged } from '../views/api.js'
import { PAGE_SIZE } from '../views/cards.js'
import { OldAndNew } from './compare.js'
import { nameSide } from './decisions.js'
import { CardLink, capitalise, Empty, EntryLink, More, Problem, When, Who } from './parts.js'
import { useKept, useView } from './state.js'

const TONES: Partial<Record<Logged['change'], string>> = {
  ...{
    added: 'good',
    supported: 'good',
    confirmed: 'good',
    superseded: 'warn',
    removed: 'warn',
    purged: 'warn',
  },
  ...{ contested: 'bad', proposed: 'bad', deleted: 'bad', altered: 'bad' },
}

function formatValue(value: unknown): string {
  const isWords = Array.isArray(value) && value.every((item) => typeof item === 'string')
  return typeof value === 'string' ? value : (isWords ? value.join(', ') : JSON.stringify(value)) || 'none'
}

/** The fields other than the text that a change altered. For a new entry, those that say how it applies. */
function listFields({ old, new: next = {} }: Logged): string[] {
  const before = old ?? { kind: next.kind, topics: next.topics, related: [] }
  return Object.keys({ ...old, ...next })
    .filter((name) => name !== 'text' && sortedJson(before[name]) !== sortedJson(next[name]))
    .map((name) => `${name}: ${old ? `${formatValue(old[name])} → ` : ''}${formatValue(next[name])}`)
}

interface ChangeProps {
  change: Logged
  /** The entry that the list is about. Its text is in sight already, and is not said again. */
  about?: Address & { text?: string }
}

function ChangeItem({ change, about }: ChangeProps): VNode {
  const { by, at, action, replacement, was, commit, note, uncounted, remedy, evidence = [] } = change
  const [old, next] = [change.old?.text, change.new?.text].map((text) =>
    typeof text === 'string' ? text : undefined,
  )
  const notes = [
    ...listFields(change),
    ...evidence.map((ref) => `evidence: ${ref}`),
    uncounted && `It does not count: ${uncounted}.`,
    remedy,
  ]
  return (
    <li class={TONES[change.change]}>
      <div class="label">
        <strong>{capitalise(change.change) + (action ? `: ${safe(nameSide(action))}` : '')}</strong>{' '}
        {about && change.id && change.id !== about.id && (
          <>
            <EntryLink kb={about.kb} id={change.id} />{' '}
          </>
        )}
        {about && replacement && (
          <>
            by <EntryLink kb={about.kb} id={replacement} /> ·{' '}
          </>
        )}
        {by.author === UNKNOWN_AUTHOR && !by.agent ? 'outside Mootbook' : <Who voice={by} />}
        {commit && ` in commit ${safe(commit)}`}
        {was && (
          <>
            {' '}
            · was {was.change} by <Who voice={was.by} />
          </>
        )}
        {at && (
          <>
            {' '}
            · <When at={at} />
          </>
        )}
      </div>
      {old !== undefined && next !== undefined && old !== next && (
        <OldAndNew
          old={old}
          next={next}
          titles={['Before', change.change === 'proposed' ? 'Proposed' : 'After']}
        />
      )}
      {old === undefined && next && next !== about?.text && <p class="words">{safe(next)}</p>}
      {note && <p class="words">{safe(note)}</p>}
      {notes.map(
        (line) =>
          line && (
            <p key={line} class="aside">
              {safe(line)}
            </p>
          ),
      )}
    </li>
  )
}

function ChangeList({ changes, about }: { changes: readonly Logged[]; about: ChangeProps['about'] }): VNode {
  return (
    <ul class="tree">
      {changes.map((change, at) => (
        <ChangeItem key={at} change={change} about={about} />
      ))}
    </ul>
  )
}

function Log({ entry: { kb = '', key, id, text, contests, conflict } }: { entry: View }): VNode {
  const { data = [], error } = useView('history', { kb, id: key })
  // Open proposals and the sides of a conflict have their texts further up the page.
  const isOpen = ({ event }: Logged): boolean =>
    [...contests.filter(({ open }) => open), ...(conflict?.sides ?? [])].some((each) => each.id === event)
  const changes = data.map((change) =>
    isOpen(change) ? { ...change, old: undefined, new: undefined } : change,
  )
  return error ? <Problem error={error} /> : <ChangeList changes={changes} about={{ kb, id, text }} />
}

export function History({ entry, isLong }: { entry: View; isLong: boolean }): VNode {
  const [isWanted, setWanted] = useState(!isLong)
  return (
    <section class="history" aria-label="History">
      <h3>History</h3>
      {isWanted ? (
        <Log entry={entry} />
      ) : (
        <More label="Show the history of the whole chain" isLoading={false} onClick={() => setWanted(true)} />
      )}
    </section>
  )
}

function Changed({ title, entries }: { title: string; entries: BranchChanges['entries'] }): VNode | null {
  if (entries.length === 0) return null
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {entries.map(({ card, changes }) => (
        <div key={card?.key} class="changed">
          {card ? <CardLink card={card} /> : <p class="aside">No entry</p>}
          <ChangeList
            changes={changes}
            about={card ? { kb: card.kb, id: card.id, text: card.snippet } : undefined}
          />
        </div>
      ))}
    </section>
  )
}

export function BranchTab(): VNode {
  const [{ since }, update] = useKept('since', () => ({ since: '' }))
  const [limit, setLimit] = useState(PAGE_SIZE)
  const { data, error, isLoading } = useView('branch', { since: since || undefined, limit: String(limit) })
  const { entries = [], counts = [] } = data ?? {}
  const total = counts.reduce((sum, [, count]) => sum + count, 0)
  return (
    <section class="list sheet" aria-label="This branch" aria-busy={isLoading}>
      <header class="lead">
        <h2>What this branch does to memory</h2>
        <label>
          Since{' '}
          <input
            defaultValue={since}
            placeholder={safe(data?.since ?? 'main')}
            onChange={({ currentTarget }) => update({ since: currentTarget.value.trim() })}
          />
        </label>
      </header>
      <Problem error={error} />
      {total > 0 && (
        <p class="tally" role="status">
          {counted(total, 'change')}, committed or not:{' '}
          {counts.map(([change, count]) => `${count} ${change}`).join(', ')}.
        </p>
      )}
      <Changed title="What people wrote" entries={entries.filter(({ isByPerson }) => isByPerson)} />
      <Changed title="What agents wrote" entries={entries.filter(({ isByPerson }) => !isByPerson)} />
      {data?.hasMore && <More isLoading={isLoading} onClick={() => setLimit(limit * 2)} />}
      {data && total === 0 && <Empty title={`No change to memory since ${safe(data.since)}`} />}
    </section>
  )
}
