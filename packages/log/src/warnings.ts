// Finds what a reader must be told that it is missing: skipped lines, and files that are not checked out.
import { join, posix, relative, sep } from 'node:path'
import {
  MootError,
  type NewerFormat,
  newerFormatError,
  newerFormatWarning,
  type Warning,
} from '@mootbook/core'
import {
  CONFIG_FILE,
  findRepository,
  gitLinesSync,
  listNotCheckedOut,
  Memo,
  runGitSync,
  stampFiles,
  statIfExists,
} from '@mootbook/node'
import type { Database } from '@mootbook/node/sqlite'
import type { Layout } from './layout.js'

export const MAX_LINES_NAMED = 20
const SPARSE_PATTERNS = 'info/sparse-checkout'
/** Joins a table that has a `chunk` to the file's name. CROSS JOIN keeps that table first, as it is usually empty. */
const WITH_FILE = 'CROSS JOIN chunks ON chunks.id = chunk CROSS JOIN files ON files.id = chunks.file'

interface LeftOut {
  /** Relative to the worktree's top, as `git sparse-checkout add` takes them. */
  folders: string[]
  /** Whether a config is left out that names another store, so that a change would go to the wrong one. */
  hidesStore: boolean
}

function findNewerLine(tables: Database): (NewerFormat & { file: string; line: number }) | undefined {
  return tables.one(
    `SELECT name AS file, line, name || ':' || line AS place, version FROM newer ${WITH_FILE} ORDER BY name, line LIMIT 1`,
  )
}

/** Throws if a later release has written to the log. */
export function checkFormat(tables: Database): void {
  const newer = findNewerLine(tables)
  if (newer) throw newerFormatError(newer)
}

export class LogProblems {
  private readonly root: string
  /** The top-level folders that hold memory. */
  private readonly folders: string[]
  private readonly leftOut: Memo<LeftOut>
  /** The stamps of the torn files that git has as they are. */
  private readonly tornInGit: Memo<string[]>

  constructor({ root, records }: Layout, indexDir: string) {
    this.root = root
    this.folders = [CONFIG_FILE, ...(records ? [records.name] : [])].map(posix.dirname)
    this.leftOut = new Memo(indexDir, 'sparse')
    this.tornInGit = new Memo(indexDir, 'torn')
  }

  warnings(tables: Database): Warning[] {
    const warnings: Warning[] = []
    const [sparse, newer] = [this.checkSparse(), findNewerLine(tables)]
    if (sparse) warnings.push({ code: 'NOT_CHECKED_OUT', message: sparse.message })
    if (newer) warnings.push({ ...newerFormatWarning(newer), file: newer.file, line: newer.line })
    return warnings.concat(this.listBadLines(tables))
  }

  checkWritable(): void {
    const sparse = this.checkSparse()
    if (sparse?.hidesStore) throw new MootError('REFUSED', `Nothing was stored. ${sparse.message}`)
  }

  private listBadLines(tables: Database): Warning[] {
    const [all = 0] = tables.column<number>('SELECT total(count) FROM faults')
    if (all === 0) return []
    const excused = this.excuseTorn(tables.column(`SELECT name FROM faults ${WITH_FILE} WHERE is_torn`))
    const named = tables.all<{ file: string; line: number; why: string }>(
      `SELECT name AS file, line, why FROM faults ${WITH_FILE}
       WHERE NOT (is_torn AND name IN (SELECT value FROM json_each(?))) ORDER BY name, line LIMIT ${MAX_LINES_NAMED}`,
      JSON.stringify(excused),
    )
    const warnings = named.map(
      ({ file, line, why }): Warning => ({
        code: 'BAD_LINE',
        file,
        line,
        message: `${file}:${line} was skipped: ${why}.`,
      }),
    )
    const more = all - excused.length - named.length
    if (more > 0) warnings.push({ code: 'BAD_LINE', message: `${more} more bad lines were skipped.` })
    return warnings
  }

  /**
   * Returns those of the torn files that need no warning. A killed writer's half line is reported only until git has
   * the file, since after that nobody should have to act on it.
   */
  private excuseTorn(names: readonly string[]): string[] {
    const { root } = this
    const repository = names.length > 0 && findRepository(root)
    if (!repository) return []
    const stamp = (name: string): string => stampFiles(root, [name])
    const isSafetyCopy = (name: string): boolean => /^\.\.\/|^\.git\//.test(name)
    const files = names.filter((name) => !isSafetyCopy(name))
    const inGit = this.tornInGit.get(
      stampFiles(repository.gitDir, ['index']) + files.map(stamp),
      (last = []) => {
        if (files.every((name) => last.includes(stamp(name)))) return last
        const changed = gitLinesSync(root, ['ls-files', '--others', '--modified', '--', ...files]) ?? files
        return files.filter((name) => !changed.includes(name)).map(stamp)
      },
    )
    return names.filter((name) => isSafetyCopy(name) || inGit.includes(stamp(name)))
  }

  /** A sparse checkout that leaves memory out would otherwise look like a project that has none. */
  private checkSparse(): { message: string; hidesStore: boolean } | undefined {
    const repository = findRepository(this.root)
    if (!repository || !statIfExists(join(repository.gitDir, SPARSE_PATTERNS))) return undefined
    const { top, gitDir } = repository
    const stamp = stampFiles(gitDir, [SPARSE_PATTERNS, 'index']) + this.folders
    const { folders, hidesStore } = this.leftOut.get(stamp, () => this.findLeftOut(top))
    if (folders.length === 0) return undefined
    const command = `git ${top === this.root ? '' : `-C ${JSON.stringify(top)} `}sparse-checkout add ${folders.join(' ')}`
    return {
      message: `This sparse checkout leaves out the project's memory. To get it, run: ${command}`,
      hidesStore,
    }
  }

  private findLeftOut(top: string): LeftOut {
    const { root } = this
    const absent = listNotCheckedOut(root, this.folders)
    const lacksConfig = absent.length > 0 && listNotCheckedOut(root, [CONFIG_FILE]).length > 0
    const config = lacksConfig ? runGitSync(root, ['cat-file', 'blob', `:./${CONFIG_FILE}`]).stdout : ''
    return {
      folders: this.folders
        .filter((folder) => absent.includes(folder))
        .map((folder) => relative(top, join(root, folder)).replaceAll(sep, '/')),
      // Without a config the default store is opened. Git's history takes no writes, so none can go astray.
      hidesStore: /"store"\s*:\s*"(?!(?:jsonl|git)")/.test(config),
    }
  }
}
