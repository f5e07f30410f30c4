import { type Content, contentOf, sameContent } from '../model/entry.js'
import type { ForeignRecord, KnownEvent, StoredContent, SupersedeEvent } from '../model/events.js'
import type { History } from './history.js'

export const DEFAULT_KIND = 'note'

/** From the fate that says most to the one that says least, so that absorbing goes one way. */
const FATES = ['superseded', 'retracted', 'removed', 'accepted', 'live'] as const

/** Where one event leaves an entry, as far as its author could see. */
export interface Stance {
  /** The event's id; empty for the entry's starting point. */
  id: string
  event?: KnownEvent
  content: Content
  fate: (typeof FATES)[number]
  replacedBy?: SupersedeEvent
}

/** What an entry's edits, removals, resolutions and replacements add up to. */
export interface Outcome {
  /** The stance that holds. With `rivals`, it is the last wording that they all started from. */
  stance: Stance
  /** Two or more stances that disagree, or none. */
  rivals: Stance[]
  /** The content as the author of an event saw it. */
  contentSeenBy(event: KnownEvent): Content
}

function withDefaults(stored: StoredContent): Content {
  return contentOf({ ...stored, kind: stored.kind ?? DEFAULT_KIND, related: stored.related ?? [] })
}

export function withRecord(content: Content, record: ForeignRecord | null | undefined): Content {
  return record ? { ...content, topics: record.topics, text: record.text, related: record.related } : content
}

/** Whether `a` already gives the author of `b` what they wanted, so that there is nothing to pick. */
function absorbs(a: Stance, b: Stance): boolean {
  if (b.fate === 'superseded') return a.replacedBy === b.replacedBy
  if (b.fate === 'retracted' || b.fate === 'removed') return true
  const mayFollow = b.fate === 'accepted' ? ['superseded', 'accepted'] : ['accepted', 'live']
  return mayFollow.includes(a.fate) && sameContent(a.content, b.content)
}

function disagreeing(stances: readonly Stance[]): Stance[] {
  const kept: Stance[] = []
  for (const stance of stances.toSorted((a, b) => FATES.indexOf(a.fate) - FATES.indexOf(b.fate))) {
    if (!kept.some((stronger) => absorbs(stronger, stance))) kept.push(stance)
  }
  return stances.filter((stance) => kept.includes(stance))
}

export function outcomeOf({ causality, creation, counted }: History): Outcome {
  const start: Stance = { id: '', content: withDefaults(creation ?? { topics: [], text: '' }), fate: 'live' }
  const stances: Stance[] = []
  const lastSeenBy = (...events: { id: string }[]): Stance =>
    stances.findLast((stance) => events.every((event) => causality.saw(event, stance))) ?? start
  const contentSeenBy = (event: KnownEvent): Content => withRecord(lastSeenBy(event).content, event.about)

  function stanceOf(event: KnownEvent): Omit<Stance, 'id' | 'event'> | undefined {
    switch (event.type) {
      case 'edit':
        return { content: withDefaults(event), fate: 'live' }
      case 'remove':
        return { content: contentSeenBy(event), fate: 'removed' }
      case 'supersede':
        return { content: contentSeenBy(event), fate: 'superseded', replacedBy: event }
      case 'resolve': {
        const picked = stances.find(({ id }) => id === event.pick)
        if (picked && picked.fate !== 'live') return picked
        const content = picked ? withRecord(picked.content, event.about) : contentSeenBy(event)
        if (event.verdict === undefined) return { content, fate: 'live' }
        return { content, fate: event.verdict === 'accept' ? 'accepted' : 'retracted' }
      }
      default:
        return undefined
    }
  }

  for (const event of counted) {
    const stance = stanceOf(event)
    if (stance) stances.push({ ...stance, id: event.id, event })
  }
  const standing = disagreeing(causality.latest(stances))
  if (standing.length < 2) return { stance: standing[0] ?? start, rivals: [], contentSeenBy }
  return {
    stance: { id: '', content: lastSeenBy(...standing).content, fate: 'live' },
    rivals: standing,
    contentSeenBy,
  }
}
