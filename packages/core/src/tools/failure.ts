import { type ErrorCode, MootError, messageOf } from '../errors.js'
import { isObject } from '../model/event-shape.js'
import { cut } from '../text/cut.js'
import { fromJson } from './arguments.js'
import { RESULT_BUDGET } from './bounds.js'
import { fenced, inline, quote } from './fence.js'
import type { ToolDefinition, ToolResult } from './tool.js'

const MESSAGE_LENGTH = 1_000
const TELL_USER = 'Do not repeat the call. Tell the user.'

/** The way forward in the tools' own terms, where the message is in the library's. */
const ADVICE: Partial<Record<ErrorCode, string>> = {
  NOT_FOUND: 'memory_search and memory_list give ids, and memory_list takes a topic.',
  AMBIGUOUS_ID: 'Give the whole id, and kb as the result showed it.',
  REFUSED:
    'memory_write does these, with id and the action "supersede" or "resolve". Only a person can accept, take or decline.',
  CONFLICT: 'memory_read gives what it says now.',
  DENIED: TELL_USER,
  BAD_CONFIG: TELL_USER,
  UNAUTHORIZED: TELL_USER,
  UNVERIFIED: 'Read or search before you repeat the call.',
}

/** The error with advice that takes the place of the usual, and its details as a model should see them. */
export function advised(
  error: MootError,
  advice: string | undefined,
  details: MootError['details'],
): MootError {
  return Object.assign(new MootError(error.code, error.message, { cause: error, details }), { advice })
}

/** For refusals whose message quotes stored text, such as authors or evidence: that goes inside the fence. */
export function quotingStored(codes: readonly ErrorCode[], advice: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof MootError) || !codes.includes(error.code)) throw error
    const plain = new MootError(error.code, 'Nothing was changed, for the reason below.', { cause: error })
    throw advised(plain, advice, { reason: error.message })
  }
}

/** For a memory that cannot be opened, which no other arguments would mend. */
export function notOpened(error: unknown): never {
  throw error instanceof MootError ? advised(error, TELL_USER, error.details) : error
}

function detailLines(details: Record<string, unknown> = {}): string[] {
  const fields = Object.entries(details).filter(([, value]) => value !== undefined)
  const room = Math.floor((RESULT_BUDGET - 2 * MESSAGE_LENGTH) / fields.length)
  return fields.flatMap(([name, value]) => {
    const lines = quote(typeof value === 'string' ? value : JSON.stringify(value)).join('\n')
    return [
      `${inline(name)}${lines.length > room ? ' (cut; memory_read gives the rest)' : ''}:`,
      cut(lines, room),
    ]
  })
}

export function failure(error: unknown, definition: ToolDefinition, sent: unknown): ToolResult {
  const args = fromJson(sent)
  const example = (isObject(args) && definition.exampleFor?.(args)) || definition.example
  const known = error instanceof MootError ? error : undefined
  const code = known?.code ?? 'INTERNAL'
  const usual =
    code === 'INVALID_INPUT'
      ? `A call that works: ${definition.name} ${JSON.stringify(example)}`
      : known && ADVICE[known.code]
  const advice = known && 'advice' in known ? (known.advice ?? usual) : usual
  const message = [inline(cut(messageOf(error), MESSAGE_LENGTH)), advice].filter(Boolean).join(' ')
  const text = [`${code}: ${message}`, ...fenced(detailLines(known?.details))].join('\n')
  return { isError: true, text, data: { error: { code, message } } }
}
