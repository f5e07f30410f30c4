// Other systems, as far as they can be shown on any: with real git, and with the platform and its errors faked.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isOnOtherShare, renameFile, runGitSync } from '@mootbook/node'
import { expect, onTestFinished, test, vi } from 'vitest'
import { pathInProject } from '../src/citations/source.js'
import { addKb, initProject, openProject } from '../src/index.js'

function spyOnRename() {
  const rename = vi.spyOn(fs, 'renameSync')
  syncBuiltinESMExports()
  onTestFinished(() => {
    rename.mockRestore()
    syncBuiltinESMExports()
  })
  return rename
}

const folder = () => fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'dir-')))
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
    cwd,
    stdio: 'pipe',
  })

function pretend(value) {
  const real = Object.getOwnPropertyDescriptor(process, 'platform')
  Object.defineProperty(process, 'platform', { value })
  onTestFinished(() => void Object.defineProperty(process, 'platform', real))
}

const failing = (code) => () => {
  throw Object.assign(new Error(code), { code, syscall: 'rename' })
}

async function opened(root) {
  const warnings = []
  const memory = await openProject(root, { author: 'ann', onWarning: ({ code }) => warnings.push(code) })
  onTestFinished(() => memory.close())
  return { memory, warnings }
}

test.each(['jsonl', 'claims'])('a %s KB checked out with CRLF reads and merges as before', async (store) => {
  const [origin, clone] = [folder(), folder()]
  git(origin, 'init', '-qb', 'main')
  await initProject(origin, { store })
  fs.writeFileSync(join(origin, 'a.ts'), 'const one = 1\nconst two = 2\n')
  const first = await opened(origin)
  const text = 'Two lines\nof text.'
  const { entry } = await first.memory.write({ topics: ['db'], text, evidence: ['a.ts:1-2'] })
  git(origin, 'add', '-A')
  git(origin, 'commit', '-qm', 'one')

  git(clone, 'clone', '-q', '-c', 'core.autocrlf=true', origin, '.')
  const [log] = fs.readdirSync(clone, { recursive: true }).filter((name) => name.endsWith('.jsonl'))
  expect(fs.readFileSync(join(clone, log), 'utf8')).toContain('\r\n')
  const { memory, warnings } = await opened(clone)
  expect((await memory.get({ id: entry.id })).entry).toMatchObject({
    text,
    evidence: [{ freshness: 'fresh' }],
  })
  await memory.contest({ id: entry.id, reason: 'Not here.' })
  if (store === 'claims') {
    const verified = await memory.ledger.verify({ against: 'HEAD' })
    expect(verified.ok, JSON.stringify(verified)).toBe(true)
  }
  expect(warnings).not.toContain('BAD_LINE')
  git(clone, 'add', '-A')
  git(clone, 'commit', '-qm', 'two')
  git(origin, 'pull', '-q', clone)
  expect((await first.memory.get({ id: entry.id })).entry.status).toBe('contested')
})

test('Windows: a config is replaced once a scanner lets go of it', async () => {
  const root = folder()
  pretend('win32')
  spyOnRename().mockImplementationOnce(failing('EPERM')).mockImplementationOnce(failing('EBUSY'))
  await addKb(root, { name: 'team' })
  expect(fs.renameSync).toHaveBeenCalledTimes(3)
  expect(fs.readFileSync(join(root, '.moot/config.json'), 'utf8')).toContain('team')
})

test.each([
  ['win32', 'EPERM', 10],
  ['win32', 'ENOENT', 1],
  ['linux', 'EPERM', 1],
])('%s: a rename that keeps failing with %s is tried %i times', (platform, code, times) => {
  pretend(platform)
  vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out')
  spyOnRename().mockImplementation(failing(code))
  expect(() => renameFile('a', 'b')).toThrow(code)
  expect(fs.renameSync).toHaveBeenCalledTimes(times)
})

test.each(['con', 'NUL', 'com1'])('no KB is named %s, which Windows could not check out', async (name) => {
  const root = folder()
  await expect(addKb(root, { name })).rejects.toMatchObject({ code: 'INVALID_INPUT' })
  expect(fs.readdirSync(root)).toEqual([])
})

test.each([
  ['C:\\repo', 'src/a.ts', false],
  ['C:\\repo', 'c:/repo/a.ts', false],
  ['C:\\repo', '//other/share/a.ts', true],
  ['C:\\repo', '\\\\.\\pipe\\name', true],
  ['\\\\files\\team\\repo', 'src/a.ts', false],
  ['\\\\files\\team\\repo', '\\\\FILES\\Team\\repo\\a.ts', false],
  ['\\\\files\\team\\repo', '\\\\other\\team\\repo\\a.ts', true],
])('Windows: from %s, %s is on another share: %s', (root, path, expected) => {
  pretend('win32')
  expect(isOnOtherShare(root, path)).toBe(expected)
})

test('Windows: git is not looked for in the repository', () => {
  pretend('win32')
  vi.stubEnv('NoDefaultCurrentDirectoryInExePath', undefined)
  runGitSync(folder(), ['--version'])
  expect(process.env.NoDefaultCurrentDirectoryInExePath).toBe('1')
})

test('macOS: a cited name is stored with composed accents, as git has it', () => {
  const root = folder()
  fs.writeFileSync(join(root, 'cafe\u0301.ts'), '')
  pretend('darwin')
  expect(pathInProject(root, 'cafe\u0301.ts')).toBe('caf\u00e9.ts')
})

test('a project reached through a link, as /var is on macOS, stores paths from its root', async () => {
  const [real, link] = [folder(), join(folder(), 'var')]
  fs.symlinkSync(real, link, 'junction')
  fs.mkdirSync(join(real, 'src'))
  fs.writeFileSync(join(real, 'src/a.ts'), 'const one = 1\n')
  const { memory } = await opened(link)
  const { entry } = await memory.write({
    topics: ['db'],
    text: 'x',
    evidence: [`${join(link, 'src/a.ts')}:1`],
  })
  expect(entry.evidence).toMatchObject([{ ref: 'src/a.ts:1', freshness: 'fresh' }])
})
