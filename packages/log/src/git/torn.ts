import { gitLinesSync } from '@mootbook/node'
import { Memo } from '../cache/folder.js'
import { findRepository, stampFiles } from './state.js'

/** A killed writer's half line is reported until git has the file. After that nobody should have to act on it. */
export class TornFiles {
  private readonly root: string
  /** The stamps of the files that git has as they are. */
  private readonly memo: Memo<string[]>

  constructor(root: string, indexDir: string) {
    this.root = root
    this.memo = new Memo(indexDir, 'torn')
  }

  /** Those of the files, which each end in half a line, that need no warning. */
  settled(names: readonly string[]): string[] {
    const repository = names.length > 0 && findRepository(this.root)
    if (!repository) return []
    const stamp = (name: string): string => stampFiles(this.root, [name])
    const isCopy = (name: string): boolean => /^\.\.\/|^\.git\//.test(name)
    const files = names.filter((name) => !isCopy(name))
    const inGit = this.memo.get(stampFiles(repository.gitDir, ['index']) + files.map(stamp), (last = []) => {
      if (files.every((name) => last.includes(stamp(name)))) return last
      const changed = gitLinesSync(this.root, ['ls-files', '--others', '--modified', '--', ...files]) ?? files
      return files.filter((name) => !changed.includes(name)).map(stamp)
    })
    return names.filter((name) => isCopy(name) || inGit.includes(stamp(name)))
  }
}
