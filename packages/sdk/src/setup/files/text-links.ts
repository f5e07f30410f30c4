// With `core.symlinks=false`, as is usual on Windows, git checks a link out as a file that holds its target.
import { lstatSync, readFileSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { gitList } from '@mootbook/node'
import { type Draft, Drafts } from '../../files/drafts.js'

const LINK_MODE = '120000'
const LONGEST_TARGET = 4096

/** The links among `names` and their folders that are checked out as text, each with the path that it leads to. */
export async function findTextLinks(root: string, names: readonly string[]): Promise<Map<string, string>> {
  const tops = new Set(names.map((name) => name.replace(/\/.*/s, '')))
  const links = new Map<string, string>()
  for (const row of (await gitList(root, 'ls-files', '-z', '--stage', '--', ...tops)) ?? []) {
    const name = row.slice(row.indexOf('\t') + 1)
    if (!row.startsWith(LINK_MODE) || !names.some((each) => `${each}/`.startsWith(`${name}/`))) continue
    const path = join(root, name)
    const stats = lstatSync(path, { throwIfNoEntry: false })
    if (!stats?.isFile() || stats.size > LONGEST_TARGET) continue
    const target = readFileSync(path, 'utf8').trim()
    // One that has been written to is a file now, and undo must be able to take those lines out.
    if (/^.+$/.test(target)) links.set(name, relative(root, resolve(dirname(path), target)))
  }
  return links
}

/** Follows links that are checked out as text, so that init edits the same files in every clone. */
export class LinkedDrafts extends Drafts {
  readonly links: ReadonlyMap<string, string>

  constructor(root: string, links: ReadonlyMap<string, string>) {
    super(root)
    this.links = links
  }

  override has(name: string): boolean {
    return super.has(this.follow(name))
  }

  override open(name: string): Draft {
    return super.open(this.follow(name))
  }

  private follow(name: string): string {
    let path = name
    // One link may lead to another.
    for (let round = 0; round < this.links.size; round++)
      for (const [link, target] of this.links)
        if (`${path}/`.startsWith(`${link}/`)) path = target + path.slice(link.length)
    return path
  }
}
