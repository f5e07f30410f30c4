// How closely an entry is tied to a file: by citing it, governing it, naming it, or citing a file near it.

import { citedPaths, normalisePath } from '../model/citation.js'
import { normaliseTopic } from '../model/content.js'
import type { Entry } from '../model/entry.js'
import { governs, patternBases, scopePatterns } from '../model/scope.js'
import type { Phrase } from '../search/query.js'
import { analyseText } from '../search/words.js'

/** The strength of each tie. An entry with a tie of `NAMES` or more is about the file. */
export const TIES = {
  CITES: 1,
  GOVERNS_FOLDER: 0.9,
  GOVERNS_KIND: 0.7,
  NAMES: 0.5,
  SIBLING: 0.3,
  NEIGHBOUR: 0.1,
} as const

/** Many folders have a file with one of these names, so only its path tells which is meant. */
export const COMMON_NAME: RegExp = /^(?:index|main|mod|lib|__init__|types?|utils?|tests?|page|route)$/i
/** An extension, a leading dot or an inner capital. Without one, a name such as `build` is only a word. */
const FILE_LIKE: RegExp = /\.|.[A-Z]|^[A-Z]\w+file$/
const PATH_CHARACTER: RegExp = /[\w./\\-]/
const MAX_PHRASE_WORDS = 12

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

function folderName(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1)
}

/** The name that a file shares with its header or its test. It is empty if many files have it. */
function distinctiveStem(path: string): string {
  const stem = baseName(path).replace(/(?<=.)\..*$/, '')
  return COMMON_NAME.test(stem) ? '' : stem
}

/** Evidence and scope are searchable, so this phrase finds the entries that cite a file, and counts them. */
export function pathPhrase(file: string): Phrase {
  return { type: 'phrase', words: analyseText(file).words.slice(-MAX_PHRASE_WORDS) }
}

/** This phrase finds the entries that name a file, or cite one of its siblings. */
export function namePhrase(file: string): Phrase {
  return pathPhrase(distinctiveStem(file) || file.split('/').slice(-2).join('/'))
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
  const [name, stem] = [baseName(file), distinctiveStem(file)]
  if (stem && [name, stem].some((each) => topics.includes(normaliseTopic(each)))) return true
  // An entry may give only the end of the path.
  return findMentions(name, text).some(
    (path) => `/${file}`.endsWith(`/${path}`) && (path.includes('/') || (stem && FILE_LIKE.test(name))),
  )
}

/** Returns the entry's tie to each of the files, or 0 where it has none. */
export function measureTies(entry: Entry, files: readonly string[]): number[] {
  if (files.length === 0) return []
  const patterns = scopePatterns(entry)
  const paths = citedPaths(entry).concat(patterns)
  const stems = new Set(paths.map(distinctiveStem).filter(Boolean))
  const folders = new Set(paths.map(folderName).filter(Boolean))
  return files.map((file) => {
    if (paths.includes(file)) return TIES.CITES
    const governing = patterns.filter((pattern) => governs(pattern, file))
    if (governing.length > 0)
      return governing.flatMap(patternBases).some(Boolean) ? TIES.GOVERNS_FOLDER : TIES.GOVERNS_KIND
    const isFolder = paths.some((path) => path.startsWith(`${file}/`))
    if (isFolder || namesFile(entry, file)) return TIES.NAMES
    if (stems.has(distinctiveStem(file))) return TIES.SIBLING
    return folders.has(folderName(file)) ? TIES.NEIGHBOUR : 0
  })
}
