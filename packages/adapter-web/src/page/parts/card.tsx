import { safe } from '@mootbook/core'
import { counted, creditFor, fullVoiceOf } from '@mootbook/core/view'
import type { ComponentChild, VNode } from 'preact'
import type { Card } from '../../views/api.js'
import { currentRoute, hrefWith } from '../state/route.js'
import { kbsOn, useSession } from '../state/source.js'
import { Badge, When, Who } from './bits.js'

export function hrefTo({ kb, key }: Card): string {
  return hrefWith({ entry: { kb, id: key } })
}

export function isOpen({ kb, key }: Card): boolean {
  const { entry } = currentRoute()
  return entry?.kb === kb && entry.id === key
}

function marked({ snippet, marks }: Card): ComponentChild[] {
  const parts = marks.flatMap(([start, end], at) => [
    safe(snippet.slice(marks[at - 1]?.[1] ?? 0, start)),
    <mark key={start}>{safe(snippet.slice(start, end))}</mark>,
  ])
  return [...parts, safe(snippet.slice(marks.at(-1)?.[1] ?? 0))]
}

/** What must go wherever the entry goes. */
function Cautions({ card }: { card: Card }): VNode {
  const { dissent, conflict, lost, supersededBy, rivals, via } = card
  const unshown = dissent.count - dissent.first.length
  return (
    <>
      {conflict && <span class="caution bad">Concurrent changes disagree. One must be picked.</span>}
      {dissent.first.map((contest, at) => (
        <span key={at} class={`caution ${contest.open ? 'bad' : 'warn'}`}>
          <Who voice={contest} />{' '}
          {contest.proposes
            ? `proposes ${safe(contest.proposes)}`
            : contest.open
              ? 'objects'
              : 'objected to an earlier version'}
          : <bdi>{safe(contest.reason) || '(erased)'}</bdi>
        </span>
      ))}
      {unshown > 0 && <span class="caution bad">{counted(unshown, 'more contest')}</span>}
      {card.answered.map((contest, at) => (
        <span key={at} class="caution">
          <Who voice={contest} /> objected: <bdi>{safe(contest.reason) || '(erased)'}</bdi> ({contest.answer})
        </span>
      ))}
      {card.missing && <span class="caution bad">Incomplete: {card.missing}.</span>}
      {lost.slice(0, 2).map(({ ref, freshness }) => (
        <span key={ref} class="caution warn">
          <code>{safe(ref)}</code> {freshness === 'stale' ? 'has changed' : 'is gone'}
        </span>
      ))}
      {lost.length > 2 && <span class="caution warn">{counted(lost.length - 2, 'more stale citation')}</span>}
      {rivals > 0 && <span class="caution warn">{counted(rivals, 'rival claim')}</span>}
      {supersededBy && <span class="caution">Replaced by {safe(supersededBy)}</span>}
      {via && <span class="caution">Found through {safe(via)}, which it replaces</span>}
    </>
  )
}

export function CardLink({ card }: { card: Card }): VNode {
  const hasManyKbs = kbsOn(useSession().overview).length > 1
  return (
    <a class={`card is-${card.status}`} href={hrefTo(card)} aria-current={isOpen(card) ? 'true' : undefined}>
      <span class="meta">
        <Badge status={card.status} />
        <bdi>{safe(card.kind)}</bdi>
        {hasManyKbs && <bdi class="kb">{safe(card.kb)}</bdi>}
        <span class="id end">{safe(card.id)}</span>
      </span>
      <span class="snippet" dir="auto">
        {marked(card)}
      </span>
      <Cautions card={card} />
      <span class="meta">
        <bdi class="topics">{safe(card.topics.map((topic) => `#${topic}`).join(' '))}</bdi>
        <span class="end">
          {card.supports > 0 && `${card.supports} in support · `}
          <bdi class="who" title={creditFor(card, fullVoiceOf)}>
            {creditFor(card)}
          </bdi>{' '}
          · <When at={card.createdAt} />
        </span>
      </span>
    </a>
  )
}

export function CardList({ cards }: { cards: readonly Card[] }): VNode {
  return (
    <ul class="cards">
      {cards.map((card) => (
        <li key={`${card.kb}/${card.key}`}>
          <CardLink card={card} />
        </li>
      ))}
    </ul>
  )
}
