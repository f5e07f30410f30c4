import { chmodSync, existsSync, realpathSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { withCitations } from '../src/index.js'
import { codebase, DB } from './cited.js'
import { folder, put } from './folders.js'

const CONNECT = DB.split('\n').slice(2, 8).join('\n')

describe('within a file', () => {
  test.each([
    ['tabs', DB.replaceAll('  ', '\t')],
    ['no indentation, and spaces at the ends', DB.replace(/^ +/gm, '').replaceAll('\n', ' \n')],
    ['CRLF', DB.replaceAll('\n', '\r\n')],
    ['CR', DB.replaceAll('\n', '\r')],
    ['a BOM', `\ufeff${DB}`],
    ['UTF-16', Buffer.from(`\ufeff${DB}`, 'utf16le')],
    ['no last line end', DB.trimEnd()],
  ])('saving it with %s changes nothing', async (_, content) => {
    const { cite, save, states } = codebase()
    const entry = await cite('src/db.ts:1-7', 'src/db.ts:18', 'src/db.ts:2-8', 'src/db.ts')
    save('src/db.ts', content)
    expect(await states(entry)).toEqual(['fresh', 'fresh', 'fresh', 'fresh'])
  })

  test.each([
    ['a change elsewhere', DB.replace('< 3', '< 5'), 'fresh'],
    ['lines above', `// One\n// Two\n${DB}`, 'moved to src/db.ts:5-9'],
    ['a blank line within', DB.replace('  return database', '\n$&'), 'moved to src/db.ts:3-8'],
    ['going to the end', `${DB.replace(`${CONNECT}\n`, '')}\n${CONNECT}`, 'moved to src/db.ts:14-18'],
    ['a copy of it above', `${CONNECT}\n${DB}`, 'moved to src/db.ts:9-13'],
    ['one letter', DB.replace('WAL', 'WAl'), 'stale'],
    ['a line within', DB.replace('  return database', '  log()\n$&'), 'stale'],
    ['two lines swapped', DB.replace(/(.*const database.*\n)(.*\n)/, '$2$1'), 'stale'],
    ['deleting it', DB.replace(CONNECT, ''), 'stale'],
    ['emptying the file', '', 'stale'],
  ])('a function after %s', async (_, content, state) => {
    const { cite, save, states } = codebase()
    const entry = await cite('src/db.ts:3-7')
    save('src/db.ts', content)
    expect(await states(entry)).toEqual([state])
  })

  test.each([
    ['is changed', DB.replace('database\n}', 'database\n});'), 'stale'],
    ['is changed, and another is added', `${DB.replace('database\n}', 'database\n});')}{\n}\n`, 'stale'],
    [
      'goes with its function, and another takes its line',
      DB.replace(`${CONNECT}\n`, '').replace('  return false\n', ''),
      'stale',
    ],
    ['moves, and another takes its line', `{\n\n\n\n\n\n}\n${DB}`, 'moved to src/db.ts:14'],
  ])('a lone brace that %s', async (_, content, state) => {
    const { cite, save, states } = codebase()
    const entry = await cite('src/db.ts:7')
    save('src/db.ts', content)
    expect(await states(entry)).toEqual([state])
  })

  test('a changed range does not pass as its twin', async () => {
    const { cite, save, states } = codebase()
    const twins = `${DB}\n// Again\n${CONNECT}`
    save('src/db.ts', twins)
    const entry = await cite('src/db.ts:3-7', 'src/db.ts:21-25')
    save('src/db.ts', `\n${twins.replace('WAL', 'OFF')}`)
    expect(await states(entry)).toEqual(['stale', 'moved to src/db.ts:22-26'])
  })

  test('a whole file is stale after any change, also one that is binary or not UTF-8', async () => {
    const { cite, save, states } = codebase()
    const files = (byte) => [
      save('a.bin', Buffer.from([0, byte])),
      save('b.txt', Buffer.from([97, byte])),
      save('c.txt', byte === 0xe9 ? '' : 'x'),
    ]
    files(0xe9)
    const entry = await cite('a.bin', 'b.txt', 'c.txt')
    expect(await states(entry)).toEqual(['fresh', 'fresh', 'fresh'])
    files(0xe8)
    expect(await states(entry)).toEqual(['stale', 'stale', 'stale'])
  })
})

describe('across files', () => {
  const MOVED = ['moved to lib/störe one.ts:3-7', 'moved to lib/störe one.ts:7', 'moved to lib/störe one.ts']
  const REFS = ['src/db.ts:3-7', 'src/db.ts:7', 'src/db.ts']
  const rename = ({ root, save }, from = 'src/db.ts', to = 'lib/störe one.ts') =>
    renameSync(join(root, from), save(to, ''))

  test('a rename is followed untracked, staged, committed, and through another', async () => {
    const project = codebase()
    const { cite, git, commit, states } = project
    const entry = await cite(...REFS)
    rename(project)
    for (const step of [() => {}, () => git('add', '-A'), commit]) {
      step()
      expect(await states(entry)).toEqual(MOVED)
    }
    rename(project, 'lib/störe one.ts', 'store.js')
    commit()
    expect(await states(entry)).toEqual(MOVED.map((state) => state.replace('lib/störe one.ts', 'store.js')))
  })

  test('a rename is followed in a shallow clone, and without git', async () => {
    const [origin, plain] = [codebase(), codebase({ withGit: false })]
    const [entry, other] = [await origin.cite(...REFS), await plain.cite(...REFS)]
    rename(plain)
    expect(await plain.states(other)).toEqual(MOVED)
    rename(origin)
    origin.commit()
    const root = realpathSync(folder())
    origin.git('clone', '-q', '--depth=1', `file://${origin.root}`, root)
    const { evidence } = (await withCitations(origin.store, { root }).get(entry)).entry
    expect(evidence.map(({ movedTo }) => `moved to ${movedTo}`)).toEqual(MOVED)
  })

  test('a deleted file is missing, though other files have some of its lines', async () => {
    const { root, cite, save, states } = codebase()
    const entry = await cite(...REFS, 'src/db.ts:1')
    rmSync(join(root, 'src/db.ts'))
    save('src/other.ts', "import { open } from 'sqlite'\n\nfunction other() {\n}\n")
    expect(await states(entry)).toEqual(['missing', 'missing', 'missing', 'missing'])
  })

  test.skipIf(process.platform === 'win32')(
    'git runs only for a file that is gone (the spy needs sh)',
    async () => {
      const { root, cite, save, states } = codebase()
      const spy = put(join(folder(), 'git'), '#!/bin/sh\n: > "$0.ran"\n')
      chmodSync(spy, 0o755)
      vi.stubEnv('PATH', join(spy, '..'))
      const entry = await cite('src/db.ts:3-7', 'src/db.ts:9-14', 'src/db.ts:18')
      save('src/db.ts', `${DB.replace('< 3', '< 5').replace('  database.close', '\n$&')}`)
      expect(await states(entry)).toEqual(['fresh', 'stale', 'moved to src/db.ts:19'])
      expect(existsSync(`${spy}.ran`)).toBe(false)
      rmSync(join(root, 'src/db.ts'))
      await states(entry)
      expect(existsSync(`${spy}.ran`)).toBe(true)
    },
  )
})

test('in a shared store, a citation is judged in its own project and its clones, and not in others', async () => {
  const home = codebase({ shared: true })
  home.git('remote', 'add', 'origin', 'git@example.com:team/app.git')
  const entry = await home.cite('src/db.ts:3-7')
  home.save('src/db.ts', DB.replace('WAL', 'OFF'))
  home.commit()
  const from = async (root) =>
    (await withCitations(home.store, { root, shared: true }).get(entry)).entry.evidence[0].freshness
  const [fork, shallow] = [realpathSync(folder()), realpathSync(folder())]
  home.git('clone', '-q', home.root, fork)
  home.git('clone', '-q', '--depth=1', `file://${home.root}`, shallow)
  home.git('-C', shallow, 'remote', 'set-url', 'origin', 'https://ann@example.com/team/app')
  for (const root of [home.root, fork, shallow]) expect(await from(root)).toBe('stale')

  const other = codebase()
  other.save('src/db.ts', 'Something else\n')
  expect(await from(other.root)).toBeUndefined()
  rmSync(join(other.root, 'src/db.ts'))
  expect(await from(other.root)).toBeUndefined()
})
