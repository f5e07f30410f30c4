import { expect, test } from 'vitest'
import { eraseFrom, fold, keysOf } from '../src/index.js'

const event = (id, type, fields) => ({
  v: 1,
  id,
  type,
  at: '2026-01-01T00:00:00Z',
  author: 'ann',
  seen: [],
  ...fields,
})
const write = (id) => event(id, 'write', { topics: ['t'], text: `text ${id}` })
const edge = (id, entry, by, seen = []) => event(id, 'supersede', { entry, by, topics: [], text: '', seen })
const byKey = (events, options) =>
  Object.fromEntries(fold(events, options).map((entry) => [entry.key, entry]))

test('one entry replaces several, and shows the contests of each', () => {
  const events = [
    ...['a', 'm', 'z'].map(write),
    event('c', 'contest', { entry: 'z', reason: 'no' }),
    edge('e1', 'a', 'm'),
    edge('e2', 'z', 'm', ['c']),
  ]
  const { a, m, z } = byKey(events)
  expect([a.status, a.supersededBy, z.status, z.supersededBy]).toEqual(['superseded', 'm', 'superseded', 'm'])
  expect(m).toMatchObject({ text: 'text m', status: 'contested', supersedes: 'a', uncounted: [] })
  expect(m.contests).toMatchObject([{ reason: 'no', on: 'z', open: true }])
  expect(byKey(events.toReversed())).toEqual({ a, m, z })

  const settled = event('r', 'resolve', { entry: 'm', verdict: 'accept', answers: ['c'] })
  expect(byKey([...events, settled]).m.status).toBe('accepted')
})

test('the same edge made twice is no conflict, and two different ones are', () => {
  const events = [...['a', 'b', 'c'].map(write), edge('e1', 'a', 'b')]
  expect(byKey([...events, edge('e2', 'a', 'b')]).a).toMatchObject({ supersededBy: 'b', conflict: null })
  const { a, b } = byKey([...events, edge('e2', 'a', 'c')])
  expect(a.conflict.sides.map(({ content }) => content.text)).toEqual(['text b', 'text c'])
  expect(b).toMatchObject({ status: 'proposed', supersedes: null })
})

test('a loop retires none of its entries, and contests each until that is resolved', () => {
  const events = [
    ...['a', 'b', 'c', 'x', 'y'].map(write),
    ...[
      edge('e1', 'a', 'b'),
      edge('e2', 'b', 'c'),
      edge('e3', 'c', 'a'),
      edge('e4', 'x', 'y'),
      edge('e5', 'y', 'a'),
    ],
  ]
  const statuses = (all) => fold(all).map(({ status }) => status)
  expect(statuses(events)).toEqual(['contested', 'contested', 'contested', 'superseded', 'superseded'])
  for (let at = 0; at < events.length; at++)
    expect(fold([...events.slice(at), ...events.slice(0, at)].reverse())).toEqual(fold(events))
  expect(byKey(events).a.contests).toMatchObject([{ replacement: 'b', open: true }])
  const settled = event('r', 'resolve', { entry: 'b', verdict: 'accept', answers: ['e2'], seen: ['e2'] })
  expect(byKey([...events, settled]).b.status).toBe('accepted')
})

test('two ways to one replacement are no loop', () => {
  const events = [
    ...['a', 'b', 'c'].map(write),
    edge('e1', 'a', 'b'),
    edge('e2', 'a', 'c'),
    edge('e3', 'b', 'c'),
  ]
  expect(byKey(events).b).toMatchObject({ status: 'superseded', contests: [] })
})

test('an edge that may not retire its entry contests it', () => {
  const events = [write('a'), write('b'), edge('e1', 'a', 'b')]
  const { a, b } = byKey(events, { rule: () => ({ counts: true, asContest: true }) })
  expect([a.status, a.contests[0].replacement, b.text]).toEqual(['contested', 'b', 'text b'])
})

test('a purge of either entry keeps the edge', () => {
  for (const key of ['a', 'b']) expect(keysOf(eraseFrom(edge('e', 'a', 'b'), key))).toEqual(['a', 'b'])
})

test('a purge of the old entry erases what the edge says of its source', () => {
  const imported = { ...edge('e', 'a', 'b'), source: { origin: 'adr/0001-the-title.md' } }
  expect(eraseFrom(imported, 'a')).toEqual(edge('e', 'a', 'b'))
})
