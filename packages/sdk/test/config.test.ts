import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { addKb } from '../src/index.js'
import { failure, folder, NOTE, open, projectFile, put, repo, userFile } from './folders.js'

const DENY = '{\n  "writes": "deny"\n}\n'
const TOKEN = 'hunter2'

test.each([
  ['a BOM', `\ufeff${DENY}`],
  ['CRLF', DENY.replaceAll('\n', '\r\n')],
  ['UTF-16LE', Buffer.from(`\ufeff${DENY}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${DENY}`, 'utf16le').swap16()],
  ['blank lines', `\n\n${DENY}\n\n`],
  ['capitals and spaces in a value', { writes: ' Deny ' }],
  ['comments', '// Ours.\r\n{ "$schema": "https://a.invalid/*", /* "writes": "allow", */ "writes": "deny" }'],
  ['trailing commas', '{ "defaultKBs": ["a",], "$schema": ",}", "writes": "deny", // Why.\n}'],
  ['a store in capitals', { kbs: { project: { store: 'JSONL', writes: 'deny' } } }],
  ['nulls and $schema', { $schema: 'x', version: null, kbs: null, writes: 'deny' }],
])('a config with %s is read', async (_, content) => {
  const memory = await open(repo(content))
  expect([(await failure(memory.write(NOTE))).code, memory.warnings]).toEqual(['DENIED', []])
})

test('an empty config has no settings', async () => {
  expect((await (await open(repo(' \n'))).write(NOTE)).entry.text).toBe(NOTE.text)
})

test.each([
  [`{\n"token": "${TOKEN}"\n"kbs": {}}`, 'line 3'],
  [`{\n\n"token": ${TOKEN}\n}`, 'line 3'],
  [`{\n"token": '${TOKEN}'\n}`, 'line 2'],
  [`/* ${TOKEN}\n*/\n{{}`, 'line 3'],
  [`{\n"token": "${TOKEN}",\n"kbs":`, 'line 3'],
  [`{\n<<<<<<< HEAD\n"token": "${TOKEN}"\n}`, 'conflict markers'],
  [[TOKEN], 'one JSON object'],
  [{ version: 2 }, 'Upgrade Mootbook'],
  [{ version: TOKEN }, '"version" must be the number 1'],
  [{ writes: TOKEN }, '"writes" must be one of: allow, ask, deny'],
  [{ writes: false }, '"writes" must be a string'],
  [{ kbs: [TOKEN] }, '"kbs" must be an object'],
  [{ kbs: { team: TOKEN } }, '"kbs.team" must be an object'],
  [{ kbs: { project: { layout: TOKEN } } }, '"kbs.project.layout" must be one of'],
  [
    { kbs: { team: { store: `postgres://ann:${TOKEN}@db.invalid` } } },
    `"kbs.team.store" must be a store's name`,
  ],
  [Buffer.from('{"a": "é"}', 'latin1'), 'not valid UTF-8'],
])('either config names the fault in %j, and no secret', async (content, cause) => {
  const root = repo(content)
  const inProject = await failure(open(root))
  put(userFile(), content)
  for (const { code, message } of [inProject, await failure(open(repo()))]) {
    expect([code, message]).toEqual(['BAD_CONFIG', expect.stringContaining(cause)])
    expect(message).not.toContain(TOKEN)
  }
  expect(inProject.message).toContain(projectFile(root))
  expect((await failure(open(repo()))).message).toContain(userFile())
})

test.each([
  [{ kbs: { mine: { store: 'jsonl' } } }, 'needs a "path"'],
  [{ kbs: { mine: { store: 'jsonl', path: `https://ann:${TOKEN}@host.invalid` } } }, 'not a URL'],
  [{ stores: { theirs: `https://ann:${TOKEN}@host.invalid` } }, 'not a URL'],
  [{ kbs: { project: { store: 'jsonl' } } }, "each repository's own KB"],
])("the user's config %j is refused", async (config, cause) => {
  put(userFile(), config)
  const { code, message } = await failure(open(repo(), { kb: 'mine' }))
  expect([code, message]).toEqual(['BAD_CONFIG', expect.stringContaining(cause)])
  expect(message).not.toContain(TOKEN)
})

test('a config with comments is never rewritten, and neither is the other one', async () => {
  const text = '{ "kbs": {} } // Keep me.'
  put(userFile(), text)
  const root = repo()
  for (const options of [{ default: true }, { path: folder() }])
    expect(await failure(addKb(root, { name: 'a', ...options }))).toEqual({
      code: 'REFUSED',
      message: expect.stringContaining('has comments'),
    })
  expect([readFileSync(userFile(), 'utf8'), existsSync(projectFile(root))]).toEqual([text, false])
})

test("a project's KB that one of the user's hides is pointed out", async () => {
  put(userFile(), { kbs: { team: { store: 'jsonl', path: folder() } } })
  const memory = await open(repo({ kbs: { team: { store: 'claims' } } }), { kb: 'team' })
  expect(memory.warnings.join()).toContain(`your KB "team" hides this project's`)
})

test('a KB that has a path and no store is pointed out', async () => {
  put(userFile(), { kbs: { mine: { path: folder() } }, defaultKBs: ['mine'] })
  expect((await open(repo())).warnings.join()).toContain('"kbs.mine" has a "path" and no "store"')
})

test('a config that is a folder, or over 1 MB, is refused', async () => {
  const root = repo()
  mkdirSync(projectFile(root), { recursive: true })
  expect((await failure(open(root))).message).toContain('not a plain file')
  expect((await failure(open(repo(`{}${' '.repeat(2 ** 20)}`)))).message).toContain('1 MB')
})

test('a misspelt setting in either config is pointed out, without its value', async () => {
  const config = { write: TOKEN, kbs: { project: { Writes: TOKEN } } }
  const inProject = (await open(repo(config))).warnings.join()
  put(userFile(), config)
  for (const warnings of [inProject, (await open(repo())).warnings.join()]) {
    expect(warnings).toMatch(/"write".*"kbs.project.Writes"/)
    expect(warnings).not.toContain(TOKEN)
  }
})

test.each([
  [undefined, 'could not be loaded'],
  ['export const other = 1', 'does not export an openStore'],
  ['export function openStore() {}', 'did not return a store'],
])('a broken store module (%s) is named', async (code, cause) => {
  const module = join(folder(), 'store.mjs')
  if (code) put(module, code)
  put(userFile(), { stores: { theirs: module }, kbs: { mine: { store: 'theirs' } } })
  expect(await failure(open(repo(), { kb: 'mine' }))).toEqual({
    code: 'BAD_CONFIG',
    message: expect.stringContaining(cause),
  })
})
