import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { NEW_NODE, NEW_NODE_SKIP_REASON } from '../../../test/support/node.js'
import { BIN, CURRENT, folder, NOTE, project } from './support.js'

const installed = (path) =>
  fileURLToPath(new URL(`../node_modules/@modelcontextprotocol/${path}`, import.meta.url))
const CONFORMANCE = installed('conformance/dist/index.js')
const INSPECTOR = installed('inspector/clients/launcher/build/index.js')
const IN_BOTH = [
  'tools-list',
  'resources-list',
  'prompts-list',
  'dns-rebinding-protection',
  'server-sse-multiple-streams',
]
/** The other scenarios call tools, prompts or resources that only the suite's own sample server has. */
const SCENARIOS = Object.entries({
  '2025-11-25': [...IN_BOTH, 'server-initialize', 'server-session-lifecycle', 'ping', 'logging-set-level'],
  [CURRENT]: [
    ...IN_BOTH,
    'caching',
    'http-header-validation',
    'sep-2164-resource-not-found',
    'input-required-result-unsupported-methods',
  ],
}).flatMap(([revision, names]) => names.map((name) => [name, revision]))

/** With no proxy in its environment, and the Inspector kept away from the user's keychain. */
function check(script, args) {
  const env = { PATH: process.env.PATH, HOME: folder(), NO_COLOR: '1', MCP_INSPECTOR_SECRET_STORE: 'memory' }
  return new Promise((resolve) => {
    execFile(NEW_NODE, [script, ...args], { cwd: env.HOME, env, timeout: 100_000 }, (error, out, err) =>
      resolve({ status: error ? error.code : 0, out, err }),
    )
  })
}

async function runScenario(scenario, revision) {
  const repo = project()
  await repo.add(NOTE.text)
  const { url } = await repo.http()
  const results = folder()
  const args = ['server', '--url', url, '--scenario', scenario, '--spec-version', revision, '-o', results]
  const outcome = await check(CONFORMANCE, args)
  const [run] = readdirSync(results)
  return { ...outcome, checks: JSON.parse(readFileSync(join(results, run, 'checks.json'), 'utf8')) }
}

test.skipIf(!NEW_NODE).each(SCENARIOS)(
  `the conformance scenario %s passes in revision %s${NEW_NODE_SKIP_REASON}`,
  async (scenario, revision) => {
    const { status, out, err } = await runScenario(scenario, revision)
    expect(status, out + err).toBe(0)
    expect(out).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/)
  },
)

test.skipIf(!NEW_NODE)(
  `the scenario server-stateless passes each check that needs no sample tool${NEW_NODE_SKIP_REASON}`,
  async () => {
    const { checks } = await runScenario('server-stateless', CURRENT)
    const failed = checks.filter(({ status }) => status === 'FAILURE')
    expect(failed.filter(({ errorMessage }) => !errorMessage.startsWith('Not testable'))).toEqual([])
    expect(checks.filter(({ status }) => status === 'SUCCESS')).toHaveLength(24)
  },
)

test.skipIf(!NEW_NODE)(
  `the Inspector's CLI lists the tools strictly, and calls each${NEW_NODE_SKIP_REASON}`,
  async () => {
    const { root, env } = project()
    const server = [process.execPath, BIN, 'mcp', '--structured', '-C', root, '--author', 'ann']
    const settings = ['HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME'].flatMap((name) => [
      '-e',
      `${name}=${env[name]}`,
    ])
    const inspect = async (args, expected = 0) => {
      const { status, out, err } = await check(INSPECTOR, ['--cli', ...server, '--', ...settings, ...args])
      expect(status, out + err).toBe(expected)
      return JSON.parse(out)
    }
    const called = new Set()
    const call = async (name, args, expected?) => {
      called.add(name)
      const result = await inspect(
        ['--method', 'tools/call', '--tool-name', name, '--tool-arg', ...args],
        expected,
      )
      return result.structuredContent
    }

    const { tools } = await inspect(['--method', 'tools/list', '--strict'])
    const { id } = (await call('memory_write', ['topics=["db"]', `text=${NOTE.text}`])).entry
    expect((await call('memory_contest', [`id=${id}`, 'reason=It locks up.'])).entry.status).toBe('contested')
    expect((await call('memory_search', ['query=sqlite'])).hits).toHaveLength(1)
    expect((await call('memory_read', [`id=${id}`])).entry.contests).toMatchObject([
      { reason: 'It locks up.' },
    ])
    expect((await call('memory_list', ['what=topics'])).topics).toEqual([{ topic: 'db', count: 1 }])
    expect(await call('memory_read', ['id=zzzzzz'], 5)).toBeUndefined()
    expect(called).toEqual(new Set(tools.map(({ name }) => name)))
  },
  300_000,
)
