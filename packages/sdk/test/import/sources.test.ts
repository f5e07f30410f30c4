import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { exportMemory, LIMITS } from '../../src/index.js'
import { failure, folder, put, repo } from '../folders.js'
import { adr, counts, entity, gnosis, importing, jsonl, skips } from './support.js'

const SECRET = `Use ghp_${'a1B2'.repeat(9)} for it.`

describe('Gnosis', () => {
  const LINES = jsonl(
    gnosis('zokhga', { author: 'Bea', related: ['bcdefg'], updated_at: '2025-06-01T00:00:00Z' }),
    gnosis('bcdefg'),
  )

  test('keeps ids, authors, dates and links', async () => {
    const { run, memory } = await importing({ 'old.jsonl': LINES })
    expect(counts(await run('old.jsonl'))).toEqual({ taken: 2 })
    expect((await memory.get({ id: 'zokhga' })).entry).toMatchObject({
      id: 'zokhga',
      author: 'Bea',
      related: ['bcdefg'],
      createdAt: '2025-03-04T05:06:07.123Z',
      updatedAt: '2025-06-01T00:00:00.000Z',
    })
    const copy = put(join(folder(), 'copy.txt'), `\ufeff${LINES.replaceAll('\n', '\r\n').trimEnd()}`)
    expect(counts(await run(copy))).toEqual({ unchanged: 2 })
    const behind = put(join(folder(), 'old.jsonl'), jsonl(gnosis('zokhga', { text: 'Older.' })))
    expect(skips(await run(behind))).toEqual([expect.stringMatching(/^CHANGED_HERE/)])
  })

  test("the repository's own file, in use in place, is there already; another's joins it", async () => {
    const { run, root, all, memory } = await importing({ '.gnosis/entries.jsonl': LINES })
    await memory.contest({ id: 'bcdefg', reason: 'No.' })
    expect(counts(await run())).toEqual({ unchanged: 2 })
    const other = folder()
    const file = join(other, '.gnosis/entries.jsonl')
    put(
      file,
      jsonl(gnosis('mnpqrs'), gnosis('zokhga', { text: 'Newer.', updated_at: '2025-07-01T00:00:00Z' })),
    )
    expect(counts(await run(other))).toEqual({ taken: 1, updated: 1 })
    expect(counts(await run(other))).toEqual({ unchanged: 2 })
    const lines = readFileSync(join(root, '.gnosis/entries.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    expect(lines.map(({ id, text }) => `${id} ${text}`).sort()).toEqual([
      'bcdefg Text of bcdefg.',
      'mnpqrs Text of mnpqrs.',
      'zokhga Newer.',
    ])
    expect((await all()).map(({ status }) => status).sort()).toEqual(['contested', 'proposed', 'proposed'])
  })

  test('of the copies that a merge has left, the one that was changed last is taken', async () => {
    const newer = (id) => gnosis(id, { text: 'Newer.', updated_at: '2025-07-01T00:00:00Z' })
    const { run, all, again } = await importing({
      'old.jsonl': jsonl(gnosis('bcdefg'), newer('bcdefg'), newer('mnpqrs'), gnosis('mnpqrs')),
    })
    expect(skips(await run())).toEqual(['DUPLICATE old.jsonl:1', 'DUPLICATE old.jsonl:4'])
    expect((await all()).map(({ text }) => text)).toEqual(['Newer.', 'Newer.'])
    expect(await again()).toEqual({ unchanged: 2, skipped: 2 })
  })

  test('an id that another entry has grows, and its links follow', async () => {
    const other = { text: 'Another.', created_at: '2024-01-01T00:00:00Z' }
    const { run, all, again } = await importing({
      'a.jsonl': LINES,
      'b.jsonl': jsonl(gnosis('mnpqrs', { related: ['bcdefg'] }), gnosis('bcdefg', other)),
    })
    expect((await run()).notes).toHaveLength(1)
    const entries = await all()
    const { id } = entries.find(({ text }) => text === 'Another.')
    expect(id).toMatch(/^bcdefg.{3}$/)
    expect(entries.find(({ id }) => id === 'mnpqrs').related).toEqual([id])
    expect(await again()).toEqual({ unchanged: 4 })
  })

  test('a bad line, a secret or a text past the limit skips that item, and is not quoted', async () => {
    const lines = [
      gnosis('bbbbbb', { text: SECRET }),
      gnosis('cccccc', { text: 'x'.repeat(LIMITS.textBytes + 1) }),
    ]
    const { run } = await importing({
      'a.jsonl': `<<<<<<< HEAD\n${jsonl(...lines, gnosis('dddddd', { created_at: 'May' }), gnosis('eeeeee'), gnosis('eeeeee'))}{"id":`,
    })
    const report = await run()
    expect(report.taken).toBe(1)
    expect(skips(report)).toEqual([
      'MALFORMED a.jsonl:1',
      'SECRET a.jsonl:2',
      'TOO_LARGE a.jsonl:3',
      'MALFORMED a.jsonl:4',
      'DUPLICATE a.jsonl:6',
      'MALFORMED a.jsonl:7',
    ])
    expect(JSON.stringify(report)).not.toContain('ghp_')
  })

  test('the user may let a secret in, and an agent may not', async () => {
    for (const [agent, expected] of [
      [undefined, { taken: 1 }],
      ['bot', { skipped: 1 }],
    ]) {
      const { run } = await importing(
        { 'a.jsonl': jsonl(gnosis('bbbbbb', { text: SECRET })) },
        { allowSecrets: true, agent },
      )
      expect(counts(await run('.', { allowSecrets: true }))).toEqual(expected)
    }
  })
})

