import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { gitList } from '@mootbook/node'

const SUBMODULE_MODE = '160000'

/** Tells a file that is only not checked out from one that was deleted. It lists each index once, so use it for one read. */
export class Checkout {
  private readonly root: string
  private index: Promise<{ skipped: Set<string>; submodules: Map<string, Checkout> }> | undefined

  constructor(root: string) {
    this.root = root
  }

  /** Whether a sparse checkout leaves this absent file out, or it lies in a submodule that is not initialised. */
  async leavesOut(path: string): Promise<boolean> {
    this.index ??= this.readIndex()
    const { skipped, submodules } = await this.index
    if (skipped.has(path)) return true
    const [folder, inner] = [...submodules].find(([each]) => path.startsWith(`${each}/`)) ?? []
    if (folder === undefined || !inner) return false
    return !existsSync(join(inner.root, '.git')) || inner.leavesOut(path.slice(folder.length + 1))
  }

  private async readIndex(): Promise<{ skipped: Set<string>; submodules: Map<string, Checkout> }> {
    const skipped = new Set<string>()
    const submodules = new Map<string, Checkout>()
    // Each item is "<tag> <mode> <object> <stage>\t<path>", and the tag S marks a skipped file.
    for (const item of (await gitList(this.root, 'ls-files', '-z', '-t', '--stage')) ?? []) {
      const path = item.slice(item.indexOf('\t') + 1)
      if (item.startsWith(SUBMODULE_MODE, 2)) submodules.set(path, new Checkout(join(this.root, path)))
      else if (item.startsWith('S')) skipped.add(path)
    }
    return { skipped, submodules }
  }
}
