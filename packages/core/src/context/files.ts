import { allEvidenceOf, citationOf, normalisePath } from '../model/citation.js'
import type { Entry } from '../model/entry.js'
import { normaliseTopic } from '../model/topics.js'
import { analyseText } from '../search/words.js'
import type { MemoryStore } from '../store/memory-store.js'
import { type Candidate, CITING, NAMING, type Offer, weightOf } from './candidate.js'

const CITING_READ = 20
const NAMING_READ = 8
/** A change to more files than this is too wide for their names to say much. */
const NAMES_SOUGHT = 20
/** Many folders have a file of such a name, so only its path tells which is meant. */
const NAMESAKE: RegExp = /^(?:index|main|mod|lib|__init__|types?|utils?|tests?|page|route)$/i
/** An extension, a leading dot or an inner capital. Without one, a name such as `build` is only a word. */
const FILE_LIKE: RegExp = /\.|.[A-Z]|^[A-Z]\w+file$/
const PATH_CHARACTER: RegExp = /[\w./\\-]/

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\.[^.]*$/, '')
}

/** The file may be given from the root or absolutely, and an entry may give only the end of its path. */
function endsIn(file: string, path: string): boolean {
  return `/${file}`.endsWith(`/${path}`)
}

/** The paths in `text` that end in `name`. */
function mentionsOf(name: string, text: string): string[] {
  const paths: string[] = []
  for (let at = text.indexOf(name); at >= 0 && paths.length < 20; at = text.indexOf(name, at + name.length)) {
    const end = at + name.length
    let start = at
    while (start > at - 300 && PATH_CHARACTER.test(text.charAt(start - 1))) start--
    if (!/^[./-]?\w/.test(text.slice(end, end + 2))) paths.push(normalisePath(text.slice(start, end)))
  }
  return paths
}

function names({ text, topics }: Entry, file: string): boolean {
  const [name, stem] = [nameOf(file), stemOf(file)]
  const isTelling = !NAMESAKE.test(stem)
  if (isTelling && [name, stem].some((each) => topics.includes(normaliseTopic(each)))) return true
  return mentionsOf(name, text).some(
    (path) => endsIn(file, path) && (path.includes('/') || (isTelling && FILE_LIKE.test(name))),
  )
}

/** Code that was both moved and changed is `missing`, and then only the file's name shows where it went. */
function hasMovedTo(entry: Entry, file: string): boolean {
  const stem = stemOf(file)
  return allEvidenceOf(entry).some(({ ref, freshness, movedTo, fingerprint }) => {
    const path = citationOf({ ref: movedTo ?? ref, fingerprint })?.path
    if (path === undefined) return false
    if (movedTo) return endsIn(file, path)
    return freshness === 'missing' && stemOf(path) === stem && !NAMESAKE.test(stem)
  })
}

/** Evidence is searchable, so this also finds a citation from before the file changed its folder or extension. */
async function byName(store: MemoryStore, files: readonly string[]): Promise<Candidate[]> {
  const pieces = files.flatMap((file) => {
    const stem = stemOf(file)
    return NAMESAKE.test(stem) ? [file.split('/').slice(-2).join('/'), nameOf(file)] : [nameOf(file), stem]
  })
  const phrases = new Set(pieces.map((piece) => analyseText(piece).words.slice(0, 12).join(' ')))
  const query = [...phrases].flatMap((phrase) => (phrase ? `"${phrase}"` : [])).join(' OR ')
  const { hits } = await store.search({ query, limit: NAMING_READ + 2 * files.length, wordsOnly: true })
  return hits.flatMap(({ entry, snippet }): Candidate[] => {
    const score = weightOf(entry)
    if (files.some((file) => hasMovedTo(entry, file))) return [{ entry, tier: CITING, score }]
    return files.some((file) => names(entry, file)) ? [{ entry, tier: NAMING, score, snippet }] : []
  })
}

/** The entries that cite the files, and those that name one in their text or topics. */
export async function aboutFiles(store: MemoryStore, files: readonly string[]): Promise<Offer> {
  const paths = files.slice(0, NAMES_SOUGHT).map(normalisePath).filter(Boolean)
  const [naming, pages] = await Promise.all([
    paths.length > 0 ? byName(store, paths) : [],
    Promise.all(files.map((file) => citing(store, file))),
  ])
  return {
    candidates: [...pages.flatMap(({ candidates }) => candidates), ...naming],
    more: pages.some(({ more }) => more),
  }
}

async function citing(store: MemoryStore, file: string): Promise<Offer> {
  const { entries, cursor } = await store.list({ file, limit: CITING_READ })
  // Newer notes must not crowd out an old dispute or a settled rule.
  if (cursor !== null)
    entries.push(
      ...(await store.list({ file, status: ['contested', 'accepted'], limit: CITING_READ })).entries,
    )
  return {
    candidates: entries.map((entry) => ({ entry, tier: CITING, score: weightOf(entry) })),
    more: cursor !== null,
  }
}
