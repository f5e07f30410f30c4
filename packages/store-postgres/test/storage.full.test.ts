import { createMemoryStore } from '@mootbook/core'
import { ID_ALPHABET } from '@mootbook/core/driver'
import pg from 'pg'
import { expect, onTestFinished, test, vi } from 'vitest'
import { eventsIn, forEachServer, newKb, open, sql } from './support/servers.js'

const ODD = 'nul \0 one \x01 lone \ud800 pair 😀 last \uffff \\u0000 \' " $1 {a,b}'
const TABLES = ['events', 'entries', 'stems', 'words', 'labels']

const letters = (number) =>
  [...number.toString(23).padStart(4, '0')].map((digit) => ID_ALPHABET[Number.parseInt(digit, 23)]).join('')
const written = (id, text, fields = {}) => ({
  v: 1,
  type: 'write',
  id,
  at: '2025-01-02T03:04:05.000Z',
  author: 'ann',
  seen: [],
  topics: ['notes'],
  text,
  ...fields,
})
const write = async (store, text, fields = {}) =>
  (await store.write({ topics: ['notes'], text, ...fields })).entry
const found = async (store, query, more = {}) =>
  (await store.search({ query, ...more })).hits.map(({ entry }) => entry.key)

async function rowsOf({ url, name }, tables = TABLES) {
  const rows = {}
  for (const table of tables)
    rows[table] = (
      await sql(url, `SELECT t::text AS row FROM mootbook.${table} t WHERE kb = $1 ORDER BY 1`, [name])
    ).map(({ row }) => row)
  return rows
}

