import { describe, expect, test } from 'vitest'
import { parseDate } from '../../src/transfer/import/dates.js'
import { adr, counts, importing, skips } from './support.js'

const madr = (head, rest = '') =>
  `${head}\n\n## Context and Problem Statement\n\nWhy?\n\n## Decision Outcome\n\nThis.\n${rest}`

test('the styles in use give the same entry', async () => {
  const styles = [
    adr('1. Use queues', 'Accepted'),
    `\ufeff${adr('ADR-0001: Use queues', '**ACCEPTED**', { date: '30 April 2021' })}`.replaceAll(
      '\n',
      '\r\n',
    ),
    Buffer.from(`\ufeff${adr('Use queues', '✅ approved.', { date: 'Apr 30th, 2021' })}`, 'utf16le'),
    adr('Use queues', '~~Proposed~~ Accepted').replaceAll('# ', '#\u00a0'),
    adr('Use queues', '- [ ] Rejected\n- [x] Accepted'),
    adr('Use queues', 'Proposed\n\nAccepted'),
    madr('# Use queues\n\n* Status: accepted <!-- optional -->\n* Date: 2021-04-30'),
    madr('# Use queues\n\n**Status:** Accepted  \n**Date**: 2021/4/30'),
    madr('---\nstatus: "accepted"\ndate: 2021-04-30\n---\n# Use queues'),
    madr('---\ntitle: ADR 1: Use queues\nStatus: Accepted\ndate: 30.04.2021\n---'),
    madr('+++\ntitle = "Use queues"\nstatus = "accepted"\ndate = 2021-04-30T23:00:00-08:00\n+++'),
    madr('Use queues\n==========\n\nStatus\n------\nAccepted\n\nDate\n----\n04/30/2021'),
    madr('# Use queues\n\n| Status | Accepted |\n|---|---|\n| Date | 2021-04-30 |'),
    madr('# Use queues\n\n| Date | Status |\n|---|---|\n| 2021-04-30 | Accepted |'),
    madr('# Use queues\n\n## Status: Accepted\n\nDate: 2021-04-30'),
    madr('# Use queues\n\nDate: 2021-04-30', '\n## Status\n\nAccepted\n'),
  ]
  const { run, all } = await importing(
    Object.fromEntries(styles.map((text, at) => [`s${at}/queues.md`, text])),
  )
  expect((await run()).formats).toEqual({ adr: styles.length })
  const entries = await all()
  expect(entries).toHaveLength(styles.length)
  for (const { text, status, createdAt, kind, evidence } of entries) {
    const [{ ref, freshness }] = evidence
    expect([text.split('\n')[0], status, createdAt, kind, freshness], ref).toEqual([
      'Use queues',
      'accepted',
      '2021-04-30T00:00:00.000Z',
      'decision',
      'fresh',
    ])
  }
  const textOf = (at) => entries.find(({ evidence }) => evidence[0].ref === `s${at}/queues.md`).text
  for (const at of [1, 2, 3, 4, 5]) expect(textOf(at)).toBe(textOf(0))
})

test.each([
  ['Rejected', 'proposed'],
  ['Deprecated', 'retracted'],
  ['Not accepted', 'proposed'],
  ['Accepted, later deprecated', 'retracted'],
  ['Superseded', 'retracted'],
  ['Pending', 'proposed'],
  ['Proposed (to be accepted in May)', 'proposed'],
  ['Sleeping', 'proposed'],
  ['Partly superseded', 'accepted'],
  ['Superseded in part by ADR-2', 'accepted'],
  ['Accepted\n\nAmended by [2](0002-new.md)', 'accepted'],
  ['Accepted\n\nRejected options are listed in the wiki, and were many.', 'accepted'],
  ['Accepted. The old cron job is replaced by this.', 'accepted'],
])('the status %j is %s', async (status, expected) => {
  const { run, titled } = await importing({
    'adr/0001-old.md': adr('Old', status),
    'adr/0002-new.md': adr('New', 'Accepted'),
  })
  await run()
  expect(await titled('Old')).toMatchObject({ status: expected, supersededBy: null })
})

