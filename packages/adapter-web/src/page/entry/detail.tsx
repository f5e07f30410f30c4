import { dissentOf, safe, safeLine } from '@mootbook/core'
import { counted, creditFor, fullVoiceOf, isLost, missingNotice, snippetOf } from '@mootbook/core/view'
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Address, Card, Detail, Filters } from '../../views/api.js'
import { Neighbourhood } from '../graph/views.js'
import { Badge, EntryLink, Problem, When } from '../parts/bits.js'
import { CardList } from '../parts/card.js'
import { Markdown } from '../parts/markdown.js'
import { currentRoute, go, hrefOf, hrefWith } from '../state/route.js'
import { kbsOn, useSession } from '../state/source.js'
import { useView } from '../state/use-view.js'
import { Actions } from './actions.js'
import { Argument } from './argument.js'

function FilterLink({ filters, children }: { filters: Filters; children: ComponentChildren }): VNode {
  return <a href={hrefOf({ tab: 'entries', filters })}>{children}</a>
}

function showArgument(): void {
  const heading = document.getElementById('argument')
  heading?.scrollIntoView()
  heading?.focus()
}

/** A long text can put the argument many screens below. */
function Doubt({ tone, children }: { tone: 'bad' | 'warn'; children: ComponentChildren }): VNode {
  return (
    <p class={`notice ${tone}`}>
      <span>{children}</span>
      <button type="button" class="quiet" aria-label="Show the argument" onClick={showArgument}>
        Show
      </button>
    </p>
  )
}

/** Above the text, so that nobody reads that as settled when it is not. */
function Standing({ entry }: Pick<Detail, 'entry'>): VNode {
  const { kb, status, supersededBy, conflict, deletedOutside } = entry
  const open = entry.contests.filter((contest) => contest.open).length
  const lost = entry.evidence.filter(isLost).length
  const carried = dissentOf(entry).length - open
  return (
    <>
      {supersededBy && (
        <p class="notice warn">
          <span>
            Replaced by <EntryLink kb={kb} id={supersededBy} />.
          </span>
        </p>
      )}
      {status === 'retracted' && <p class="notice warn">Retracted: this no longer holds.</p>}
      {entry.missing && <p class="notice bad">Incomplete: {missingNotice(entry)}.</p>}
      {conflict && <Doubt tone="bad">Concurrent changes disagree. One must be picked.</Doubt>}
      {open > 0 && <Doubt tone="bad">{counted(open, 'open contest')}.</Doubt>}
      {carried > 0 && !supersededBy && (
        <Doubt tone="warn">It carries {counted(carried, 'contest')} of an earlier version.</Doubt>
      )}
      {lost > 0 && <Doubt tone="warn">{counted(lost, 'stale citation')}.</Doubt>}
      {deletedOutside && <p class="notice warn">Another program deleted it. What was said of it is kept.</p>}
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

function Shown({ detail }: { detail: Detail }): VNode {
  const { entry } = detail
  const { kb, key, claim, confidence } = entry
  const { overview, announce } = useSession()
  const [isPlain, setPlain] = useState(false)
  const heading = useRef<HTMLHeadingElement>(null)
  useLayoutEffect(() => {
    heading.current?.closest('.detail')?.scrollTo(0, 0)
    if (!document.activeElement?.matches('input, textarea')) heading.current?.focus({ preventScroll: true })
  }, [])

  function copyLink(): void {
    const link = new URL(hrefOf({ tab: 'entries', entry: { kb, id: key }, filters: {} }), location.href).href
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(link))
      .then(
        () => announce('The link is copied.'),
        () => announce('The browser would not copy. The address bar has the link.'),
      )
  }

  return (
    <article>
      <header class="head">
        <h2 ref={heading} tabIndex={-1}>
          <Badge status={entry.status} />{' '}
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
      <Standing entry={entry} />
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
        <FilterLink filters={{ author: entry.author }}>{creditFor(entry, fullVoiceOf)}</FilterLink>
        <When at={entry.createdAt} />
        {confidence !== undefined && <span>confidence {confidence}</span>}
        {kbsOn(overview).length > 1 && <bdi class="kb">{safe(kb)}</bdi>}
      </p>
      <Argument detail={detail} />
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
      `${snippetOf(entry.text).slice(0, 60)} (${entry.status}) · ${name ?? 'Mootbook'}`,
    )
  }, [entry, name])
  return (
    <section class="detail" aria-label="Entry" aria-busy={isLoading}>
      <a class="back" href={hrefWith({ entry: undefined })} aria-keyshortcuts="Escape">
        ← Back
      </a>
      <Problem error={error} />
      {data && <Shown key={`${data.entry.kb}/${data.entry.key}`} detail={data} />}
    </section>
  )
}
