import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { checkProject, diffProject, restoreProject } from '../src/index.js'
import { folder, open, projectFile, put } from './folders.js'

export const QUIET = { onWarning() {} }
const GIT_SETTINGS = ['user.name=Gus', 'user.email=gus@example.com', 'maintenance.auto=false']
export const AGENT = { agent: 'bot' }
export const SIGNED = { kbs: { project: { store: 'claims' } } }
export const GNOSIS = '.gnosis/entries.jsonl'
export const gnosisLine = (id, text) =>
  `${JSON.stringify({ id, topics: ['db'], text, author: 'gina', related: null, created_at: '2025-01-01T00:00:00Z', updated_at: '2025-01-01T00:00:00Z' })}\n`

export const LAYOUTS = {
  own: () => {},
  gnosis: (root) => put(join(root, GNOSIS), ''),
  signed: (root) => put(projectFile(root), SIGNED),
}

export async function repository(prepare = LAYOUTS.own, options = {}) {
  const root = realpathSync(folder())
  const git = (...args) =>
    execFileSync('git', [...GIT_SETTINGS.flatMap((each) => ['-c', each]), ...args], {
      cwd: root,
      stdio: 'pipe',
      encoding: 'utf8',
    }).trim()
  const commit = () => {
    git('add', '-A')
    git('commit', '-q', '--allow-empty', '-m', 'Work')
    return git('rev-parse', 'HEAD')
  }
  git('init', '-q', '--template=', '-b', 'main')
  prepare(root)
  commit()
  const memory = await open(root, options)
  const diff = async (since = 'main') => (await diffProject(root, { ...QUIET, since })).changes
  const files = () =>
    readdirSync(root, { recursive: true }).filter(
      (name) => !name.startsWith('.git/') && name.endsWith('.jsonl'),
    )
  const read = (name) => readFileSync(join(root, name), 'utf8')
  return {
    root,
    git,
    commit,
    memory,
    diff,
    files,
    write: async (text, fields = {}) => (await memory.write({ topics: ['db'], text, ...fields })).entry.id,
    /** Commits, and starts a feature branch. */
    branch() {
      commit()
      git('switch', '-qc', 'work')
    },
    words: async (since?) => (await diff(since)).map(({ change, entry }) => `${change}: ${entry?.text}`),
    check: (since?) => checkProject(root, { ...QUIET, since }),
    restore: (from, more = {}) => restoreProject(root, { ...QUIET, from, ...more }),
    remove: (name) => rmSync(join(root, name), { recursive: true, force: true }),
    stored: () => files().map(read).join(''),
    rewrite(change) {
      for (const name of files()) put(join(root, name), change(read(name)))
    },
  }
}
