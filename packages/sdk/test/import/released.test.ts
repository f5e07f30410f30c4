// Event ids and versions are a stored format: if they changed, every project's next import would add its sources again.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { dumpOf } from '../histories.js'
import { VERSIONS } from './released-sources.js'
import { importing } from './support.js'

const LOG = readFileSync(new URL('released.jsonl', import.meta.url), 'utf8')

test('an import over that of the first release adds nothing', async () => {
  const { again, eventCount } = await importing({ ...VERSIONS[0], '.moot/log/released.jsonl': LOG })
  const before = await eventCount()
  expect([await again(VERSIONS[1]), await eventCount()]).toEqual([{ unchanged: 10 }, before])
})

test('an import makes the events that the first release made', async () => {
  const { again, memory } = await importing()
  for (const files of VERSIONS) await again(files)
  const undated = ({ at: _, ...event }) => event
  const released = LOG.trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect((await dumpOf(memory)).events.map(undated)).toEqual(released.map(undated))
})
