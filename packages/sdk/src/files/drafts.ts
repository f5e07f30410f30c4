// Edits to a user's files. They keep its byte order mark and line ends, and are saved all together or not at all.
import * as fs from 'node:fs'
import { basename, dirname, join, relative, resolve } from 'node:path'
import { MootError, messageOf } from '@mootbook/core'
import { gitList, isInProject, replaceFile, statIfExists } from '@mootbook/node'
import { decodeAnyFile } from '../text.js'

const MAX_LINKS = 40
const MAX_BYTES: number = 4 * 1024 * 1024
const GIT_LINK_MODE = '120000'
const MAX_LINK_BYTES = 4096
const BOM = '\ufeff'

/** One file of the repository, with the text that it is to have. */
export interface Draft {
  readonly name: string
  /** With links followed. Names that lead to one file share a draft. */
  readonly path: string
  readonly original: Buffer | undefined
  /** True for a file in a legacy code page, which can be read but not written back. */
  readonly isReadOnly: boolean
  /** Undefined if the file is not to exist. Changing it throws `INVALID_INPUT` if the draft is read-only. */
  text: string | undefined
}

/** Changes to a repository's files, held back until all of them are known to be good. */
export class Drafts {
  private readonly byPath: Map<string, Draft> = new Map()

  constructor(
    readonly root: string,
    /** The links that are checked out as text, as `findTextLinks` gives them. They are followed like real ones. */
    readonly textLinks: ReadonlyMap<string, string> = new Map(),
  ) {}

  has(name: string): boolean {
    return fs.existsSync(join(this.root, this.followTextLinks(name)))
  }

  /** Throws `UNTRUSTED` for a link that leaves the repository. */
  open(given: string): Draft {
    const name = this.followTextLinks(given)
    const path = attempt('read', name, () => followLinks(join(this.root, name)))
    if (!isInProject(this.root, path))
      throw new MootError(
        'UNTRUSTED',
        `${name} leads out of the repository or into .git, through a link. Keep the real file in the repository.`,
      )
    const known = this.byPath.get(path)
    if (known) return known
    const draft = readDraft(name, path)
    this.byPath.set(path, draft)
    return draft
  }

  changed(): Draft[] {
    return [...this.byPath.values()].filter(isChanged)
  }

  /** Throws what would stop `save`, and writes nothing. */
  check(): void {
    for (const { name, path, original } of this.changed()) {
      attempt('write', name, () => {
        if (!sameBytes(readIfExists(path), original))
          throw new Error('it changed a moment ago. Run the command again')
        if (original) fs.accessSync(path, fs.constants.W_OK)
        fs.accessSync(join(path, '../'.repeat(missingParts(path) || 1)), fs.constants.W_OK)
      })
    }
  }

  /** Writes every change. If one fails, it puts back the files that it has written. */
  save(): void {
    const written: Draft[] = []
    try {
      for (const draft of this.changed()) {
        attempt('write', draft.name, () => writeOrDelete(draft.path, encode(draft)))
        written.push(draft)
      }
    } catch (error) {
      for (const { name, path, original } of written)
        attempt('put back', name, () => writeOrDelete(path, original))
      throw error
    }
  }

  /** Removes up to `count` folders above a file, as long as they are empty. */
  prune(path: string, count: number): void {
    const folder = dirname(path)
    if (count < 1 || folder === this.root) return
    if (fs.existsSync(folder)) {
      if (fs.readdirSync(folder).length > 0) return
      fs.rmdirSync(folder)
    }
    this.prune(folder, count - 1)
  }

  private followTextLinks(name: string): string {
    let path = name
    // One link may lead to another.
    for (let round = 0; round < this.textLinks.size; round++)
      for (const [link, target] of this.textLinks)
        if (`${path}/`.startsWith(`${link}/`)) path = target + path.slice(link.length)
    return path
  }
}

function readDraft(name: string, path: string): Draft {
  const original = attempt('read', name, () => readIfExists(path))
  const decoded = original && decodeAnyFile(original)
  const isReadOnly = decoded?.isUnicode === false
  let text = decoded?.text
  // UTF-16 without a byte order mark passes for UTF-8 that is full of NULs.
  if (text?.includes('\0')) throw new MootError('BAD_CONFIG', `${name} is not UTF-8 text. Save it as UTF-8.`)
  return {
    name,
    path,
    original,
    isReadOnly,
    get text() {
      return text
    },
    set text(changed) {
      if (isReadOnly && changed !== text)
        throw new MootError('INVALID_INPUT', `${name} is not valid UTF-8 text. Save it as UTF-8.`)
      text = changed
    },
  }
}

export function isChanged(draft: Draft): boolean {
  return !draft.isReadOnly && !sameBytes(encode(draft), draft.original)
}

/** Counts the parts of a path, from its end, that do not exist. */
export function missingParts(path: string): number {
  return fs.existsSync(path) ? 0 : 1 + missingParts(dirname(path))
}

/**
 * Lists the links among `names` and their folders that git has checked out as files that hold their targets.
 * It does so with `core.symlinks=false`, which is usual on Windows.
 */