forEachServer(({ url }) => {
  test('the database refuses to change or delete an event', async () => {
    const kb = newKb(await url())
    const store = open(kb)
    await write(store, 'Stays as it is.')
    await store.remove({ ids: [(await write(store, 'Goes.')).id], purge: true })
    const before = await rowsOf(kb)
    const attempt = (text) => expect(sql(kb.url, text, [kb.name])).rejects.toThrow('append-only')
    await attempt("UPDATE mootbook.events SET body = '{}' WHERE kb = $1 AND seq = 1")
    await attempt("UPDATE mootbook.events SET body = body || ' ' WHERE kb = $1 AND seq = 2")
    await attempt("UPDATE mootbook.events SET id = 'other' WHERE kb = $1 AND seq = 2")
    await attempt('DELETE FROM mootbook.events WHERE kb = $1')
    expect(await rowsOf(kb)).toEqual(before)
  })

  test('a purge leaves none of the words in any table, and a load does not bring them back', async () => {
    const kb = newKb(await url())
    const store = open(kb)
    const { id } = await write(store, 'The zebras are feeding.', { topics: ['quaggas'] })
    await store.edit({ id, text: 'The okapis are feeding.' })
    await store.contest({ id, reason: 'Those are giraffes.' })
    const copy = await eventsIn(store)
    expect(JSON.stringify(await rowsOf(kb))).toMatch(/zebra/)
    await store.remove({ ids: [id], purge: true })
    expect(JSON.stringify(await rowsOf(kb))).not.toMatch(/zebra|quagga|okapi|giraff/)

    const redactions = (await eventsIn(store)).filter(({ type }) => type === 'redact')
    for (const order of [
      [copy, redactions],
      [redactions, copy],
    ]) {
      const other = newKb(kb.url)
      for (const events of order) await open(other).load({ batches: [{ events }] })
      expect(JSON.stringify(await rowsOf(other))).not.toMatch(/zebra|quagga|okapi|giraff/)
    }
  })

  test('a purged word goes though another entry has its stem, and a word that both have stays', async () => {
    const kb = newKb(await url())
    const store = open(kb)
    const kept = await write(store, 'We dismiss alerts about déploiements and Deployments.')
    const { id } = await write(store, 'Dismissals follow the deployments and deploiements.')
    await store.edit({ id, text: 'Alerting.' })
    await store.remove({ ids: [id], purge: true })
    expect(JSON.stringify(await rowsOf(kb))).not.toMatch(/dismissals|alerting/i)
    for (const query of ['deploymen*', 'deploiements*'])
      expect((await store.search({ query })).hits).toMatchObject([{ entry: { id: kept.id } }])
  })

  test('a purge of 30,000 distinct words leaves none', async () => {
    const kb = newKb(await url())
    const store = open(kb)
    const words = Array.from(
      { length: 30_000 },
      (_, at) => `zq${[...String(at)].map((digit) => 'bcdfghjklm'[digit]).join('')}ats`,
    )
    const { id } = await write(store, words.join(' '))
    await store.remove({ ids: [id], purge: true })
    expect(JSON.stringify(await rowsOf(kb))).not.toMatch(/zq[b-m]+at/)
  })

  test('NUL, lone surrogates, unknown fields and unknown types come back exactly', async () => {
    const store = open(newKb(await url()))
    const events = [
      written(`key ${ODD}`, ODD, {
        topics: [ODD],
        author: ODD,
        at: ODD,
        z: { [ODD]: [1e21, 0.1, null] },
        a: 1,
      }),
      { v: 1, type: `later ${ODD}`, id: 'no-entry', at: '', author: 'bo', seen: [] },
    ]
    expect(await store.load({ batches: [{ events }] })).toEqual({ added: 2, known: 0 })
    expect(await store.load({ batches: [{ events }] })).toEqual({ added: 0, known: 2 })
    expect(JSON.stringify(await eventsIn(store))).toBe(JSON.stringify(events))
    expect((await store.topics()).topics).toEqual([{ topic: ODD, count: 1 }])
    expect(await found(store, `"nul \0 one" \ud800`)).toEqual([`key ${ODD}`])
    expect((await store.get({ id: 'key nul' })).entry.text).toBe(ODD)
  })

  test('pages follow the order of JavaScript, whatever the keys hold', async () => {
    const keys = ['a', 'a\0', 'a\x01', 'a\x02', 'B', 'a\ud800', 'a😀', 'a\uffff', 'é']
    const store = open(newKb(await url()))
    await store.load({ batches: [{ events: keys.map((key) => written(key, 'Same time.')) }] })
    const listed = []
    for (let cursor: unknown; cursor !== null; ) {
      const page = await store.list({ limit: 2, cursor })
      listed.push(...page.entries.map(({ key }) => key))
      cursor = page.cursor
    }
    expect(listed).toEqual(keys.toSorted().reverse())
  })

  test("one KB's entries, purges and rebuilds change nothing in another, not even a score", async () => {
    const [ours, theirs] = [newKb(await url()), newKb(await url())]
    const [store, other] = [open(ours), open(theirs)]
    const { key } = await write(store, 'Deployments need a rollback plan.')
    await write(store, 'Lunch is at noon.')
    const look = async () => [
      await store.search({ query: 'deploymen* "rollback plan" lunch' }),
      await store.list(),
      await store.topics(),
      await rowsOf(ours),
    ]
    const before = await look()

    await other.load({ batches: [{ events: await eventsIn(store) }] })
    const stranger = await write(other, 'A rollback plan for lunch deployments.')
    await other.remove({ ids: [key], purge: true })
    await other.reindex()
    expect(await look()).toEqual(before)
    await expect(store.get({ id: stranger.key })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  })

  test('a rebuild gives the rows that the changes gave, also after damage', async () => {
    const kb = newKb(await url())
    const store = open(kb)
    const [first, second, third] = [
      await write(store, 'Retries stop.\nAt three.'),
      await write(store, 'Queues drain.'),
      await write(store, 'Caches expire.'),
    ]
    await store.edit({ id: first.id, topics: ['retries'], text: 'Retries stop.\nAt five.' })
    await store.contest({ id: second.id, reason: 'They overflow.' })
    await store.supersede({ id: second.id, text: 'Queues overflow.' })
    await store.remove({ ids: [third.id] })
    const tables = ['entries', 'stems', 'labels', 'kbs']
    const before = await rowsOf(kb, tables)
    await sql(kb.url, 'DELETE FROM mootbook.entries WHERE kb = $1 AND key = $2', [kb.name, first.key])
    await sql(kb.url, 'UPDATE mootbook.stems SET entries = 99 WHERE kb = $1', [kb.name])
    await store.reindex()
    expect(await rowsOf(kb, tables)).toEqual(before)
  })

  test('rows that an earlier release wrote are derived again by the next read', async () => {
    const kb = newKb(await url())
    const store = open(kb)
    const { key } = await write(store, 'Walruses need tusks.', { pinned: true })
    const current = await rowsOf(kb)
    for (const read of [
      () => found(store, 'tusk', { pinned: true }),
      async () => (await store.list({ pinned: true })).entries.map((entry) => entry.key),
    ]) {
      await sql(kb.url, "UPDATE mootbook.entries SET labels = '[]', label_digests = '{}' WHERE kb = $1", [
        kb.name,
      ])
      await sql(kb.url, 'DELETE FROM mootbook.labels WHERE kb = $1', [kb.name])
      expect(await read()).toEqual([key])
      expect(await rowsOf(kb)).toEqual(current)
    }
  })

  test('a row that is no event is skipped with one warning, and a later format is refused', async () => {
    const warnings = []
    const kb = { ...newKb(await url()), onWarning: (warning) => warnings.push(warning) }
    const store = open(kb)
    const { id, key } = await write(store, 'Still readable.')
    const insert = (seq, body) =>
      sql(kb.url, "INSERT INTO mootbook.events VALUES ($1, $2, $3, 'x', $4, NULL, $5)", [
        kb.name,
        seq,
        `id${seq}`,
        key,
        body,
      ])
    await insert(2, 'not JSON')
    await store.support({ id, author: 'bo' })
    expect((await store.get({ id })).entry.status).toBe('supported')
    expect(warnings).toEqual([{ code: 'BAD_EVENT', message: expect.stringContaining('Row 2') }])
    await insert(4, '{"v":2}')
    await expect(store.contest({ id, reason: 'No.' })).rejects.toMatchObject({ code: 'UNSUPPORTED' })
  })

  test('entries past the limits of a tsvector match and rank as in the reference store', async () => {
    const many = (count, word) => Array.from({ length: count }, (_, at) => word(at)).join(' ')
    const events = [
      written('far', `${many(17_000, (at) => `pad${letters(at % 500)}`)} amber falcon beside copper`),
      written('often', `${many(300, () => 'amber stone')} amber heron`),
      written('wide', `${many(60_000, (at) => `w${letters(at)}`)} violet heron`),
      written('long-word', `${'x'.repeat(3000)}y amber copper`),
      written('plain', 'falcon amber'),
    ]
    const [store, reference] = [open(newKb(await url())), createMemoryStore()]
    for (const each of [store, reference]) await each.load({ batches: [{ events }] })
    for (const query of [
      '"amber falcon"',
      '"amber heron"',
      '"amber copper"',
      'amber NOT "amber copper"',
      'violet',
      'heron NOT violet',
      'viol*',
      `${'x'.repeat(3000)}y`,
      `${'x'.repeat(3000)}z`,
      `${'x'.repeat(200)}*`,
    ])
      expect(await found(store, query), query.slice(0, 40)).toEqual(await found(reference, query))
  })

  test('a large KB is loaded, dumped, filtered and searched whole', async () => {
    const events = Array.from({ length: 5200 }, (_, at) =>
      written(
        `k${letters(at)}`,
        `Common note${at % 2 ? ' on alpha' : ''}${at === 7 ? ' and zircon' : ''}${at % 100 === 99 ? ', common' : ''}.`,
        {
          kind: at === 4 ? 'decision' : undefined,
        },
      ),
    )
    const store = open(newKb(await url()))
    expect(await store.load({ batches: [{ events }] })).toEqual({ added: 5200, known: 0 })
    expect(await eventsIn(store)).toEqual(events)
    const newest = (await store.list({ topic: 'notes', limit: 2 })).entries
    expect(newest.map(({ key }) => key)).toEqual([events[5199].id, events[5198].id])
    expect((await found(store, 'common alpha zircon'))[0]).toBe(events[7].id)
    const reference = createMemoryStore()
    await reference.load({ batches: [{ events }] })
    for (const query of ['common', 'note', 'common note', 'alpha common'])
      expect(await found(store, query), query).toEqual(await found(reference, query))
    // The first choice of candidates has none of this kind, so the search must widen.
    for (const query of ['common', 'common note', 'zircon alpha common'])
      expect(await found(store, query, { kind: 'decision' }), query).toEqual([events[4].id])
  })

  test('a load keeps the batches that came before a bad one', async () => {
    const store = open(newKb(await url()))
    const batches = [{ events: [written('good', 'Kept.')] }, { events: [written('bad', 7)] }]
    await expect(store.load({ batches })).rejects.toMatchObject({ code: 'INVALID_INPUT' })
    expect((await eventsIn(store)).map(({ id }) => id)).toEqual(['good'])
  })

  test('a damaged row is not taken for a lost connection', async () => {
    const kb = newKb(await url())
    const store = open(kb)
    const { id } = await write(store, 'Sound.')
    await sql(kb.url, "UPDATE mootbook.entries SET labels = '[' WHERE kb = $1", [kb.name])
    await expect(store.contest({ id, reason: 'No.' })).rejects.toMatchObject({ code: 'STORAGE' })
  })

  test('a search is one round trip for one word and two for more, with the dissent', async () => {
    const store = open(newKb(await url()))
    const { id } = await write(store, 'Walruses need tusks.')
    await store.contest({ id, reason: 'Not the calves.' })
    const sent = vi.spyOn(pg.Client.prototype, 'query')
    onTestFinished(() => sent.mockRestore())
    for (const [query, trips] of Object.entries({ tusk: 1, 'need tusk': 2 })) {
      sent.mockClear()
      expect((await store.search({ query })).hits).toMatchObject([
        { entry: { id, status: 'contested', contests: [{ reason: 'Not the calves.' }] } },
      ])
      expect(sent.mock.calls.filter(([{ text }]) => text === 'COMMIT')).toHaveLength(trips)
    }
  })

  test('hits are whole when keys begin alike, a match was replaced, or the estimate missed the best', async () => {
    const twins = ['b', 'c'].map((last) => 'a'.repeat(25) + last)
    const events = [
      written(twins[0], 'Walrus.'),
      written(twins[1], 'Otter.'),
      written('old', 'Narwhal.'),
      written('new', 'Beluga.', { type: 'supersede', entry: 'old', seen: ['old'] }),
      // `ts_rank` hardly tells these counts apart, and prefers the shorter.
      ...Array.from({ length: 20 }, (_, at) => written(`seal-${at}`, 'seal '.repeat(20 + at))),
    ]
    const stores = [open(newKb(await url())), createMemoryStore({ author: 'ann' })]
    for (const store of stores) await store.load({ batches: [{ events }] })
    for (const query of ['walrus', 'narwhal', 'seal', 'walrus narwhal']) {
      const [ours, reference] = await Promise.all(stores.map((store) => store.search({ query, limit: 2 })))
      const shown = ({ hits }) => hits.map(({ entry, via }) => ({ entry, via }))
      expect(ours.hits.length, query).toBeGreaterThan(0)
      expect(shown(ours), query).toEqual(shown(reference))
    }
  })
})
