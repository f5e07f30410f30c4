import type { Memory } from '../memory/api.js'
import type { Entry } from '../model/entry.js'
import type { Attribution } from '../store/memory-store.js'
import { omissionNote } from './bounds.js'
import { renderView } from './render.js'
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
