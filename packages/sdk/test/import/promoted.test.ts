import { readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { promoteEntry } from '../../src/index.js'
import { repo } from '../folders.js'
import { adr, counts, gnosis, importing, jsonl, skips } from './support.js'

const TEXT = 'Use SQLite <3 for the index.'

async function promoted(files = {}, config = {}, given?) {
  const project = await importing(files, { root: repo(config) })
  const { memory, root, run, save } = project
  const id = given ?? (await memory.write({ topics: ['db'], text: TEXT })).entry.id
  if (given) await run()
  const { path } = await promoteEntry(memory, { id })
  const read = () => readFileSync(join(root, path), 'utf8')
  return {
    ...project,
    id,
    path,
    read,
    entry: async () => (await memory.get({ id })).entry,
    change: async (from, to) => {
      save({ [path]: read().replace(from, to) })
      return run('docs/adr')
    },
  }
}

describe('a record that was promoted from an entry here', () => {
  test('adds nothing, and gives the entry its status once', async () => {
    const { run, change, entry, path, all } = await promoted()
    expect(skips(await run())).toEqual([`PROMOTED ${path}:1`])
    expect(counts(await change('Proposed', 'Accepted'))).toEqual({ updated: 1 })
    expect(await entry()).toMatchObject({ status: 'accepted', text: TEXT })
    expect(skips(await run())).toEqual([`PROMOTED ${path}:1`])
    expect(skips(await change('Accepted', 'Deprecated'))).toEqual([`CHANGED_HERE ${path}:1`])
    expect(await all()).toHaveLength(1)
  })

  test.each([
    ['own layout', {}, undefined],
    ['Gnosis layout', { '.gnosis/entries.jsonl': jsonl(gnosis('bcdefg')) }, 'bcdefg'],
  ])('is superseded by a later record, even one that is imported alone (%s)', async (_, files, id) => {
    const { run, save, entry, titled } = await promoted(files, {}, id)
    save({ 'docs/adr/0002-b.md': adr('B', 'Accepted\n\nSupersedes ADR-1') })
    expect(counts(await run('docs/adr/0002-b.md'))).toEqual({ taken: 1, updated: 1 })
    expect(await entry()).toMatchObject({ status: 'superseded', supersededBy: (await titled('B')).id })
    expect(counts(await run('docs/adr'))).toEqual({ unchanged: 1, skipped: 1 })
  })

  test('F57: that is rejected makes the entry a rejected option', async () => {
    const { change, again, entry } = await promoted()
    expect(counts(await change('Proposed', 'Rejected'))).toEqual({ updated: 1 })
    expect(await entry()).toMatchObject({ status: 'proposed', kind: 'rejected', text: TEXT })
    expect(await again()).toEqual({ skipped: 1 })
  })

  test('is retracted until its replacement is there', async () => {
    const { change, again, entry, titled } = await promoted()
    await change('Proposed', 'Superseded by ADR-2')
    expect((await entry()).status).toBe('retracted')
    await again({ 'docs/adr/0002-b.md': adr('B', 'Accepted') })
    expect((await entry()).supersededBy).toBe((await titled('B')).id)
  })

  test('may be renamed, but a copy of it is a record of its own', async () => {
    const { again, read, root, path, entry } = await promoted()
    const moved = 'docs/adr/0007-sqlite.md'
    renameSync(join(root, path), join(root, moved))
    expect(await again()).toEqual({ skipped: 1 })
    renameSync(join(root, moved), join(root, path))
    const copy = read().replaceAll('SQLite', 'Redis').replace('Proposed', 'Rejected')
    expect(await again({ 'docs/adr/0002-redis.md': copy })).toEqual({ taken: 1, skipped: 1 })
    expect((await entry()).status).toBe('proposed')
  })

  test('is not brought back by the source that the entry first came from', async () => {
    const { change, again, all } = await promoted({ 'old.jsonl': jsonl(gnosis('bcdefg')) }, {}, 'bcdefg')
    await change('Proposed', 'Deprecated')
    await again({ 'old.jsonl': jsonl(gnosis('bcdefg', { text: 'Newer.' })) })
    expect((await all()).map(({ status }) => status)).toEqual(['retracted'])
  })

  test.each([
    ['is contested', {}, ({ memory, id }) => memory.contest({ id, reason: 'No.' })],
    ['says something else', {}, ({ change }) => change('## Decision\n\nUse', '## Decision\n\nShun')],
    ['is signed', { kbs: { project: { store: 'claims' } } }, () => {}],
  ])('does not accept an entry that %s, and says so', async (_, config, act) => {
    const project = await promoted({}, config)
    await act(project)
    const before = await project.eventCount()
    expect(skips(await project.change('Proposed', 'Accepted'))).toEqual([`CHANGED_HERE ${project.path}:1`])
    expect(await project.eventCount()).toBe(before)
  })
})
