// The files of an import: listing them, naming them in the log, and reading their lines.
import { closeSync, existsSync, openSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { digest, MootError } from '@mootbook/core'
import { governs, invalid, isObject, jsonBulkFault, normalisePattern } from '@mootbook/core/driver'
import {
  gitLine,
  gitList,
  isWithin,
  MAX_LINE_BYTES,
  openSource,
  parseLine,
  readChunks,
  splitLines,
  TOO_LONG,
} from '@mootbook/node'
import { identifyProject } from '../../citations/git.js'
import { MAX_SOURCE_BYTES, pathInProject } from '../../citations/source.js'
import { findNoteHost } from '../../files/host-files.js'
import { decodeText } from '../../text.js'
import type { ImportOptions } from './api.js'
import { type ImportContext, type Skip, type SourceFile, skip } from './importer.js'

export const JSON_FILE: RegExp = /\.(?:json|jsonl|ndjson)$/i
/** Other people's files, and what tools make. */
const NOT_SEARCHED: RegExp =
  /^(?:node_modules|bower_components|vendor|dist|build|target|coverage|\.?venv|__pycache__|\.(?:hg|svn|cache|next|turbo|tox|yarn|obsidian|trash|changeset))$/i
const MAX_TEXT_LINES = 200_000
/** How JSON begins when it is one list, or is printed on many lines. */
const JSON_DOCUMENT: RegExp = /^\s*(?:\[\s*[{\]]|\{[ \t]*\r?\n)/

export function withSlashes(path: string): string {
  return path.split(sep).join('/')
}

/** The files in and near the path that an import was given. */
export class Sources {
  readonly isFolder: boolean
  /** By origin, the names of the files that `listFiles` found. */
  readonly listed: Map<string, string> = new Map()
  /** The origins of the files that were excluded. */
  private readonly excluded: Set<string> = new Set()
  /** The paths in the project's folder that git ignores. */
  private ignored: Set<string> = new Set()
  private readonly path: string
  private readonly folder: string
  /** Begins the origin of each file in the project. */
  private readonly prefix: string
  /** The repository that holds the path, if that is outside the project. */
  private repository: { root: string; prefix: string } | undefined

  private constructor(
    path: string,
    /** The folder of the project that is imported into. */
    readonly root: string,
    /** What tells the project from others that share its KB. Empty if the KB is its own. */
    readonly marks: string[],
    private readonly logFolders: readonly string[],
    private readonly exclude: readonly string[],
  ) {
    this.prefix = marks.length > 0 ? `${marks[0]}:` : ''
    this.path = existsSync(path) ? realpathSync.native(path) : path
    this.isFolder = !existsSync(path) || statSync(path).isDirectory()
    this.folder = this.isFolder ? this.path : dirname(this.path)
  }

  /** `isShared` says that other projects may import into the same KB. */
  static async at(
    { path: given, undo, exclude = [] }: ImportOptions,
    root: string,
    isShared: boolean,
    logFolders: readonly string[],
  ): Promise<Sources> {
    const path = resolve(given)
    const shown = JSON.stringify(path)
    // What a deleted file brought can still be taken back.
    if (!existsSync(path) && !undo)
      throw new MootError('NOT_FOUND', `There is no file or folder ${shown}. Check the path.`)
    const stats = existsSync(path) ? statSync(path) : undefined
    if (stats?.isFIFO() || stats?.isSocket())
      throw invalid(
        `${shown} is a pipe, and an import reads its source more than once. Save it to a file first.`,
      )
    const patterns = exclude.map((glob) => `**/${normalisePattern(glob)}`)
    const sources = new Sources(path, root, isShared ? await identifyProject(root) : [], logFolders, patterns)
    if (!isWithin(root, sources.path)) await sources.findRepository()
    else if (stats?.isDirectory()) await sources.findIgnored()
    return sources
  }

  /** Lists the files to import, in a fixed order, and those that are passed over. */
  listFiles(): (SourceFile | Skip)[] {
    const files = [...this.visit(this.path, true)]
    for (const file of files) if ('origin' in file) this.listed.set(file.origin, file.name)
    return files
  }

  /** Lists the other files in the folder of a file that was given alone. */
  listNeighbours(): SourceFile[] {
    return this.isFolder ? [] : [...this.visit(this.folder, false)].filter((each) => 'origin' in each)
  }

  /** Whether an origin is that of the path that was given, or of a file under it. */
  covers(origin: string): boolean {
    const own = this.toOrigin(this.path)
    // A file that has been deleted was not listed, so only its origin can be matched.
    if (this.excluded.has(origin) || this.isExcluded(origin.replace(/^[^/]*:/, ''))) return false
    if (!this.isFolder || origin === own) return origin === own
    return own === '' ? !origin.includes(':') : origin.startsWith(/[/:]$/.test(own) ? own : `${own}/`)
  }

  /** Returns undefined for the origin of a file outside the project. */
  toProjectPath(origin: string): string | undefined {
    const path = origin.slice(this.prefix.length)
    return origin.startsWith(this.prefix) && !path.includes(':') ? path : undefined
  }

  isStillInProject(origin: string): boolean {
    const path = this.toProjectPath(origin)
    return path !== undefined && existsSync(join(this.root, path))
  }

  private isExcluded(path: string): boolean {
    return this.exclude.some((pattern) => governs(pattern, path.normalize('NFC')))
  }

  /** A file in a repository is known by its path there, and any other by hashes of its folders' names. */
  private toOrigin(path: string): string {
    const base = isWithin(this.root, path) ? { root: this.root, prefix: this.prefix } : this.repository
    if (base) return base.prefix + withSlashes(relative(base.root, path))
    const folders = path.split(sep)
    const name = path === this.folder ? '' : folders.pop()
    return `:${folders.map((each) => `${digest(each).slice(0, 6)}/`).join('')}${name}`
  }

  private toName(path: string): string {
    return withSlashes(relative(isWithin(this.root, path) ? this.root : dirname(this.folder), path)) || '.'
  }

  /** What git ignores may be private, and memory is shared. Git lists nothing inside a folder that it ignores whole. */
  private async findIgnored(): Promise<void> {
    const paths = await gitList(
      this.path,
      'ls-files',
      '-z',
      '--others',
      '--ignored',
      '--exclude-standard',
      '--directory',
    )
    this.ignored = new Set(paths?.map((path) => resolve(this.path, path)))
  }

  /** A repository is known by its first commit, so another clone of the project counts as the project. */
  private async findRepository(): Promise<void> {
    const top = await gitLine(this.folder, 'rev-parse', '--show-toplevel')
    // An agent keeps its notes in a folder whose name spells a private path, which must stay out of the log.
    if (top === undefined || /[\\/]projects[\\/](?:[a-z]-)?-/i.test(this.folder)) return
    const root = realpathSync.native(top)
    const [theirs, ours] = await Promise.all([identifyProject(root), identifyProject(this.root)])
    // With no commit and no remote yet, its mark is a hash of its path, which the first of them would change.
    if (theirs[0] === digest(root)) return
    const isClone = theirs.some((mark) => ours.includes(mark))
    this.repository = { root, prefix: isClone ? this.prefix : `${theirs[0]}:` }
  }

  private *visit(path: string, isDeep: boolean): Generator<SourceFile | Skip> {
    const name = this.toName(path)
    try {
      const stats = statSync(path)
      if (stats.isDirectory()) yield* this.visitFolder(path, isDeep)
      else if (!stats.isFile()) yield skip({ name }, 'UNREADABLE', 'it is not a regular file')
      else if (this.isExcluded(name)) {
        this.excluded.add(this.toOrigin(path))
        yield skip({ name }, 'EXCLUDED', 'it is excluded')
      } else
        yield {
          path,
          name,
          inProject: pathInProject(this.root, path),
          origin: this.toOrigin(path),
          size: stats.size,
        }
    } catch (error) {
      yield skipUnreadable({ name }, error)
    }
  }

  private *visitFolder(folder: string, isDeep: boolean): Generator<SourceFile | Skip> {
    const children = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== '.git')
    for (const child of children.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, child.name)
      const place = { name: this.toName(path) }
      if (child.isSymbolicLink()) {
        // A link's target inside the folder is met under its own name.
        const isInside = existsSync(path) && isWithin(this.folder, realpathSync.native(path))
        if (isInside) yield skip(place, 'DUPLICATE', 'it is a link to something else in the folder')
        else yield skip(place, 'OUTSIDE_LINK', 'it is a link that leads out of the folder, or nowhere')
      } else if (
        child.isDirectory() &&
        this.logFolders.some((name) => withSlashes(path).endsWith(`/${name}`))
      ) {
        const why = 'it is Mootbook\'s own. To bring in its history, import what "moot export" writes there'
        if (folder !== this.root && dirname(folder) !== this.root) yield skip(place, 'UNRECOGNISED', why)
      } else if (child.isDirectory() && NOT_SEARCHED.test(child.name)) {
        yield skip(place, 'UNRECOGNISED', 'such folders are not searched. To import it, name it')
      } else if (child.name === 'memory' && findNoteHost(`${withSlashes(path)}/`)) {
        yield skip(place, 'PERSONAL', "it holds an agent's private notes. To import it, name it")
      } else if (this.ignored.has(path))
        yield skip(place, 'EXCLUDED', 'git ignores it. To import it, name it')
      else if (isDeep || (child.isFile() && path !== this.path)) yield* this.visit(path, true)
    }
  }
}

/** Rethrows any error but one from the file system. */
function skipUnreadable(file: Pick<SourceFile, 'name'>, error: unknown): Skip {
  const { code } = error as NodeJS.ErrnoException
  if (!code?.startsWith('E')) throw error
  return skip(file, 'UNREADABLE', `it cannot be read (${code})`)
}

/** Reads the lines of a text file, whatever its line ends. */
export function readTextLines(file: SourceFile): string[] | Skip {
  const tooLarge = (limit: string): Skip => skip(file, 'TOO_LARGE', `it is over ${limit} long. Split it`)
  if (file.size > MAX_SOURCE_BYTES) return tooLarge(`${MAX_SOURCE_BYTES / 2 ** 20} MB`)
  try {
    const text = decodeText(readFileSync(file.path), 'it')
    if (text.includes('\0'))
      return skip(file, 'MALFORMED', 'it holds NUL bytes. If it is text, save it as UTF-8')
    const lines = text.replace(/^\ufeff/, '').split(/\r{0,2}\n|\r/, MAX_TEXT_LINES + 1)
    return lines.length > MAX_TEXT_LINES ? tooLarge(`${MAX_TEXT_LINES.toLocaleString('en')} lines`) : lines
  } catch (error) {
    return error instanceof MootError
      ? skip(file, 'MALFORMED', error.message.slice(0, -1))
      : skipUnreadable(file, error)
  }
}

export interface JsonLine {
  line: number
  value: unknown
}

/** Streams the lines that are JSON. Given a context, it reports the other lines and its progress there. */
export function* readJsonLines(file: SourceFile, context?: ImportContext): Generator<JsonLine> {
  for (const each of parseJsonLines(file, context?.onRead)) {
    if ('value' in each) yield each
    else context?.planner.skip(each)
  }
}

/** Streams every line, or why it is bad. A file that is one JSON document is read as the lines that it stands for. */
export function* parseJsonLines(
  file: SourceFile,
  onRead?: ImportContext['onRead'],
): Generator<JsonLine | Skip> {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file.path, 'r')
    const source = openSource(descriptor)
    const isDocument = source.size <= MAX_LINE_BYTES && JSON_DOCUMENT.test(source.read(0, 256).toString())
    const whole = isDocument ? parseLine(source.read(0, source.size), jsonBulkFault) : undefined
    if (whole && 'value' in whole) {
      for (const value of unpack(whole.value)) yield { line: 1, value }
      return
    }
    let line = 0
    for (const { bytes, end } of readChunks(source)) {
      if (!bytes) yield skip(file, 'TOO_LARGE', TOO_LONG, ++line)
      for (const text of bytes ? splitLines(bytes) : []) {
        const parsed = parseLine(text, jsonBulkFault)
        line++
        if (parsed && 'fault' in parsed) yield skip(file, 'MALFORMED', parsed.fault, line)
        else if (parsed) for (const value of unpack(parsed.value)) yield { line, value }
      }
      onRead?.(file, end / source.size)
    }
  } catch (error) {
    yield skipUnreadable(file, error)
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** Returns the values in a list, or in the MCP server's answer to `read_graph`. Any other value stands for itself. */
function unpack(value: unknown): unknown[] {
  if (Array.isArray(value)) return value
  if (!isObject(value) || !Array.isArray(value.entities)) return [value]
  const withType = (type: string, list: unknown): unknown[] =>
    Array.isArray(list) ? list.map((each) => (isObject(each) ? { type, ...each } : each)) : []
  return [...withType('entity', value.entities), ...withType('relation', value.relations)]
}
