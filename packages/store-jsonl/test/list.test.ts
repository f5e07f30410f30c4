import { expect, test } from 'vitest'
import { open, project, put } from './helpers.js'

const COUNT = 300
const keyOf = (at) =>
  [...String(at).padStart(6, '0')]
    .map((digit) => 'abcdefghjk'[digit])
    .join('')
    .padEnd(26, 'z')

// Each is found by another path: the newest entries, the label's own entries, or both in turn.
const TOPICS = {
  all: () => true,
  dense: (at) => at % 3 === 0,
  rare: (at) => at % 50 === 0,
  old: (at) => at < 100,
  ends: (at) => at < 60 || at === COUNT - 1,
}

test('paging by a label or a status gives each entry once and in order, however they are spread', async () => {
  const root = project()
  const all = Array.from({ length: COUNT }, (_, at) => at)
  const lines = all.map((at) => ({
    ...{ v: 1, type: 'write', id: keyOf(at), author: 'ada', seen: [], text: `Rule ${at}.` },
    at: new Date(Math.floor(at / 4) * 1000).toISOString(),
    topics: Object.keys(TOPICS).filter((topic) => TOPICS[topic](at)),
  }))
  put(root, '.moot/log/all.jsonl', lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
  const store = open(root)
  const contested = [3, 4, 150, 297]
  for (const at of contested) await store.contest({ id: keyOf(at), reason: 'No.', author: 'bob' })

  for (const [filter, expected] of [
    ...Object.entries(TOPICS).map(([topic, has]) => [{ topic }, all.filter(has)]),
    [{ status: ['contested'] }, contested],
    [{ status: ['proposed'] }, all.filter((at) => !contested.includes(at))],
    [{ status: ['contested'], topic: 'dense' }, [3, 150, 297]],
  ]) {
    const keys = []
    let cursor = null
    do {
      const page = await store.list({ ...filter, limit: 1, cursor })
      keys.push(...page.entries.map(({ key }) => key))
      cursor = page.cursor
    } while (cursor)
    expect(keys, JSON.stringify(filter)).toEqual(expected.map(keyOf).reverse())
  }
})
