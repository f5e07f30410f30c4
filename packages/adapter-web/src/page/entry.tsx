// The pane that shows one entry: its text, its argument as a tree, and its links.

import { MootError, safe, safeLine } from '@mootbook/core'
import { findStoredReason } from '@mootbook/core/driver'
import {
  buildArgument,
  formatCredit,
  formatFullVoice,
  listFlags,
  listTerms,
  makeSnippet,
  type Point,
  type View,
  viewEntry,
} from '@mootbook/core/view'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Address, Alike, Card, Detail, Filters } from '../views/api.js'
import { Actions } from './actions.js'
import { History } from './branch.js'
import { Decisions, Evidence, isOpenProposal } from './decisions.js'
import { Neighbourhood } from './graph.js'
import { Markdown } from './markdown.js'
import { Badge, CardLink, CardList, capitalise, Empty, EntryLink, Problem, When, Who } from './parts.js'
import { currentRoute, go, hrefWith, toHref } from './route.js'
import { ownKbs, useSession, useView } from './state.js'

/** From this many replacements on, the history is read only on request. */
const LONG_CHAIN = 10

function Branch({ point, kb, isInChain }: { point: Point<Card>; kb: string; isInChain?: boolean }): VNode {
  const { tone, label, link, status, by, detail, text, notes = [], evidence, entry, children = [] } = point
  return (
    <li class={tone}>
      <div class="label">
        <strong>
          {capitalise(safe(label))}
          {link && !entry && (
            <>
              {' '}
              <EntryLink kb={kb} id={link} />
            </>
          )}
        </strong>{' '}
        {evidence && <Evidence item={evidence} />}
        {status && <Badge status={status} />} {by && <Who voice={by} />}
        {by?.at && (
          <>
            {' '}
            · <When at={by.at} />
          </>
        )}
      </div>
      {detail && <p>{safe(detail)}</p>}
      {text && <Markdown text={text} />}
      {notes.map((note) => (
        <p key={note} class="aside">
          {safe(note)}
        </p>
      ))}
      {entry && <CardLink card={entry} />}
      {isInChain && !entry && <p class="aside">There is more: open it to follow the chain.</p>}
      {children.length > 0 && (
        <ul class={entry && 'chain'}>
          {children.map((child, at) => (
            <Branch key={at} point={child} kb={kb} isInChain={entry !== undefined} />
          ))}
        </ul>
      )}
    </li>
  )
}

function Argument({
  points,
  kb,
  merged,
}: {
  points: Point<Card>[]
  kb: string
  merged: Card[]
}): VNode | null {
  if (points.length === 0) return null
  return (
    <section aria-label="Argument">
      <h3>Argument</h3>
      <ul class="tree">
        {points.map((point, at) => (
          <Branch key={at} point={{ entry: merged.find(({ id }) => id === point.link), ...point }} kb={kb} />
        ))}
      </ul>
    </section>
  )
}

function FilterLink({ filters, children }: { filters: Filters; children: ComponentChildren }): VNode {
  return <a href={toHref({ tab: 'entries', filters })}>{children}</a>
}

function showArgument(): void {
  const heading = document.getElementById('argument')
  heading?.scrollIntoView()
  heading?.focus()
}

/** Goes above the text, since a long text can put the argument many screens below. */
function Warnings({ view, kb }: { view: View; kb: string }): VNode {
  // Missing events and expiry get a whole sentence, since the argument does not show them.
  const doubts = listFlags({ ...view, missing: undefined, isExpired: false }).filter(
    ({ tone }) => tone === 'bad' || tone === 'warn',
  )
  return (
    <>
      {view.supersededBy && (
        <p class="notice warn">
          <span>
            Replaced by <EntryLink kb={kb} id={view.supersededBy} />.
          </span>
        </p>
      )}
      {view.status === 'retracted' && <p class="notice warn">Retracted: this no longer holds.</p>}
      {view.kind === 'rejected' && <p class="notice">This option was tried or turned down.</p>}
      {view.isExpired && <p class="notice warn">Expired: it held only until {view.until}.</p>}
      {findStoredReason({ ...view, missing: undefined }) === 'new' && (
        <p class="notice">An agent wrote this, and no person has vouched for it yet.</p>
      )}
      {view.missing && <p class="notice bad">{capitalise(view.missing)}.</p>}
      {view.deletedOutside && (
        <p class="notice warn">It was deleted by another program. What was said of it is kept.</p>
      )}
      {doubts.map(({ tone, label }) => (
        <p key={label} class={`notice ${tone}`}>
          <span>{capitalise(label)}.</span>
          <button type="button" class="quiet" aria-label="Show the argument" onClick={showArgument}>
            Show
          </button>
        </p>
      ))}
    </>
  )
}

function Links({ title, links }: { title: string; links: readonly (Card | string)[] }): VNode | null {
  if (links.length === 0) return null
  const gone = links.filter((link) => typeof link === 'string')
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <CardList cards={links.filter((link) => typeof link !== 'string')} />
      {gone.length > 0 && <p class="aside">Not there: {safe(gone.join(', '))}</p>}
    </section>
  )
}

