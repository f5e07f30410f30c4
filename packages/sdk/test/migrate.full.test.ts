import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { pgliteUrl } from '../../store-postgres/test/support/servers.js'
import { startFake } from '../../store-siyuan/test/support/kernels.js'
import { failure, open, projectFile, put, userFile } from './folders.js'
import { entriesOf } from './histories.js'
import { disputed, expectLateWriteBroughtIn, json, migrate } from './migrate-support.js'

test('from the Gnosis layout to postgres: a later write by gn is told, and brought in', async () => {
  put(userFile(), { postgres: { url: await pgliteUrl() }, kbs: { project: { writes: 'allow' } } })
  await expectLateWriteBroughtIn({ store: 'postgres', sharedName: 'acme/late' })
})

test('to SiYuan, to PostgreSQL and home: each place is recorded in the user’s config alone', async () => {
  const { root, memory } = await disputed()
  const before = await entriesOf(memory)
  const kernel = await startFake()
  const notebook = await kernel.newNotebook()
  put(userFile(), { siyuan: { url: kernel.url, token: kernel.token }, postgres: { url: await pgliteUrl() } })
  expect(await failure(migrate(root, { to: { notebook } }))).toMatchObject({ code: 'DENIED' })
  expect(existsSync(projectFile(root))).toBe(false)

  for (const [store, place] of [
    ['siyuan', { notebook }],
    ['postgres', { sharedName: 'acme/api' }],
  ]) {
    await migrate(root, { to: place, approve: () => true })
    expect(json(projectFile(root)).kbs.project).toEqual({ store })
    expect(Object.values(json(userFile()).projects)).toEqual([{ kbs: { project: place } }])
    expect(await entriesOf(await open(root))).toEqual(before)
  }
  expect(await migrate(root, { to: { store: 'jsonl' } })).toMatchObject({ outcome: 'migrated', added: 0 })
  expect(json(userFile()).projects).toBeUndefined()
}, 300_000)