describe('supersession', () => {
  const edge = async (old, next) => {
    const { run, titled } = await importing({ 'adr/0001-old.md': old, 'adr/0002-new way.md': next })
    await run()
    const [a, b] = [await titled('Old'), await titled('New')]
    return (
      a.status === 'superseded' &&
      a.supersededBy === b.id &&
      b.supersedes === a.id &&
      b.uncounted.length === 0
    )
  }

  test.each([
    'Superseded by [2. New](0002-new%20way.md)',
    'Accepted\n\nSuperceded by [New](<./0002-new way.md#decision>)',
    'SUPERSEDED BY ADR-0002',
    'Superseded by 2',
    'Superseded by: #2',
    'Superseded by "New"',
    'Superseded by\n[New](0002-renamed.md)',
    'Superseded by [the next][n]\n\n[n]: 0002-new%20way.md',
    'Superseded on 2022-01-05 by [ADR 2]',
    'Replaced by [[0002-new way]]',
    'Superseded, see [New](https://example.com/repo/blob/main/adr/0002-new%20way.md)',
    'Superseded by:\n\n- [New](0002-new%20way.md)',
  ])('%j is an edge', async (status) => {
    expect(await edge(adr('Old', status), adr('New', 'Accepted'))).toBe(true)
  })

  test.each([
    [true, adr('New', 'Accepted\n\nSupersedes [1. Old](0001-old.md)')],
    [true, madr('# New\n\n- Status: accepted', '\n## Links\n\n- Supersedes [old](0001-old.md)\n')],
    [true, madr('---\nstatus: accepted\nsupersedes: [ADR-1]\n---\n# New')],
    [true, adr('New', 'Accepted', { body: 'This ADR supersedes\n[ADR 1](0001-old.md).' })],
    [false, adr('New', 'Proposed\n\nSupersedes [1](0001-old.md)')],
    [false, adr('New', 'Accepted', { body: 'This ADR in part supersedes [1](0001-old.md).' })],
    [false, adr('New', 'Accepted', { body: 'This replaces the cache of [1](0001-old.md).' })],
    [false, adr('New', 'Accepted', { body: '```\nSupersedes [1](0001-old.md)\n```' })],
  ])('said by the replacement alone, %#', async (expected, next) => {
    expect(await edge(adr('Old', 'Accepted'), next)).toBe(expected)
  })

  test('a record of which only some things are superseded stays live, and is related', async () => {
    const body = '**These ports have been superseded by [ADR 2](0002-new.md).**'
    const { run, titled } = await importing({
      'adr/0001-old.md': adr('Old', 'Accepted', { body }),
      'adr/0002-new.md': adr('New', 'Accepted'),
    })
    await run()
    expect(await titled('Old')).toMatchObject({ status: 'accepted', related: [(await titled('New')).id] })
  })

  test('one record supersedes several, and a search for either finds it', async () => {
    const { run, titled, memory } = await importing({
      'adr/0001-a.md': adr('Aardvark', 'Accepted'),
      'adr/0002-b.md': adr('Badger', 'Accepted'),
      'adr/0003-c.md': adr('Coyote', 'Accepted\n\nSupersedes ADR-1 and ADR-2'),
    })
    await run()
    const { id, related } = await titled('Coyote')
    expect(related).toHaveLength(2)
    for (const query of ['Aardvark', 'Badger']) {
      expect((await titled(query)).supersededBy).toBe(id)
      expect((await memory.search({ query })).hits.map(({ entry }) => entry.id)).toEqual([id])
    }
  })

  test('a record in a folder of retired ones finds its replacement by number', async () => {
    const { run, titled } = await importing({
      'adr/retired/0001-old.md': adr('Old', 'Superseded by ADR2'),
      'adr/0002-new.md': adr('New', 'Accepted'),
    })
    await run()
    expect((await titled('Old')).supersededBy).toBe((await titled('New')).id)
  })

  test('a loop leaves one record in force, and says so', async () => {
    const { run, all } = await importing({
      'adr/1-a.md': adr('A', 'Superseded by 2'),
      'adr/2-b.md': adr('B', 'Superseded by 1'),
    })
    expect((await run()).notes).toMatchObject([{ message: expect.stringContaining('loop') }])
    expect((await all()).map(({ status }) => status).sort()).toEqual(['proposed', 'superseded'])
  })

  test.each([[[0, 1]], [[1, 0]]])(
    'files imported one at a time, in the order %j, end with the edge',
    async (order) => {
      const files = {
        'adr/0001-old.md': adr('Old', 'Superseded by ADR-2'),
        'adr/0002-new.md': adr('New', 'Accepted'),
      }
      const { run, all, titled, again } = await importing(files)
      for (const at of order) await run(Object.keys(files)[at])
      expect(await all()).toHaveLength(2)
      expect((await titled('Old')).supersededBy).toBe((await titled('New')).id)
      expect(await again()).toEqual({ unchanged: 2 })
    },
  )
})

