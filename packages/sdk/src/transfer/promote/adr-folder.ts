import { type Dirent, readdirSync } from 'node:fs'
import { join, posix } from 'node:path'
import { MootError } from '@mootbook/core'
import { pathInProject } from '../../citations/paths.js'
import type { Drafts } from '../../files/drafts.js'

const DEFAULT_FOLDER = 'docs/adr'
const SEARCH_DEPTH = 4
const FOLDER: RegExp = /^(?:adrs?|(?:architectur(?:e|al)[-_])?decisions?(?:[-_](?:records?|log))?)$/i
/** Other people's code, and samples, whose records are not this project's. */
const FOREIGN: RegExp =
  /^(?:\.|(?:node_modules|vendor|third[-_]party|dist|build|target|tests?|fixtures|testdata|examples?)$)/i
const NUMBERED: RegExp = /^([a-z]{1,10}[-_]?)?(\d{4}-\d\d-\d\d|\d{1,8})([-_ ]).*\.(?:md|markdown)$/i

/** A file whose name begins with a number or a date. */
export interface AdrFile {
  /** From the project's root. */
  path: string
  prefix: string
  number: string
  separator: string
}

function contentsOf(root: string, folder: string): Dirent[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  } catch {
    return []
  }
}

/** Those of a folder and of its categories, oldest first. Links are not followed. */
export function recordsIn(root: string, folder: string, depth: number = 1): AdrFile[] {
  const records = contentsOf(root, folder).flatMap((item): AdrFile[] => {
    const path = posix.join(folder, item.name)
    if (item.isDirectory())
      return depth > 0 && !FOREIGN.test(item.name) ? recordsIn(root, path, depth - 1) : []
    const [, prefix = '', number, separator = '-'] = NUMBERED.exec(item.name) ?? []
    return item.isFile() && number !== undefined ? [{ path, prefix, number, separator }] : []
  })
  const rank = ({ number }: AdrFile): number => Number(number.replaceAll('-', ''))
  return records.sort((a, b) => rank(a) - rank(b))
}

/** The nearest to the root that has records, or else the nearest. */
function search(root: string): string | undefined {
  const found: string[] = []
  let level = ['']
  for (let depth = 0; depth < SEARCH_DEPTH; depth++) {
    level = level.flatMap((folder) =>
      contentsOf(root, folder)
        .filter((item) => item.isDirectory() && !FOREIGN.test(item.name))
        .map(({ name }) => posix.join(folder, name)),
    )
    found.push(...level.filter((folder) => FOLDER.test(posix.basename(folder))))
    const used = found.find((folder) => recordsIn(root, folder).length > 0)
    if (used) return used
  }
  // An empty `src/decisions` is more likely to be code.
  return found.find((folder) => /^(?:docs?\/|[^/]*$)/i.test(folder))
}

function configured(drafts: Drafts): { folder: string; by: string } | undefined {
  const settings: [string, RegExp][] = [
    ['.adr-dir', /^\s*(\S.*)/],
    ['.log4brains.yml', /^[ \t]*adrFolder:[ \t]*["']?([^"'#\r\n]+)/m],
  ]
  for (const [by, setting] of settings) {
    const folder = setting.exec(drafts.open(by).text ?? '')?.[1]?.trim()
    if (folder) return { folder, by }
  }
  return undefined
}

/** Where the project keeps its decision records, from its root. `given` overrides what the project says. */
export function adrFolderOf(drafts: Drafts, given: string | undefined): string {
  const setting = given === undefined ? configured(drafts) : undefined
  const named = given ?? setting?.folder ?? search(drafts.root) ?? DEFAULT_FOLDER
  const folder = pathInProject(drafts.root, named.replaceAll('\\', '/'))
  if (folder !== undefined) return folder
  throw new MootError(
    'UNTRUSTED',
    `The ADR folder ${JSON.stringify(named)}${setting ? `, which ${setting.by} names,` : ''} is outside the repository or in .git, or leads there through a link. Name a folder of the repository.`,
  )
}

function isDated({ number }: AdrFile): boolean {
  return /^(?:19|20)\d\d-?\d\d-?\d\d$/.test(number)
}

/** How the next record's name begins, and its number unless the folder goes by dates. */
export function nextName(
  records: readonly AdrFile[],
  day: string,
  goesByDates: boolean,
): { start: string; separator: string; number?: number } {
  const [dated, numbered] = [records.filter(isDated), records.filter((record) => !isDated(record))]
  if (dated.length > numbered.length || (records.length === 0 && goesByDates)) {
    const { prefix = '', number = '', separator = '-' } = dated.at(-1) ?? {}
    return { start: prefix + (number.includes('-') ? day : day.replaceAll('-', '')), separator }
  }
  const { prefix = '', number = '0000', separator = '-' } = numbered.at(-1) ?? {}
  const next = Number(number) + 1
  return { start: prefix + String(next).padStart(number.length, '0'), separator, number: next }
}
