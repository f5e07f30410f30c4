import { execFileSync } from 'node:child_process'
import { symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { createMemoryStore } from '@mootbook/core'
import { describe, expect, test } from 'vitest'
import { confirmEntry } from '../src/index.js'
import { codebase, DB } from './cited.js'
import { failure, folder, NOTE, put } from './folders.js'

describe('writing evidence', () => {
  test('every spelling of a place is stored from the root, with a short fingerprint and no code', async () => {
    const { root, cite, save, store } = codebase()
    save('Makefile', 'all:\n\ttsc\n')
    save('my notes.md', 'One\nTwo\n')
    symlinkSync('src', join(root, 'lib'))
    for (const [typed, ref] of [
      ['src/db.ts:3-7', 'src/db.ts:3-7'],
      ['src/db.ts:5-5', 'src/db.ts:5'],
      ['src/db.ts#L3-L7', 'src/db.ts:3-7'],
      ['./src\\db.ts', 'src/db.ts'],
      [`${root}/src/db.ts:18`, 'src/db.ts:18'],
      ['lib/db.ts:3', 'src/db.ts:3'],
      ['Makefile:2', 'Makefile:2'],
      ['my notes.md:2', 'my notes.md:2'],
    ]) {
      const { id, evidence } = await cite({ ref: typed, why: 'kept' })
      const stored = { ref, why: 'kept', fingerprint: expect.stringMatching(/^[\w.~-]{1,120}$/) }
      expect(evidence).toEqual([{ ...stored, freshness: 'fresh' }])
      expect((await store.get({ id })).entry.evidence).toEqual([stored])
    }
  })

  test('commits, URLs, free text, folders and files that are not there yet get no fingerprint', async () => {
    const refs = [
      '3ebd975',
      'https://example.com/src/db.ts#L3',
      'localhost:8080',
      'note: 3',
      'and/or',
      'src',
      'src/',
      'src/new.ts',
      '/api/users gives 500',
    ]
    expect((await codebase().cite(...refs)).evidence).toEqual(refs.map((ref) => ({ ref })))
  })

  test('from a subfolder, a path is looked for there and then at the root', async () => {
    const { cite, save, memory } = codebase({ dir: 'src' })
    save('README.md', 'Top\n')
    save('src/README.md', 'Below\n')
    const { id, evidence } = await cite('db.ts:3', 'src/db.ts:4', 'README.md', '../README.md', '../new.md')
    expect(evidence.map(({ ref }) => ref)).toEqual([
      'src/db.ts:3',
      'src/db.ts:4',
      'src/README.md',
      'README.md',
      'new.md',
    ])
    for (const file of ['db.ts', 'src/db.ts', './README.md', '../README.md'])
      expect((await memory.list({ file })).entries).toMatchObject([{ id }])
  })

  test('a path outside the repository or lines that are not there are refused, and nothing is stored', async () => {
    const { root, cite, save, memory } = codebase()
    const secret = put(join(folder(), 'secret.txt'), 'private\n')
    symlinkSync(secret, join(root, 'link.txt'))
    symlinkSync(join(secret, '..'), join(root, 'out'))
    save('logo.png', Buffer.from([137, 0, 10, 1]))
    for (const [ref, why] of [
      [secret, 'outside'],
      ['../other/db.ts:1', 'outside'],
      ['src/../../db.ts', 'outside'],
      ['C:\\code\\db.ts:1', 'outside'],
      ['link.txt', 'outside'],
      ['out/new.txt', 'outside'],
      ['.git/config:1', 'in .git'],
      ['.GIT/config', 'in .git'],
      [{ ref: secret, fingerprint: '1.1.1.1.0.1' }, 'outside'],
      ['src/db.ts:18-19', 'only 18 lines'],
      ['src/db.ts:0', 'count from 1'],
      ['src/db.ts:7-3', 'lower one'],
      ['src/db.ts:2', 'only white space'],
      ['logo.png:1', 'not text'],
    ]) {
      expect(await failure(cite('src/db.ts:1', ref)), String(ref)).toEqual({
        code: 'INVALID_INPUT',
        message: expect.stringContaining(why),
      })
    }
    expect(await failure(cite(7))).toMatchObject({ code: 'INVALID_INPUT' })
    expect((await memory.list()).entries).toEqual([])
  })

  test('lines of a file that is not there are kept as missing, and can be confirmed once it is', async () => {
    const { cite, save, states, memory } = codebase()
    const entry = await cite('./src/later.ts:3-7')
    expect(entry.evidence).toMatchObject([{ ref: 'src/later.ts:3-7', freshness: 'missing' }])
    expect((await failure(confirmEntry(memory, { id: entry.id }))).code).toBe('NOT_FOUND')
    save('src/later.ts', DB)
    expect(await states(entry)).toEqual(['stale'])
    await confirmEntry(memory, { id: entry.id })
    expect(await states(entry)).toEqual(['fresh'])
  })

  test('evidence that was read and is given again goes on speaking of the old code', async () => {
    const { cite, save, memory } = codebase()
    const { id } = await cite('src/db.ts:3-7')
    save('src/db.ts', DB.replace('WAL', 'OFF'))
    const { evidence } = (await memory.get({ id })).entry
    expect((await memory.supersede({ id, text: 'Again', evidence })).entry.evidence).toMatchObject([
      { freshness: 'stale' },
    ])
  })

  test('the evidence of supports and contests is checked too, in every kind of read', async () => {
    const { cite, save, memory } = codebase()
    const { id } = await cite('src/db.ts:5')
    await memory.support({ id, author: 'bob', evidence: ['src/db.ts:3-7'] })
    await memory.contest({ id, author: 'cy', reason: 'No', evidence: ['src/db.ts'] })
    save('src/db.ts', DB.replace('WAL', 'OFF'))
    const stale = { evidence: [{ freshness: 'stale' }] }
    const entry = { ...stale, supports: [stale], contests: [stale] }
    expect(await memory.list()).toMatchObject({ entries: [entry] })
    expect(await memory.search({ query: 'sqlite' })).toMatchObject({ hits: [{ entry }] })
  })
})

describe('stored refs, which come with a clone', () => {
  test('are never followed out of the repository', async () => {
    const { root, cite, store, states } = codebase()
    const [{ fingerprint }] = (await cite('src/db.ts:3-7')).evidence
    const copy = put(join(folder(), 'db.ts'), DB)
    put(join(root, '.git/db.ts'), DB)
    symlinkSync(copy, join(root, 'link.ts'))
    const paths = [copy, `../${copy.split('/').slice(-2).join('/')}`, 'link.ts', '.git/db.ts']
    const evidence = paths.map((path) => ({ ref: `${path}:3-7`, fingerprint }))
    expect(await states((await store.write({ ...NOTE, evidence })).entry)).toEqual(paths.map(() => 'missing'))
  })

  test.skipIf(process.platform === 'win32')(
    'do not hang on a FIFO or a huge file (Windows has no FIFO)',
    async () => {
      const { root, cite, save, states } = codebase()
      save('pipe.txt', 'A pipe\n')
      save('huge.txt', 'A log\n')
      const entry = await cite('pipe.txt:1', 'huge.txt:1')
      execFileSync('sh', ['-c', 'rm pipe.txt; mkfifo pipe.txt'], { cwd: root })
      truncateSync(join(root, 'huge.txt'), 2 ** 32)
      expect(await states(entry)).toEqual(['missing', 'stale'])
      expect((await failure(cite('pipe.txt:1'))).message).toContain('not a regular file')
      expect((await failure(cite('huge.txt:1'))).message).toContain('over 8 MB')
    },
  )

  test('have no freshness when their fingerprint is damaged, whatever they claim', async () => {
    const inner = createMemoryStore()
    const claiming = async (request) => {
      const { entry } = await inner.get(request)
      return {
        entry: {
          ...entry,
          evidence: entry.evidence.map((item) => ({ ...item, freshness: 'fresh', movedTo: 'x' })),
        },
      }
    }
    const { states } = codebase({ store: { ...inner, get: claiming } })
    const evidence = [undefined, 7, {}, '', '2.1.1', '1.x'].map((fingerprint, at) => ({
      ref: `src/db.ts:${at + 1}`,
      fingerprint,
    }))
    expect(await states((await inner.write({ ...NOTE, evidence })).entry)).toEqual(
      evidence.map(() => undefined),
    )
  })
})
