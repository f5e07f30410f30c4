// `Memory.context`: gathers the entries that matter for a task, and packs them into a budget as text for a model.

import { checkList, checkName, checkRequest, checkString, invalid, LIMITS } from '../input.js'
import type { Entry } from '../model/entry.js'
import { parseQuery } from '../search/query.js'
import { makeSnippet } from '../search/snippet.js'
import type { MemoryStore } from '../store/api.js'
import { MAX_FILES } from '../store/task-search.js'
import { findPaths, findTerms, trimPrompt } from '../task/prompt.js'
import { BRIEF, type Detail, fence, renderToolEntry, toToolEntry } from '../view/model-text.js'
import { markEntry } from './marks.js'
import { joinOrientations, readOrientation } from './orientation.js'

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
  /** Leaves out an entry that the reader has from elsewhere, such as a rule file that its host loads. */
  isKnown?: (entry: Entry) => boolean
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

const FIELDS: readonly string[] = [
  'query',
  'files',
  'budget',
  'exclude',
  'isKnown',
  'reader',
  'timeoutMs',
  'kb',
]
/** How many entries a task gets. Rules and disputes that rank lower are added, up to `MAX_ENTRIES`. */
const BEST_ENTRIES = 5
const MAX_ENTRIES = 8
/** A file has many commits, and without words nothing tells which of them bear on the task. */
const COMMITS_WITHOUT_WORDS = 2
const HITS_READ = 12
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

/** Runs `read` on each KB in scope. What it says is `missing` is added to the result. */
type AskKbs<Missing> = <Result>(
  read: (store: MemoryStore) => Promise<Result>,
) => Promise<{ answers: { result: Result }[]; missing: Missing }>

interface Candidate {
  entry: Entry
  /** Returns the passage that matched. */
  findPassage?(): string
}

/** The entries to show, in order. */
interface Choice<Missing> {
  candidates: Candidate[]
  /** How many entries the reader lacks, given how many of the candidates fit. */
  countLeft(shown: readonly Entry[]): number
  /** Whether the reader must be told to search, even if there is no candidate. */
  needsHint?: boolean
  missing: Missing
}

export async function buildContext<Missing extends object>(
  request: ContextRequest,
  askKbs: AskKbs<Missing>,
): Promise<ContextResult & Missing> {
  checkRequest(request, FIELDS)
  const { reader = 'cli', timeoutMs, isKnown = () => false } = request
  const query = request.query === undefined ? '' : checkString(request.query, 'query', Infinity)
  const files = checkList(request.files ?? [], 'files', MAX_FILES).map((file) =>
    checkName(file, 'file', LIMITS.refLength),
  )
  const budget = checkCount(request.budget ?? CONTEXT_BUDGET, 'budget')
  const seen = new Set(checkList(request.exclude ?? [], 'exclude', Infinity))
  if (!Object.hasOwn(CALLS, reader)) throw invalid('reader must be "cli" or "tools".')
  if (typeof isKnown !== 'function') throw invalid('isKnown must be a function.')
  if (timeoutMs !== undefined) checkCount(timeoutMs, 'timeoutMs')
  const isNews = (entry: Entry): boolean => !isKnown(entry) && !(seen.size > 0 && seen.has(markEntry(entry)))

  // A blank prompt or an empty list of files is still a task, though nothing is relevant to it.
  const isStart = request.query === undefined && request.files === undefined
  const { candidates, countLeft, needsHint, missing } = isStart
    ? await chooseForStart(askKbs, isNews)
    : await chooseForTask(askKbs, isNews, { query, files, timeoutMs })
  if (candidates.length === 0 && !needsHint)
    return { text: '', entries: [], marks: [], more: false, ...missing }

  const { search, read } = CALLS[reader]
  function hintAtMore(left: number): string[] {
    if (!isStart) return left > 0 ? [`More entries bear on this. For the rest: ${search}`] : []
    const rest = left > 0 ? `Pinned entries and constraints that did not fit: ${left}. ` : ''
    return [`${rest}Search this project's memory before you design or edit: ${search}`]
  }
  const readHint = `To read an entry whole: ${read}`
  const frame = [...fence(['']), ...hintAtMore(countLeft([])), readHint].join('\n')
  const blocks = pack(candidates, budget - frame.length, isStart ? SHORT : BRIEF)
  const entries = blocks.map(({ candidate }) => candidate.entry)
  const left = countLeft(entries)
  const text = [
    ...fence(blocks.length > 0 ? [blocks.map((block) => block.text).join('\n\n')] : []),
    ...hintAtMore(left),
    ...(blocks.some(({ isShortened }) => isShortened) ? [readHint] : []),
  ].join('\n')
  const more = left > 0 || entries.length < candidates.length
  return { text: text.length <= budget ? text : '', entries, marks: entries.map(markEntry), more, ...missing }
}

