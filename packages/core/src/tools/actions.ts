import type { Memory } from '../memory/api.js'
import type { Claim, Verdict } from '../model/entry.js'
import { invalid } from '../store/input.js'
import type { Attribution, ChangeResult } from '../store/memory-store.js'
import { changed, written } from './changed.js'
import type { Reply } from './tool.js'

export interface Fields extends Partial<Claim> {
  id?: string
  topics?: string[]
  text?: string
  kind?: string
  confidence?: number
  evidence?: string[]
  related?: string[]
  verdict?: Verdict
  pick?: string
  revision?: string
}

/** The fields that an action needs are there by the time that it runs. */
export type ActionRequest = Fields &
  Attribution & { id: string; text: string; topics: string[]; evidence: string[]; kb?: string }

export interface Action {
  needs: readonly (keyof Fields)[]
  takes: readonly (keyof Fields)[]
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

function reply(done: string, { entry, event }: ChangeResult): Reply {
  return changed(event === null ? 'There was nothing to change.' : done, entry)
}

function removal(purge: boolean): Action {
  return {
    needs: ['id'],
    takes: [],
    async run(memory, { id, ...rest }) {
      const { entries, dangling } = await memory.remove({ ...rest, ids: [id], purge })
      const notes = [purge ? 'Erased. Git history keeps whatever was committed.' : 'Removed.']
      if (dangling.length > 0) notes.push(`Entries that still list it as related: ${dangling.length}.`)
      const [entry] = entries
      return { data: { entry: entry && { id: entry.id, kb: entry.kb, status: entry.status } }, notes }
    },
  }
}

/** Every verb of the lifecycle but contest, which has a tool of its own. */
export const ACTIONS = {
  write: {
    needs: ['topics', 'text'],
    takes: [...CONTENT, 'evidence'],
    run: async (memory, request) => written(await memory.write(withClaim(request))),
  },
  support: {
    needs: ['id'],
    takes: ['text', 'evidence', 'revision'],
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
    run: async (memory, request) => reply('The evidence is added.', await memory.addEvidence(request)),
  },
  confirm: {
    needs: ['id'],
    takes: ['evidence', 'revision'],
    async run(memory, { evidence: [ref, replaces, ...more] = [], ...rest }) {
      if (more.length > 0)
        throw invalid('evidence is where the cited code is now, and then the citation that this replaces.')
      return reply('Its citations are re-anchored.', await memory.confirm({ ...rest, ref, replaces }))
    },
  },
  edit: {
    needs: ['id'],
    takes: [...CONTENT, 'revision'],
    run: async (memory, request) => reply('Edited.', await memory.edit(withClaim(request))),
  },
  supersede: {
    needs: ['id', 'text'],
    takes: [...CONTENT, 'evidence', 'revision'],
    async run(memory, request) {
      const { entry } = await memory.supersede(withClaim(request))
      const proposed =
        'This only proposes a replacement, and contests the old entry, until an adjudicator decides.'
      return changed(entry.supersedes === null ? proposed : `Replaced ${entry.supersedes}.`, entry)
    },
  },
  resolve: {
    needs: ['id'],
    takes: ['verdict', 'pick', 'text', 'revision'],
    run: async (memory, { text, ...rest }) =>
      reply('Resolved.', await memory.resolve({ ...rest, note: text })),
  },
  remove: removal(false),
  redact: removal(true),
} satisfies Record<string, Action>
