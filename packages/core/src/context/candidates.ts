// Finds the entries that are worth offering at the start of a session, or for the files that a task touches.

import { allEvidence, citationOf, normalisePath } from '../model/citation.js'
import { normaliseTopic } from '../model/content.js'
import type { Entry } from '../model/entry.js'
import { analyseText } from '../search/words.js'
import type { ListRequest, MemoryStore } from '../store/api.js'

/** What is needed of a KB's store. */
export type Source = Pick<MemoryStore, 'search' | 'list'>

// The tiers: entries that cite one of a task's files, that match its words, and that name one of its files.
const CITING = 0
export const MATCHING = 1
const NAMING = 2

/** An entry that is worth showing. Lower tiers come first, and within one the higher scores. */
export interface Candidate {
  entry: Entry
  tier: number
  score: number
  /** The part of its text that matched. */
  snippet?: string
}

/** What one KB has to offer. `more` says that it has further entries that were not read. */
export interface Offer {
  candidates: Candidate[]
  more: boolean
}

const KINDS: readonly string[] = ['decision', 'constraint']

/** Contested entries matter most, then accepted ones, then constraints and decisions. */
function rateImportance({ status, kind }: Entry): number {
  return 8 * Number(status === 'contested') + 3 * Number(status === 'accepted') + KINDS.indexOf(kind) + 1
}

/** The lists that make up an orientation, in order of need. The newest entries fill the room that is left. */
const ORIENTATION: readonly ListRequest[] = [
  { status: ['contested'], limit: 3 },
  { status: ['accepted'], kind: 'constraint', limit: 3 },
  { status: ['accepted'], kind: 'decision', limit: 2 },
  { kind: 'constraint', limit: 2 },
  { limit: 5 },
]

/** The entries that most need knowing before the task is known. */
export async function findOrientation(store: Source): Promise<Offer> {
  const pages = await Promise.all(ORIENTATION.map((request) => store.list(request)))
  const candidates = pages.flatMap(({ entries }, tier) =>
    entries.map((entry) => ({ entry, tier, score: Date.parse(entry.createdAt) || 0 })),
  )
  return { candidates, more: pages.at(-1)?.cursor !== null }
}

const CITING_READ = 20
const NAMING_READ = 8
/** A change to more files than this is too wide for their names to say much. */
const NAMES_SOUGHT = 20
/** Many folders have a file with one of these names, so only its path tells which is meant. */
const COMMON_NAME: RegExp = /^(?:index|main|mod|lib|__init__|types?|utils?|tests?|page|route)$/i
/** An extension, a leading dot or an inner capital. Without one, a name such as `build` is only a word. */
const FILE_LIKE: RegExp = /\.|.[A-Z]|^[A-Z]\w+file$/
const PATH_CHARACTER: RegExp = /[\w./\\-]/

function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

function fileStem(path: string): string {
  return baseName(path).replace(/(?<=.)\.[^.]*$/, '')
}

/** The file may be given from the root or absolutely, and an entry may give only the end of its path. */
function endsIn(file: string, path: string): boolean {
  return `/${file}`.endsWith(`/${path}`)
}

/** The paths in `text` that end in `name`. */
function findMentions(name: string, text: string): string[] {
  const paths: string[] = []
  for (let at = text.indexOf(name); at >= 0 && paths.length < 20; at = text.indexOf(name, at + name.length)) {
    const end = at + name.length
    let start = at
    while (start > at - 300 && PATH_CHARACTER.test(text.charAt(start - 1))) start--
    if (!/^[./-]?\w/.test(text.slice(end, end + 2))) paths.push(normalisePath(text.slice(start, end)))
  }
  return paths
}

function namesFile({ text, topics }: Entry, file: string): boolean {
  const [name, stem] = [baseName(file), fileStem(file)]
  const isDistinctive = !COMMON_NAME.test(stem)
  if (isDistinctive && [name, stem].some((each) => topics.includes(normaliseTopic(each)))) return true
  return findMentions(name, text).some(
    (path) => endsIn(file, path) && (path.includes('/') || (isDistinctive && FILE_LIKE.test(name))),
  )
}

/** Code that was both moved and changed is `missing`, and then only the file's name shows where it went. */
function hasMovedTo(entry: Entry, file: string): boolean {
  const stem = fileStem(file)
  return allEvidence(entry).some(({ ref, freshness, movedTo, fingerprint }) => {
    const path = citationOf({ ref: movedTo ?? ref, fingerprint })?.path
    if (path === undefined) return false
    if (movedTo) return endsIn(file, path)
    return freshness === 'missing' && fileStem(path) === stem && !COMMON_NAME.test(stem)
  })
}

/** Evidence is searchable, so this also finds a citation from before the file changed its folder or extension. */
async function findNaming(store: Source, files: readonly string[]): Promise<Candidate[]> {
  const pieces = files.flatMap((file) => {
    const stem = fileStem(file)
    return COMMON_NAME.test(stem)
      ? [file.split('/').slice(-2).join('/'), baseName(file)]
      : [baseName(file), stem]
  })
  const phrases = new Set(pieces.map((piece) => analyseText(piece).words.slice(0, 12).join(' ')))
  const query = [...phrases].flatMap((phrase) => (phrase ? `"${phrase}"` : [])).join(' OR ')
  const { hits } = await store.search({ query, limit: NAMING_READ + 2 * files.length, wordsOnly: true })
  return hits.flatMap(({ entry, snippet }): Candidate[] => {
    const score = rateImportance(entry)
    if (files.some((file) => hasMovedTo(entry, file))) return [{ entry, tier: CITING, score }]
    return files.some((file) => namesFile(entry, file)) ? [{ entry, tier: NAMING, score, snippet }] : []
  })
}

/** The entries that cite the files, and those that name one in their text or topics. */
export async function findByFiles(store: Source, files: readonly string[]): Promise<Offer> {
  const paths = files.slice(0, NAMES_SOUGHT).map(normalisePath).filter(Boolean)
  const [naming, pages] = await Promise.all([
    paths.length > 0 ? findNaming(store, paths) : [],
    Promise.all(files.map((file) => findCiting(store, file))),
  ])
  return {
    candidates: [...pages.flatMap(({ candidates }) => candidates), ...naming],
    more: pages.some(({ more }) => more),
  }
}

async function findCiting(store: Source, file: string): Promise<Offer> {
  const { entries, cursor } = await store.list({ file, limit: CITING_READ })
  // Newer notes must not crowd out an old dispute or a settled rule.
  if (cursor !== null)
    entries.push(
      ...(await store.list({ file, status: ['contested', 'accepted'], limit: CITING_READ })).entries,
    )
  return {
    candidates: entries.map((entry) => ({ entry, tier: CITING, score: rateImportance(entry) })),
    more: cursor !== null,
  }
}