/** Keeps each entry only at its first place. */
function distinct(candidates: readonly Candidate[]): Candidate[] {
  const first = new Map<string, Candidate>()
  for (const candidate of candidates) {
    const name = `${candidate.entry.kb}/${candidate.entry.key}`
    if (!first.has(name)) first.set(name, candidate)
  }
  return [...first.values()]
}

async function chooseForStart<Missing>(
  askKbs: AskKbs<Missing>,
  isNews: (entry: Entry) => boolean,
): Promise<Choice<Missing>> {
  const { answers, missing } = await askKbs(readOrientation)
  const orientations = answers.map(({ result }) => result)
  const { rules, others } = joinOrientations(orientations)
  const candidates = distinct([...rules, ...others].filter(isNews).map((entry) => ({ entry })))
  const unread = orientations.reduce((sum, each) => sum + each.unread, 0)
  const countLeft = (shown: readonly Entry[]): number =>
    unread + candidates.filter(({ entry }) => rules.includes(entry) && !shown.includes(entry)).length
  // An agent would take silence for a project with no memory.
  const needsHint = rules.length + others.length === 0 && orientations.some(({ newest }) => newest.length > 0)
  return { candidates, countLeft, needsHint, missing }
}

function isRule({ kind, pinned }: Entry): boolean {
  return kind === 'constraint' || pinned === true
}

async function chooseForTask<Missing>(
  askKbs: AskKbs<Missing>,
  isNews: (entry: Entry) => boolean,
  { files, timeoutMs, ...task }: { query: string; files: string[]; timeoutMs?: number },
): Promise<Choice<Missing>> {
  const prompt = trimPrompt(task.query)
  // An empty query also keeps an embedding model from being loaded for "yes".
  const query = (await findTerms(prompt)).length > 0 ? prompt : ''
  const request = { query, files: [...files, ...findPaths(query)], limit: HITS_READ, timeoutMs }
  const { answers, missing } = await askKbs((store) => store.search(request))
  let commits = 0
  const relevant = distinct(
    answers
      .flatMap(({ result }) => result.hits)
      .filter(({ isRelevant }) => isRelevant)
      .sort((a, b) => b.score - a.score)
      .filter(({ entry }) => query !== '' || !entry.commit || ++commits <= COMMITS_WITHOUT_WORDS)
      .map(({ entry, snippet }) => ({
        entry,
        // A search leaves a short text its opening, but a small budget may shorten that text too.
        findPassage: () =>
          snippet.startsWith('…') ? snippet : makeSnippet(entry.text, parseQuery(query).plain),
      })),
  )
  // The best are chosen before those already seen are dropped, or each edit of a file would bring five weaker ones.
  const isWanted = ({ entry }: Candidate, at: number): boolean =>
    at < BEST_ENTRIES || isRule(entry) || entry.status === 'contested'
  const unseen = relevant.filter(({ entry }) => isNews(entry))
  const candidates = relevant
    .filter(isWanted)
    .filter((candidate) => unseen.includes(candidate))
    .slice(0, MAX_ENTRIES)
  return { candidates, countLeft: (shown) => unseen.length - shown.length, missing }
}

function checkCount(value: unknown, field: string): number {
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value
  throw invalid(`${field} must be a whole number of 0 or more, not ${String(value)}.`)
}

interface Block {
  candidate: Candidate
  text: string
  isShortened: boolean
}

/** Fits as many candidates as it can into `room` characters. Room that is left lengthens the first, and the rules. */
function pack(candidates: readonly Candidate[], room: number, detail: Detail): Block[] {
  const blocks: Block[] = []
  for (const candidate of candidates) {
    const gap = blocks.length > 0 ? 2 : 0
    const block = renderWithin(room - gap, candidate, detail)
    if (!block) continue
    blocks.push(block)
    room -= gap + block.text.length
  }
  return blocks.map((block, at) => {
    const { entry } = block.candidate
    const mayGrow = block.isShortened && (isRule(entry) || (at === 0 && detail === BRIEF && !entry.commit))
    const longer = mayGrow && renderWithin(room + block.text.length, block.candidate, AMPLE)
    if (!longer) return block
    room -= longer.text.length - block.text.length
    return longer
  })
}

/** Renders a candidate in the most detail that fits, if any does. */
function renderWithin(room: number, candidate: Candidate, most: Detail): Block | undefined {
  if (room < MIN_BLOCK_LENGTH) return undefined
  for (const detail of DETAILS.slice(DETAILS.indexOf(most))) {
    const { entry, findPassage } = candidate
    const shown = toToolEntry(entry, detail, entry.text.length > detail.text ? findPassage?.() : undefined)
    const text = renderToolEntry(shown).join('\n')
    if (text.length <= room) return { candidate, text, isShortened: shown.omitted !== undefined }
  }
  return undefined
}
