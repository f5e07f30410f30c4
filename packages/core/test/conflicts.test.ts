import { describe, expect, test } from 'vitest'
import { sideAlias } from '../src/store/drafts.js'
import { Clone, concurrently, sideOf } from './support/clone.js'

async function start() {
  const base = new Clone()
  return { base, id: await base.write('original') }
}

const edit = (id: string, text: string) => (fork: Clone) => fork.store.edit({ id, text })
const contest = (id: string, reason: string) => (fork: Clone) => fork.store.contest({ id, reason })

/** Supersedes again and again. Each text is its own name in `statuses` and `keyOf`. */
const chain =
  (id: string, ...texts: string[]) =>
  async (fork: Clone) => {
    let last = id
    for (const text of texts) last = await fork.supersede(last, text)
    return last
  }
const statuses = (clone: Clone) =>
  Object.fromEntries(clone.entries().map(({ text, status }) => [text, status]))
const keyOf = (clone: Clone, text: string) => clone.entries().find((entry) => entry.text === text)?.key ?? ''

describe('edits', () => {
  test('to the same content agree', async () => {
    const { base, id } = await start()
    const merged = await concurrently(base, edit(id, 'same'), edit(id, 'same'))
    expect(merged.entry(id)).toMatchObject({ status: 'proposed', text: 'same', conflict: null })
  })

  test('three ways show three sides, each picked by its alias', async () => {
    const { base, id } = await start()
    const merged = await concurrently(base, edit(id, 'one'), edit(id, 'two'), edit(id, 'three'))
    const { conflict } = (await merged.store.get({ id })).entry
    if (!conflict) throw new Error('no conflict')
    const texts = []
    for (const side of conflict.sides) {
      texts.push((await merged.fork('pat').store.resolve({ id, pick: sideAlias(side, conflict) })).entry.text)
    }
    expect(texts.sort()).toEqual(['one', 'three', 'two'])
  })

  test('that a pick had not seen conflict with it', async () => {
    const { base, id } = await start()
    const two = await concurrently(base, edit(id, 'one'), edit(id, 'two'))
    await two.store.resolve({ id, pick: sideOf(two, id, 'one') })
    const { conflict } = two.merge(await concurrently(base, edit(id, 'three'))).entry(id)
    expect(conflict?.sides.map(({ content }) => content.text).sort()).toEqual(['one', 'three'])
  })

  test('picked alike by two people are settled', async () => {
    const { base, id } = await start()
    const two = await concurrently(base, edit(id, 'one'), edit(id, 'two'))
    const pick = (fork: Clone) => fork.store.resolve({ id, pick: sideOf(two, id, 'two') })
    expect((await concurrently(two, pick, pick)).entry(id)).toMatchObject({ status: 'proposed', text: 'two' })
  })

  test('of topics or the claim alone are found by either side', async () => {
    const { base, id } = await start()
    const merged = await concurrently(
      base,
      ({ store }) => store.edit({ id, topics: ['billing'] }),
      ({ store }) => store.edit({ id, claim: { subject: 'ledger', predicate: 'is', object: 'slow' } }),
    )
    expect(await merged.found('billing')).toEqual([id])
    expect(await merged.found('ledger')).toEqual([id])
  })

  test.each(['one', 'two'])(
    'leave arguments made meanwhile with the text then shown (pick %s)',
    async (text) => {
      const { base, id } = await start()
      const merged = await concurrently(base, edit(id, 'one'), edit(id, 'two'))
      await merged.store.support({ id })
      await merged.store.contest({ id, reason: 'doubt' })
      expect(merged.entry(id).supports).toHaveLength(1)
      expect(merged.entry(id).contests[0]).not.toHaveProperty('disputedText')

      await merged.store.resolve({ id, pick: sideOf(merged, id, text) })
      expect(merged.entry(id)).toMatchObject({
        status: 'contested',
        supports: [],
        contests: [{ open: true, disputedText: 'original' }],
      })
    },
  )

  test('refuse a pick that is no side, and a pick without a conflict', async () => {
    const { base, id } = await start()
    await expect(base.store.resolve({ id, pick: 'abc' })).rejects.toMatchObject({ code: 'INVALID_INPUT' })
    const merged = await concurrently(base, edit(id, 'one'), edit(id, 'two'))
    await expect(merged.store.resolve({ id, pick: 'oil' })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  })
})

test('a retraction that a supersede would absorb is still a side beside an edit', async () => {
  const { base, id } = await start()
  const merged = await concurrently(base, edit(id, 'one'), chain(id, 'next'), ({ store }) =>
    store.resolve({ id, verdict: 'retract', note: 'it was never true' }),
  )
  const sides = merged.entry(id).conflict?.sides ?? []
  expect(sides.map(({ type }) => type).sort()).toEqual(['edit', 'retract', 'supersede'])
  expect(sides.map(({ note }) => note)).toContain('it was never true')
})

describe('rival replacements', () => {
  test('pass the conflict down their chains, and can be settled from the end of one', async () => {
    const { base, id } = await start()
    const merged = await concurrently(base, chain(id, 'b1', 'b2', 'b3'), chain(id, 'c1', 'c2'))
    const older = { b1: 'superseded', b2: 'superseded', c1: 'superseded' }
    expect(statuses(merged)).toEqual({ ...older, original: 'contested', b3: 'contested', c2: 'contested' })
    const end = keyOf(merged, 'c2')
    await expect(merged.store.resolve({ id: end, verdict: 'accept' })).rejects.toMatchObject({
      code: 'PICK_REQUIRED',
    })

    await merged.store.resolve({ id: end, pick: keyOf(merged, 'b1').slice(0, 6) })
    expect(statuses(merged)).toEqual({ ...older, original: 'superseded', b3: 'proposed', c2: 'retracted' })
    expect(merged.entry(end).resolution?.author).toBe('merger')
    expect(await merged.found('original')).toEqual([keyOf(merged, 'b3')])
    expect(await merged.found('c1')).toEqual([])
  })

  test('that lose take their own conflicts with them', async () => {
    const { base, id } = await start()
    const losing = base.fork('cy')
    const c = await losing.supersede(id, 'c')
    const merged = (await concurrently(losing, chain(c, 'd'), chain(c, 'e'))).merge(
      await concurrently(base, chain(id, 'b')),
    )
    await merged.store.resolve({ id, pick: sideOf(merged, id, 'b') })
    expect((await merged.store.list()).entries.map(({ text }) => text)).toEqual(['b'])
    expect(merged.entries().filter(({ conflict }) => conflict)).toEqual([])
  })

  test('that lose stay in view when a removal beside a contest was never settled', async () => {
    const { base, id } = await start()
    const losing = base.fork('cy')
    const c = await losing.supersede(id, 'c')
    const disputed = await concurrently(losing, contest(c, 'doubt'), ({ store }) =>
      store.remove({ ids: [c] }),
    )
    const merged = disputed.merge(await concurrently(base, chain(id, 'b')))
    await merged.store.resolve({ id, pick: sideOf(merged, id, 'b') })
    expect(merged.entry(c)).toMatchObject({ status: 'retracted', contests: [{ reason: 'doubt' }] })
  })

  test('answer the contests that they had seen only once picked', async () => {
    const { base, id } = await start()
    await base.store.contest({ id, reason: 'doubt' })
    const merged = await concurrently(base, chain(id, 'b'), chain(id, 'c'))
    expect(merged.entry(id).contests).toMatchObject([{ open: true }])
    const b = keyOf(merged, 'b')
    await merged.store.resolve({ id, pick: b })
    expect(merged.entry(b)).toMatchObject({ status: 'proposed', contests: [{ answeredBy: { id: b } }] })
  })
})

describe('a late contest on a replaced entry', () => {
  test('reaches the end of the chain, even an accepted one, and is answered there', async () => {
    const { base, id } = await start()
    const merged = await concurrently(base, contest(id, 'lateword'), async (fork) =>
      fork.store.resolve({ id: await chain(id, 'b', 'c')(fork), verdict: 'accept' }),
    )
    const c = keyOf(merged, 'c')
    expect(merged.entry(c)).toMatchObject({ status: 'contested', contests: [{ on: id, open: true }] })
    expect(await merged.found('lateword')).toEqual([c])

    await merged.store.resolve({ id: c, verdict: 'accept' })
    expect(statuses(merged)).toEqual({ original: 'superseded', b: 'superseded', c: 'accepted' })
    expect(merged.entry(id).contests).toMatchObject([{ open: false }])
  })

  test('does not revive a retracted replacement', async () => {
    const { base, id } = await start()
    const merged = await concurrently(base, contest(id, 'late'), async (fork) =>
      fork.store.resolve({ id: await fork.supersede(id, 'b'), verdict: 'retract' }),
    )
    expect(statuses(merged)).toEqual({ original: 'superseded', b: 'retracted' })
    expect(merged.entry(id).contests).toMatchObject([{ open: true }])
  })
})