describe('MCP memory', () => {
  const relation = { type: 'relation', from: 'Billing API', to: 'Ledger', relationType: 'depends_on' }
  const graph = [entity('Billing API', 'Runs nightly', '매일 실행'), entity('Ledger'), relation]

  test('observations become entries and relations claims, from lines or from one document', async () => {
    const document = JSON.stringify({ entities: graph.slice(0, 2), relations: [relation] }, null, 2)
    const { run, all } = await importing({ 'memory.json': jsonl(...graph), 'graph.json': document })
    expect(counts(await run('memory.json'))).toEqual({ taken: 4 })
    expect(counts(await run('graph.json'))).toEqual({ unchanged: 4 })
    const entries = await all()
    expect(entries.map(({ text }) => text).sort()).toEqual([
      'Billing API depends on Ledger',
      'Billing API: Runs nightly',
      'Billing API: 매일 실행',
      'Ledger (service)',
    ])
    expect(entries.flatMap(({ claim }) => claim ?? [])).toEqual([
      { subject: 'Billing API', predicate: 'depends_on', object: 'Ledger' },
    ])
    expect(entries.find(({ text }) => text.includes('nightly')).topics).toEqual(['billing-api', 'service'])
  })

  test('relations are not rivals of each other, but are of a claim that names one object', async () => {
    const { run, all, memory } = await importing({
      'memory.jsonl': jsonl(relation, { ...relation, to: 'Mail' }),
    })
    await run()
    expect((await all()).map(({ rivals }) => rivals)).toEqual([undefined, undefined])
    const claim = { subject: 'Billing API', predicate: 'depends_on', object: 'nothing' }
    const { entry } = await memory.write({ topics: ['billing'], text: 'It stands alone.', claim })
    expect(entry.rivals.map(({ object }) => object).sort()).toEqual(['Ledger', 'Mail'])
    expect((await all()).every(({ rivals }) => rivals)).toBe(true)
  })

  test('an observation that is gone is listed, and stays', async () => {
    const { again, all } = await importing()
    await again({ 'memory.jsonl': jsonl(entity('Api', 'Old', 'Kept')) })
    expect(await again({ 'memory.jsonl': jsonl(entity('Api', 'Kept', 'New')) })).toEqual({
      taken: 1,
      unchanged: 1,
      gone: 1,
    })
    expect(await all()).toHaveLength(3)
    // What stood on a line that cannot be read is not known to be gone.
    expect(await again({ 'memory.jsonl': `{"type":\n${jsonl(entity('Api', 'New', 7))}` })).toEqual({
      unchanged: 1,
      skipped: 2,
    })
  })
})

