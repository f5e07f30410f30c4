// `Memory.context`: gathers the entries that matter for a task, and packs them into a budget as text for a model.

import { checkList, checkName, checkRequest, checkString, invalid, LIMITS } from '../input.js'
import type { Entry } from '../model/entry.js'
import { digest } from '../model/ids.js'
import { cut } from '../text.js'
import { viewEntry } from '../view/entry.js'
import { BRIEF, type Detail, fence, renderToolEntry, toToolEntry } from '../view/model-text.js'
import { type Candidate, findByFiles, findOrientation, type Offer, type Source } from './candidates.js'
import { findByQuery } from './relevance.js'

/** In characters. Hosts cut what is longer than 10,000. */
export const CONTEXT_BUDGET = 6000

/** With neither a query nor files, it asks for an orientation: what most needs knowing at the start of a session. */
export interface ContextRequest {
  /** The task in plain words, such as a user's prompt, of any length. Operators mean nothing here. */
  query?: string
  /** The files that the task touches. */
  files?: readonly string[]
  /** The most characters that `text` may have; 6,000 by default. */
  budget?: number
  /** The `marks` of earlier results. Those entries are left out, unless their wording, dissent or staleness has changed. */
  exclude?: readonly string[]
  /** How the reader can get more: by `moot` commands, which is the default, or by the agent tools. */
  reader?: 'cli' | 'tools'
  /** A KB that takes longer than this counts as unanswered. */
  timeoutMs?: number
}

export interface ContextResult {
  /** For a model: fenced, attributed and within the budget. Empty when nothing is relevant. */
  text: string
  /** The entries that `text` shows, whole and in its order. */
  entries: Entry[]
  /** An opaque word for each of `entries`, to pass as `exclude` later. */
  marks: string[]
  /** Whether entries were left out for lack of room. */
  more: boolean
}

const FIELDS: readonly string[] = ['query', 'files', 'budget', 'exclude', 'reader', 'timeoutMs', 'kb']
const MAX_FILES = 10_000
const ORIENTATION_ENTRIES = 8
const CALLS = {
  cli: { search: 'moot search <question>', read: 'moot show <id>' },
  tools: { search: 'memory_search', read: 'memory_read' },
} as const

const AMPLE: Detail = { ...BRIEF, text: 2000, note: 600, items: 5 }
const SHORT: Detail = { ...BRIEF, text: 300, note: 160, items: 2 }
/** Even this keeps the status, the first contest, the first stale citation and a count of the others. */
const LEAST: Detail = { ...BRIEF, text: 100, note: 80, label: 60, items: 1 }
const DETAILS: readonly Detail[] = [AMPLE, BRIEF, SHORT, LEAST]
/** Every rendered entry is longer than this, so with less room left none is tried. */
const MIN_BLOCK_LENGTH = 50

/** `askKbs` runs `read` on each KB in scope. What it says is `missing` is added to the result. */
export async function buildContext<Missing extends object>(
  request: ContextRequest,
  askKbs: (
    read: (store: Source) => Promise<Offer[]>,
  ) => Promise<{ answers: { result: Offer[] }[]; missing: Missing }>,
): Promise<ContextResult & Missing> {
  checkRequest(request, FIELDS)
  const { reader = 'cli', timeoutMs } = request
  const query = request.query === undefined ? undefined : checkString(request.query, 'query', Infinity)
  const files = checkList(request.files ?? [], 'files', MAX_FILES).map((file) =>
    checkName(file, 'file', LIMITS.refLength),
  )
  const budget = checkCount(request.budget ?? CONTEXT_BUDGET, 'budget')
  const seen = new Set(checkList(request.exclude ?? [], 'exclude', Infinity))
  if (!Object.hasOwn(CALLS, reader)) throw invalid('reader must be "cli" or "tools".')
  if (timeoutMs !== undefined) checkCount(timeoutMs, 'timeoutMs')

  // A blank prompt or an empty list of files is still a task, though nothing is relevant to it.
  const isStart = query === undefined && request.files === undefined
  const { answers, missing } = await askKbs((store) =>
    Promise.all(
      isStart
        ? [findOrientation(store)]
        : [findByFiles(store, [...new Set(files)]), findByQuery(store, query ?? '')],
    ),
  )
  const offers = answers.flatMap(({ result }) => result)
  const found = rank(offers.flatMap(({ candidates }) => candidates))
  const wanted = isStart ? found.slice(0, ORIENTATION_ENTRIES) : found
  const unseen = wanted.filter(({ entry }) => !seen.has(markEntry(entry)))
  if (unseen.length === 0) return { text: '', entries: [], marks: [], more: false, ...missing }

  const { search, read } = CALLS[reader]
  const searchHint = isStart
    ? `Search this project's memory before you design or edit: ${search}`
    : `More entries bear on this. For the rest: ${search}`
  const readHint = `To read an entry whole: ${read}`
  const frame = [...fence(['']), searchHint, readHint].join('\n')
  const blocks = pack(unseen, budget - frame.length, isStart ? SHORT : AMPLE)
  const more =
    blocks.length < unseen.length || wanted.length < found.length || offers.some((offer) => offer.more)
  const lines = blocks.length > 0 ? fence([blocks.map(({ text }) => text).join('\n\n')]) : []
  if (more || isStart) lines.push(searchHint)
  if (blocks.some(({ isShortened }) => isShortened)) lines.push(readHint)
  const text = lines.join('\n')
  const entries = blocks.map(({ candidate }) => candidate.entry)
  return { text: text.length <= budget ? text : '', entries, marks: entries.map(markEntry), more, ...missing }
}

