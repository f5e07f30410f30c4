// The inbox: all that waits for a person, the most pressing first.

import { safe } from '@mootbook/core'
import type { WaitReason } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import type { VNode } from 'preact'
import { useLayoutEffect, useState } from 'preact/hooks'
import type { Filters, InboxPart } from '../views/api.js'
import { PAGE_SIZE } from '../views/cards.js'
import { ChangeForm, type Sent } from './form.js'
import { KbChoice } from './lists.js'
import {
  Badge,
  CardList,
  Empty,
  formatCount,
  hrefTo,
  isOpen,
  More,
  Problem,
  UnansweredKbs,
  Who,
} from './parts.js'
import { currentRoute } from './route.js'
import { ownKbs, useSession, useView } from './state.js'

const PARTS: Record<WaitReason, [title: string, advice: string]> = {
  conflict: ['Conflicts', 'Changes made without sight of each other. Pick a side.'],
  proposal: ['Proposals', 'An agent asks to change what a person wrote. Take it or decline it.'],
  contest: ['Open contests', 'Somebody objects. Accept, retract or supersede the entry.'],
  stale: ['Stale citations', 'The cited code has changed. Does the entry still hold?'],
  expired: ['Expired', 'Past their last day. Give them a new one, or retire them.'],
  new: ['New from agents', 'Accept or support what is right. Retract or remove the rest.'],
  moved: ['Moved citations', 'The cited code is unchanged, and in a new place.'],
}

/** Where the open entry stood when it was opened. Once it is dealt with, the next entry takes that place. */
let place: { id?: string; part?: string | null; index: number } = { index: -1 }

function partOf(link: Element | undefined): string | null | undefined {
  return link?.closest('section')?.getAttribute('aria-label')
}

/** Returns the open entry's index among the links, or -1 if it has left its part. One entry can also be in a pair. */
function findOpen(links: readonly Element[]): number {
  const id = currentRoute().entry?.id
  const index = links.findIndex(
    (link) => link.hasAttribute('aria-current') && (id !== place.id || partOf(link) === place.part),
  )
  if (index >= 0) place = { id, part: partOf(links[index]), index }
  return index
}

/** Opens the next or the previous entry. */
export function stepInInbox(links: readonly HTMLElement[], step: 1 | -1): void {
  const open = findOpen(links)
  const from = open >= 0 ? open : currentRoute().entry ? place.index - Number(step > 0) : -1
  const index = Math.max(0, Math.min(from + step, links.length - 1))
  const link = links[index]
  if (!link) return
  link.scrollIntoView({ block: 'nearest' })
  location.hash = link.getAttribute('href') ?? ''
  place = { id: currentRoute().entry?.id, part: partOf(link), index }
}

function ConfirmMoved({ count, kb }: { count: number; kb: string | undefined }): VNode {
  const [sent, setSent] = useState<Sent>()
  const close = (): void => setSent(undefined)
  if (!sent)
    return (
      <button type="button" class="due bulk" aria-keyshortcuts="b" onClick={() => setSent({})}>
        Update all
      </button>
    )
  return (
    <ChangeForm
      label="Update them"
      change={{ action: 'confirm-moved', kb }}
      attempt={sent.attempt}
      update={setSent}
      takesFocus
      onDone={close}
      onDiscard={close}
      onLeave={close}
    >
      <p class="aside">
        The citations of {counted(count, 'entry', 'entries')} will follow their code. Code that has changed is
        left for you to read.
      </p>
    </ChangeForm>
  )
}

interface PartProps {
  part: InboxPart
  kb: string | undefined
  isLoading: boolean
  onMore(): void
}

function Part({ part: { reason, count, cards }, kb, isLoading, onMore }: PartProps): VNode {
  const [title, advice] = PARTS[reason]
  const { overview } = useSession()
  const isWritable = ownKbs(overview).some(({ name, writes }) => writes !== 'deny' && name === (kb ?? name))
  return (
    <section aria-label={title}>
      <header class="part">
        <h2>
          {title} <span class="count">{formatCount(count)}</span>
        </h2>
        <p>{advice}</p>
      </header>
      {reason === 'moved' && isWritable && <ConfirmMoved count={count} kb={kb} />}
      <CardList cards={cards} />
      {cards.length < count && <More isLoading={isLoading} onClick={onMore} />}
    </section>
  )
}

function trackPlace(): void {
  findOpen([...document.querySelectorAll('.list a.card')])
}

/** These are guesses, and finding them all would take a search for each entry. So they are not in the count. */
function Pairs({ kb }: { kb: string | undefined }): VNode | null {
  const [limit, setLimit] = useState(PAGE_SIZE)
  const { data, error, isLoading } = useView('pairs', { kb, limit: String(limit) })
  useLayoutEffect(trackPlace)
  if (!data || (data.pairs.length === 0 && !data.hasMore)) return <Problem error={error} />
  return (
    <section aria-label="Look-alikes">
      <header class="part">
        <h2>Look-alikes</h2>
        <p>
          Rival claims, and likely repeats{data.hasMore && ` of the newest ${limit} entries`}.{' '}
          {data.pairs.length > 0 ? 'Merge them, or keep both.' : 'None found.'}
        </p>
      </header>
      <ul class="cards">
        {data.pairs.map(({ why, cards: [first, second] }) =>
          first && second ? (
            <li key={first.key + second.key}>
              <a class="card pair" href={hrefTo(first)} aria-current={isOpen(first) ? 'true' : undefined}>
                <span class="meta">{why === 'rival' ? 'Rival claims' : 'Likely repeat'}</span>
                {[first, second].map((card) => (
                  <span key={card.key} class="half">
                    <span class="snippet" dir="auto">
                      {safe(card.snippet)}
                    </span>
                    <span class="meta">
                      <Badge status={card.status} commit={card.commit} /> <Who voice={card} />
                    </span>
                  </span>
                ))}
              </a>
            </li>
          ) : null,
        )}
      </ul>
      {data.hasMore && (
        <More label="Look further back" isLoading={isLoading} onClick={() => setLimit(limit * 2)} />
      )}
    </section>
  )
}

export function InboxTab({ filters }: { filters: Filters }): VNode {
  const { kb } = filters
  const [limits, setLimits] = useState<Partial<Record<WaitReason, string>>>({})
  const { data, error, isLoading } = useView('inbox', { kb, ...limits })
  useLayoutEffect(trackPlace)
  return (
    <section class="list" aria-label="Inbox" aria-busy={isLoading}>
      <div class="filters">
        <KbChoice filters={filters} kbs={ownKbs(useSession().overview)} />
      </div>
      <Problem error={error} />
      <UnansweredKbs kbs={data?.unanswered} />
      {!data && !error && <p class="tally">Checking the citations…</p>}
      {data?.parts.map((part) => (
        <Part
          key={part.reason}
          {...{ part, kb, isLoading }}
          onMore={() => setLimits({ ...limits, [part.reason]: String(part.cards.length + PAGE_SIZE) })}
        />
      ))}
      {data?.parts.length === 0 && !error && !data.unanswered && (
        <Empty title="Nothing waits for a person">
          <p>No dispute, no stale citation, and nothing new from agents.</p>
        </Empty>
      )}
      {data && <Pairs kb={kb} />}
    </section>
  )
}
