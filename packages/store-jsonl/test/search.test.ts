import { fold, LIVE_STATUSES, parseQuery, rankEntries } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { expect, onTestFinished, test } from 'vitest'
import { openJsonlLog } from '../src/store.js'
import { found, open, project, put, seeded } from './helpers.js'

const eventOf = (text, topics = ['notes']) => ({
  v: 1,
  type: 'write',
  id: randomId(),
  at: '2025-01-01T00:00:00.000Z',
  author: 'ada',
  topics,
  text,
  seen: [],
})

function projectWith(events) {
  const root = project()
  put(root, '.moot/log/all.jsonl', events.map((event) => `${JSON.stringify(event)}\n`).join(''))
  return root
}

function searcher(root) {
  const { driver } = openJsonlLog({ root })
  onTestFinished(() => driver.close())
  return async (text, limit) => {
    const { strict, plain } = parseQuery(text)
    await driver.refresh()
    return driver.search({ query: strict ?? plain, text, limit, statuses: LIVE_STATUSES, labels: [] })
  }
}

function exhaustive(entries, text, limit) {
  const { strict, plain } = parseQuery(text)
  return rankEntries(entries, strict ?? plain).slice(0, limit)
}

const WORDS =
  'deploying deployment wrote writes walrus gecko parseReply oauth2 数据库 rate-limit heron the'.split(' ')

test('scores are those of core, after a first build and after edits and removals', async () => {
  const random = seeded(5)
  const text = () =>
    Array.from({ length: 1 + random(12) }, () => WORDS[random(WORDS.length)] + (random(8) ? ' ' : '\n')).join(
      '',
    )
  const events = Array.from({ length: 40 }, () => eventOf(text(), [random(2) ? 'walrus' : 'notes']))
  const root = projectWith(events)
  const [store, search] = [open(root), searcher(root)]
  const queries = [...WORDS, 'deploym*', '"walrus gecko"', 'walrus NOT heron', 'gecko AND (wri* OR heron)']
  for (let round = 0; round < 4; round++) {
    const { entries } = await store.list({ limit: 100 })
    for (const query of [...queries, text(), text()])
      expect(await search(query, 10), query).toEqual(exhaustive(entries, query, 10))
    await store.edit({ id: entries[0].id, text: `${text()} ${round}` })
    await store.remove({ ids: [entries[1].id] })
    await store.save(`${text()} ${round}`)
  }
})

test('scores are those of core in a build that is large enough to use the stem cache', async () => {
  const random = seeded(6)
  const word = () => WORDS[random(WORDS.length)]
  const events = Array.from({ length: 1100 }, (_, at) =>
    eventOf(`${word()}, ${word()}\n${word()} item${at % 100}`),
  )
  const [entries, search] = [fold(events), searcher(projectWith(events))]
  for (const query of ['item7 AND deploym*', 'item8 AND (reply OR "rate limit")', 'item9 NOT 数据库'])
    expect(await search(query, 10), query).toEqual(exhaustive(entries, query, 10))
})

test('among many matches the best are found by topic, title, count and length', async () => {
  const crowd = Array.from({ length: 600 }, (_, index) => eventOf(`A walrus was seen on day ${index}`))
  const best = [
    eventOf('Seen on the last day of all', ['walrus']),
    eventOf('The walrus\nIt was seen'),
    eventOf('A walrus met a walrus that day'),
    eventOf('Walrus'),
  ]
  const hits = await searcher(projectWith([...best, ...crowd]))('walrus', 4)
  expect(hits.map(({ key }) => key).sort()).toEqual(best.map(({ id }) => id).sort())
})

test('of entries that tie the older comes first, as in core', async () => {
  const events = [9, 8, 7, 6, 5].map((day) => ({ ...eventOf('Walrus'), at: `2025-01-0${day}T00:00:00.000Z` }))
  const hits = await searcher(projectWith(events))('walrus', 5)
  expect(hits.map(({ key }) => key)).toEqual(events.map(({ id }) => id).reverse())
  expect(hits).toEqual(exhaustive(fold(events), 'walrus', 5))
})

test('pages of tied matches follow one another', async () => {
  const search = searcher(projectWith(Array.from({ length: 150 }, (_, index) => eventOf(`Walrus ${index}`))))
  expect(await search('walrus', 10)).toEqual((await search('walrus', 100)).slice(0, 10))
})

const wordsLike = (start, length) => Array.from({ length }, (_, index) => `${start}${index}x`).join(' ')

// Beside a dozen rarer words, so many share the budget that each one which all entries have is too common to be read.
const COMMON = wordsLike('w', 60)
const GECKO = wordsLike('gecko', 12)
const UNICORN = wordsLike('unicorn', 12)

function crowd() {
  return Array.from({ length: 520 }, (_, index) =>
    eventOf(`${COMMON} ${index % 4 ? 'heron' : `${GECKO} ${'and '.repeat(index / 4)}`}`, [`area${index}`]),
  )
}

test('common words score the candidates that rare ones chose', async () => {
  const events = crowd()
  const query = `${GECKO} ${COMMON}`
  expect(await searcher(projectWith(events))(query, 10)).toEqual(exhaustive(fold(events), query, 10))
})

test('common words find entries when the rare ones find too few, or none that pass the filter', async () => {
  const store = open(projectWith([...crowd(), eventOf(UNICORN)]))
  expect(await found(store, `${UNICORN} ${COMMON}`)).toHaveLength(20)
  const { hits } = await store.search({ query: `${GECKO} ${COMMON}`, topic: 'area1' })
  expect(hits.map(({ entry }) => entry.topics)).toEqual([['area1']])
})

test('a long query finds the entry that has all its words, though none of them is rare', async () => {
  const random = seeded(7)
  const half = () => COMMON.split(' ').filter(() => random(100) < 50)
  const whole = eventOf(COMMON)
  const others = Array.from({ length: 1200 }, (_, index) =>
    eventOf(`${half().join(' ')} ${index % 12 ? '' : 'heron'}`),
  )
  const search = searcher(projectWith([...others, whole]))
  for (const query of [COMMON, `heron ${COMMON}`]) expect((await search(query, 20))[0].key).toBe(whole.id)
})
