// Event ids and versions are a stored format: if they changed, every project's next import would add its sources again.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { dumpOf } from '../histories.js'
import { VERSIONS } from './released-sources.js'
import { importing } from './support.js'

const LOG = readFileSync(new URL('released.jsonl', import.meta.url), 'utf8')

test('an import over that of the first release adds no entry, and mends what that got wrong', async () => {
  const { again, all, titled } = await importing({ ...VERSIONS[0], '.moot/log/released.jsonl': LOG })
  const ids = async () => (await all()).map(({ id }) => id).sort()
  const before = await ids()
  expect(await titled('No')).toMatchObject({ status: 'retracted' })
  expect([await again(VERSIONS[1]), await again()]).toEqual([{ unchanged: 8, updated: 2 }, { unchanged: 10 }])
  expect(await ids()).toEqual(before)
  expect(await titled('No')).toMatchObject({ status: 'proposed', kind: 'rejected' })
  expect(await titled('Port')).toMatchObject({ topics: ['notes'] })
})

test('an import gives its entries the keys that the first release gave them', async () => {
  const { again, memory } = await importing()
  for (const files of VERSIONS) await again(files)
  const writes = (events) => events.filter(({ type }) => type === 'write').map(({ id, key }) => [id, key])
  const released = LOG.trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(writes((await dumpOf(memory)).events)).toEqual(writes(released))
})
