import { describe, expect, test } from 'vitest'
import { exportMemory, migrateKb } from '../../src/index.js'
import { adr, counts, gnosis, importing, jsonl, skips } from './support.js'

const DECISION = {
  topics: ['db'],
  text: 'Use SQLite.',
  kind: 'decision',
  claim: { subject: 'index', predicate: 'uses', object: 'SQLite' },
}

async function exported(memory, format) {
  const pieces = []
  await exportMemory(memory, { format, write: (piece) => pieces.push(piece) })
  return pieces.join('')
}

describe('a Gnosis line that was written from an entry here', () => {
  test('in place, leaves the entry its kind and claim', async () => {
    const { memory, run, eventCount } = await importing({ '.gnosis/entries.jsonl': jsonl(gnosis('bcdefg')) })
    const { id } = (await memory.write(DECISION)).entry
    const before = await eventCount()
    expect(counts(await run())).toEqual({ unchanged: 2 })
    expect((await memory.get({ id })).entry).toMatchObject(DECISION)
    expect(await eventCount()).toBe(before)
  })

  test('by a migration, adds nothing', async () => {
    const { memory, root, run } = await importing({ 'adr/0001-a.md': adr('A', 'Accepted') })
    await memory.write(DECISION)
    await run('adr')
    await migrateKb(root, { to: { layout: 'gnosis' }, author: 'ann' })
    const after = await importing({}, { root })
    const before = await after.eventCount()
    expect(counts(await after.run())).toEqual({ unchanged: 3 })
    expect(await after.eventCount()).toBe(before)
  })

  test('under another id, since gn could not look its own up, is that entry', async () => {
    const lines = jsonl(gnosis('look10'), gnosis('bcdefg', { related: ['look10'] }))
    const { memory, run, save } = await importing({ 'old.jsonl': lines })
    await run()
    const text = await exported(memory, 'gnosis')
    expect(text).not.toContain('"look10"')
    save({ 'out.jsonl': text })
    expect(counts(await run('out.jsonl'))).toEqual({ unchanged: 2 })
  })

  test("by an export that has no answer's note, as earlier versions wrote, is that entry", async () => {
    const { memory, run, save, eventCount } = await importing()
    const { id } = (await memory.write(DECISION)).entry
    await memory.edit({ id, text: 'Use files.', agent: 'bot' })
    await memory.resolve({ id, verdict: 'decline', note: 'Too slow.' })
    await memory.contest({ id, reason: 'No.', author: 'bo' })
    await memory.resolve({ id, verdict: 'accept' })
    await memory.supersede({ id, text: 'Use Redis.' })
    const text = await exported(memory, 'gnosis')
    expect(text).toContain(' (Too slow.)')
    save({ 'out.jsonl': text.replaceAll(' (Too slow.)', '').replaceAll(`Contest of ${id}`, 'Contest') })
    const before = await eventCount()
    expect(counts(await run('out.jsonl'))).toEqual({ unchanged: 2 })
    expect(await eventCount()).toBe(before)
  })

  test('by an export, is that entry, whatever its status, and others may link to it', async () => {
    const { memory, run, save, all } = await importing({ 'old.jsonl': jsonl(gnosis('bcdefg')) })
    await run('old.jsonl')
    await memory.contest({ id: 'bcdefg', reason: 'No.', author: 'bo' })
    const { id } = (await memory.write(DECISION)).entry
    const wrong = (await memory.write({ topics: ['db'], text: 'Use files.' })).entry
    await memory.resolve({ id: wrong.id, verdict: 'retract' })
    const text = await exported(memory, 'gnosis')
    await memory.resolve({ id: 'bcdefg', verdict: 'accept', note: 'It holds.' })
    save({ 'out.jsonl': text })
    const before = await all()
    expect(counts(await run('out.jsonl'))).toEqual({ unchanged: 3 })
    expect(await all()).toEqual(before)

    save({ 'out.jsonl': text.replace('SQLite', 'Redis') + jsonl(gnosis('mnpqrs', { related: [id] })) })
    const report = await run('out.jsonl')
    expect(counts(report)).toEqual({ taken: 1, unchanged: 2, skipped: 1 })
    expect(skips(report)).toEqual([expect.stringMatching(/^CHANGED_HERE/)])
    expect((await memory.get({ id: 'mnpqrs' })).entry.related).toEqual([id])
  })
})

test('a Markdown export is not read as notes, unless that is asked for', async () => {
  const { memory, run, save } = await importing({ 'notes.md': '# Notes\n\nWords.\n' })
  await memory.write(DECISION)
  save({ 'MEMORY.md': await exported(memory, 'markdown') })
  const report = await run()
  expect([counts(report), skips(report)]).toEqual([{ taken: 1, skipped: 1 }, ['UNRECOGNISED MEMORY.md']])
  await expect(run('MEMORY.md')).rejects.toThrow(/Markdown export.*JSONL export/)
  expect(counts(await run('MEMORY.md', { format: 'markdown' }))).toEqual({ taken: 1 })
})
