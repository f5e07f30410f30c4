import { describe, expect, test } from 'vitest'
import { type CountingRule, eraseFrom, eventFault, fold } from '../src/index.js'
import { Clone } from './support/clone.js'
import { event, write } from './support/events.js'

describe('damaged histories', () => {
  test('events whose write is missing make no entry', () => {
    expect(fold([event('contest', 'c', ['w'], { reason: 'r' })])).toEqual([])
  })

  test('a missing parent loses no event, and a broken link is a conflict rather than a guess', () => {
    const orphan = event('edit', 'e2', ['lost'])
    expect(fold([write, orphan])).toMatchObject([{ status: 'proposed', text: 'text of e2' }])
    expect(fold([write, event('edit', 'e1', ['w']), orphan])[0]?.conflict?.sides).toHaveLength(2)
  })

  test('loops in seen fold alike in any order', () => {
    const events = [
      event('write', 'w', ['b']),
      event('edit', 'a', ['b']),
      event('edit', 'b', ['a']),
      event('contest', 'c', ['c'], { reason: 'r' }),
    ]
    expect(fold(events)).toMatchObject([{ status: 'contested', contests: [{ id: 'c' }] }])
    expect(fold(events.toReversed())).toEqual(fold(events))
  })

  test('loops of replacements end, in the fold and in search', async () => {
    const events = [
      event('supersede', 'a', [], { entry: 'b' }),
      event('supersede', 'b', [], { entry: 'a' }),
      event('supersede', 'self', [], { entry: 'self' }),
    ]
    expect(fold(events).map(({ status }) => status)).toEqual(['superseded', 'superseded', 'proposed'])
    expect(fold(events.toReversed())).toEqual(fold(events))
    expect(await new Clone({ events }).found('text')).toEqual(['self'])
  })

  test('a second write of one key is shown as uncounted', () => {
    const [entry] = fold([event('write', 'b', [], { key: 'k' }), event('write', 'a', [], { key: 'k' })])
    expect(entry).toMatchObject({ text: 'text of a', uncounted: [{ id: 'b', note: 'text of b' }] })
  })
})

describe('events from a later release', () => {
  test.each([
    ['type', event('vote', 'x', ['e1'])],
    ['verdict', event('resolve', 'x', ['e1'], { verdict: 'defer' })],
  ])('an unknown %s changes nothing, and still links the events around it', (what, unknown) => {
    expect(fold([write, event('edit', 'e1', ['w']), unknown, event('edit', 'e2', ['x'])])).toMatchObject([
      { text: 'text of e2', resolution: null, uncounted: [{ id: 'x', why: expect.stringContaining(what) }] },
    ])
  })

  test('unknown fields are kept in history, and cannot set an entry’s own', async () => {
    const events = [event('write', 'w', [], { status: 'accepted', mood: { a: 1 } })]
    const { store } = new Clone({ events })
    expect((await store.get({ id: 'w' })).entry.status).toBe('proposed')
    expect(await store.history({ id: 'w' })).toEqual({ events })
  })
})

describe('a counting rule', () => {
  const rule: CountingRule = ({ author }) =>
    author === 'eve' ? { counts: false, why: 'no member' } : { counts: true }
  const contest = event('contest', 'c', ['w'], { reason: 'r' })

  test.each(['resolve', 'supersede', 'edit', 'remove', 'support'])(
    'leaves a %s visible and powerless',
    (type) => {
      const events = [
        write,
        contest,
        event(type, 'x', ['c'], { author: 'eve', verdict: 'accept', answers: ['c'] }),
      ]
      expect(fold(events, { rule })).toMatchObject([
        {
          status: 'contested',
          text: 'text of w',
          supports: [],
          conflict: null,
          contests: [{ open: true }],
          uncounted: [{ id: 'x', why: 'no member' }],
        },
      ])
      expect(fold(events, { rule })[0]?.revision).not.toBe(fold(events)[0]?.revision)
    },
  )

  test('makes no entry of a write that does not count', () => {
    expect(fold([{ ...write, author: 'eve' }, contest], { rule })).toEqual([])
  })
})

describe('long histories', () => {
  test('ten thousand events deep', () => {
    const events = [write]
    for (let n = 0; n < 10_000; n++)
      events.push(event(n % 2 ? 'support' : 'edit', `e${n}`, [`e${n - 1}`], { author: `by-${n % 10}` }))
    const [entry] = fold(events.toReversed())
    expect(entry).toMatchObject({ text: 'text of e9998', status: 'supported', supports: [{ id: 'e9999' }] })
    expect(entry?.uncounted).toHaveLength(4999)
  })

  test('five hundred replacements, each contested late', async () => {
    const events = [event('write', 'k0', [], { text: 'firstword' })]
    for (let n = 0; n < 500; n++) {
      events.push(event('supersede', `k${n + 1}`, [`k${n}`], { entry: `k${n}` }))
      events.push(event('contest', `c${n}`, [`k${n}`], { entry: `k${n}`, reason: 'r' }))
    }
    const { hits } = await new Clone({ events }).store.search({ query: 'firstword' })
    expect(hits).toMatchObject([{ via: 'k0', entry: { key: 'k500', status: 'contested' } }])
    expect(hits[0]?.entry.contests).toHaveLength(500)
  })
})

describe('eventFault', () => {
  test.each([
    [null, 'not a JSON object'],
    [[], 'not a JSON object'],
    [{ ...write, v: 2 }, 'upgrade'],
    [{ ...write, v: '1' }, '"v" field is malformed'],
    [{ ...write, id: '' }, '"id" field is malformed'],
    [{ ...write, seen: [1] }, '"seen" field is malformed'],
    [{ ...write, text: undefined }, '"text" field is missing'],
    [{ ...write, claim: { subject: 's' } }, '"claim" field is malformed'],
    [{ ...write, evidence: ['path'] }, '"evidence" field is malformed'],
    [event('contest', 'c', []), '"reason" field is missing'],
    [event('remove', 'r', [], { entry: undefined }), '"entry" field is missing'],
    [event('remove', 'r', [], { about: { key: 'w' } }), '"about" field is malformed'],
    [event('resolve', 'r', [], { answers: 'c' }), '"answers" field is malformed'],
  ])('%j: %s', (value, fault) => expect(eventFault(value)).toContain(fault))

  test('lets through unknown types, fields and verdicts', () => {
    const events = [
      event('constructor', 'x', []),
      { ...write, mood: 1 },
      event('resolve', 'r', [], { verdict: 'defer' }),
    ]
    expect(events.map(eventFault)).toEqual([undefined, undefined, undefined])
  })
})

describe('eraseFrom', () => {
  const about = { key: 'w', topics: [], text: 'old', related: [], createdAt: '', updatedAt: '' }

  test('keeps who did what, drops all else, and leaves other entries alone', () => {
    const contest = event('contest', 'c', ['w'], { reason: 'r', evidence: [{ ref: 'e' }], about, extra: 'x' })
    expect(eraseFrom(contest, 'w')).toEqual(event('contest', 'c', ['w'], { reason: '' }))
    expect(eraseFrom(contest, 'other')).toBe(contest)
  })

  test('erases only one entry’s half of a supersede', () => {
    const both = event('supersede', 's', ['w'], { about, answers: ['c'], kind: 'k' })
    expect(eraseFrom(both, 'w')).toEqual({ ...both, about: undefined })
    expect(eraseFrom(both, 's')).toEqual({ ...both, text: '', topics: [], kind: undefined })
  })
})
