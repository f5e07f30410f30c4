import { execFileSync } from 'node:child_process'
import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folder, put, repo, userFile } from '../folders.js'
import { adr, counts, entity, gnosis, importing, jsonl } from './support.js'

const note = (text) => ({ 'n.md': `## Port\n\n${text}\n` })
const record = (status, body?) => ({ 'adr/0001-a.md': adr('A', status, { body }) })
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
    cwd,
    stdio: 'pipe',
  })

describe.each([
  ['own layout', {}, {}],
  ['Gnosis layout', {}, { '.gnosis/log/.keep': '' }],
  ['claims', { kbs: { project: { store: 'claims' } } }, {}],
])('%s', (_, config, files) => {
  const start = async (first) => {
    const project = await importing(files, { root: repo(config) })
    const again = async (more = {}) => {
      project.save(more)
      return counts(await project.run(Object.keys(first)[0].split('/')[0]))
    }
    await again(first)
    return { ...project, again }
  }

  test('A, B, A and B again each update the entry, and a repeat adds nothing', async () => {
    const { again, memory, eventCount } = await start(note('80'))
    for (const port of ['90', '80', '90']) {
      expect(await again(note(port))).toEqual({ updated: 1 })
      const before = await eventCount()
      expect([await again(), await eventCount()]).toEqual([{ unchanged: 1 }, before])
      expect((await memory.list()).entries).toMatchObject([
        { text: `Port\n\n${port}`, status: 'proposed', evidence: [{ freshness: 'fresh' }] },
      ])
    }
  })

  test('a Gnosis line follows its source both ways', async () => {
    const line = (text, updated_at) => ({ 'g.jsonl': jsonl(gnosis('zokhga', { text, updated_at })) })
    const { again, memory } = await start(line('A', '2025-04-01T00:00:00Z'))
    for (const [text, at] of [
      ['B', '2025-05-01T00:00:00Z'],
      ['A', '2025-04-01T00:00:00Z'],
    ]) {
      expect([await again(line(text, at)), await again()]).toEqual([{ updated: 1 }, { unchanged: 1 }])
      expect((await memory.list()).entries).toMatchObject([{ text, status: 'proposed' }])
    }
  })

  test('a record goes through every status and back', async () => {
    const { again, titled, memory } = await start({
      ...record('Proposed'),
      'adr/0002-b.md': adr('B', 'Accepted'),
    })
    for (const [status, expected] of [
      ['Accepted', 'accepted'],
      ['Deprecated', 'retracted'],
      ['Accepted', 'accepted'],
      ['Superseded by 2', 'superseded'],
      ['Accepted', 'accepted'],
      ['Proposed', 'proposed'],
    ]) {
      expect([await again(record(status)), await again()], status).toEqual([
        { updated: 1, unchanged: 1 },
        { unchanged: 2 },
      ])
      const live = (await memory.list()).entries.filter(({ text }) => text.startsWith('A\n'))
      expect(
        live.map((entry) => entry.status),
        status,
      ).toEqual(/^(acc|pro)/.test(expected) ? [expected] : [])
    }
    expect((await titled('B')).supersedes).not.toBeNull()
  })

  test('a contested entry is reworded with its contest still open, and is not accepted over it', async () => {
    const { again, titled, memory } = await start(record('Proposed'))
    await memory.contest({ id: (await titled('A')).id, reason: 'No.', author: 'bob' })
    expect(await again(record('Accepted'))).toEqual({ skipped: 1 })
    expect(await again(record('Accepted', 'Reworded.'))).toEqual({ updated: 1 })
    const entry = await titled('A')
    expect(entry).toMatchObject({
      status: 'contested',
      text: expect.stringContaining('Reworded'),
      contests: [{ open: true }],
    })
    await again({ 'adr/0002-b.md': adr('B', 'Accepted\n\nSupersedes 1') })
    expect(await titled('B')).toMatchObject({
      status: 'contested',
      supersedes: entry.id,
      contests: [{ reason: 'No.' }],
    })
  })
})

describe('what was done here stands', () => {
  const start = async () => {
    const project = await importing()
    await project.again(note('80'))
    return { ...project, id: (await project.titled('Port')).id }
  }

  test('a local edit stays, and beside a change in the source both show until one is picked', async () => {
    const { again, memory, id } = await start()
    await memory.edit({ id, text: 'Mine.' })
    expect(await again()).toEqual({ unchanged: 1 })
    expect(await again(note('90'))).toEqual({ updated: 1 })
    const { sides } = (await memory.get({ id })).entry.conflict
    expect(sides.map(({ content }) => content.text).sort()).toEqual(['Mine.', 'Port\n\n90'])
    expect(await again()).toEqual({ skipped: 1 })
    await memory.resolve({ id, pick: sides.find(({ content }) => content.text === 'Mine.').id })
    expect(await again()).toEqual({ unchanged: 1 })
    expect((await memory.get({ id })).entry).toMatchObject({ text: 'Mine.', conflict: null })
  })

  test('an accepted entry is superseded, not edited', async () => {
    const { again, memory, id, titled } = await start()
    await memory.resolve({ id, verdict: 'accept' })
    expect([await again(), await again(note('90'))]).toEqual([{ unchanged: 1 }, { updated: 1 }])
    expect(await titled('Port')).toMatchObject({ supersedes: id, status: 'proposed' })
    expect((await memory.get({ id })).entry.text).toBe('Port\n\n80')
  })

  test.each([
    ['removed', (memory, id) => memory.remove({ ids: [id] })],
    ['purged', (memory, id) => memory.remove({ ids: [id], purge: true })],
    ['retracted', (memory, id) => memory.resolve({ id, verdict: 'retract' })],
    ['superseded', (memory, id) => memory.supersede({ id, text: 'Mine.' })],
  ])('an entry that was %s does not come back', async (_, act) => {
    const { again, memory, id } = await start()
    await act(memory, id)
    expect((await again()).taken).toBeUndefined()
    expect(await again(note('90'))).toEqual({ skipped: 1 })
    expect((await memory.list()).entries.filter(({ text }) => text.startsWith('Port'))).toEqual([])
  })

  test('a section or a file that is gone is listed, and its entry stays until someone retires it', async () => {
    const { again, memory, id, root } = await start()
    expect(await again({ 'n.md': '## Host\n\nlocal\n' })).toEqual({ taken: 1, gone: 1 })
    await memory.resolve({ id, verdict: 'retract' })
    rmSync(join(root, 'n.md'))
    expect(await again({ 'm.md': 'More.' })).toEqual({ taken: 1, gone: 1 })
  })
})

