import { execFileSync } from 'node:child_process'
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { createClaimsStore } from '../src/index.js'

export const REF = 'refs/mootbook/claims'
export const folder = () => mkdtempSync(join(tmpdir(), 'clone-'))
export const counts = (received, sent, refused = 0) => ({ received, sent, refused })

const SETTINGS = ['user.name=git', 'user.email=git@example.com', 'maintenance.auto=false']
const gitIn =
  (cwd) =>
  (...args) =>
    execFileSync('git', [...SETTINGS.flatMap((each) => ['-c', each]), ...args], {
      cwd,
      stdio: 'pipe',
      encoding: 'utf8',
    }).trim()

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

/** A bare repository: a new one with no commits, or a copy of `template`. */
export function origin(template?: string) {
  const path = folder()
  const git = gitIn(path)
  if (template) cpSync(template, path, { recursive: true })
  else {
    git('init', '-q', '--bare', '--template=', '-b', 'main')
    appendFileSync(join(path, 'config'), '[receive]\nautogc = false\n')
  }
  return {
    path,
    git,
    hook(script) {
      mkdirSync(join(path, 'hooks'), { recursive: true })
      writeFileSync(join(path, 'hooks/pre-receive'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
    },
    clone(author) {
      const root = folder()
      gitIn(root)('clone', '-q', '--template=', '-c', 'maintenance.auto=false', path, '.')
      gitIn(root)('symbolic-ref', 'HEAD', 'refs/heads/main')
      return copyAt(root, author)
    },
  }
}

/** It lies in the run's scratch folder, which outlives the test file that made it. */
let template: { remote: string; clone: string } | undefined

function makeTemplate() {
  const remote = origin()
  const ada = remote.clone('Ada')
  writeFileSync(join(ada.root, 'readme'), 'one\n')
  ada.commit()
  ada.git('push', '-q', '-u', 'origin', 'main')
  return { remote: remote.path, clone: ada.root }
}

/** Two clones that share a first commit. */
export function pair() {
  template ??= makeTemplate()
  const remote = origin(template.remote)
  const [ada, ben] = ['Ada', 'Ben'].map((author) => {
    const root = folder()
    cpSync(template.clone, root, { recursive: true })
    const copy = copyAt(root, author)
    copy.git('remote', 'set-url', 'origin', remote.path)
    return copy
  })
  return { remote, ada, ben }
}
