import { describe, expect, test } from 'vitest'
import { createMemoryStore, fold } from '../src/index.js'
import { Clone, concurrently } from './support/clone.js'
import { event, write } from './support/events.js'
import { codeOf, memoryOf, NOTE } from './support/memory.js'

const BOT = { agent: 'bot' }

describe('the rule on agents', () => {
  test('guards writes only: what an agent stored earlier folds as it did', () => {
    const contest = event('contest', 'c', ['w'], { reason: 'No.' })
    const accept = event('resolve', 'r', ['c'], { ...BOT, verdict: 'accept', answers: ['c'] })
    expect(fold([write, contest, accept])[0]).toMatchObject({ status: 'accepted' })
  })

  test.each([
    [['bot'], 'ok'],
    [['*'], 'ok'],
    [['another'], 'DENIED'],
  ])('with %j trusted, an acceptance is %s', async (trustedAgents, code) => {
    const store = createMemoryStore({ author: 'ann', trustedAgents })
    const { id } = (await store.write(NOTE)).entry
    expect(await codeOf(store.resolve({ id, verdict: 'accept', ...BOT }))).toBe(code)
  })

  test('asks nobody to approve what it will refuse, and does ask about a proposal on an accepted entry', async () => {
    const asked = []
    const approve = ({ method }) => asked.push(method) > 0
    const { memory, stores } = await memoryOf({ project: 'ask' }, { approve })
    const { id } = (await stores.project.write(NOTE)).entry
    expect(await codeOf(memory.resolve({ id, verdict: 'accept', ...BOT }))).toBe('DENIED')
    expect(await codeOf(memory.remove({ ids: [id], purge: true, ...BOT }))).toBe('DENIED')
    await stores.project.resolve({ id, verdict: 'accept' })
    expect(await memory.edit({ id, text: 'Postgres.', ...BOT })).toMatchObject({ proposed: true })
    expect(asked).toEqual(['edit'])
  })

  test("lets an agent pick among agents' edits, and not where a person is a side", async () => {
    for (const [rival, code] of [
      [BOT, 'ok'],
      [{}, 'DENIED'],
    ]) {
      const base = new Clone()
      const id = await base.write('first', BOT)
      const edit = (text, voice) => (fork) => fork.store.edit({ id, text, ...voice })
      const merged = await concurrently(base, edit('left', BOT), edit('right', rival))
      const pick = merged.entry(id).conflict.sides.find(({ content }) => content.text === 'left').id
      expect(await codeOf(merged.store.resolve({ id, pick, ...BOT }))).toBe(code)
    }
  })

  test.each([
    ['accepted', (store, id) => store.resolve({ id, verdict: 'accept' })],
    ['reworded', (store, id) => store.edit({ id, text: 'left, better' })],
    ['contested', (store, id) => store.contest({ id, reason: 'No.' })],
  ])(
    'F35 lets no agent end a conflict by retracting a rival replacement that a person %s',
    async (_, act) => {
      const base = new Clone()
      const id = await base.write('first', BOT)
      const keys = {}
      const replace = (text) => async (fork) => {
        keys[text] = (await fork.store.supersede({ id, text, ...BOT })).entry.key
        if (text === 'left') await act(fork.store, keys.left)
      }
      const merged = await concurrently(base, replace('left'), replace('right'))
      for (const target of [id, keys.right])
        expect(await codeOf(merged.store.resolve({ id: target, pick: keys.right, ...BOT }))).toBe('DENIED')
      expect(await merged.store.supersede({ id, text: 'third', ...BOT })).toMatchObject({ proposed: true })
      expect(merged.entry(keys.left).status).toBe('contested')
    },
  )
})

