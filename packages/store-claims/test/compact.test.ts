import { expect, test } from 'vitest'
import { pair } from './clones.js'

test('a compacted graph verifies against the commit before, merges with a branch that wrote, and syncs', async () => {
  const { ada, ben } = pair()
  let before = ''
  for (let n = 0; n < 6; n++) {
    await ada.write(`note ${n}`)
    before = ada.commit()
  }
  ada.git('push', '-q')
  await ada.sync()
  ben.git('pull', '-q', 'origin', 'main')
  await ben.write('meanwhile')
  ben.commit()

  expect(await ada.store.compact()).toEqual({ before: 6, after: 1 })
  expect(await ada.verify(before)).toEqual({ ok: true, events: 6, problems: [], notices: [] })
  ada.commit()
  ada.git('push', '-q')
  ben.git('pull', '-q', '--no-rebase', '--no-edit', 'origin', 'main')
  expect(await ben.verify(before)).toEqual({ ok: true, events: 7, problems: [], notices: [] })

  await ben.sync()
  await ada.sync()
  expect(await ada.texts()).toEqual(await ben.texts())
  expect([ada.files().length, ada.lines().length]).toEqual([2, 7])
})