describe('identity', () => {
  test('a moved file keeps its entries, which then follow it', async () => {
    const { again, root, all } = await importing(note('80'))
    await again()
    renameSync(join(root, 'n.md'), join(root, 'moved.md'))
    expect([await again(), await again()]).toEqual([{ updated: 1 }, { unchanged: 1 }])
    expect(await again({ 'moved.md': '## Port\n\n90\n' })).toEqual({ updated: 1 })
    expect(await again(note('70'))).toEqual({ taken: 1, unchanged: 1 })
    expect(await again()).toEqual({ unchanged: 2 })
    expect((await all()).map(({ text, evidence }) => [text, evidence.map(({ ref }) => ref)]).sort()).toEqual([
      ['Port\n\n70', ['n.md:1-3']],
      ['Port\n\n90', ['moved.md:1-3']],
    ])
  })

  test('a record whose entry was removed does not come back when its file is moved', async () => {
    const { again, root, memory, titled, all } = await importing()
    await again(record('Proposed'))
    await memory.remove({ ids: [(await titled('A')).id] })
    renameSync(join(root, 'adr/0001-a.md'), join(root, 'adr/0002-a.md'))
    expect([await again(), await all()]).toEqual([{ skipped: 1 }, []])
  })

  test('folders outside the project do not collide, a copy adds nothing, and no private path is stored', async () => {
    const { run, memory } = await importing()
    const [a, b, copy] = ['One.', 'Two.', 'One.'].map((body) =>
      join(put(join(folder(), 'adr/0001-a.md'), adr('A', 'Accepted', { body })), '..'),
    )
    expect([counts(await run(a)), counts(await run(b)), counts(await run(copy))]).toEqual([
      { taken: 1 },
      { taken: 1 },
      { unchanged: 1 },
    ])
    put(join(a, '0001-a.md'), adr('A', 'Accepted', { body: 'Three.' }))
    expect(counts(await run(a))).toEqual({ updated: 1 })
    for await (const batch of memory.dump()) expect(JSON.stringify(batch)).not.toContain('dir-')
  })

  test("two projects' files of one name stay apart in a KB that they share", async () => {
    put(userFile(), { kbs: { shared: { store: 'jsonl', path: folder(), writes: 'allow' } } })
    for (const port of ['80', '90']) {
      const { again } = await importing(note(port), { kb: 'shared' })
      expect(await again()).toEqual({ taken: 1 })
    }
  })

  test('two branches that import the same sources merge into the same entries, and so does a clone', async () => {
    const root = folder()
    git(root, 'init', '-qb', 'main')
    const first = {
      ...note('80'),
      ...record('Accepted'),
      'g.jsonl': jsonl(gnosis('zokhga')),
      'm.jsonl': jsonl(entity('Api', 'Up')),
    }
    const { again, all, run } = await importing({}, { root })
    const commit = () => git(root, 'add', '-A') && git(root, 'commit', '-qm', 'x', '--allow-empty')
    commit()
    for (const [round, files] of [first, { ...note('90'), ...record('Accepted', 'Reworded.') }].entries()) {
      git(root, 'checkout', '-qb', `side${round}`)
      await again(files)
      commit()
      git(root, 'checkout', '-q', 'main')
      await again(files)
      commit()
      git(root, 'merge', '-q', '--no-edit', `side${round}`)
      expect(await again()).toEqual({ unchanged: 4 })
    }
    expect((await all()).map(({ status, uncounted }) => status + uncounted.join()).sort()).toEqual([
      'accepted',
      'proposed',
      'proposed',
      'proposed',
    ])
    const clone = folder()
    git(clone, 'clone', '-q', root, '.')
    expect(await (await importing({}, { root: clone })).again()).toEqual({ unchanged: 4 })
    put(join(clone, 'n.md'), note('70')['n.md'])
    expect(counts(await run(clone))).toMatchObject({ updated: 1, unchanged: 3 })
  })

  test('two branches that first import different versions agree with the source after the next import', async () => {
    const root = folder()
    git(root, 'init', '-qb', 'main')
    const { again, titled } = await importing({}, { root })
    const commit = () => git(root, 'add', '.moot') && git(root, 'commit', '-qm', 'x')
    git(root, 'commit', '-qm', 'x', '--allow-empty')
    git(root, 'checkout', '-qb', 'side')
    await again(note('80'))
    commit()
    git(root, 'checkout', '-q', 'main')
    await again(note('90'))
    commit()
    git(root, 'merge', '-q', '--no-edit', 'side')
    await again()
    expect(await titled('Port')).toMatchObject({ text: 'Port\n\n90', status: 'proposed' })
  })
})
