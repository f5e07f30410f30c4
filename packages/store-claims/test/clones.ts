import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { createClaimsStore } from '../src/index.js'

export const REF = 'refs/mootbook/claims'
export const folder = () => mkdtempSync(join(tmpdir(), 'clone-'))

const IDENTITY = ['-c', 'user.name=git', '-c', 'user.email=git@example.com']
const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync('git', [...IDENTITY, ...args], { cwd, stdio: 'pipe', encoding: 'utf8' }).trim()

/** One author's copy of a KB. */
export function copyAt(root, author, logDir = '.moot/claims') {
  mkdirSync(root, { recursive: true })
  const store = createClaimsStore({ root, author, logDir, trustDir: folder() })
  onTestFinished(() => store.close())
  const git = gitIn(root)
  const dir = join(root, logDir)
  const files = () => (existsSync(dir) ? readdirSync(dir).map((name) => join(dir, name)) : [])
  const rewrite = (change) => {
    for (const file of files()) writeFileSync(file, change(readFileSync(file, 'utf8')))
  }
  const lines = () => files().flatMap((file) => readFileSync(file, 'utf8').split('\n').filter(Boolean))
  return {
    root,
    dir,
    store,
    git,
    files,
    lines,
    rewrite,
    idOf: (text) => JSON.parse(lines().find((line) => line.includes(text))).id,
    drop: (text) => rewrite((all) => all.replace(new RegExp(`^.*${text}.*\n`, 'gm'), '')),
    write: async (text) => (await store.write({ topics: ['deploy'], text })).entry.id,
    get: async (id) => (await store.get({ id })).entry,
    texts: async () => (await store.list({ all: true })).entries.map(({ text }) => text).sort(),
    sync: (remote = 'origin') => store.ledger.sync({ remote }),
    verify: (against?) => store.ledger.verify({ against }),
    commit() {
      git('add', '-A')
      git('commit', '-q', '--allow-empty', '-m', 'Work')
      return git('rev-parse', 'HEAD')
    },
  }
}

/** A bare repository with no commits. */
export function origin() {
  const path = folder()
  const git = gitIn(path)
  git('init', '-q', '--bare', '-b', 'main')
  return {
    path,
    git,
    hook(script) {
      mkdirSync(join(path, 'hooks'), { recursive: true })
      writeFileSync(join(path, 'hooks/pre-receive'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
    },
    clone(author) {
      const root = folder()
      gitIn(root)('clone', '-q', path, '.')
      gitIn(root)('symbolic-ref', 'HEAD', 'refs/heads/main')
      return copyAt(root, author)
    },
  }
}

/** Two clones that share a first commit. */
export function pair() {
  const remote = origin()
  const ada = remote.clone('Ada')
  writeFileSync(join(ada.root, 'readme'), 'one\n')
  ada.commit()
  ada.git('push', '-q', '-u', 'origin', 'main')
  return { remote, ada, ben: remote.clone('Ben') }
}
