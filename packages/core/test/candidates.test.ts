import { expect, test } from 'vitest'
import { searchIndex, searchIndexSync } from '../src/driver.js'
import { parseQuery } from '../src/index.js'

const request = { query: parseQuery('lock').plain, limit: 2 }
const corpus = { entries: 1000, words: 2000, holders: () => 20, stemsAfter: () => [] }
const row = (key: string, text: string) => ({ key, createdAt: '', topics: ' ', title: '', text, length: 2 })
const rows = (count: number, text: string) =>
  Array.from({ length: count }, (_, n) => row(`${text}${n}`, text))

test.each([
  ['synchronous', searchIndexSync, (answer) => answer],
  ['asynchronous', searchIndex, async (answer) => answer],
])('a %s index is asked for more, then more widely, until enough match', async (_, search, reply) => {
  const asked: string[] = []
  const pool = (name, all) => (count) => {
    asked.push(`${name} ${count}`)
    return reply({ rows: all.slice(0, count), hasMore: all.length > count })
  }
  const pools = () => [
    pool('narrow', rows(40, ' other ')),
    pool('wide', [...rows(20, ' lock '), row('best', ' lock lock '), ...rows(40, ' other ')]),
    pool('widest', []),
  ]
  const matches = await search(request, { corpus, isExact: false, pools })
  expect(asked).toEqual(['narrow 34', 'narrow 136', 'wide 34'])
  expect(matches).toMatchObject([{ key: 'best', row: { text: ' lock lock ' } }, { key: ' lock 0' }])
})
