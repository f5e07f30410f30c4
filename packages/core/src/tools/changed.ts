import type { Memory } from '../memory/api.js'
import type { Entry } from '../model/entry.js'
import type { Attribution, WriteResult } from '../store/memory-store.js'
import { fitting, omissionNote, sizeOf } from './bounds.js'
import { renderView, renderViews } from './render.js'
import type { Reply } from './tool.js'
import { viewOf } from './view.js'

/** A model never speaks as the user alone, even when its host gave it no name. */
export function asAgent(memory: Memory): Attribution {
  return { agent: memory.agent ?? 'agent' }
}

/** The reply to a change: what was done, and the entry as it now stands. */
export function changed(done: string, entry: Entry): Reply {
  const view = viewOf(entry)
  return {
    data: { entry: view },
    stored: renderView(view),
    notes: [`${done} ${entry.id} is ${entry.status}.`, ...omissionNote([view])],
  }
}

/** The reply to a new entry, with the earlier ones that it repeats or may contradict. */
export function written({ entry, event, similar = [], unsaved = [] }: WriteResult): Reply {
  if (event === null) {
    const rest =
      unsaved.length > 0
        ? ` Not saved: ${unsaved.join(', ')}; the actions "edit" and "evidence" add them.`
        : ''
    const reply = changed(`An entry says this already, so nothing was added.${rest}`, entry)
    return { ...reply, data: { ...reply.data, repeat: true } }
  }
  if (similar.length === 0) return changed('Saved.', entry)
  const views = fitting(
    [entry, ...similar].map((each) => viewOf(each)),
    sizeOf,
  )
  const advice =
    `It is like ${similar.map(({ id }) => id).join(', ')}, which still stands. If that says the same, support it; if yours replaces it, supersede it; ` +
    'then remove or retract yours. If they disagree, contest it.'
  return {
    data: { entry: views[0], similar: views.slice(1) },
    stored: renderViews(views),
    notes: [`Saved. ${entry.id} is ${entry.status}.`, advice, ...omissionNote(views)],
  }
}
