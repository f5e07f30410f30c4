import type { Across, InKb } from '../memory/api.js'
import { within } from '../memory/patience.js'
import type { Scope } from '../memory/scope.js'
import { checkList, checkName, checkRequest, checkString, invalid, LIMITS } from '../store/input.js'
import type { MemoryStore } from '../store/memory-store.js'
import { CONTEXT_BUDGET, type ContextRequest, type ContextResult } from './api.js'
import { inOrder, markOf, type Offer } from './candidate.js'
import { aboutFiles } from './files.js'
import { ORIENTATION_ENTRIES, orientation } from './orientation.js'
import { AMPLE, framed, pack, SHORT } from './pack.js'
import { aboutQuery } from './relevance.js'

const FIELDS: readonly string[] = ['query', 'files', 'budget', 'exclude', 'reader', 'timeoutMs', 'kb']
const MOST_FILES = 10_000

const CALLS = {
  cli: { search: 'moot search <question>', read: 'moot show <id>' },
  tools: { search: 'memory_search', read: 'memory_read' },
} as const

function checkCount(value: unknown, field: string): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value
  throw invalid(`${field} must be a whole number of 0 or more, not ${String(value)}.`)
}

export async function context(scope: Scope, request: InKb<ContextRequest>): Promise<Across<ContextResult>> {
  checkRequest(request, FIELDS)
  const { reader = 'cli', timeoutMs } = request
  const query = request.query === undefined ? undefined : checkString(request.query, 'query', Infinity)
  const files = checkList(request.files ?? [], 'files', MOST_FILES).map((file) =>
    checkName(file, 'file', LIMITS.refLength),
  )
  const budget = checkCount(request.budget ?? CONTEXT_BUDGET, 'budget')
  const seen = new Set(checkList(request.exclude ?? [], 'exclude', Infinity))
  if (!Object.hasOwn(CALLS, reader)) throw invalid('reader must be "cli" or "tools".')
  if (timeoutMs !== undefined) checkCount(timeoutMs, 'timeoutMs')

  // A blank prompt or an empty list of files is still a task, and one that nothing is relevant to.
  const isStart = query === undefined && request.files === undefined
  const ask = (store: MemoryStore): Promise<Offer[]> =>
    Promise.all(
      isStart
        ? [orientation(store)]
        : [aboutFiles(store, [...new Set(files)]), aboutQuery(store, query ?? '')],
    )
  const { answers, missing } = await scope.ask(request.kb, (store) =>
    timeoutMs === undefined ? ask(store) : within(timeoutMs, ask(store)),
  )
  const offers = answers.flatMap(({ result }) => result)
  const found = inOrder(offers.flatMap(({ candidates }) => candidates))
  const wanted = isStart ? found.slice(0, ORIENTATION_ENTRIES) : found
  const unseen = wanted.filter(({ entry }) => !seen.has(markOf(entry)))
  if (unseen.length === 0) return { text: '', entries: [], marks: [], more: false, ...missing }

  const { search, read } = CALLS[reader]
  const rest = isStart
    ? `Search this project's memory before you design or edit: ${search}`
    : `More entries bear on this. For the rest: ${search}`
  const whole = `To read an entry whole: ${read}`
  const blocks = pack(unseen, budget - `\n${rest}\n${whole}`.length, isStart ? SHORT : AMPLE)
  const more =
    blocks.length < unseen.length || wanted.length < found.length || offers.some((each) => each.more)
  const text = [
    ...framed(blocks),
    ...(more || isStart ? [rest] : []),
    ...(blocks.some(({ isShortened }) => isShortened) ? [whole] : []),
  ].join('\n')
  const entries = blocks.map(({ candidate }) => candidate.entry)
  return { text: text.length <= budget ? text : '', entries, marks: entries.map(markOf), more, ...missing }
}
