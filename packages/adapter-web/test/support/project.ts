import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { serveView } from '@mootbook/adapter-web'
import { openProject } from '@mootbook/sdk'
import { onTestFinished } from 'vitest'

export const folder = () => mkdtempSync(join(tmpdir(), 'dir-'))

export function put(file, content) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content))
}

/** A scratch repository. `use` reaches its memory as another program would. */
export function project(kbs = { project: {} }) {
  const root = join(folder(), 'shop')
  execFileSync('git', ['init', '-qb', 'main', root])
  const configure = (settings) => put(join(root, '.moot/config.json'), { kbs: settings })
  configure(kbs)
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com', ...args], {
      cwd: root,
      stdio: 'pipe',
    })
  async function use(work, options = {}) {
    const memory = await openProject(root, { author: 'ann', kb: 'all', onWarning() {}, ...options })
    try {
      return await work(memory)
    } finally {
      await memory.close()
    }
  }
  return {
    root,
    configure,
    use,
    git,
    commit: (message = 'Work') => git('add', '-A') && git('commit', '-qm', message),
    put: (path, content) => put(join(root, path), content),
    events: ({ key }) =>
      use(async (memory) => (await memory.history({ id: key })).events.map(({ type }) => type)),
    add: (text, fields = {}) =>
      use(async (memory) => (await memory.write({ topics: ['db'], text, ...fields })).entry),
    get: ({ key }) => use(async (memory) => (await memory.get({ id: key })).entry),
    /** Many entries at once, the last of them the newest. */
    fill(count, fieldsOf) {
      const keyOf = (at) =>
        [...String(at).padStart(6, '0')]
          .map((digit) => 'abcdefghjk'[digit])
          .join('')
          .padEnd(26, 'z')
      const lines = Array.from({ length: count }, (_, at) =>
        JSON.stringify({
          v: 1,
          type: 'write',
          id: keyOf(at),
          at: new Date(at * 1000).toISOString(),
          author: 'ann',
          seen: [],
          topics: ['db'],
          ...fieldsOf(at, keyOf),
        }),
      )
      put(join(root, '.moot/log/many.jsonl'), `${lines.join('\n')}\n`)
      return keyOf
    },
  }
}

export async function serve({ root }, options = {}) {
  const server = await serveView({ dir: root, port: 0, author: 'dana', onWarning() {}, ...options })
  onTestFinished(() => server.close())
  const { origin, searchParams } = new URL(server.url)
  const token = searchParams.get('token')
  async function call(name, body = {}) {
    const response = await fetch(`${origin}/api/${name}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    })
    return response.json()
  }
  return {
    ...server,
    origin,
    token,
    call,
    link: ({ key }, kb = 'project') => `${server.url}#/entries/${kb}/${key}`,
  }
}