export function EntryArticle({ detail, alikes = [] }: { detail: Detail; alikes?: Alike[] }): VNode {
  const entry = viewEntry(detail.entry)
  const { kb, key, claim, confidence } = detail.entry
  const { overview, source, announce } = useSession()
  // Commits are listed only when their KB is chosen.
  const within = entry.commit ? { kb } : {}
  const [isPlain, setPlain] = useState(false)
  const heading = useRef<HTMLHeadingElement>(null)
  useLayoutEffect(() => {
    heading.current?.closest('.reading')?.scrollTo(0, 0)
    if (!document.activeElement?.matches('input, textarea')) heading.current?.focus({ preventScroll: true })
  }, [])

  // Open proposals and the sides of a conflict are set side by side above the tree.
  const contests = entry.contests.filter((contest) => !isOpenProposal(contest))
  const points = buildArgument({ ...entry, contests, conflict: null }, detail)
  // Open objections come first, so that nobody decides without having passed them.
  points.sort((a, b) => Number(b.tone === 'bad') - Number(a.tone === 'bad'))

  async function copyLink(): Promise<void> {
    const link = new URL(toHref({ tab: 'entries', entry: { kb, id: key }, filters: {} }), location.href).href
    try {
      await navigator.clipboard.writeText(link)
      announce('The link is copied.')
    } catch {
      announce('The browser would not copy. The address bar has the link.')
    }
  }

  return (
    <article>
      <header class="head">
        <h2 ref={heading} tabIndex={-1}>
          <Badge status={entry.status} commit={entry.commit} />{' '}
          <FilterLink filters={{ ...within, kind: entry.kind }}>
            {safe(entry.commit && entry.kind === 'note' ? 'commit' : entry.kind)}
          </FilterLink>{' '}
          <span class="id">{safe(entry.id)}</span>
        </h2>
        <div>
          <button type="button" class="quiet" aria-pressed={isPlain} onClick={() => setPlain(!isPlain)}>
            Plain text
          </button>
          <button type="button" class="quiet" onClick={copyLink}>
            Copy link
          </button>
        </div>
      </header>
      <Warnings view={entry} kb={kb} />
      <div class="text">
        <Markdown text={entry.text} plain={isPlain} />
      </div>
      {claim && (
        <p class="claim">
          <bdi class="term">{safe(claim.subject)}</bdi> <bdi>{safe(claim.predicate)}</bdi>{' '}
          <bdi class="term">{safe(claim.object)}</bdi>
        </p>
      )}
      <p class="facts">
        {entry.topics.map((topic) => (
          <FilterLink key={topic} filters={{ ...within, topic }}>
            #{safe(topic)}
          </FilterLink>
        ))}
        <FilterLink filters={{ ...within, author: entry.author }}>
          {formatCredit(entry, formatFullVoice)}
        </FilterLink>
        <When at={entry.createdAt} />
        {listTerms({ ...entry, kind: '', until: entry.isExpired ? undefined : entry.until }).map((term) => (
          <bdi key={term}>{safe(term)}</bdi>
        ))}
        {confidence !== undefined && <span>confidence {confidence}</span>}
        {ownKbs(overview).length > 1 && <bdi class="kb">{safe(kb)}</bdi>}
      </p>
      <div id="argument" tabIndex={-1}>
        <Decisions entry={entry} code={detail.code} alikes={alikes} />
        <Argument points={points} kb={kb} merged={detail.merged} />
      </div>
      <Neighbourhood kb={kb} id={key} />
      <Links title="Related" links={detail.related} />
      <Links title="Linked from" links={detail.linkedFrom} />
      {source.change && (
        <History entry={entry} isLong={detail.earlier.length + detail.later.length >= LONG_CHAIN} />
      )}
    </article>
  )
}

export function EntryPane({ address }: { address: Address }): VNode {
  const { data, error, isLoading } = useView('entry', address)
  const isGone = error instanceof MootError && error.code === 'NOT_FOUND'
  const alike = useView('alikes', address)
  const alikes = alike.isLoading || isLoading ? undefined : alike.data
  const shown = data ? { kb: data.entry.kb, id: data.entry.key } : address
  const name = useSession().overview?.name
  // Closing the entry hands the focus back to its card.
  const lastCard = useRef<HTMLElement | null>(null)
  useEffect(() => {
    lastCard.current = document.querySelector('.list [aria-current]')
  })
  useEffect(
    () => () =>
      void (document.activeElement === document.body && lastCard.current?.focus({ preventScroll: true })),
    [],
  )
  const entry = isLoading || isGone ? undefined : data?.entry
  useEffect(() => {
    if (!entry) return
    // An alias can grow when branches merge, so the address bar gets the key.
    if (address.id !== entry.key && currentRoute().entry?.id === address.id)
      go({ entry: { kb: entry.kb, id: entry.key } }, 'replaceState')
    document.title = safeLine(
      `${makeSnippet(entry.text).slice(0, 60)} (${entry.status}) · ${name ?? 'Mootbook'}`,
    )
  }, [entry, name])
  return (
    <section class="detail" aria-label="Entry" aria-busy={isLoading}>
      <div class="reading">
        <a class="back" href={hrefWith({ entry: undefined })} aria-keyshortcuts="Escape">
          ← Back
        </a>
        {isGone ? (
          <Empty title="This entry is not here">
            <p>It has been removed, or it is on another branch.</p>
          </Empty>
        ) : (
          <Problem error={error} />
        )}
        {data && !isGone && (
          <EntryArticle key={`${data.entry.kb}/${data.entry.key}`} detail={data} alikes={alikes} />
        )}
      </div>
      {/* While the next entry loads, a key must not act on the last one. */}
      <Actions
        key={`${shown.kb}/${shown.id}`}
        address={shown}
        detail={isGone ? undefined : data}
        alikes={alikes}
        isInert={isLoading || !(data || isGone)}
      />
    </section>
  )
}
