import { join, relative, sep } from 'node:path'
import { MootError, type Warning } from '@mootbook/core'
import { gitLinesSync, runGitSync } from '@mootbook/node'
import { Memo } from '../cache/folder.js'
import { CONFIG_FILE, statIfThere } from '../layout.js'
import { findRepository, stampFiles } from './state.js'

const FOLDERS: readonly string[] = ['.moot', '.gnosis']
const PATTERNS = 'info/sparse-checkout'

interface LeftOut {
  /** Relative to the worktree's top, as `git sparse-checkout add` takes them. */
  folders: string[]
  /** Whether a config is left out that names another store, so that a change would go to the wrong one. */
  hidesStore: boolean
}

/** Notices when a sparse checkout leaves memory out, which would otherwise look like having none. */
export class SparseCheckout {
  private readonly root: string
  private readonly memo: Memo<LeftOut>

  constructor(root: string, indexDir: string) {
    this.root = root
    this.memo = new Memo(indexDir, 'sparse')
  }

  warnings(): Warning[] {
    const found = this.check()
    return found ? [{ code: 'NOT_CHECKED_OUT', message: found.message }] : []
  }

  checkWritable(): void {
    const found = this.check()
    if (found?.hidesStore) throw new MootError('REFUSED', `Nothing was stored. ${found.message}`)
  }

  private check(): { message: string; hidesStore: boolean } | undefined {
    const repository = findRepository(this.root)
    if (!repository || !statIfThere(join(repository.gitDir, PATTERNS))) return undefined
    const { top, gitDir } = repository
    const { folders, hidesStore } = this.memo.get(stampFiles(gitDir, [PATTERNS, 'index']), () =>
      this.ask(top),
    )
    if (folders.length === 0) return undefined
    const command = `git ${top === this.root ? '' : `-C ${JSON.stringify(top)} `}sparse-checkout add ${folders.join(' ')}`
    return {
      message: `This sparse checkout leaves out the project's memory. To get it, run: ${command}`,
      hidesStore,
    }
  }

  private ask(top: string): LeftOut {
    const rows = gitLinesSync(this.root, ['ls-files', '-t', '--', ...FOLDERS]) ?? []
    const skipped = rows
      .flatMap((row) => (row.startsWith('S ') ? row.slice(2) : []))
      .filter((name) => !statIfThere(join(this.root, name)))
    const config =
      skipped.includes(CONFIG_FILE) && runGitSync(this.root, ['cat-file', 'blob', `:./${CONFIG_FILE}`])
    return {
      folders: FOLDERS.filter((folder) => skipped.some((name) => name.startsWith(`${folder}/`))).map(
        (folder) => relative(top, join(this.root, folder)).replaceAll(sep, '/'),
      ),
      hidesStore: /"store"\s*:\s*"(?!jsonl")/.test(config ? config.stdout : ''),
    }
  }
}
