// The pane that shows one entry: its text, its argument as a tree, and its links.

import { safe, safeLine } from '@mootbook/core'
import {
  buildArgument,
  type EvidenceView,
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
import type { Address, Card, Detail, Filters } from '../views/api.js'
import { Actions } from './form.js'
import { Neighbourhood } from './graph.js'
import { isWebAddress, Markdown, OutsideLink } from './markdown.js'
import { Badge, CardLink, CardList, EntryLink, Problem, When, Who } from './parts.js'
import { currentRoute, go, hrefWith, toHref } from './route.js'
import { kbsOn, useSession, useView } from './state.js'

function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1)
}

function Evidence({ item: { ref, state, movedTo } }: { item: EvidenceView }): VNode {
  const states = {
    fresh: 'fresh',
    moved: `moved to ${safe(movedTo ?? '')}`,
    stale: 'stale: the code has changed',
    missing: 'missing: the file is gone',
    changed: 'has changed since',
    matches: 'matches its hash',
  }
  return (
    <>
      {isWebAddress(ref) ? <OutsideLink href={ref}>{safe(ref)}</OutsideLink> : <code>{safe(ref)}</code>}{' '}
      {state && <span class="state">{states[state]}</span>}
    </>
  )
}

function Branch({ point, kb }: { point: Point<Card>; kb: string }): VNode {
  const {
    tone,
    label,
    pick,
    link,
    status,
    by,
    detail,
    text,
    notes = [],
    evidence,
    entry,
    children = [],
  } = point
  return (
    <li class={tone}>
      <div class="label">
        <strong>
          {capitalise(safe(pick ? `${label} ${pick}` : label))}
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
      {label === 'conflict' && <p class="aside">These changes were made at the same time, and disagree.</p>}
      {detail && <p>{safe(detail)}</p>}
      {text && <Markdown text={text} />}
      {notes.map((note) => (
        <p key={note} class="aside">
          {safe(note)}
        </p>
      ))}
      {entry && <CardLink card={entry} />}
      {children.length > 0 && (
        <ul>
          {children.map((child, at) => (
            <Branch key={at} point={child} kb={kb} />
          ))}
        </ul>
      )}
    </li>
  )
}

function Argument({ points, kb }: { points: Point<Card>[]; kb: string }): VNode {
  return (
    <section aria-label="Argument">
      <h3 id="argument" tabIndex={-1}>
        Argument
      </h3>
      {points.length > 0 ? (
        <ul class="tree">
          {points.map((point, at) => (
            <Branch key={at} point={point} kb={kb} />
          ))}
        </ul>
      ) : (
        <p class="aside">Nobody has spoken for or against it yet.</p>
      )}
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
      {view.isExpired && <p class="notice warn">Expired: it held only until {view.until}.</p>}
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

export function EntryArticle({ detail }: { detail: Detail }): VNode {
  const entry = viewEntry(detail.entry)
  const { kb, key, claim, confidence } = detail.entry
  const { overview, announce } = useSession()
  const [isPlain, setPlain] = useState(false)
  const heading = useRef<HTMLHeadingElement>(null)
  useLayoutEffect(() => {
    heading.current?.closest('.detail')?.scrollTo(0, 0)
    if (!document.activeElement?.matches('input, textarea')) heading.current?.focus({ preventScroll: true })
  }, [])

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
          <FilterLink filters={{ kind: entry.kind }}>{safe(entry.kind)}</FilterLink>{' '}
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
          <FilterLink key={topic} filters={{ topic }}>
            #{safe(topic)}
          </FilterLink>
        ))}
        <FilterLink filters={{ author: entry.author }}>{formatCredit(entry, formatFullVoice)}</FilterLink>
        <When at={entry.createdAt} />
        {listTerms(entry).map((term) => (
          <bdi key={term}>{safe(term)}</bdi>
        ))}
        {confidence !== undefined && <span>confidence {confidence}</span>}
        {kbsOn(overview).length > 1 && <bdi class="kb">{safe(kb)}</bdi>}
      </p>
      <Argument points={buildArgument(entry, detail)} kb={kb} />
      <Actions entry={entry} />
      <Neighbourhood kb={kb} id={key} />
      <Links title="Related" links={detail.related} />
      <Links title="Linked from" links={detail.linkedFrom} />
    </article>
  )
}

export function EntryPane({ address }: { address: Address }): VNode {
  const { data, error, isLoading } = useView('entry', address)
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
  const entry = isLoading ? undefined : data?.entry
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
      <a class="back" href={hrefWith({ entry: undefined })} aria-keyshortcuts="Escape">
        ← Back
      </a>
      <Problem error={error} />
      {data && <EntryArticle key={`${data.entry.kb}/${data.entry.key}`} detail={data} />}
    </section>
  )
}
