// Makes one of the page's changes, and says what came of it. The fields come straight from the request, and
// `Memory` checks them as it does the CLI's.

import { type ChangeResult, type Entry, MootError, type WriteRequest } from '@mootbook/core'
import { findCitationReason, invalid, keepBoth } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import { compareCitations } from '@mootbook/sdk'
import type { Served } from './served.js'
import { type Change, type Done, ENTRY_ACTIONS } from './views/api.js'
import { stampCode } from './views/views.js'

type Target = { kb?: string; id: string; revision: string }

function addressOf({ kb = '', key }: Entry): Done['entry'] {
  return { kb, id: key }
}

function describe({ entry, event, proposed }: ChangeResult): Done {
  const unsaved = (message: string): Done => ({ message, isSaved: false, entry: addressOf(entry) })
  const uncounted = entry.uncounted.find(({ id }) => id === event)
  if (proposed)
    return unsaved('Only proposed: this page acts for an agent, so a person must take or decline it.')
  if (uncounted) return unsaved(`Recorded, but it does not count: ${uncounted.why}.`)
  if (event === null) return unsaved('There was nothing to change.')
  return { message: `Saved. ${entry.id} is ${entry.status}.`, isSaved: true, entry: addressOf(entry) }
}

/** A signed policy may count a replacement only as a contest of the old entry. */
async function describeReplacement(
  { project }: Served,
  { kb, id }: Target,
  result: ChangeResult,
): Promise<Done> {
  const { entry } = await project.get({ kb, id })
  if (result.proposed || entry.status === 'superseded') return describe(result)
  const message = `Only proposed: ${entry.id} is contested, and stands until somebody who may adjudicate decides.`
  return { message, isSaved: false, entry: addressOf(entry) }
}

async function write({ project }: Served, { kb, content, evidence }: Change): Promise<Done> {
  const result = await project.write({ ...content, evidence, kb } as WriteRequest)
  if (result.event !== null) return describe(result)
  const lacking = result.unsaved?.length ? ` It lacks your ${result.unsaved.join(', ')}.` : ''
  return {
    ...describe(result),
    message: `Nothing was added: ${result.entry.id} says this already.${lacking}`,
  }
}

/** Each entry is read again first, since code that had only moved may have changed by now. */
async function confirmMoved({ project, inbox }: Served, only: string | undefined): Promise<Done> {
  const { entries } = await inbox.list({ kb: only, reason: 'moved', limit: Number.MAX_SAFE_INTEGER })
  const denied = project.kbs().filter(({ writes }) => writes === 'deny')
  let count = 0
  for (const { kb, key: id } of entries) {
    if (denied.some(({ name }) => name === kb)) continue
    if (findCitationReason((await project.get({ kb, id })).entry) !== 'moved') continue
    await project.confirm({ kb, id })
    count++
  }
  return { message: `Updated the citations of ${counted(count, 'entry', 'entries')}.`, isSaved: count > 0 }
}

/** For what a revision alone cannot guard: cited code, and a removal, which takes none. */
async function requireAsShown(
  { project }: Served,
  { kb, id, revision }: Target,
  code?: string,
): Promise<Entry> {
  const { entry } = await project.get({ kb, id })
  const isSameCode = code === undefined || code === stampCode(await compareCitations(project, entry))
  if (entry.revision === revision && isSameCode) return entry
  throw new MootError('CONFLICT', `${entry.id} or its code has changed since it was shown. Read it again.`)
}

export async function applyChange(served: Served, change: Change): Promise<Done> {
  const { project } = served
  const { action, kb, id = '', revision, content, text, evidence, pick, other = '' } = change
  if (action === 'write') return write(served, change)
  if (action === 'confirm-moved') return confirmMoved(served, kb)
  if (typeof revision !== 'string') throw invalid('revision must be that of the entry as it was shown.')
  const target = { kb, id, revision }
  switch (action) {
    case 'support':
      return describe(await project.support({ ...target, note: text, evidence }))
    case 'contest':
      return describe(await project.contest({ ...target, reason: text ?? '', evidence }))
    case 'accept':
    case 'retract':
    case 'take':
    case 'decline':
      return describe(await project.resolve({ ...target, note: text, verdict: action, pick }))
    case 'pick':
      return describe(await project.resolve({ ...target, note: text, pick }))
    case 'edit':
      return describe(await project.edit({ ...content, ...target }))
    case 'pin':
    case 'unpin':
      return describe(await project.edit({ ...target, pinned: action === 'pin' }))
    case 'supersede': {
      const result = await project.supersede({ text: '', ...content, ...target, evidence })
      return describeReplacement(served, target, result)
    }
    case 'merge':
      return describeReplacement(served, target, await project.supersede({ ...target, by: other }))
    case 'keep': {
      const { entry } = await project.get({ kb, id: other })
      return describe(await keepBoth(await project.store({ kb }), { id, revision }, entry))
    }
    case 'confirm': {
      await requireAsShown(served, target, change.code ?? '')
      const place = change.isGone ? { gone: text ?? '' } : { ref: text }
      return describe(await project.confirm({ ...target, ...place, replaces: change.replaces }))
    }
    case 'remove': {
      const entry = await requireAsShown(served, target)
      const { proposed } = await project.remove({ kb, ids: [id] })
      return proposed
        ? describe({ entry, event: null, proposed: true })
        : { message: `Removed ${entry.id}.`, isSaved: true }
    }
    default:
      throw invalid(`action must be one of write, keep, confirm-moved, ${ENTRY_ACTIONS.join(', ')}.`)
  }
}
