// The tools that change memory: memory_write and memory_contest.

import { DOCUMENT_MODES, type DocumentMode } from '../extensions/documents.js'
import { invalid } from '../input.js'
import { ACTIONS, type Action, type ActionRequest, type Fields, reportEntry } from './actions.js'
import { asList, bareId, EVIDENCE, ID, KB, SCOPE, spreadClaim } from './arguments.js'
import { changeDocument } from './documents.js'
import { asAgent } from './features.js'
import type { Features, ToolDefinition } from './tool.js'

interface WriteArgs extends Fields {
  action?: keyof typeof ACTIONS
  kb?: string
  mode?: DocumentMode
  title?: string
  to?: string
  at?: 'start' | 'end'
  confirm?: boolean
}

/** Other words that models send as an action, and the arguments that they stand for. */
const SYNONYMS: ReadonlyMap<string, WriteArgs> = new Map<string, WriteArgs>([
  ['add', { action: 'write' }],
  ['save', { action: 'write' }],
  ['update', { action: 'edit' }],
  ['replace', { action: 'supersede' }],
  ['accept', { action: 'resolve', verdict: 'accept' }],
  ['retract', { action: 'resolve', verdict: 'retract' }],
  ['rm', { action: 'remove' }],
  ['purge', { action: 'redact' }],
  ['append', { action: undefined, mode: 'append' }],
  ['replace-section', { action: undefined, mode: 'replace-section' }],
  ['delete-section', { action: undefined, mode: 'delete-section' }],
  ['move', { action: undefined, mode: 'move' }],
])

function describeWrite({ edit, remove, redact, decide }: Features): string {
  const actions = [
    'support (it proved right)',
    'evidence',
    'confirm (it holds though its cited code changed)',
    edit && 'edit (a slip)',
    'supersede (the decision changed)',
    'resolve',
    remove && 'remove',
    redact && 'redact (erase)',
  ]
  return [
    'Save one point that the code cannot say, with its reason: give topics and text. Search first, and never save secrets.',
    `With action and id it changes an entry: ${actions.filter(Boolean).join(', ')}.`,
    ...(decide ? [] : ['A change to what a person wrote or accepted is saved as a proposal for them.']),
  ].join(' ')
}

export const write: ToolDefinition<'memory_write', WriteArgs> = {
  name: 'memory_write',
  title: 'Write to memory',
  description: describeWrite,
  effect: 'changes',
  parameters: {
    topics: { type: 'array', aliases: ['topic', 'tags'] },
    text: {
      type: 'string',
      description: 'The entry, or a note for support and resolve',
      aliases: ['content', 'body', 'note', 'reason', 'markdown'],
    },
    action: {
      type: 'string',
      enum: Object.keys(ACTIONS),
      choiceNeeds: { edit: 'edit', remove: 'remove', redact: 'redact' },
      aliases: ['verb', 'op', 'operation'],
    },
    id: ID,
    kind: {
      type: 'string',
      description:
        'note, decision, constraint, finding, or rejected (tried or turned down: say what and why)',
      aliases: ['type'],
    },
    confidence: { type: 'number', description: '0 to 100', mend: asPercentage },
    evidence: EVIDENCE,
    scope: SCOPE,
    until: {
      type: 'string',
      description: 'Its last day, YYYY-MM-DD; "none" clears',
      aliases: ['expires', 'expiry', 'expiresAt', 'validUntil'],
    },
    pinned: { type: 'boolean', aliases: ['pin'], needs: 'decide' },
    related: { type: 'array', description: 'Entry ids', mend: asIds },
    subject: { type: 'string', description: 'With predicate and object, a claim' },
    predicate: { type: 'string' },
    object: { type: 'string' },
    verdict: {
      type: 'string',
      enum: ['accept', 'retract', 'take', 'decline'],
      choiceNeeds: { accept: 'decide', take: 'decide', decline: 'decide' },
    },
    pick: { type: 'string', description: 'The side of a conflict to keep', mend: bareId },
    revision: { type: 'string', description: 'From memory_read: refuse if it has changed since' },
    kb: { type: 'string', needs: 'severalWritableKbs' },
    mode: {
      type: 'string',
      enum: DOCUMENT_MODES,
      needs: 'changeDocuments',
      description:
        'In place of action, changes a notebook document: id is it, a heading or a block; text is Markdown. All but create need the revision from memory_read with view',
    },
    title: { type: 'string', description: 'For create', needs: 'changeDocuments' },
    to: {
      type: 'string',
      description: "The new parent, or a move's destination",
      aliases: ['parent', 'parentId'],
      needs: 'changeDocuments',
      mend: bareId,
    },
    at: { type: 'string', enum: ['start', 'end'], needs: 'changeDocuments' },
    confirm: {
      type: 'boolean',
      description: 'Only after a refusal asks for it',
      aliases: ['confirmNew'],
      needs: 'changeDocuments',
    },
  },
  output: { entry: 'object' },

  example(sent) {
    const word = actionWord(sent)
    const action =
      SYNONYMS.get(word)?.action ?? (Object.hasOwn(ACTIONS, word) ? (word as keyof typeof ACTIONS) : 'write')
    const { example }: Action = ACTIONS[action]
    return action === 'write' ? { ...example } : { action, id: 'kbdzdj', ...example }
  },

  reshape(args) {
    const word = actionWord(args)
    if (word === 'contest') throw invalid('To contest an entry, call memory_contest with id and reason.')
    // Beside a document's arguments, "create" is the mode of that name.
    const isDocument = args.mode ? args.mode === 'create' : Boolean(args.title)
    const created: WriteArgs = isDocument ? { action: undefined, mode: 'create' } : { action: 'write' }
    return { ...spreadClaim(args), ...(word === 'create' ? created : SYNONYMS.get(word)) }
  },

  async run(memory, { mode, ...args }) {
    const action: Action = ACTIONS[args.action ?? 'write']
    // A model that must fill in every field sends these for the ones that it does not mean.
    if (args.at === 'end') delete args.at
    if (args.confirm === false) delete args.confirm
    if (args.pinned === false && (mode || !action.takes.includes('pinned'))) delete args.pinned
    if (args.confidence === 0 && (mode || !action.takes.includes('confidence'))) delete args.confidence
    if (mode) return changeDocument(memory, { ...args, mode, ...asAgent(memory) })

    const { action: name, kb, ...fields } = args
    if (name === undefined && fields.id !== undefined) {
      const others = Object.keys(ACTIONS).slice(1).join(', ')
      throw invalid(`id needs an action, one of: ${others}. For a new entry, leave id out.`)
    }
    checkFields(name ?? 'write', action, fields)
    return action.run(memory, { ...fields, kb, ...asAgent(memory) } as ActionRequest)
  },
}

