// Asks git who wrote an item and when, for a source that does not say.
import { basename, dirname } from 'node:path'
import { gitLinesSync } from '@mootbook/node'
import type { Item } from './importer.js'

interface Commit {
  author: string
  at?: string
}

/** Lines that one commit wrote. It is undefined for lines that are not committed, or older than a shallow clone. */
interface Hunk {
  start: number
  end: number
  commit: Commit | undefined
}

/** Blame follows a file through renames, and tells the sections of one file apart, which a log would not. */
export class Blame {
  /** By folder, the names of the files that git tracks. */
  private readonly folders: Map<string, { tracked: Set<string>; isShallow: boolean }> = new Map()
  /** The next item is likely to be in the same file. */
  private last: { path: string; hunks: Hunk[] } | undefined

  /** Returns the commits of an item's lines, oldest first. Lines that are not committed come last, as undefined. */
  listCommits({ file: { path }, line, cites }: Item): (Commit | undefined)[] {
    if (this.last?.path !== path) this.last = { path, hunks: this.readHunks(path) }
    const { start, end } = typeof cites === 'object' ? cites : { start: line, end: line }
    return this.last.hunks
      .filter((hunk) => cites === 'file' || (hunk.start <= end && hunk.end >= start))
      .map(({ commit }) => commit)
      .sort((a, b) => Date.parse(a?.at ?? '') - Date.parse(b?.at ?? ''))
  }

  /** Lines that are not committed yet are those of git's user. */
  findNewest(item: Item): Commit | undefined {
    const commits = this.listCommits(item)
    if (commits.length === 0) return undefined
    const author =
      commits.at(-1)?.author ?? gitLinesSync(dirname(item.file.path), ['config', 'user.name'])?.[0]
    return author ? { author } : undefined
  }

  private readHunks(path: string): Hunk[] {
    const [folder, name] = [dirname(path), basename(path)]
    let known = this.folders.get(folder)
    if (!known) {
      const tracked = new Set(gitLinesSync(folder, ['ls-files']))
      const isShallow =
        tracked.size > 0 && gitLinesSync(folder, ['rev-parse', '--is-shallow-repository'])?.[0] === 'true'
      known = { tracked, isShallow }
      this.folders.set(folder, known)
    }
    if (!known.tracked.has(name)) return []
    const command = [
      'blame',
      '--incremental',
      '-w',
      '--no-textconv',
      '--no-ignore-revs-file',
      '--no-root',
      '--',
      name,
    ]
    const commits = new Map<string, Commit | undefined>()
    // Each hunk ends with its file's name. Only a commit's first hunk describes the commit.
    return (gitLinesSync(folder, command) ?? [])
      .join('\n')
      .split(/^filename .*\n?/m)
      .slice(0, -1)
      .map((text) => {
        const [hash = '', , start, length] = text.split(/\s/)
        const [, author, seconds] = /^author (.*)\n.*\nauthor-time (\d+)/m.exec(text) ?? []
        const isKnown = !/^0+$/.test(hash) && !(known.isShallow && /^boundary$/m.test(text))
        if (author && isKnown)
          commits.set(hash, { author, at: new Date(Number(seconds) * 1000).toISOString() })
        return { start: Number(start), end: Number(start) + Number(length) - 1, commit: commits.get(hash) }
      })
  }
}
