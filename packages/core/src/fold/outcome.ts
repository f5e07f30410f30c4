import { type Content, contentOf, sameVoice, type Voice } from '../model/entry.js'
import type { EditEvent, ForeignRecord, KnownEvent, StoredContent } from '../model/events.js'
import type { History } from './history.js'
import { reconcile, type Stance } from './stance.js'

export const DEFAULT_KIND = 'note'

/** What an entry's edits, removals, resolutions and replacements add up to. */
export interface Outcome {
  /** The stance that holds. With `rivals`, it is the last wording that they all started from. */
  stance: Stance
  /** Two or more stances that disagree, or none. */
  rivals: Stance[]
  /** The stances that no other had seen, absorbed ones too. */
  latest: readonly Stance[]
  /** The content as the author of an event saw it. */
  contentSeenBy(event: KnownEvent): Content
}

export function withDefaults(stored: StoredContent): Content {
  return contentOf({ ...stored, kind: stored.kind ?? DEFAULT_KIND, related: stored.related ?? [] })
}

export function withRecord(content: Content, record: ForeignRecord | null | undefined): Content {
  return record ? { ...content, topics: record.topics, text: record.text, related: record.related } : content
}

function startOf({ creation, counted }: History): Stance {
  if (creation) return { id: '', content: withDefaults(creation), editors: [], fate: 'live' }
  const firstKnown = counted.find((event) => event.about)?.about
  return {
    id: '',
    content: withRecord(withDefaults({ topics: [], text: '' }), firstKnown),
    editors: [],
    fate: 'live',
  }
}

export function outcomeOf(history: History): Outcome {
  const { causality } = history
  const start = startOf(history)
  const stances = new Map<string, Stance>()
  /** For each event, the latest stances that its author had seen. */
  const seenBy = new Map<string, readonly Stance[]>()
  const shown = new Map<readonly Stance[], Stance>()
  const counted = new Map(history.counted.map((event) => [event.id, event]))

  /** Steps back from stances that disagree to the last wording that all of their authors were shown. */
  function agreedAt(latest: readonly Stance[]): Stance {
    let sides = reconcile(latest)
    while (sides.length > 1) {
      const common = [...stances.values()].filter((each) => sides.every((side) => causality.saw(side, each)))
      sides = reconcile(causality.latest(common))
    }
    return sides[0] ?? start
  }

  function wordingSeenBy(event: KnownEvent): Pick<Stance, 'content' | 'editors'> {
    const latest = seenBy.get(event.id) ?? []
    const stance = shown.get(latest) ?? agreedAt(latest)
    shown.set(latest, stance)
    return { content: withRecord(stance.content, event.about), editors: stance.editors }
  }

  const contentSeenBy = (event: KnownEvent): Content => wordingSeenBy(event).content

  /** The words of a proposal that was taken are its agent's, so that agent is an editor too. */
  function editorsAfter(edit: EditEvent): Voice[] {
    const editors = [...wordingSeenBy(edit).editors]
    for (const voice of [counted.get(edit.takes ?? ''), edit])
      if (voice && !editors.some((editor) => sameVoice(editor, voice))) editors.push(voice)
    return editors
  }

  function stanceOf(event: KnownEvent): Omit<Stance, 'id' | 'event'> | undefined {
    switch (event.type) {
      case 'edit':
        return { content: withDefaults(event), editors: editorsAfter(event), fate: 'live' }
      case 'remove':
        return { ...wordingSeenBy(event), fate: 'removed' }
      case 'supersede':
        return { ...wordingSeenBy(event), fate: 'superseded', replacedBy: event }
      case 'resolve': {
        if (event.verdict === 'decline') return undefined
        const picked = stances.get(event.pick ?? '')
        if (picked && picked.fate !== 'live') return picked
        const wording = picked
          ? { content: withRecord(picked.content, event.about), editors: picked.editors }
          : wordingSeenBy(event)
        if (event.verdict === undefined) return { ...wording, fate: 'live' }
        return { ...wording, fate: event.verdict === 'accept' ? 'accepted' : 'retracted' }
      }
      default:
        return undefined
    }
  }

  function latestAfter(id: string): readonly Stance[] {
    const stance = stances.get(id)
    return stance ? [stance] : (seenBy.get(id) ?? [])
  }

  /** Steps back from each stance that was missing when the event `id` was made. */
  function visibleTo(id: string, latest: readonly Stance[]): readonly Stance[] {
    const saw = (stance: Stance): boolean => causality.saw({ id }, stance)
    if (latest.every(saw)) return latest
    const earlier = latest.flatMap((each) => (saw(each) ? each : visibleTo(id, seenBy.get(each.id) ?? [])))
    return causality.latest([...new Set(earlier)])
  }

  for (const { id } of causality.ordered) {
    const [first = [], ...others] = causality
      .parentsOf(id)
      .map(latestAfter)
      .filter((each) => each.length > 0)
    // A run of arguments shares one list, so its wording is worked out once.
    const linked = others.length > 0 ? causality.latest([...new Set(first.concat(...others))]) : first
    seenBy.set(id, visibleTo(id, linked))
    const event = counted.get(id)
    const stance = event && stanceOf(event)
    if (stance) stances.set(id, { ...stance, id, event })
  }

  const latest = causality.latest([...stances.values()])
  const sides = reconcile(latest)
  if (sides.length < 2) return { stance: sides[0] ?? start, rivals: [], latest, contentSeenBy }
  const { content, editors } = agreedAt(latest)
  return {
    stance: { id: '', content, editors, fate: 'live' },
    rivals: sides,
    latest,
    contentSeenBy,
  }
}