type ContestArgs = { id: string; reason: string; evidence?: string[]; kb?: string }

export const contest: ToolDefinition<'memory_contest', ContestArgs> = {
  name: 'memory_contest',
  title: 'Contest an entry',
  description:
    'Object to an entry that is wrong or out of date, rather than editing it or writing its opposite. The objection shows wherever the entry does, until it is resolved.',
  effect: 'adds',
  parameters: {
    id: { ...ID, required: true },
    reason: {
      type: 'string',
      required: true,
      description: 'What you saw that goes against it',
      aliases: ['text', 'note', 'why', 'content'],
    },
    evidence: EVIDENCE,
    kb: { ...KB, needs: 'severalWritableKbs' },
  },
  output: { entry: 'object' },
  example: () => ({ id: 'kbdzdj', reason: 'It locks up on NFS.' }),

  async run(memory, args) {
    const { entry } = await memory.contest({ ...args, ...asAgent(memory) })
    return reportEntry('The contest is recorded.', entry)
  },
}

function actionWord(args: Record<string, unknown>): string {
  return String(args.action).trim().toLowerCase()
}

/** A field that the action would drop is refused, since the model would think that it was saved. */
function checkFields(name: string, { needs, takes }: Action, fields: Fields): void {
  const missing = needs.find((field) => fields[field] === undefined)
  if (missing) throw invalid(`${missing} is missing. The action "${name}" needs ${needs.join(' and ')}.`)
  const allowed: readonly string[] = [...new Set([...needs, ...takes])]
  const stray = Object.keys(fields).find((field) => !allowed.includes(field))
  if (stray) throw invalid(`The action "${name}" takes no ${stray}, only: ${allowed.join(', ')}.`)
}

/** `80%` and `0.8` both mean 80, and so `1.0` means 100. */
function asPercentage(value: unknown): unknown {
  const number = typeof value === 'string' ? Number(value.replace(/%\s*$/, '')) : value
  const isFraction = typeof number === 'number' && number > 0 && number <= 1 && !String(value).includes('%')
  return isFraction ? Math.round(number * 100) : number
}

function asIds(value: unknown): unknown {
  const list = asList(value)
  if (!Array.isArray(list)) return list
  return list.flatMap((id) => (typeof id === 'string' ? id.split(',').map(bareId) : [id]))
}
