// The task benchmark with no entry written: `context` reads the commits from the repository itself.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openProject } from '@mootbook/sdk'
import { borrowHistory, git } from '../history.js'
import { openScratchProject } from './context.js'
import type { Replay, System } from './system.js'

async function replay(scratch: string, isWhole: boolean): Promise<Replay> {
  await (await openScratchProject(scratch)).close()
  const dir = join(scratch, 'project')
  const tip = borrowHistory(process.env.MOOT_BENCH_REPOSITORY ?? '', dir)
  const memory = await openProject(dir)
  let head: string | undefined
  return {
    // HEAD becomes a merge of the commits so far, so that it leads to all of them and to no later one.
    async save(commits) {
      const ids = commits.map(({ id }) => id)
      if (head === undefined && !isWhole) {
        const since = git(dir, ['show', '-s', '--format=%ct', ids[0] ?? ''])
        const edge =
          git(dir, ['rev-list', '--boundary', `--max-age=${since}`, tip]).match(/(?<=^-)\w+/gm) ?? []
        writeFileSync(join(dir, '.git/shallow'), `${edge.join('\n')}\n`)
      }
      const parents = [...(head ? [head] : []), ...ids].flatMap((id) => ['-p', id])
      head = git(dir, ['commit-tree', '-m', 'Merge', ...parents, `${ids.at(-1)}^{tree}`])
      git(dir, ['update-ref', 'HEAD', head])
      if (parents.length === 2 * ids.length) await memory.reindex()
    },
    ask: async ({ subject: query, files }) =>
      (await memory.context({ query, files })).entries.map(({ commit, key }) => commit ?? key),
    close: () => memory.close(),
  }
}

const lacks = (): string | undefined =>
  process.env.MOOT_BENCH_REPOSITORY
    ? undefined
    : 'MOOT_BENCH_REPOSITORY, the repository that the tasks were made from'

export const HISTORIES: readonly System[] = [
  // As a shallow clone, it holds the same commits that the other systems are given.
  { name: 'history', lacks, replay: (dir) => replay(dir, false) },
  { name: 'history-whole', lacks, replay: (dir) => replay(dir, true) },
]
