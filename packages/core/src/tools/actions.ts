import type { ErrorCode } from '../errors.js'
import type { Memory } from '../memory/api.js'
import type { Claim } from '../model/entry.js'
import { invalid } from '../store/input.js'
import type { Attribution, ChangeResult, ResolveRequest } from '../store/memory-store.js'
import { changed, proposed, rivalNotes, written } from './changed.js'
import { quotingStored } from './failure.js'
import { inline, mention } from './fence.js'
import type { Reply } from './tool.js'

export interface Fields extends Partial<Claim> {
  id?: string
  topics?: string[]
  text?: string
  kind?: string
  confidence?: number
  evidence?: string[]
  related?: string[]
  verdict?: ResolveRequest['verdict']
  pick?: string
  revision?: string
}

/** The fields that an action needs are there by the time that it runs. */
export type ActionRequest = Fields &
  Attribution & { id: string; text: string; topics: string[]; evidence: string[]; kb?: string }

export interface Action {
  needs: readonly (keyof Fields)[]
  takes: readonly (keyof Fields)[]
  /** What a call that works has, beside the action and its id. */
  example: Fields
  run(memory: Memory, request: ActionRequest): Promise<Reply>
}

const CONTENT: readonly (keyof Fields)[] = [
  'topics',
  'text',
  'kind',
  'confidence',
  'related',
  'subject',
  'predicate',
  'object',
]

function withClaim({
  subject,
  predicate,
  object,
  ...rest
}: ActionRequest): ActionRequest & { claim?: Claim } {
  if (subject && predicate && object) return { ...rest, claim: { subject, predicate, object } }
  if (subject || predicate || object) throw invalid('A claim needs all of subject, predicate and object.')
  return rest
}

function reply(done: string, result: ChangeResult, advice?: string[]): Reply {
  const { entry, event } = result
  if (result.proposed) return proposed(entry)
  return changed(event === null ? 'There was nothing to change.' : done, entry, [], advice)
}

function removal(purge: boolean): Action {
  return {
    needs: ['id'],
    takes: [],
    example: {},
    async run(memory, { id, ...rest }) {
      const {
        entries,
        dangling,
        copies,
        proposed: [waiting] = [],
      } = await memory.remove({ ...rest, ids: [id], purge })
      if (waiting) return proposed(waiting)
      const erased = copies ? 'Purged from memory, but the files below still hold the text.' : 'Erased.'
      const notes = [purge ? `${erased} Git history keeps whatever was committed.` : 'Removed.']
      if (dangling.length > 0) notes.push(`Entries that still list it as related: ${dangling.length}.`)
      const [entry] = entries
      return {
        data: { entry: entry && { id: entry.id, kb: entry.kb, status: entry.status }, copies },
        stored: copies?.map(inline),
        notes,
      }
    },
  }
}

/** Every verb of the lifecycle but contest, which has a tool of its own. */
export const ACTIONS = {
  write: {
    needs: ['topics', 'text'],
    takes: [...CONTENT, 'evidence'],
    example: { topics: ['storage'], text: 'We chose SQLite because it needs no server.' },
    run: async (memory, request) => written(await memory.write(withClaim(request))),
  },
  support: {
    needs: ['id'],
    takes: ['text', 'evidence', 'revision'],
    example: { text: 'It held under load.' },
    async run(memory, { text, ...rest }) {
      const { entry, event } = await memory.support({ ...rest, note: text })
      const counts = entry.supports.some(({ id }) => id === event)
      return changed(
        `The support is recorded${counts ? '' : ', but a voice counts once, and not on its own entry'}.`,
        entry,
      )
    },
  },
  evidence: {
    needs: ['id', 'evidence'],
    takes: ['revision'],
    example: { evidence: ['src/db.ts:10-20'] },
    run: async (memory, request) => reply('The evidence is added.', await memory.addEvidence(request)),
  },
  confirm: {
    needs: ['id'],
    takes: ['evidence', 'revision'],
    example: {},
    async run(memory, { evidence: [ref, replaces, ...more] = [], ...rest }) {
      if (more.length > 0)
        throw invalid('evidence is where the cited code is now, and then the citation that this replaces.')
      const advice =
        'id is an entry, and evidence is where its cited code is now, then the citation that this replaces.'
      const result = await memory
        .confirm({ ...rest, ref, replaces })
        .catch(quotingStored(['NOT_FOUND', 'INVALID_INPUT', 'DENIED'], advice))
      return reply('Its citations are re-anchored.', result)
    },
  },
  edit: {
    needs: ['id'],
    takes: [...CONTENT, 'revision'],
    example: { text: 'The corrected words.' },
    async run(memory, request) {
      const result = await memory.edit(withClaim(request))
      return reply('Edited.', result, request.object ? rivalNotes(result.entry) : [])
    },
  },
  supersede: {
    needs: ['id', 'text'],
    takes: [...CONTENT, 'evidence', 'revision'],
    example: { text: 'We moved to Postgres because SQLite locks up on NFS.' },
    async run(memory, request) {
      const { entry, proposed: isWaiting } = await memory.supersede(withClaim(request))
      if (isWaiting) return proposed(entry)
      const demoted =
        'This only proposes a replacement, and contests the old entry, until an adjudicator decides.'
      if (entry.supersedes === null) return changed(demoted, entry)
      return changed(`Replaced ${mention(entry.supersedes)}.`, entry, [], rivalNotes(entry))
    },
  },
  resolve: {
    needs: ['id'],
    takes: ['verdict', 'pick', 'text', 'revision'],
    example: { verdict: 'retract' },
    async run(memory, { text, ...rest }) {
      const advice = 'Call memory_write with the action "resolve", id and pick. memory_read shows the sides.'
      const codes: ErrorCode[] = rest.pick ? ['NOT_FOUND', 'AMBIGUOUS_ID'] : ['PICK_REQUIRED']
      return reply(
        'Resolved.',
        await memory.resolve({ ...rest, note: text }).catch(quotingStored(codes, advice)),
      )
    },
  },
  remove: removal(false),
  redact: removal(true),
} satisfies Record<string, Action>
