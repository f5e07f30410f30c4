import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { Clone, sideOf } from './support/clone.js'

const doc = readFileSync(new URL('../../../docs/lifecycle.md', import.meta.url), 'utf8')

/** The cells of the first table under a heading, as [row, column, value]. */
function cellsOf(heading: string) {
  const table = doc.split(`## ${heading}\n`)[1]?.match(/(^\|.*\n)+/m)?.[0] ?? ''
  const [columns = [], , ...rows] = table
    .trim()
    .split('\n')
    .map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.replaceAll('*', '').trim()),
    )
  return rows.flatMap(([row = '', ...cells]) =>
    cells.map((cell, index): [string, string, string] => [row, columns[index + 1] ?? '', cell]),
  )
}

/** `word` is what makes this use of the verb differ from another. */
function act({ store }: Clone, verb: string, id: string, word: string): Promise<unknown> {
  const verbs: Record<string, () => Promise<unknown>> = {
    edit: () => store.edit({ id, text: word }),
    remove: () => store.remove({ ids: [id] }),
    support: () => store.support({ id, author: word }),
    contest: () => store.contest({ id, reason: word }),
    evidence: () => store.addEvidence({ id, evidence: [word] }),
    supersede: () => store.supersede({ id, text: word }),
    accept: () => store.resolve({ id, verdict: 'accept' }),
    retract: () => store.resolve({ id, verdict: 'retract' }),
    upkeep: () => store.addEvidence({ id, evidence: [word], upkeep: true }),
    purge: () => store.remove({ ids: [id], purge: true }),
  }
  return verbs[verb]?.() ?? Promise.reject(new Error(`The doc names an unknown verb: ${verb}`))
}

const byVerb = cellsOf('Status by verb')
const byPair = cellsOf('Concurrent pair by outcome')

test('both tables are read whole', () => {
  expect(byVerb).toHaveLength(6 * 10)
  expect(byPair).toHaveLength(9 * 9)
})

describe.each([
  ['own entries', undefined],
  ['entries held in records', []],
])('status by verb, for %s', (_, records) => {
  const leadsTo = new Map(
    byVerb.filter(([row]) => row === 'proposed').map(([, verb, status]) => [status, verb]),
  )

  test.each(byVerb)('%s + %s = %s', async (status, verb, after) => {
    const clone = new Clone({ records })
    const key = await clone.write('original')
    await act(clone, leadsTo.get(status) ?? '', key, 'first')
    expect(clone.entry(key).status).toBe(status)
    const before = structuredClone(clone.events)

    if (after === '–') {
      await expect(act(clone, verb, key, 'second')).rejects.toMatchObject({
        code: 'REFUSED',
        message: expect.stringMatching(/supersede it|its replacement, [a-z]{6}|write a new entry/),
      })
      expect(clone.events).toEqual(before)
    } else {
      await act(clone, verb, key, 'second')
      expect(clone.entry(key).status).toBe(after)
    }
  })
})

async function race(first: string, second: string) {
  const base = new Clone()
  const key = await base.write('original')
  const [left, right] = [base.fork('lea'), base.fork('rob')]
  await act(left, first, key, 'leftword')
  await act(right, second, key, 'rightword')
  return { key, left, right, merged: left.merge(right) }
}

test.each(byPair)('concurrent %s and %s = %s', async (first, second, outcome) => {
  const { key, left, right, merged } = await race(first, second)
  expect(right.merge(left).entries()).toEqual(merged.entries())
  const { status, conflict } = merged.entry(key)
  expect(status).toBe(outcome === 'conflict' ? 'contested' : outcome)
  expect(conflict !== null).toBe(outcome === 'conflict')
})

describe.each(byPair.filter(([, , outcome]) => outcome === 'conflict'))(
  'conflict of %s and %s',
  (first, second) => {
    test('shows both sides, finds their words, and needs a pick', async () => {
      const { key, merged } = await race(first, second)
      const { entry } = await merged.store.get({ id: key })
      expect(entry.text).toBe('original')
      expect(entry.conflict?.sides.map(({ author, type }) => `${author} ${type}`).sort()).toEqual([
        `lea ${first}`,
        `rob ${second}`,
      ])
      for (const [verb, query] of [
        [first, 'leftword'],
        [second, 'rightword'],
      ] as const) {
        if (!['edit', 'contest', 'supersede'].includes(verb)) continue
        const { hits } = await merged.store.search({ query })
        expect(hits.map((hit) => [hit.entry.status, hit.entry.conflict])).toEqual([
          ['contested', entry.conflict],
        ])
      }
      for (const verdict of ['accept', 'retract'] as const) {
        await expect(merged.store.resolve({ id: key, verdict })).rejects.toMatchObject({
          code: 'PICK_REQUIRED',
        })
      }
    })

    const picks = cellsOf('Picking a side').filter(([side]) => side === first)
    test('has its three picks in the doc', () => expect(picks).toHaveLength(3))

    // The table is symmetric, so picking the left side of every cell picks each side of every conflict.
    test.each(picks)('picking the %s, %s = %s', async (_, column, after) => {
      const { key, merged } = await race(first, second)
      const verdict = column === 'alone' ? undefined : (column.replace('with ', '') as 'accept' | 'retract')
      const pick = merged.entry(key).conflict?.sides.find(({ author }) => author === 'lea')?.id
      const resolving = merged.store.resolve({ id: key, pick, verdict })
      if (after === '–') return expect(resolving).rejects.toMatchObject({ code: 'INVALID_INPUT' })

      await resolving
      expect(merged.entry(key)).toMatchObject({
        status: after,
        text: first === 'edit' ? 'leftword' : 'original',
        conflict: null,
        resolution: { author: 'merger', pick },
      })
      const replacements = merged.entries().filter(({ supersedes }) => supersedes === key)
      expect(Object.fromEntries(replacements.map(({ text, status }) => [text, status]))).toEqual({
        ...(first === 'supersede' && { leftword: 'proposed' }),
        ...(second === 'supersede' && { rightword: 'retracted' }),
      })
    })

    test('ends when the entry is superseded', async () => {
      const { key, merged } = await race(first, second)
      const fresh = await merged.supersede(key, 'third way')
      expect(merged.entry(key)).toMatchObject({ status: 'superseded', text: 'original', conflict: null })
      expect((await merged.store.list()).entries).toMatchObject([{ key: fresh, status: 'proposed' }])
    })

    test('comes back when two people pick opposite sides', async () => {
      const { key, merged } = await race(first, second)
      const forks = []
      for (const side of merged.entry(key).conflict?.sides ?? []) {
        const fork = merged.fork(`backer of ${side.author}`)
        await fork.store.resolve({ id: key, pick: side.id })
        forks.push(fork)
      }
      const again = merged.merge(...forks)
      const { status, text, conflict } = again.entry(key)
      expect([status, text]).toEqual(['contested', 'original'])
      expect(conflict?.sides.map(({ author }) => author).sort()).toEqual(['backer of lea', 'backer of rob'])

      const type = first === 'contest' ? 'edit' : first
      await again.store.resolve({ id: key, pick: sideOf(again, key, type) })
      expect(again.entries().filter((entry) => entry.conflict)).toEqual([])
    })
  },
)
