// The small components that the whole page uses, and an entry's card.

import { type Status, safe, type Unanswered, type Voice } from '@mootbook/core'
import {
  formatCredit,
  formatDay,
  formatFullVoice,
  formatStatus,
  formatVoice,
  type Notice,
} from '@mootbook/core/view'
import type { ComponentChild, ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Address, Card } from '../views/api.js'
import { currentRoute, hrefWith } from './route.js'
import { ownKbs, useSession } from './state.js'

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1)
}

export function formatCount(count: number): string {
  return count.toLocaleString('en')
}

export function Badge(entry: { status: Status; commit?: string }): VNode {
  return <span class={`badge ${entry.status}`}>{formatStatus(entry)}</span>
}

export function Who({ voice }: { voice: Voice }): VNode {
  return (
    <bdi class="who" title={formatFullVoice(voice)}>
      {formatVoice(voice)}
    </bdi>
  )
}

const DAY: Intl.DateTimeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' })

export function When({ at }: { at: string }): VNode {
  const day = formatDay(at)
  const date = new Date(`${day}T12:00`)
  if (Number.isNaN(date.getTime())) return <span>{capitalise(safe(day))}</span>
  return (
    <time dateTime={at} title={at}>
      {DAY.format(date)}
    </time>
  )
}

export function EntryLink({ kb, id }: Address): VNode {
  return (
    <a class="id" href={hrefWith({ entry: { kb, id } })}>
      {safe(id)}
    </a>
  )
}

export function Problem({ error }: { error: Error | undefined }): VNode | null {
  const { refresh } = useSession()
  if (!error) return null
  return (
    <div class="notice bad" role="alert">
      <span>{safe(error.message)}</span>
      <button type="button" onClick={refresh}>
        Try again
      </button>
    </div>
  )
}

export function UnansweredKbs({ kbs = [] }: { kbs: Unanswered[] | undefined }): VNode {
  return (
    <>
      {kbs.map(({ kb, message }) => (
        <p key={kb} class="notice warn" role="status">
          {safe(`The KB "${kb}" did not answer: ${message}`)}
        </p>
      ))}
    </>
  )
}

export function More({
  isLoading,
  onClick,
  label = 'Show more',
}: {
  isLoading: boolean
  onClick(): void
  label?: string
}): VNode {
  return (
    <button type="button" class="more" onClick={() => isLoading || onClick()}>
      {isLoading ? 'Looking…' : label}
    </button>
  )
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  )
}

interface DialogProps {
  title: string
  /** The user pressed Escape. */
  onCancel(): void
  children: ComponentChildren
}

/** The browser's own dialog keeps the focus inside, and hands it back. */
export function Dialog({ title, onCancel, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const element = dialog.current
    element?.showModal()
    return () => element?.close()
  }, [])
  return (
    <dialog ref={dialog} aria-label={title} onCancel={onCancel}>
      <h2>{title}</h2>
      {children}
    </dialog>
  )
}

export function hrefTo({ kb, key }: Card): string {
  return hrefWith({ entry: { kb, id: key } })
}

export function isOpen({ kb, key }: Card): boolean {
  const { entry } = currentRoute()
  return entry?.kb === kb && entry.id === key
}

function highlight({ snippet, marks }: Card): ComponentChild[] {
  const parts = marks.flatMap(({ start, end }, at) => [
    safe(snippet.slice(marks[at - 1]?.end ?? 0, start)),
    <mark key={start}>{safe(snippet.slice(start, end))}</mark>,
  ])
  return [...parts, safe(snippet.slice(marks.at(-1)?.end ?? 0))]
}

function Caution({ tone, label, by, text }: Notice): VNode {
  return (
    <span class={`caution ${tone}`}>
      {safe(label)}
      {by && (
        <>
          {' '}
          by <Who voice={by} />
          {text && ':'}
        </>
      )}
      {text && (
        <>
          {' '}
          <bdi>{safe(text)}</bdi>
        </>
      )}
    </span>
  )
}

export function CardLink({ card }: { card: Card }): VNode {
  const hasManyKbs = ownKbs(useSession().overview).length > 1
  return (
    <a class={`card is-${card.status}`} href={hrefTo(card)} aria-current={isOpen(card) ? 'true' : undefined}>
      <span class="meta">
        <Badge status={card.status} commit={card.commit} />
        <bdi>{safe(card.commit && card.kind === 'note' ? 'commit' : card.kind)}</bdi>
        {hasManyKbs && <bdi class="kb">{safe(card.kb)}</bdi>}
        <span class="id end">{safe(card.id)}</span>
      </span>
      <span class="snippet" dir="auto">
        {highlight(card)}
      </span>
      {card.notices.map((notice, at) => (
        <Caution key={at} {...notice} />
      ))}
      <span class="meta">
        <bdi class="topics">{safe(card.topics.map((topic) => `#${topic}`).join(' '))}</bdi>
        <span class="end">
          {card.supports > 0 && `${card.supports} in support · `}
          <bdi class="who" title={formatCredit(card, formatFullVoice)}>
            {formatCredit(card)}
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