export async function listTextLinks(root: string, names: readonly string[]): Promise<string[]> {
  const tops = new Set(names.map((name) => name.replace(/\/.*/s, '')))
  const rows = (await gitList(root, 'ls-files', '-z', '--stage', '--', ...tops)) ?? []
  return rows
    .filter((row) => row.startsWith(GIT_LINK_MODE))
    .map((row) => row.slice(row.indexOf('\t') + 1))
    .filter((link) => names.some((name) => `${name}/`.startsWith(`${link}/`)))
    .filter((link) => statIfExists(join(root, link))?.isFile())
}

/** Maps each link that is checked out as text to the path that it leads to. */
export async function findTextLinks(root: string, names: readonly string[]): Promise<Map<string, string>> {
  const links = new Map<string, string>()
  for (const name of await listTextLinks(root, names)) {
    const path = join(root, name)
    const target = fs.statSync(path).size > MAX_LINK_BYTES ? '' : fs.readFileSync(path, 'utf8').trim()
    // One that has gained lines is a file now, and undo must be able to take those lines out.
    if (/^.+$/.test(target)) links.set(name, relative(root, resolve(dirname(path), target)))
  }
  return links
}

/** Encodes a draft as its file's byte order mark says. */
function encode({ text, original }: Draft): Buffer | undefined {
  if (text === undefined) return undefined
  const start = original?.toString('hex', 0, 3) ?? ''
  if (start.startsWith('fffe')) return Buffer.from(BOM + text, 'utf16le')
  if (start.startsWith('feff')) return Buffer.from(BOM + text, 'utf16le').swap16()
  return Buffer.from(start === 'efbbbf' ? BOM + text : text)
}

function sameBytes(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b
}

/** Unlike `realpath`, this also follows a link to a file that does not exist yet. */
function followLinks(path: string, links: number = 0): string {
  if (fs.existsSync(path)) return fs.realpathSync.native(path)
  if (links > MAX_LINKS) throw new Error('its links form a loop')
  const folder = followLinks(dirname(path), links)
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new Error(`${basename(folder)} is a file, where a folder is needed`)
  const place = join(folder, basename(path))
  if (!statIfExists(place)?.isSymbolicLink()) return place
  return followLinks(resolve(dirname(place), fs.readlinkSync(place)), links + 1)
}

function readIfExists(path: string): Buffer | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false })
  if (stats && !stats.isFile()) throw new Error('it is not a plain file')
  if (stats && stats.size > MAX_BYTES) throw new Error('it is over the limit of 4 MB')
  return stats && fs.readFileSync(path)
}

function writeOrDelete(path: string, bytes: Buffer | undefined): void {
  if (bytes === undefined) fs.rmSync(path, { force: true })
  else replaceFile(path, bytes)
}

function attempt<Result>(verb: string, name: string, work: () => Result): Result {
  try {
    return work()
  } catch (cause) {
    throw new MootError('STORAGE', `Could not ${verb} ${name}: ${messageOf(cause)}.`, { cause })
  }
}

/** Lines that were added at the end of a file. */
export interface LinesAddition {
  lines: string[]
  /** How many line ends were added before them. */
  lead: number
}

const LINE: RegExp = /[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+/g
const FINAL_END: RegExp = /(?:\r\n|\n|\r)$/

/** Returns the text's first line end, or `\n` if it has none. */
export function findLineEnd(text: string): string {
  return /\r\n|\n|\r/.exec(text)?.[0] ?? '\n'
}

export function splitKeepingEnds(text: string): string[] {
  return text.match(LINE) ?? []
}

/** Adds lines at the end, after a blank line. */
export function appendLines(text: string, lines: string[]): { text: string; addition: LinesAddition } {
  const end = findLineEnd(text)
  const last = splitKeepingEnds(text).at(-1)
  const lead = last === undefined ? 0 : Number(!FINAL_END.test(last)) + Number(last.trim() !== '')
  return { text: text + end.repeat(lead) + lines.join(end) + end, addition: { lines, lead } }
}

/** Drops the spacing and the style of quotes, which a formatter may have changed. */
function unformatted(line: string | undefined): string | undefined {
  return line?.replace(/\s/g, '').replaceAll("'", '"')
}

/** Undoes `appendLines`. Returns undefined if the lines no longer stand together. */
export function removeLines(text: string, { lines, lead }: LinesAddition): string | undefined {
  const all = splitKeepingEnds(text)
  const start = all.findLastIndex((_, first) =>
    lines.every((line, index) => unformatted(line) === unformatted(all[first + index])),
  )
  if (start < 0) return undefined
  const hasBlankLine = lead > 0 && unformatted(all[start - 1]) === ''
  const before = all.slice(0, start).join('')
  const after = all.slice(start + lines.length).join('')
  if (!hasBlankLine) return before + after
  // What was written after them still needs a line of its own.
  if (after !== '') return all.slice(0, start - 1).join('') + after
  const shorter = before.replace(FINAL_END, '')
  return lead > 1 ? shorter.replace(FINAL_END, '') : shorter
}
