import { invalid } from '../store/input.js'
import { ACTIONS, type Action, type ActionRequest, type Fields } from './actions.js'
import { asList } from './arguments.js'
import { changeDocument, DOCUMENT_PARAMETERS, type DocumentArgs, withoutDefaults } from './change-document.js'
import { asAgent } from './changed.js'
import { bareId, EVIDENCE, ID, withClaimSpread } from './parameters.js'
import type { ToolDefinition } from './tool.js'

interface Args extends Fields, DocumentArgs {
  action?: keyof typeof ACTIONS
  kb?: string
}

/** What models say when they mean one of the actions. */
const SYNONYMS: ReadonlyMap<string, Args> = new Map<string, Args>([
  ['add', { action: 'write' }],
  ['save', { action: 'write' }],
  ['update', { action: 'edit' }],
  ['replace', { action: 'supersede' }],
  ['accept', { action: 'resolve', verdict: 'accept' }],
  ['retract', { action: 'resolve', verdict: 'retract' }],
  ['rm', { action: 'remove' }],
  ['purge', { action: 'redact' }],
  ...(['append', 'replace-section', 'delete-section', 'move'] as const).map((mode): [string, Args] => [
    mode,
    { action: undefined, mode },
  ]),
])

/** `80%` and `0.8` both mean 80, and so `1.0` means 100. */
function asPercentage(value: unknown): unknown {
  const number = typeof value === 'string' ? Number(value.replace(/%\s*$/, '')) : value
  const isFraction = typeof number === 'number' && number > 0 && number <= 1 && !String(value).includes('%')
  return isFraction ? Math.round(number * 100) : number
}

function asIds(value: unknown): unknown {
  const list = asList(value)
  return Array.isArray(list)
    ? list.flatMap((id) => (typeof id === 'string' ? id.split(',').map(bareId) : [id]))
    : list
}

function reshape(args: Record<string, unknown>): Record<string, unknown> {
  const action = String(args.action).trim().toLowerCase()
  if (action === 'contest') throw invalid('To contest an entry, call memory_contest with id and reason.')
  // Beside a document's arguments, "create" is the mode of that name.
  const isDocument = args.mode ? args.mode === 'create' : Boolean(args.title)
  const created: Args = isDocument ? { action: undefined, mode: 'create' } : { action: 'write' }
  return { ...withClaimSpread(args), ...(action === 'create' ? created : SYNONYMS.get(action)) }
}

function exampleFor(sent: Record<string, unknown>): Args | undefined {
  const word = String(sent.action).trim().toLowerCase()
  const action =
    SYNONYMS.get(word)?.action ?? (Object.keys(ACTIONS).find((name) => name === word) as Args['action'])
  return action && action !== 'write' ? { action, id: 'kbdzdj', ...ACTIONS[action].example } : undefined
}

/** A field that an action would drop is refused, since the model would take it to be saved. */
function checkFields(name: string, { needs, takes }: Action, fields: Fields): void {
  const missing = needs.find((field) => fields[field] === undefined)
  if (missing) throw invalid(`${missing} is missing. The action "${name}" needs ${needs.join(' and ')}.`)
  const allowed: readonly string[] = [...new Set([...needs, ...takes])]
  const stray = Object.keys(fields).find((field) => !allowed.includes(field))
  if (stray) throw invalid(`The action "${name}" takes no ${stray}, only: ${allowed.join(', ')}.`)
}

export const write: ToolDefinition<Args> = {
  name: 'memory_write',
  title: 'Write to memory',
  description:
    'Save one point that the code cannot say, with its reason: give topics and text. Search first, and never save secrets. With action and id it changes an entry: support (it proved right), evidence, confirm (it holds though its cited code changed), edit (a slip), supersede (the decision changed), resolve or remove. A change to what a person wrote or accepted is saved as a proposal for them. Only a person can accept, or redact (erase).',
  effect: 'changes',
  parameters: {
    topics: { type: 'array', aliases: ['topic', 'tags'] },
    text: {
      type: 'string',
      description: 'The entry, or a note for support and resolve',
      aliases: ['content', 'body', 'note', 'reason', 'markdown'],
    },
    action: { type: 'string', enum: Object.keys(ACTIONS), aliases: ['verb', 'op', 'operation'] },
    id: ID,
    kind: { type: 'string', description: 'note, decision, constraint or finding', aliases: ['type'] },
    confidence: { type: 'number', description: '0 to 100', mend: asPercentage },
    evidence: EVIDENCE,
    related: { type: 'array', description: 'Entry ids', mend: asIds },
    subject: { type: 'string', description: 'With predicate and object, a claim' },
    predicate: { type: 'string' },
    object: { type: 'string' },
    verdict: { type: 'string', enum: ['accept', 'retract', 'take', 'decline'] },
    pick: { type: 'string', description: 'The side of a conflict to keep', mend: bareId },
    revision: { type: 'string', description: 'From memory_read: refuse if it has changed since' },
    kb: { type: 'string' },
    ...DOCUMENT_PARAMETERS,
  },
  output: { entry: 'object' },
  example: ACTIONS.write.example,
  exampleFor,
  reshape,

  async run(memory, sent) {
    const { mode, ...args } = withoutDefaults(sent)
    if (mode) return changeDocument(memory, { ...args, mode })
    const { action: name, kb, ...fields } = args
    if (name === undefined && fields.id !== undefined)
      throw invalid(
        `id needs an action, one of: ${Object.keys(ACTIONS).slice(1).join(', ')}. For a new entry, leave id out.`,
      )
    const action: Action = ACTIONS[name ?? 'write']
    // A model that must fill in every field has only 0 for a number that it does not mean.
    if (fields.confidence === 0 && !action.takes.includes('confidence')) delete fields.confidence
    checkFields(name ?? 'write', action, fields)
    return action.run(memory, { ...fields, kb, ...asAgent(memory) } as ActionRequest)
  },
}