describe('Markdown', () => {
  const NOTES =
    '# Guide\n\nRead me.\n\n## Build\n\n### Linux\n\nRun make.\n\n```sh\n# not a heading\n\n\nmake\n```\n\nTests\n-----\n\nAll of them. <!-- hint -->\n\n## Tests\n\nTwice.\n'

  test('is split by heading, and each section cites its lines', async () => {
    const { run, all, again } = await importing({ 'AGENTS.md': NOTES })
    await run()
    expect((await all()).map(({ text, topics, evidence }) => [evidence[0].ref, topics, text]).sort()).toEqual(
      [
        ['AGENTS.md:1-3', ['agents'], 'Guide\n\nRead me.'],
        ['AGENTS.md:18-21', ['agents'], 'Tests\n\nAll of them.'],
        ['AGENTS.md:23-25', ['agents'], 'Tests\n\nTwice.'],
        ['AGENTS.md:7-16', ['agents'], 'Build › Linux\n\nRun make.\n\n```sh\n# not a heading\n\n\nmake\n```'],
      ],
    )
    expect(await again({ 'AGENTS.md': `\ufeff\n\n${NOTES}`.replaceAll('\n', '\r\n') })).toEqual({
      unchanged: 4,
    })
    expect(counts(await run(put(join(folder(), 'copy.md'), NOTES)))).toEqual({ unchanged: 4 })
  })

  test('a section past the limit is split, and loses nothing', async () => {
    const text = Array.from({ length: 40_000 }, (_, at) => `Line ${at} of the résumé, 漢字.`).join('\n')
    const { run, all } = await importing({ 'long.md': `## Long\n\n${text}` })
    expect((await run()).notes).toHaveLength(1)
    const parts = (await all()).map((entry) => entry.text).sort()
    expect(parts.map((part) => part.replace(/^Long \(part \d\)\n\n/, '')).join('')).toBe(text)
  })

  test('what was promoted from an entry here is not imported back', async () => {
    const { run, memory, save, titled } = await importing()
    const { key } = (await memory.write({ topics: ['db'], text: 'Use SQLite.' })).entry
    save({
      'AGENTS.md': `## Decisions\n\n- Use SQLite. <!-- moot:entry ${key} -->\n- From afar. <!-- moot:entry zzzzzzzzzz -->\n`,
      'adr/0001-old.md': adr('Old', 'Superseded by 2'),
      'adr/0002-sqlite.md': `${adr('Use SQLite', 'Proposed')}\n<!-- moot:entry ${key} -->\n`,
    })
    expect(skips(await run())).toEqual(['PROMOTED AGENTS.md:3', 'PROMOTED adr/0002-sqlite.md:1'])
    expect((await titled('Decisions')).text).toBe('Decisions\n\n- From afar.')
    expect((await titled('Old')).supersededBy).toBe(key.slice(0, 6))
  })
})

describe('an export', () => {
  async function exported(memory) {
    let text = ''
    await exportMemory(memory, {
      write: (piece) => {
        text += piece
      },
    })
    return put(join(folder(), 'export.jsonl'), text)
  }
  const shown = (entries) =>
    entries.map(({ id, text, status, contests, supersededBy }) => ({
      id,
      text,
      status,
      contests,
      supersededBy,
    }))

  test('comes back whole, once, and later changes follow', async () => {
    const from = await importing({
      'a.jsonl': jsonl(gnosis('zokhga')),
      'adr/1-a.md': adr('A', 'Superseded by 2'),
      'adr/2-b.md': adr('B', 'Proposed'),
    })
    await from.run()
    const to = await importing()
    const file = await exported(from.memory)
    expect(counts(await to.run(file, { dryRun: true }))).toEqual({ taken: 3 })
    expect(counts(await to.run(file))).toEqual({ taken: 3 })
    expect(counts(await to.run(file))).toEqual({ unchanged: 3 })
    await from.memory.contest({ id: 'zokhga', reason: 'No.' })
    expect(counts(await to.run(await exported(from.memory)))).toEqual({ updated: 1, unchanged: 2 })
    expect(shown(await to.all())).toEqual(shown(await from.all()))
  })

  test('joins a KB that imported the same notes at another time', async () => {
    const [a, b] = [await importing({ 'n.md': 'A note.' }), await importing({ 'n.md': 'A note.' })]
    await a.run()
    await b.run()
    await b.memory.load({ batches: a.memory.dump() })
    expect(await b.all()).toHaveLength(1)
  })

  test('a secret in a contest skips its whole entry, so that the entry never shows without it', async () => {
    const from = await importing({}, { allowSecrets: true })
    const { entry } = await from.memory.write({ topics: ['a'], text: 'Disputed.' })
    await from.memory.contest({ id: entry.id, reason: SECRET })
    await from.memory.write({ topics: ['a'], text: 'Fine.' })
    const to = await importing()
    expect(counts(await to.run(await exported(from.memory)))).toEqual({ taken: 1, skipped: 1 })
    expect((await to.all()).map(({ text }) => text)).toEqual(['Fine.'])
  })
})

