import { createMemory } from '@mootbook/core'
import { createGitStore } from '@mootbook/store-git'
import { describe, expect, test } from 'vitest'
import { seedsFor } from '../../../test/support/fuzz.js'
import { repository } from '../../store-git/test/repository.js'
import { pgliteStore } from '../../store-postgres/test/support/servers.js'
import { startFake } from '../../store-siyuan/test/support/kernels.js'
import { expectUnchangedThrough, HISTORIES, LOCAL_STORES, opened, siyuanOn } from './round-trips.js'

const LOCAL = Object.entries(LOCAL_STORES)
const SERVERS = Object.entries({
  postgres: () => pgliteStore(),
  siyuan: async () => siyuanOn(await startFake()),
})

describe.each(Object.entries(HISTORIES))('a random %s history', (_, make) => {
  // The servers are slow, so they get a quarter of the seeds.
  test.each(seedsFor(2, 12).filter((_, at) => at % 4 === 0))(
    'goes through every store and back, unchanged (seed %i)',
    async (seed) => {
      const stores = [...LOCAL, ...SERVERS, ...LOCAL.slice(0, 3).reverse()]
      await expectUnchangedThrough(await opened(() => make(seed + 300, 30)), stores)
    },
  )
})

test.each(SERVERS)('%s keeps a contest of a commit', async (_, create) => {
  const { root, commit } = repository()
  const hash = commit('Cache the prices in Redis')
  const server = await create()
  const memory = await opened(() =>
    createMemory({
      kbs: [
        { name: 'project', store: 'server', writes: 'allow', open: () => server },
        { name: 'history', store: 'git', writes: 'allow', open: () => createGitStore({ root }) },
      ],
      scope: ['all'],
    }),
  )
  await memory.contest({ id: hash, reason: 'It was the images.' })
  const entry = { kb: 'project', commit: hash, contests: [{ reason: 'It was the images.' }] }
  for (const kb of ['all', 'history'])
    expect((await memory.search({ query: 'redis', kb })).hits).toMatchObject([{ entry }])
})
