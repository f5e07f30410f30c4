import type { Memory } from '../memory/api.js'
import type { Entry } from '../model/entry.js'
import type { Attribution, WriteResult } from '../store/memory-store.js'
import { proposalNotice } from '../text/standing.js'
import { fitting, omissionNote, sizeOf } from './bounds.js'
import { mention } from './fence.js'
import { renderViews } from './render.js'
import type { Reply } from './tool.js'
import { viewOf } from './view.js'

const RIVALS_NAMED = 3

/** A model never speaks as the user alone, even when its host gave it no name. */
export function asAgent(memory: Memory): Attribution {
  return { agent: memory.agent ?? 'agent' }
}

function mentions(entries: readonly { id: string }[]): string {
  return entries.map(({ id }) => mention(id)).join(', ')
}

/** The reply to a change: what was done, the entry as it now stands, and any others that it is like. */
export function changed(
  done: string,
  entry: Entry,
  similar: readonly Entry[] = [],
  advice: readonly string[] = [],
): Reply {
  const views = fitting(
    [entry, ...similar].map((each) => viewOf(each)),
    sizeOf,
  )
  return {
    data: { entry: views[0], similar: views.length > 1 ? views.slice(1) : undefined },
    stored: renderViews(views),
    notes: [`${done} ${mention(entry.id)} is ${entry.status}.`, ...advice, ...omissionNote(views)],
  }
}

/** The reply to a change that waits for a person. The model must not take it to have been made. */
export function proposed(entry: Entry): Reply {
  const reply = changed(proposalNotice(mention(entry.id)), entry)
  return { ...reply, data: { ...reply.data, proposed: true } }
}

/** For a change that makes a claim. Rivals all stand, so the model must not take its own to have won. */
export function rivalNotes({ rivals = [] }: Entry): string[] {
  if (rivals.length === 0) return []
  const more = rivals.length > RIVALS_NAMED ? ` and ${rivals.length - RIVALS_NAMED} more` : ''
  return [
    `Its claim contradicts ${mentions(rivals.slice(0, RIVALS_NAMED))}${more}. Both sides stand, and show as rivals. ` +
      'Read the other side. If that is wrong or out of date, say why with memory_contest; if yours is, supersede yours.',
  ]
}

/** The reply to a new entry, with the earlier ones that it repeats or may contradict. */
export function written({ entry, event, similar: alike = [], unsaved = [] }: WriteResult): Reply {
  if (event === null) {
    const rest =
      unsaved.length > 0
        ? ` Not saved: ${unsaved.join(', ')}; the actions "edit" and "evidence" add them.`
        : ''
    const reply = changed(
      `An entry says this already, so nothing was added.${rest}`,
      entry,
      [],
      rivalNotes(entry),
    )
    return { ...reply, data: { ...reply.data, repeat: true } }
  }
  // These were read before the write, so one that it has made a rival would show no dissent.
  const similar = alike.filter(({ id }) => !entry.rivals?.some((rival) => rival.id === id))
  const advice =
    `It is like ${mentions(similar)}, which still stands. If that says the same, support it; if yours replaces it, supersede it; ` +
    'then remove or retract yours. If they disagree, contest it.'
  return changed('Saved.', entry, similar, [...rivalNotes(entry), ...(similar.length > 0 ? [advice] : [])])
}
