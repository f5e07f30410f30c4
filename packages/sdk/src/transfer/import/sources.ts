import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { digest, MootError } from '@mootbook/core'
import { gitLine, isWithin } from '@mootbook/node'
import { pathInProject } from '../../citations/paths.js'
import { marksOf } from '../../citations/project-marks.js'
import { type Skip, skip } from './item.js'

/** Other people's files, and what tools make. */
const NOT_SEARCHED: RegExp =
  /^(?:node_modules|bower_components|vendor|dist|build|target|coverage|\.?venv|__pycache__|\.(?:hg|svn|cache|next|turbo|tox|yarn|obsidian|trash|changeset))$/i
const LOGS: RegExp = /(?:^|\/)(?:\.moot|\.gnosis\/log)$/

/** The project that is imported into. */
export interface Home {
  root: string
  /** What tells it from others, when its KB is shared with them. Else none. */
  marks: string[]
}

export interface SourceFile {
  /** With links followed. */
  path: string
  /** As reports show it. */
  name: string
  /** Its path from the project's root, if it is there. */
  inProject?: string
  /** What it is known by in the log: the same from any clone or working directory, and no private path. */
  origin: string
  size: number
}

function slashed(path: string): string {
  return path.split(sep).join('/')
}

/** Names the files in and near the path that was given. */
export class Sources {
  /** With links followed. */
  readonly path: string
  readonly isFolder: boolean
  private readonly folder: string
  private readonly home: Home
  private repository: { root: string; prefix: string } | undefined

  private constructor(home: Home, path: string) {
    this.home = home
    this.path = realpathSync.native(path)
    this.isFolder = statSync(this.path).isDirectory()
    this.folder = this.isFolder ? this.path : dirname(this.path)
  }

  static async at(home: Home, path: string): Promise<Sources> {
    if (!existsSync(path))
      throw new MootError('NOT_FOUND', `There is no file or folder ${JSON.stringify(path)}. Check the path.`)
    const stats = statSync(path)
    if (stats.isFIFO() || stats.isSocket())
      throw new MootError(
        'INVALID_INPUT',
        `${JSON.stringify(path)} is a pipe, and an import reads its source more than once. Save it to a file first.`,
      )
    const sources = new Sources(home, path)
    if (!isWithin(home.root, sources.path)) await sources.findRepository()
    return sources
  }

  originOf(path: string): string {
    const { home, repository } = this
    if (isWithin(home.root, path)) return this.homePrefix() + slashed(relative(home.root, path))
    if (repository) return repository.prefix + slashed(relative(repository.root, path))
    const folders = path.split(sep)
    const name = path === this.folder ? '' : folders.pop()
    return `:${folders.map((each) => `${digest(each).slice(0, 6)}/`).join('')}${name}`
  }

  /** Whether an origin is that of the path that was given, or of a file under it. */
  covers(origin: string): boolean {
    const own = this.originOf(this.path)
    if (!this.isFolder) return origin === own
    return own === '' ? !origin.includes(':') : origin.startsWith(/[/:]$/.test(own) ? own : `${own}/`)
  }

  /** The path from the project's root that an origin stands for, if it stands for one. */
  pathOf(origin: string): string | undefined {
    const prefix = this.homePrefix()
    const path = origin.slice(prefix.length)
    return origin.startsWith(prefix) && !path.includes(':') ? path : undefined
  }

  isStillInProject(origin: string): boolean {
    const path = this.pathOf(origin)
    return path !== undefined && existsSync(join(this.home.root, path))
  }

  /** The files to import, in a fixed order, and those that are passed over. */
  *files(): Generator<SourceFile | Skip> {
    yield* this.visit(this.path)
  }

  /** The files in the folder of a file that was given alone. */
  *neighbours(): Generator<SourceFile | Skip> {
    if (!this.isFolder) yield* this.visit(this.folder, false)
  }

  private homePrefix(): string {
    return this.home.marks.length > 0 ? `${this.home.marks[0]}:` : ''
  }

  /** A repository is known by its first commit, so another clone of the project counts as the project. */
  private async findRepository(): Promise<void> {
    const top = await gitLine(this.folder, 'rev-parse', '--show-toplevel')
    if (top === undefined) return
    const root = realpathSync.native(top)
    const [theirs, ours] = await Promise.all([marksOf(root), marksOf(this.home.root)])
    // With no commit and no origin yet, its mark would change with the first of them.
    if (theirs[0] === digest(root)) return
    const isClone = theirs.some((mark) => ours.includes(mark))
    this.repository = { root, prefix: isClone ? this.homePrefix() : `${theirs[0]}:` }
  }

  private nameOf(path: string): string {
    const base = isWithin(this.home.root, path) ? this.home.root : dirname(this.folder)
    return slashed(relative(base, path)) || '.'
  }

  private *inside(folder: string, isDeep: boolean): Generator<SourceFile | Skip> {
    const children = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== '.git')
    for (const child of children.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, child.name)
      const place = { name: this.nameOf(path) }
      if (child.isSymbolicLink()) {
        // What a link leads to inside the folder is met under its own name.
        const isInside = existsSync(path) && isWithin(this.folder, realpathSync.native(path))
        if (isInside) yield skip(place, 'DUPLICATE', 'it is a link to something else in the folder')
        else yield skip(place, 'OUTSIDE_LINK', 'it is a link that leads out of the folder, or nowhere')
      } else if (child.isDirectory() && LOGS.test(slashed(path))) {
        const why = 'it is Mootbook\'s own. To bring in its history, import what "moot export" writes there'
        if (dirname(path) !== this.home.root && dirname(dirname(path)) !== this.home.root)
          yield skip(place, 'UNRECOGNISED', why)
      } else if (child.isDirectory() && NOT_SEARCHED.test(child.name)) {
        yield skip(place, 'UNRECOGNISED', 'such folders are not searched. To import it, name it')
      } else if (isDeep || (child.isFile() && path !== this.path)) yield* this.visit(path)
    }
  }

  private *visit(path: string, isDeep: boolean = true): Generator<SourceFile | Skip> {
    const name = this.nameOf(path)
    try {
      const stats = statSync(path)
      if (stats.isDirectory()) yield* this.inside(path, isDeep)
      else if (!stats.isFile()) yield skip({ name }, 'UNREADABLE', 'it is not a regular file')
      else {
        const inProject = pathInProject(this.home.root, path)
        yield { path, name, inProject, origin: this.originOf(path), size: stats.size }
      }
    } catch (error) {
      yield unreadable({ name }, error)
    }
  }
}

export function unreadable(file: Pick<SourceFile, 'name'>, error: unknown): Skip {
  const { code } = error as NodeJS.ErrnoException
  if (!code?.startsWith('E')) throw error
  return skip(file, 'UNREADABLE', `it cannot be read (${code})`)
}
