import { expect, test } from 'vitest'
import { Clone, concurrently, sideOf } from './support/clone.js'

async function replaced(clone: Clone) {
  const old = await clone.write('Use Redis')
  await clone.store.contest({ id: old, reason: 'It loses data', author: 'bob' })
  return clone.supersede(old, 'Use Valkey')
}

test('a replacement that carries a contest cannot be removed, but can be retracted', async () => {
  const clone = new Clone()
  const id = await replaced(clone)
  await expect(clone.store.remove({ ids: [id] })).rejects.toMatchObject({ code: 'REFUSED' })
  expect(await clone.found('redis')).toEqual([id])
  expect((await clone.store.resolve({ id, verdict: 'retract' })).entry.status).toBe('retracted')
})

test.each([
  ['remove', 'removed'],
  ['contest', 'contested'],
])('removing a replacement beside a contest of the original conflicts; pick %s', async (side, status) => {
  const base = new Clone()
  const old = await base.write('Use Redis')
  let id = ''
  const merged = await concurrently(
    base,
    async (fork) => {
      id = await fork.supersede(old, 'Use Valkey')
      await fork.store.remove({ ids: [id] })
    },
    (fork) => fork.store.contest({ id: old, reason: 'It loses data' }),
  )
  expect(await merged.found('redis')).toEqual([id])
  expect(merged.entry(id).conflict?.sides.map(({ type }) => type)).toEqual(['remove', 'contest'])
  await merged.store.resolve({ id, pick: sideOf(merged, id, side) })
  expect(merged.entry(id)).toMatchObject({ status, conflict: null })
})

test('the contests that a replacement carries outlive its deletion by another program', async () => {
  const clone = new Clone({ records: [] })
  const id = await replaced(clone)
  clone.records = clone.records?.filter(({ key }) => key !== id)
  expect(await clone.found('redis')).toEqual([id])
  expect(clone.entry(id)).toMatchObject({ status: 'contested', deletedOutside: true })
  await clone.store.resolve({ id, verdict: 'accept' })
  expect(clone.records?.map(({ key }) => key)).toContain(id)
})
