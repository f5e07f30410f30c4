// What each `action` of memory_write does, and how a change is reported to the model.

import { type ErrorCode, hasCode, MootError } from '../errors.js'
import { invalid } from '../input.js'
import type { Memory } from '../memory/api.js'
import type { Claim } from '../model/content.js'
import type { Entry } from '../model/entry.js'
import type { ChangeResult, ResolveRequest, WriteResult } from '../store/api.js'
import { proposalNotice } from '../view/entry.js'
import { inline, renderToolEntry, toToolEntry } from '../view/model-text.js'
import {
  joinBlocks,
  measureEntry,
  mention,
  mentionAll,
  shortenedNote,
  takeFitting,
  withAdvice,
} from './results.js'
import type { ChangeData, Reply, ToolData } from './tool.js'

const RIVALS_NAMED = 3

export interface Fields extends Partial<Claim> {
  id?: string
  topics?: string[]
  text?: string
  kind?: string
  confidence?: number
  scope?: string[]
  pinned?: boolean
  until?: string
  evidence?: string[]
  related?: string[]
  verdict?: ResolveRequest['verdict']
  pick?: string
  revision?: string
}

/** By the time an action runs, the fields that it `needs` are known to be there. */
export type ActionRequest = Fields &
  Required<Pick<Fields, 'id' | 'text' | 'topics' | 'evidence'>> & { kb?: string; agent: string }

export interface Action {
  needs: readonly (keyof Fields)[]
  takes: readonly (keyof Fields)[]
  /** The arguments of a call that works, apart from the action and its id. */
  example?: Fields
  run(memory: Memory, request: ActionRequest): Promise<Reply<ToolData['memory_write']>>
}

const CONTENT = [
  'topics',
  'text',
  'kind',
  'confidence',
  'scope',
  'pinned',
  'until',
  'related',
  'subject',
  'predicate',
  'object',
] as const

/** Every verb of the lifecycle but contest, which has a tool of its own. */
export const ACTIONS = {
  write: {
    needs: ['topics', 'text'],
    takes: [...CONTENT, 'evidence'],
    example: { topics: ['storage'], text: 'We chose SQLite because it needs no server.' },
    run: async (memory, request) => reportWrite(await memory.write(toContent(request, undefined))),
  },
  support: {
    needs: ['id'],
    takes: ['text', 'evidence', 'revision'],
    example: { text: 'It held under load.' },
    async run(memory, { text, ...rest }) {
      const { entry, event } = await memory.support({ ...rest, note: text })
      const counts = entry.supports.some(({ id }) => id === event)
      const but = counts ? '' : ', but a voice counts once, and not on its own entry'
      return reportEntry(`The support is recorded${but}.`, entry)
    },
  },
  evidence: {
    needs: ['id', 'evidence'],
    takes: ['revision'],
    example: { evidence: ['src/db.ts:10-20'] },
    run: async (memory, request) => reportChange('The evidence is added.', await memory.addEvidence(request)),
  },
  confirm: {
    needs: ['id'],
    takes: ['evidence', 'revision'],
    async run(memory, { evidence: [ref, replaces, ...more] = [], ...rest }) {
      if (more.length > 0)
        throw invalid('evidence is where the cited code is now, and then the citation that this replaces.')
      const advice =
        'id is an entry, and evidence is where its cited code is now, then the citation that this replaces.'
      const result = await memory
        .confirm({ ...rest, ref, replaces })
        .catch(fenceMessage(['NOT_FOUND', 'INVALID_INPUT', 'DENIED'], advice))
      return reportChange('Its citations are re-anchored.', result)
    },
  },
  edit: {
    needs: ['id'],
    takes: [...CONTENT, 'revision'],
    example: { text: 'The corrected words.' },
    async run(memory, request) {
      const result = await memory.edit(toContent(request, null))
      return reportChange('Edited.', result, request.object && rivalsNote(result.entry))
    },
  },
  supersede: {
    needs: ['id', 'text'],
    takes: [...CONTENT, 'evidence', 'revision'],
    example: { text: 'We moved to a database server because SQLite locks up on NFS.' },
    async run(memory, request) {
      const { entry, proposed } = await memory.supersede(toContent(request, null))
      if (proposed) return reportProposal(entry)
      if (entry.supersedes)
        return reportEntry(`Replaced ${mention(entry.supersedes)}.`, entry, [rivalsNote(entry)])
      // A store's policy can deny this author the right to replace.
      return reportEntry(
        'This only proposes a replacement, and contests the old entry, until an adjudicator decides.',
        entry,
      )
    },
  },
  resolve: {
    needs: ['id'],
    takes: ['verdict', 'pick', 'text', 'revision'],
    example: { verdict: 'retract' },
    async run(memory, { text, ...rest }) {
      const advice = 'Call memory_write with the action "resolve", id and pick. memory_read shows the sides.'
      const codes: ErrorCode[] = rest.pick ? ['NOT_FOUND', 'AMBIGUOUS_ID'] : ['PICK_REQUIRED']
      const result = await memory.resolve({ ...rest, note: text }).catch(fenceMessage(codes, advice))
      return reportChange('Resolved.', result)
    },
  },
  remove: { needs: ['id'], takes: [], run: (memory, request) => remove(memory, request, false) },
  redact: { needs: ['id'], takes: [], run: (memory, request) => remove(memory, request, true) },
} satisfies Record<string, Action>

