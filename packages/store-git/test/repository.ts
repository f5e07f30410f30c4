import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createGitStore } from '@mootbook/store-git'
import { onTestFinished } from 'vitest'

export const folder = () => mkdtempSync(join(tmpdir(), 'git-'))

let clock = 1_700_000_000

/** Ways to make commits in the worktree at `root`, and to read them through the store. */
export function worktree(root, cacheDir = folder()) {
  const run = (args, { input = '', author = 'Ann' } = {}) => {
    clock += 60
    const date = `${clock} +0000`
    const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }
    const identity = ['-c', `user.name=${author}`, '-c', 'user.email=dev@example.com']
    return execFileSync('git', [...identity, ...args], { cwd: root, env, input, stdio: 'pipe' })
      .toString()
      .trim()
  }
  const git = (...args) => run(args)
  const head = () => git('rev-parse', 'HEAD')

  /** `files` maps each path to its content, or to null to delete it. Returns the commit's hash. */
  function commit(message, files = { 'a.txt': String(clock) }, author = 'Ann') {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true })
      if (content === null) rmSync(join(root, name))
      else writeFileSync(join(root, name), content)
    }
    git('add', '--', ...Object.keys(files))
    run(['commit', '-q', '--allow-empty-message', '-F', '-'], { input: message, author })
    return head()
  }

  function revert(hash, reason = '', ...options) {
    git('revert', '--no-edit', ...options, hash)
    if (reason) git('commit', '--amend', '-m', git('log', '-1', '--format=%B'), '-m', reason)
    return head()
  }

  /** Adds many commits at once. */
  function fill(count, message = (at) => `Explain the change numbered n${at}x`) {
    const commits = Array.from({ length: count }, (_, at) => {
      const text = message(at)
      return `commit refs/heads/main\ncommitter Ann <dev@example.com> ${clock++} +0000\ndata ${text.length}\n${text}\nM 644 inline many.txt\ndata 1\n${at % 2}\n`
    })
    run(['fast-import', '--quiet'], { input: commits.join('') })
  }

  function open(options = {}) {
    const store = createGitStore({ root, cacheDir, ...options })
    onTestFinished(() => store.close())
    return {
      ...store,
      /** The hashes of all records, newest first. */
      all: async (filter = {}) =>
        (await store.list({ limit: 10_000, ...filter })).entries.map((entry) => entry.commit),
      find: async (query, filter = {}) =>
        (await store.search({ query, ...filter })).hits.map(({ entry }) => entry.commit),
      entry: async (id) => (await store.get({ id })).entry,
    }
  }
  return { root, cacheDir, git, run, head, commit, revert, fill, open }
}

export function repository(...options) {
  const made = worktree(folder())
  made.git('init', '-q', '-b', 'main', ...options)
  return made
}
