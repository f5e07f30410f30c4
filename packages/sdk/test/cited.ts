import { execFileSync } from 'node:child_process'
import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { createMemoryStore } from '@mootbook/core'
import { withCitations } from '../src/index.js'
import { folder, NOTE, put } from './folders.js'

export const DB = `import { open } from 'sqlite'

export function connect(path) {
  const database = open(path)
  database.pragma('journal_mode = WAL')
  return database
}

export function retry(work) {
  for (let attempt = 0; attempt < 3; attempt++) {
    if (work()) return true
  }
  return false
}

export function close(database) {
  database.close()
}
`

/** A git repository with `src/db.ts` committed, and a store that cites it. */
export function codebase({ store = createMemoryStore(), dir = '.', shared = false, withGit = true } = {}) {
  const root = realpathSync(folder())
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: root,
      stdio: 'pipe',
    })
  const commit = () => {
    git('add', '-A')
    git('commit', '-qm', `In ${root}`)
  }
  const save = (path, content) => put(join(root, path), content)
  save('src/db.ts', DB)
  if (withGit) {
    git('init', '-q', '-b', 'main')
    commit()
  }
  const memory = {
    ...withCitations(store, { root, dir: join(root, dir), shared }),
    root,
    dir: join(root, dir),
  }
  const cite = async (...evidence) => (await memory.write({ ...NOTE, evidence })).entry
  /** Each citation as `freshness` or `moved to ref`. */
  const states = async ({ id }) =>
    (await memory.get({ id })).entry.evidence.map(({ freshness, movedTo }) =>
      movedTo ? `${freshness} to ${movedTo}` : freshness,
    )
  return { root, git, commit, save, store, memory, cite, states }
}