describe('paths', () => {
  test('a mixed folder is read by content, and a dry run says the same and writes nothing', async () => {
    const outside = put(join(folder(), 'private.md'), 'Private.')
    const { run, root } = await importing({
      'in/a.json': jsonl(gnosis('bbbbbb')),
      'in/b.jsonl': jsonl(entity('Api', 'Up')),
      'in/c.md': adr('C', 'Accepted'),
      'in/d.md': 'A note.',
      'in/e.json': '{"name":"package"}',
      'in/f.md': Buffer.from([0x63, 0x61, 0x66, 0xe9, 0x21]),
      'in/g.md': '',
      'in/node_modules/x/README.md': 'Theirs.',
    })
    truncateSync(join(root, 'in/g.md'), 2 ** 30)
    symlinkSync(outside, join(root, 'in/h.md'))
    symlinkSync(join(outside, '..'), join(root, 'in/i'))
    symlinkSync('.', join(root, 'in/loop'))
    const dry = await run('in', { dryRun: true })
    expect(existsSync(join(root, '.moot'))).toBe(false)
    const items = dry.items.map(({ text: _, ...item }) => item)
    expect(await run('in')).toEqual({ ...dry, items, dryRun: false })
    expect(dry).toMatchObject({ taken: 4, formats: { gnosis: 1, 'mcp-memory': 1, adr: 1, markdown: 1 } })
    expect(skips(dry)).toEqual([
      ...['UNRECOGNISED in/e.json', 'MALFORMED in/f.md', 'TOO_LARGE in/g.md', 'OUTSIDE_LINK in/h.md'],
      ...['OUTSIDE_LINK in/i', 'DUPLICATE in/loop', 'UNRECOGNISED in/node_modules'],
    ])
  })

  test.skipIf(process.platform === 'win32')('a pipe is refused, with the way forward', async () => {
    const pipe = join(folder(), 'pipe')
    execFileSync('mkfifo', [pipe])
    await expect((await importing()).run(pipe)).rejects.toThrow(/is a pipe.*Save it to a file/)
  })

  test('format overrides the content', async () => {
    const { run } = await importing({ 'a.md': adr('A', 'Accepted'), 'b.md': '# B\n\nNo form.' })
    expect((await run('.', { format: 'adr', dryRun: true })).formats).toEqual({ adr: 2 })
    expect((await run('.', { format: 'markdown', dryRun: true })).formats).toEqual({ markdown: 2 })
  })

  test('nothing to import, a wrong option and a closed gate are errors that say why', async () => {
    const { run } = await importing(
      { 'a.csv': 'a,b', 'n.md': 'Note.' },
      { root: repo({ kbs: { project: { writes: 'deny' } } }) },
    )
    expect(await failure(run('nowhere'))).toMatchObject({ code: 'NOT_FOUND' })
    expect(await failure(run('a.csv'))).toMatchObject({
      code: 'INVALID_INPUT',
      message: expect.stringContaining('not Markdown'),
    })
    expect(await failure(run('n.md', { dryrun: true }))).toMatchObject({ code: 'INVALID_INPUT' })
    expect(await failure(run('n.md'))).toMatchObject({ code: 'DENIED' })
  })

  test('many items stream in batches, with progress, and so do their changes', async () => {
    const lines = (word) =>
      jsonl(
        ...Array.from({ length: 2600 }, (_, at) =>
          gnosis(`id${at}`, { text: `${at % 1100 ? 'Same' : word} ${at}` }),
        ),
      )
    const { run, again } = await importing({ 'a.jsonl': lines('Old') })
    const heard = []
    const report = await run('.', { onProgress: ({ done, total }) => heard.push(done / total) })
    expect([report.taken, report.items.length, heard.at(-1)]).toEqual([2600, 1000, 1])
    expect(heard.length).toBeGreaterThan(3)
    expect(heard).toEqual(heard.toSorted())
    expect(await again({ 'a.jsonl': lines('New') })).toEqual({ updated: 3, unchanged: 2597 })
  })
})

test("another project's logs are not searched", async () => {
  const event = {
    v: 1,
    type: 'write',
    id: 'abcdef',
    at: '2020',
    author: 'x',
    seen: [],
    topics: ['t'],
    text: 'x',
  }
  const logs = { 'in/sub/.moot/log/a.jsonl': jsonl(event), 'in/sub/.gnosis/log/a.jsonl': jsonl(event) }
  const report = await (await importing({ ...logs, 'in/n.md': 'Note.' })).run('in')
  expect([report.taken, skips(report)]).toEqual([
    1,
    ['UNRECOGNISED in/sub/.gnosis/log', 'UNRECOGNISED in/sub/.moot'],
  ])
})