test('templates and indexes are skipped, and records that only sound like them are not', async () => {
  const { run, all } = await importing({
    'adr/README.md': '# Decisions\n\n- [1](0001-email-template.md)\n',
    'adr/adr-template.md': adr('Title', 'Proposed'),
    'adr/0000-template.md': adr('Title', 'Proposed'),
    'adr/skeleton.md': adr('{short title}', 'proposed | accepted | rejected'),
    'adr/0001-email-template.md': adr('Email template', 'Accepted'),
    'adr/0002-templates/README.md': adr('Templates', 'Accepted'),
    'adr/0003-index.md': adr('Index', 'Accepted'),
    'adr/0004-fenced.md': madr('# Fenced', '\n```\n## Status\n\nRejected\n```\n'),
  })
  expect(skips(await run())).toEqual([
    'TEMPLATE adr/0000-template.md',
    'INDEX adr/README.md',
    'TEMPLATE adr/adr-template.md',
    'TEMPLATE adr/skeleton.md',
  ])
  expect((await all()).map(({ status }) => status).sort()).toEqual([
    'accepted',
    'accepted',
    'accepted',
    'proposed',
  ])
})

describe('dates', () => {
  test.each([
    ...[
      '2021-04-30',
      '20210430',
      '2021.04.30',
      '2021年4月30日',
      '2021–04–30',
      '2021-04-30 10:00',
      '30/04/2021',
      '4/30/21',
    ],
    ...[
      '30-Apr-21',
      'Friday, the 30th of April, 2021',
      'April 30, 2021',
      '2021-Apr-30',
      '30 avril 2021',
      '30. April 2021',
    ],
    ...['Fri Apr 30 10:00:00 UTC 2021', 'Fri, 30 Apr 2021 10:00:00 GMT', '30 de abril de 2021'],
  ])('%s', (text) => {
    expect([...new Set(Object.values(parseDate(text)).filter(Boolean))]).toEqual(['2021-04-30T00:00:00.000Z'])
  })

  test.each(['2021-02-30', 'YYYY-MM-DD', '21-04-30', 'April 2021', 'soon', '13/13/2021'])(
    '%s is none',
    (text) => {
      expect(Object.values(parseDate(text)).filter(Boolean)).toEqual([])
    },
  )

  test('an ambiguous one is settled by an option or by its neighbours, and never guessed', async () => {
    const files = { 'adr/1-a.md': adr('A', 'Accepted', { date: '03/04/2021' }) }
    const alone = await importing(files)
    const report = await alone.run()
    expect([counts(report), skips(report)]).toEqual([{ skipped: 1 }, ['AMBIGUOUS_DATE adr/1-a.md:3']])
    await alone.run('.', { dateOrder: 'mdy' })
    expect((await alone.titled('A')).createdAt).toMatch(/^2021-03-04/)
    expect(await alone.again()).toEqual({ unchanged: 1 })

    const among = await importing({ ...files, 'adr/2-b.md': adr('B', 'Accepted', { date: '25/04/2021' }) })
    expect((await among.run()).notes).toHaveLength(1)
    expect((await among.titled('A')).createdAt).toMatch(/^2021-04-03/)
  })

  test('one that cannot be read is pointed out, and the name stands in', async () => {
    const { run, titled } = await importing({ 'adr/20200102-a.md': adr('A', 'Accepted', { date: 'soon' }) })
    expect((await run()).notes).toMatchObject([{ message: expect.stringContaining('line 3') }])
    expect((await titled('A')).createdAt).toMatch(/^2020-01-02/)
  })
})

test('when two records change places, the one that was in force points at the one that now is', async () => {
  const { again, titled, all } = await importing()
  await again({ 'adr/1-a.md': adr('A', 'Accepted'), 'adr/2-b.md': adr('B', 'Superseded by ADR-1') })
  await again({ 'adr/1-a.md': adr('A', 'Superseded by ADR-2'), 'adr/2-b.md': adr('B', 'Accepted') })
  const a = await titled('A')
  const b = (await all()).find(({ status }) => status === 'accepted')
  expect(b.text).toMatch(/^B/)
  expect(a).toMatchObject({ status: 'superseded', supersededBy: b.id })
  expect(await again()).toEqual({ unchanged: 2 })
})