function checkCount(value: unknown, field: string): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value
  throw invalid(`${field} must be a whole number of 0 or more, not ${String(value)}.`)
}

/** Sorts the candidates, and keeps each entry only at its best place. */
function rank(candidates: readonly Candidate[]): Candidate[] {
  const best = new Map<string, Candidate>()
  for (const candidate of candidates.toSorted((a, b) => a.tier - b.tier || b.score - a.score)) {
    const name = `${candidate.entry.kb}/${candidate.entry.key}`
    if (!best.has(name)) best.set(name, candidate)
  }
  return [...best.values()]
}

/** A digest that changes when a reader should see the entry again. New support, or code that only moved, is no news. */
function markEntry(entry: Entry): string {
  const view = viewEntry(entry)
  const evidence = [view, ...view.supports, ...view.contests].flatMap((holder) => holder.evidence)
  const facts = [
    view.kb,
    view.key,
    view.text,
    view.status === 'supported' ? 'proposed' : view.status,
    view.dissent.map(({ id }) => id),
    view.conflict?.sides.map(({ id }) => id),
    entry.missing,
    entry.rivals?.map(({ object }) => object),
    evidence.filter(({ isStale }) => isStale).map(({ ref }) => ref),
  ]
  return digest(JSON.stringify(facts))
}

interface Block {
  candidate: Candidate
  text: string
  isShortened: boolean
}

/** Fits as many candidates as it can into `room` characters. Room that is left lengthens the first, up to `most`. */
function pack(candidates: readonly Candidate[], room: number, most: Detail): Block[] {
  const blocks: Block[] = []
  for (const candidate of candidates) {
    const gap = blocks.length > 0 ? 2 : 0
    const block = renderWithin(room - gap, candidate, most === AMPLE ? BRIEF : most)
    if (!block) continue
    blocks.push(block)
    room -= gap + block.text.length
  }
  return blocks.map((block) => {
    const longer = block.isShortened && renderWithin(room + block.text.length, block.candidate, most)
    if (!longer) return block
    room -= longer.text.length - block.text.length
    return longer
  })
}

/** Renders a candidate in the most detail that fits, if any does. */
function renderWithin(room: number, candidate: Candidate, most: Detail): Block | undefined {
  if (room < MIN_BLOCK_LENGTH) return undefined
  for (const detail of DETAILS.slice(DETAILS.indexOf(most))) {
    const shown = toToolEntry(candidate.entry, detail, excerpt(candidate, detail.text))
    const text = renderToolEntry(shown).join('\n')
    if (text.length <= room) return { candidate, text, isShortened: shown.omitted !== undefined }
  }
  return undefined
}

/** The opening of a long text, followed by the part that matched if that lies further on. */
function excerpt({ entry: { text }, snippet }: Candidate, length: number): string {
  if (!snippet?.startsWith('…')) return text
  const isInOpening = text.slice(0, length).replace(/\s+/g, ' ').includes(snippet.slice(1, -1))
  if (isInOpening) return text
  const opening = length - snippet.length - 1
  return opening < 60 ? snippet : `${cut(text, opening)}\n${snippet}`
}
