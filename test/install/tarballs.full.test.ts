import { execFile } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { beforeAll, describe, expect, test } from 'vitest'
import { startFake } from '../../packages/store-siyuan/test/support/kernels.js'
import {
  emptyProject,
  installTarballs,
  manifestOf,
  PACKAGES,
  ROOT,
  sh,
  tarballOf,
} from '../support/install.js'
import { testCommand, testImport } from './working.js'

const tool = (name, ...args) => sh(ROOT, join(ROOT, 'node_modules/.bin', name), args)

describe.each(PACKAGES)('the tarball of %s', (name) => {
  test('passes publint', () => {
    expect(tool('publint', '--strict', tarballOf(name))).toContain('publint')
  })

  test('passes arethetypeswrong', () => {
    const report = tool('attw', tarballOf(name), '--profile', 'esm-only', '--format', 'json')
    // The CLI exports nothing, and so has no types.
    expect(Boolean(JSON.parse(report).analysis.types)).toBe('exports' in manifestOf(name))
  })

  test('has its licence and README, and no sources or tests', () => {
    const files = sh(ROOT, 'tar', ['-tzf', tarballOf(name)]).split('\n')
    expect(files).toEqual(expect.arrayContaining(['package/LICENSE', 'package/README.md']))
    expect(files.filter((file) => /^package\/(src|test)\//.test(file))).toEqual([])
  })
})

test("the CLI's tarball has the licences of what it bundles", () => {
  const notices = sh(ROOT, 'tar', ['-xzOf', tarballOf('adapter-cli'), 'package/dist/THIRD-PARTY-NOTICES.txt'])
  for (const name of ['commander', 'better-sqlite3', 'stemmer']) expect(notices).toContain(`\n${name} `)
})

describe("the packages' tarballs, installed in an empty folder", () => {
  let folder: string
  beforeAll(() => {
    folder = installTarballs(['adapter-cli', 'sdk'])
  })
  testCommand(() => join(folder, 'node_modules/.bin/moot'))
  testImport(() => folder, '@mootbook/sdk')

  test("SiYuan's SQL parser finds its WebAssembly, in the command and in the library", async () => {
    const { url, token, newNotebook } = await startFake()
    const [cwd, XDG_CONFIG_HOME] = [folder, emptyProject()]
    const team = { store: 'siyuan', notebook: await newNotebook() }
    mkdirSync(join(XDG_CONFIG_HOME, 'mootbook'))
    const config = { siyuan: { url, token }, kbs: { team }, defaultKBs: ['team'] }
    writeFileSync(join(XDG_CONFIG_HOME, 'mootbook/config.json'), JSON.stringify(config))
    const node = (...args) =>
      promisify(execFile)(process.execPath, args, { cwd, env: { ...process.env, XDG_CONFIG_HOME } })

    const sql = 'DELETE FROM blocks'
    await expect(node('node_modules/.bin/moot', 'sql', sql)).rejects.toThrow('Only SELECT is allowed')
    const library = `const { createSiyuanStore } = await import('@mootbook/store-siyuan')
      await createSiyuanStore(${JSON.stringify({ url, token, ...team, author: 'ann' })}).sql.query({ sql: '${sql}' })`
    await expect(node('--input-type=module', '-e', library)).rejects.toThrow('Only SELECT is allowed')
  })
})