/** Gathers the claim. An empty argument means "not given", so a model clears a field with the word "none". */
function toContent<Cleared>(
  request: ActionRequest,
  cleared: Cleared,
): Omit<ActionRequest, 'scope' | 'until'> & {
  claim?: Claim
  scope?: string[] | Cleared
  until?: string | Cleared
} {
  const { subject, predicate, object, scope, until, ...given } = request
  const orCleared = <Value>(value: Value): Value | Cleared =>
    /^none$/i.test(String(value)) ? cleared : value
  const rest = { ...given, scope: orCleared(scope), until: orCleared(until) }
  if (subject && predicate && object) return { ...rest, claim: { subject, predicate, object } }
  if (subject || predicate || object) throw invalid('A claim needs all of subject, predicate and object.')
  return rest
}

/** Some refusals quote stored text, such as authors or evidence. This moves their message inside the fence. */
function fenceMessage(codes: ErrorCode[], advice: string): (error: unknown) => never {
  return (error) => {
    if (!hasCode(error, ...codes)) throw error
    const plain = new MootError(error.code, 'Nothing was changed, for the reason below.', { cause: error })
    throw withAdvice(plain, advice, { reason: error.message })
  }
}

async function remove(
  memory: Memory,
  { id, ...rest }: ActionRequest,
  purge: boolean,
): ReturnType<Action['run']> {
  const { entries, dangling, copies, proposed } = await memory.remove({ ...rest, ids: [id], purge })
  if (proposed?.[0]) return reportProposal(proposed[0])
  const [entry] = entries
  const erased = copies ? 'Purged from memory, but the files below still hold the text.' : 'Erased.'
  return {
    data: { entry: entry && { id: entry.id, kb: entry.kb, status: entry.status }, copies },
    stored: copies?.map(inline),
    notes: [
      purge ? `${erased} Git history keeps whatever was committed.` : 'Removed.',
      dangling.length > 0 && `Entries that still list it as related: ${dangling.length}.`,
    ],
  }
}

/** Says what was done, and shows the entry as it now stands, followed by any `similar` ones. */
export function reportEntry(
  done: string,
  entry: Entry,
  advice: (string | false | undefined)[] = [],
  similar: readonly Entry[] = [],
): Reply<ChangeData> {
  const first = toToolEntry(entry)
  const shown = takeFitting([first, ...similar.map((each) => toToolEntry(each))], measureEntry)
  return {
    data: { entry: first, similar: shown.length > 1 ? shown.slice(1) : undefined },
    stored: joinBlocks(shown.map(renderToolEntry)),
    notes: [`${done} ${mention(entry.id)} is ${entry.status}.`, ...advice, shortenedNote(shown)],
  }
}

function reportChange(
  done: string,
  { entry, event, proposed }: ChangeResult,
  advice?: string,
): Reply<ChangeData> {
  if (proposed) return reportProposal(entry)
  return reportEntry(event === null ? 'There was nothing to change.' : done, entry, [advice])
}

/** The model must not think that a change was made when it only waits for a person. */
function reportProposal(entry: Entry): Reply<ChangeData> {
  const reply = reportEntry(proposalNotice(mention(entry.id)), entry)
  return { ...reply, data: { ...reply.data, proposed: true } }
}

function reportWrite({ entry, event, similar: alike = [], unsaved = [] }: WriteResult): Reply<ChangeData> {
  if (event === null) {
    const rest =
      unsaved.length > 0
        ? ` Not saved: ${unsaved.join(', ')}; the actions "edit" and "evidence" add them.`
        : ''
    const reply = reportEntry(`An entry says this already, so nothing was added.${rest}`, entry, [
      rivalsNote(entry),
    ])
    return { ...reply, data: { ...reply.data, repeat: true } }
  }
  // Similar entries were read before the write, so one that is now a rival would be shown without that dissent.
  const similar = alike.filter(({ id }) => !entry.rivals?.some((rival) => rival.id === id))
  const advice =
    `It is like ${mentionAll(similar)}, which still stands. If that says the same, support it; if yours replaces it, supersede it; ` +
    'then remove or retract yours. If they disagree, contest it.'
  return reportEntry('Saved.', entry, [rivalsNote(entry), similar.length > 0 && advice], similar)
}

/** Rival claims all stand, so the model must not think that its own has won. */
function rivalsNote({ rivals = [] }: Entry): string | undefined {
  if (rivals.length === 0) return undefined
  const more = rivals.length > RIVALS_NAMED ? ` and ${rivals.length - RIVALS_NAMED} more` : ''
  return (
    `Its claim contradicts ${mentionAll(rivals.slice(0, RIVALS_NAMED))}${more}. Both sides stand, and show as rivals. ` +
    'Read the other side. If that is wrong or out of date, say why with memory_contest; if yours is, supersede yours.'
  )
}
