import { chmodSync, existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { createTools } from '@mootbook/core'
import { describe, expect, test } from 'vitest'
import { folder, project } from './support/cli.js'

const CODE = Array.from({ length: 30 }, (_, at) => `export const charge${at} = total(${at}, 'cents')\n`).join(
  '',
)

function shop() {
  const moot = project({ XDG_CACHE_HOME: folder() })
  for (const file of ['src/billing/tax.ts', 'src/conf.d/a.ini', 'app/[id]/page.tsx'])
    moot.put(file, CODE + file)
  moot.git('add', '.')
  moot.git('commit', '-qm', 'Start')
  let count = 0
  const writeIn = async (dir, ...args) =>
    (await moot.json('-C', dir, 'write', 'rules', `Rule ${count++}`, ...args)).entry
  const offered = async (file) => (await moot.json('context', '--files', file)).entries.map(({ id }) => id)
  return { ...moot, writeIn, offered }
}

describe('scope', () => {
  test('is stored from the root, however it was typed', async () => {
    const { root, writeIn } = shop()
    for (const [dir, typed, ...stored] of [
      ['.', './src/billing/', 'src/billing'],
      ['.', 'src\\billing\\**', 'src/billing/**'],
      ['.', join(root, 'src/*.{ts,js}'), 'src/*.{ts,js}'],
      ['.', 'app/[id]/page.tsx', 'app/[id]/page.tsx'],
      ['.', './*.md', './*.md'],
      ['.', '.', '**'],
      ['.', '*.{c,h}, docs', '*.{c,h}', 'docs'],
      ['src', '.', 'src'],
      ['src', 'billing/**', 'src/billing/**'],
      ['src', 'unwritten', 'src/unwritten'],
      ['src', '{a,b}/**', 'src/{a,b}/**'],
      ['src', '../docs', 'docs'],
      ['src', 'app/**', 'app/**'],
      ['src', './*.sql', 'src/*.sql'],
      ['src', '*.sql', '*.sql'],
    ])
      expect((await writeIn(dir, '--scope', typed)).scope, typed).toEqual(stored)
  })

  test('is refused outside the project, and where the shell expanded it', async () => {
    const { run, add, get } = shop()
    const id = await add('Kept')
    for (const scope of ['../other/**', '/etc', 'C:\\code', '.git/hooks', 'src/*/../../..'])
      expect((await run(['edit', id, '--scope', scope])).err, scope).toContain('outside the project')
    for (const paths of [
      ['a.sql', 'b.sql'],
      ['src/billing', 'src/conf.d'],
    ])
      expect(await run(['edit', id, '--scope', ...paths])).toMatchObject({
        status: 2,
        err: expect.stringContaining('quotes'),
      })
    expect(await get(id)).toMatchObject({ text: 'Kept' })
  })

  test('a folder or glob as evidence acts as one', async () => {
    const { writeIn, offered } = shop()
    for (const [dir, ref, file] of [
      ['.', 'src/billing', 'src/billing/new.ts'],
      ['.', 'src/conf.d', 'src/conf.d/b.ini'],
      ['.', 'src/**/*.sql', 'src/db/new.sql'],
      ['src', 'billing/*.md', 'src/billing/new.md'],
      ['app', '.', 'app/new.tsx'],
      ['app', '[id]', 'app/[id]/new.tsx'],
    ]) {
      const { id } = await writeIn(dir, '--evidence', ref)
      expect(await offered(file), ref).toContain(id)
      expect(await offered('lib/other.c'), ref).toEqual([])
    }
  })
})

test('each field is shown in every view, and can be cleared', async () => {
  const { ok, json, writeIn, seed } = shop()
  const { id } = await writeIn(
    '.',
    '--kind',
    'rejected',
    '--scope',
    'src/billing',
    '--pin',
    '--until',
    '2020-03-05',
  )
  const call = (name, args) =>
    seed(
      async (memory) =>
        (await (await createTools(memory)).find((tool) => tool.name === name).execute(args)).text,
    )
  const forModel = await call('memory_read', { id })
  expect(forModel).toContain('tried or turned down, because:\n| Rule 0')
  for (const view of [
    forModel,
    await ok('show', id),
    await ok('show', id, '--markdown'),
    await ok('search', 'rule'),
    await ok('log', id),
    await ok('diff'),
    await ok('export', '--format', 'markdown'),
    await ok('export', '--format', 'gnosis'),
  ])
    for (const part of [/src\/billing/, /pinned/i, /expired/i, /2020-03-05/, /rejected|tried or turned down/])
      expect(view).toMatch(part)

  expect(await call('memory_write', { action: 'edit', id, scope: 'none', until: 'none' })).toMatch(
    /proposing an edit \(scope: none; until: none\)/,
  )
  await ok('resolve', id, 'decline')
  await ok('edit', id, '--no-pin')
  expect(await ok('log', id)).toContain('unpinned by ann')
  const { entry } = await json('edit', id, '--no-scope', '--no-until')
  expect([entry.scope, entry.pinned, entry.until]).toEqual([undefined, undefined, undefined])
})

test('the scope of a repeat is compared from the root, and an expired entry is no repeat', async () => {
  const { json } = shop()
  const { entry } = await json('write', 'release', 'No merges.', '--scope', 'src')
  expect(await json('write', 'release', 'No merges.', '--scope', '.', '-C', 'src')).toMatchObject({
    repeat: true,
    unsaved: [],
  })
  await json('edit', entry.id, '--until', '2020-01-01')
  expect((await json('write', 'release', 'No merges.', '--until', '2999-01-01')).entry.id).not.toBe(entry.id)
})

test('the fields survive an export, and are told where an entry is promoted', async () => {
  const { ok, run, writeIn, files } = shop()
  const terms = { kind: 'rejected', scope: ['app/(auth)/**'], pinned: true, until: '2999-01-01' }
  const { id } = await writeIn('.', '--kind', terms.kind, '--scope', ...terms.scope, '--until', terms.until)
  await ok('edit', id, '--pin')
  const other = project()
  await other.ok('import', other.put('memory.jsonl', await ok('export')))
  expect(await other.get(id)).toMatchObject(terms)

  await ok('promote', id, '--to', 'adr')
  expect(files()['docs/adr/0001-rule-0.md']).toMatch(/Status\s+Rejected.*Governs `app\/\(auth\)\/\*\*`/s)
  await ok('promote', id, '--to', 'agents')
  await ok('edit', id, '--scope', 'lib')
  expect(files()['AGENTS.md']).toContain(
    '- Rule 0 (Tried or turned down. Governs `lib`. Holds until 2999-01-01.) <!--',
  )
  await ok('check')
  const expired = await writeIn('.', '--until', '2020-01-01')
  expect((await run(['promote', expired.id])).err).toContain('expired')
})

describe('a renamed file', () => {
  test('brings up what cited it: staged, committed, in a chain, and on a merged branch', async () => {
    const { git, put, writeIn, offered, json, root, ok, env } = shop()
    git('switch', '-qc', 'feature')
    put('src/fees.ts', CODE.replaceAll('charge', 'fee'))
    git('add', '.')
    git('commit', '-qm', 'wip')
    const { id } = await writeIn('.', '--evidence', 'src/fees.ts:3-5')
    expect(await offered('src/fees.ts:10-20')).toEqual([id])
    mkdirSync(join(root, 'lib'))
    for (const [from, to] of [
      ['src/fees.ts', 'lib/levy.ts'],
      ['lib/levy.ts', 'lib/düty one.ts'],
    ]) {
      git('mv', from, to)
      expect(await offered(to)).toEqual([id])
      git('commit', '-qm', 'wip')
      expect(await offered(to)).toEqual([id])
    }
    git('switch', '-q', 'main')
    env.XDG_CACHE_HOME = folder()
    git('merge', '-q', '--no-ff', '-m', 'wip', 'feature')
    expect(await offered('lib/düty one.ts')).toEqual([id])
    expect((await json('latest', '--file', 'lib/düty one.ts')).entries).toMatchObject([{ id }])
    expect(await ok('confirm', '--all-moved')).toContain('anchored to lib/düty one.ts:3-5')
    expect(await ok('confirm', '--all-moved')).toContain('Nothing to re-anchor')
  })

  test('is followed many commits later', async () => {
    const { git, writeIn, offered, shell } = shop()
    const { id } = await writeIn('.', '--evidence', 'src/billing/tax.ts')
    git('mv', 'src/billing/tax.ts', 'src/levy.ts')
    git('commit', '-qm', 'wip')
    const commit = 'commit refs/heads/main\ncommitter A <a@example.com> 1 +0000\ndata 3\nwip\n'
    const input = `${commit}from refs/heads/main^0\n${commit.repeat(60)}`
    expect(shell('git fast-import --quiet', { input }).status).toBe(0)
    expect(await offered('src/levy.ts')).toEqual([id])
  })

  test('costs a read no call of git while every cited file is there', async () => {
    const { writeIn, put, run, git } = shop()
    const { id } = await writeIn('.', '--evidence', 'src/billing/tax.ts')
    git('add', '.')
    await run(['latest'])
    const bin = folder()
    chmodSync(put(join(bin, 'git'), `#!/bin/sh\n: > '${bin}/called'\n`), 0o755)
    expect((await run(['latest', '--file', 'src/billing/tax.ts'], { env: { PATH: bin } })).out).toContain(id)
    expect(existsSync(join(bin, 'called'))).toBe(false)
  })

  test('--all-moved leaves an entry that also cites changed code', async () => {
    const { writeIn, put, run, get } = shop()
    const { id } = await writeIn(
      '.',
      '--evidence',
      'src/billing/tax.ts:3',
      '--evidence',
      'src/conf.d/a.ini:3',
    )
    put('src/billing/tax.ts', `// Moved down.\n${CODE}`)
    put('src/conf.d/a.ini', CODE.replace('charge2 ', 'other '))
    expect((await run(['confirm', '--all-moved'])).err).toContain(`${id} was left`)
    expect((await get(id)).evidence.map(({ freshness }) => freshness)).toEqual(['moved', 'stale'])
  })
})
