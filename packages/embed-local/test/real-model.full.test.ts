import { execFile } from 'node:child_process'
import { cpSync, mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { BIN, folder } from '../../adapter-cli/test/support/cli.js'
import { project } from '../../adapter-mcp/test/support.js'
import { project as piProject, withPi } from '../../adapter-pi/test/support/project.js'
import { download } from '../src/files.js'
import { DEFAULT_MODEL } from '../src/index.js'

const LOGIN = 'Users are signed out after fifteen idle minutes.'
const OTHERS = ['We chose SQLite because it needs no server.', 'Invoices are rounded half to even.']
/** It has no word of any entry. */
const ASKED = 'session timeout'

const { path, reason } = await download(DEFAULT_MODEL, undefined).then(
  (path) => ({ path, reason: '' }),
  (error) => ({ path: undefined, reason: ` (skipped: ${error.message})` }),
)

async function filled(here, embeddings) {
  here.userConfig({ embeddings })
  for (const text of [LOGIN, ...OTHERS]) await here.add(text)
  return here
}

const textsIn = (out) => JSON.parse(out).hits.map(({ entry }) => entry.text)

describe.skipIf(!path)(`the real model${reason}`, () => {
  test('the CLI finds by meaning, in parallel processes too, and finds no junk', async () => {
    const here = await filled(project(), true)
    const search = (query) =>
      promisify(execFile)(process.execPath, [BIN, 'search', query, '--json'], {
        cwd: here.root,
        env: here.env,
      })
    for (const { stdout, stderr } of await Promise.all([search(ASKED), search(ASKED)])) {
      expect(textsIn(stdout)).toEqual([LOGIN])
      expect(stderr).not.toMatch(/words only|Vectors/)
    }
    expect(textsIn((await search('banana bread recipe')).stdout)).toEqual([])
    here.userConfig({ embeddings: false })
    expect(textsIn((await search(ASKED)).stdout)).toEqual([])
  })

  test('MCP does, with a model from a folder', async () => {
    const client = await (await filled(project(), { path })).stdio()
    const { hits } = await client.ok('memory_search', { query: ASKED })
    expect(hits.map(({ entry }) => entry.text)).toEqual([LOGIN])
  })

  withPi('pi', () => {
    test('does', async () => {
      const pi = await (await filled(piProject(), { path })).start()
      expect((await pi.call('memory_search', { query: ASKED })).text).toContain(LOGIN)
    })
  })
})

test('without the model, the CLI goes by words and says so', async () => {
  const here = await filled(project(), true)
  const env = { XDG_CACHE_HOME: folder(), HF_HUB_OFFLINE: '1' }
  const { status, out, err } = await here.run(['search', 'sqlite', '--json'], { env })
  expect([status, textsIn(out)]).toEqual([0, [OTHERS[0]]])
  expect(err).toContain(`Searching by words only. The model ${DEFAULT_MODEL} could not be downloaded`)
})

test("without the package it does too, and takes one beside the user's config but not the project's", async () => {
  const here = await filled(project(), true)
  const link = (target, dir, name) => {
    mkdirSync(dirname(join(dir, 'node_modules', name)), { recursive: true })
    symlinkSync(target, join(dir, 'node_modules', name), 'junction')
  }
  const own = fileURLToPath(new URL('..', import.meta.url))
  const alone = folder()
  cpSync(dirname(BIN), join(alone, 'dist'), { recursive: true })
  link(join(BIN, '../../node_modules/better-sqlite3'), alone, 'better-sqlite3')
  link(own, here.root, '@mootbook/embed-local')
  const env = { XDG_CACHE_HOME: folder(), HF_HUB_OFFLINE: '1', NODE_PATH: '' }
  const search = () =>
    here.shell(`"${process.execPath}" "${alone}/dist/moot.cjs" search sqlite --json`, { env })

  const { out, err } = search()
  expect(textsIn(out)).toEqual([OTHERS[0]])
  expect(err).toContain('Searching by words only. @mootbook/embed-local is not installed.')
  link(own, join(here.env.XDG_CONFIG_HOME, 'mootbook'), '@mootbook/embed-local')
  expect(search().err).toContain('could not be downloaded')
})