describe.each([
  ['own entries', undefined],
  ['entries held in records', []],
])('a proposal on %s', (_, records) => {
  const answer = (id, verdict) => (fork) => fork.store.resolve({ id, verdict })
  async function proposed() {
    const base = new Clone({ records })
    const id = await base.write('first')
    await base.store.edit({ id, text: 'second', kind: 'constraint', ...BOT })
    return { base, id }
  }

  test('that is taken credits the agent and whoever took it', async () => {
    const { base, id } = await proposed()
    expect(base.records?.[0].text).toBe(records && 'first')
    await base.store.resolve({ id, verdict: 'take', author: 'bo' })
    expect(base.entry(id)).toMatchObject({
      text: 'second',
      kind: 'constraint',
      editedBy: [{ author: 'ann', agent: 'bot' }, { author: 'bo' }],
    })
    expect(base.records?.[0].text).toBe(records && 'second')
  })

  test('that one branch takes and another declines is taken', async () => {
    const { base, id } = await proposed()
    const [taker, decliner] = [base.fork('bo'), base.fork('cy')]
    await answer(id, 'take')(taker)
    await answer(id, 'decline')(decliner)
    expect(taker.merge(decliner).entry(id)).toMatchObject({
      text: 'second',
      status: 'proposed',
      contests: [{ answeredBy: { type: 'take' } }],
    })
  })

  test('tells the model that nothing changed, and names the fields that would', async () => {
    const base = new Clone({ records })
    const id = await base.write('first')
    const { call } = await memoryOf(undefined, { stores: { project: base.store } })
    const { text, data } = await call('write', { action: 'edit', id, text: 'second', kind: 'constraint' })
    expect(data).toMatchObject({ proposed: true, entry: { text: 'first' } })
    expect(text).toMatch(/Nothing was changed.*saved as a proposal/)
    expect(text).toMatch(
      /OPEN PROPOSAL by agent for ann on \S+, proposing an edit \(kind: "constraint"\):\n\| second/,
    )
  })
})

test.each([
  ['proposed', ['text', 'kind']],
  ['proposed', ['kind', 'text']],
  ['accepted', ['text', 'kind']],
  ['accepted', ['kind', 'text']],
])('taking two proposals on a %s entry, in the order %j, makes both changes', async (status, order) => {
  const { store } = new Clone()
  let { entry } = await store.write({ topics: ['db'], text: 'first', confidence: 80 })
  if (status === 'accepted') await store.resolve({ id: entry.id, verdict: 'accept' })
  const picks = {
    text: (await store.edit({ id: entry.id, text: 'second', ...BOT })).event,
    kind: (await store.edit({ id: entry.id, kind: 'constraint', ...BOT })).event,
  }
  const both = { text: 'second', kind: 'constraint', confidence: 80 }
  entry = (await store.resolve({ id: entry.id, verdict: 'take', pick: picks[order[0]] })).entry
  expect(entry.contests.filter(({ open }) => open)).toMatchObject([
    { reason: 'second', proposal: { content: both } },
  ])
  entry = (await store.resolve({ id: entry.id, verdict: 'take', pick: picks[order[1]] })).entry
  expect(entry).toMatchObject({ ...both, status: 'proposed' })
})

test('a decline cannot answer an objection that is no proposal', () => {
  const contest = event('contest', 'c', ['w'], { reason: 'No.' })
  const decline = event('resolve', 'r', ['c'], { verdict: 'decline', answers: ['c'] })
  expect(fold([write, contest, decline])[0]).toMatchObject({ status: 'contested', resolution: null })
})

test('F37 an edit that lost a conflict earns no credit', async () => {
  const base = new Clone()
  const id = await base.write('first')
  const edit = (text) => (fork) => fork.store.edit({ id, text })
  const merged = await concurrently(base, edit('left'), edit('right'))
  expect(merged.entry(id).editedBy).toBeUndefined()
  const pick = merged.entry(id).conflict.sides.find(({ content }) => content.text === 'right').id
  await merged.store.resolve({ id, pick })
  expect(merged.entry(id).editedBy).toEqual([{ author: 'author-1' }])
})
