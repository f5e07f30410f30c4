import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createMemoryStore, MootError, STATUSES } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { vi } from 'vitest'
import { seeded } from '../../store-jsonl/test/helpers.js'
import { folder } from './folders.js'

const TEXTS = [
  'Plain',
  '# Title\n\n- a *list*\n- <b>html</b>',
  '  spaced\r\n\ttext ',
  'Zürich 東京 🦭',
  '```\ncode\n```',
]
const VOICES = [{ author: 'ada' }, { author: 'bo' }, { author: 'cy', agent: 'pi' }]

export async function dumpOf(store) {
  const [events, records] = [[], []]
  for await (const batch of store.dump()) {
    events.push(...batch.events)
    records.push(...(batch.records ?? []))
  }
  const by = (field) => (a, b) => (a[field] < b[field] ? -1 : a[field] > b[field] ? 1 : 0)
  return { events: events.sort(by('id')), records: records.sort(by('text')).sort(by('key')) }
}

export async function entriesOf(store, ignored = []) {
  const { entries } = await store.list({ status: STATUSES, limit: 10_000 })
  return JSON.parse(
    JSON.stringify(entries, (field, value) =>
      ['revision', 'kb', ...ignored].includes(field) ? undefined : value,
    ),
  )
}

/** Runs `make` with ids and times that follow from the seed, so that a failure replays. */
async function replayably(seed, make) {
  const next = seeded(seed + 1_000_000)
  let time = Date.UTC(2026, 0, 1)
  const spies = [
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => {
      for (let at = 0; at < bytes.length; at++) bytes[at] = next(256)
      return bytes
    }),
    vi.spyOn(Date, 'now').mockImplementation(() => time),
  ]
  try {
    return await make(() => {
      time += 1000
    })
  } finally {
    for (const spy of spies) spy.mockRestore()
  }
}

const now = () => new Date(Date.now()).toISOString()

function diceOf(seed) {
  const next = seeded(seed)
  let count = 0
  const pick = (items) => items[next(items.length)]
  return { pick, text: () => `${pick(TEXTS)} ${count++}` }
}

/** One random verb on a random entry. Most are legal, and a refusal is no matter. */
async function act(store, { pick, text }) {
  const { entries } = await store.list({ all: true, limit: 100 })
  const voice = pick(VOICES)
  const write = () =>
    store.write({
      ...voice,
      topics: [pick(['auth', 'storage'])],
      text: text(),
      ...pick([
        {},
        { kind: 'decision', confidence: 0 },
        { evidence: [{ ref: 'a.ts:1', fingerprint: 'x', more: [1] }] },
      ]),
    })
  if (entries.length < 3) return write()
  const entry = pick(entries.toSorted((a, b) => (a.text < b.text ? -1 : 1)))
  const target = { ...voice, id: entry.key }
  const odd = {
    v: 1,
    id: randomId(),
    at: now(),
    ...voice,
    seen: [],
    later: { field: null },
  }
  const edit = () => store.edit({ ...target, text: text() })
  await pick([
    write,
    edit,
    edit,
    () => store.support({ ...target, note: text() }),
    () => store.contest({ ...target, reason: text() }),
    () => store.supersede({ ...target, text: text() }),
    () =>
      store.resolve({ ...target, verdict: pick(['accept', 'retract']), pick: entry.conflict?.sides[0].id }),
    () => store.remove({ ...voice, ids: [entry.key], purge: pick([true, false]) }),
    () =>
      store.load({
        batches: [{ events: [{ ...odd, type: 'applaud', entry: pick([entry.key, undefined]) }] }],
      }),
    () => store.load({ batches: [{ events: [{ ...odd, type: 'write', topics: ['later'], text: text() }] }] }),
  ])().catch((error) => {
    if (!(error instanceof MootError) || !['REFUSED', 'PICK_REQUIRED', 'INVALID_INPUT'].includes(error.code))
      throw error
  })
}

/** Two copies that change the same entries without sight of each other, and meet now and then. */
export const branchedHistory = (seed, steps) => replayably(seed, (tick) => branched(seed, steps, tick))

async function branched(seed, steps, tick) {
  const dice = diceOf(seed)
  const [ours, theirs] = [
    createMemoryStore({ trustedAgents: ['*'] }),
    createMemoryStore({ trustedAgents: ['*'] }),
  ]
  for (let step = 1; step <= steps; step++) {
    tick()
    await act(step < 4 ? ours : dice.pick([ours, theirs]), dice)
    if (step !== 3 && step % 15 !== 0 && step !== steps) continue
    await ours.load({ batches: theirs.dump() })
    await theirs.load({ batches: ours.dump() })
  }
  return ours
}

/** A Gnosis file whose lines another program adds, rewords and deletes between our own changes. */
export const gnosisHistory = (seed, steps) => replayably(seed, (tick) => besideGnosis(seed, steps, tick))

async function besideGnosis(seed, steps, tick) {
  const dice = diceOf(seed)
  const root = folder()
  const file = join(root, '.gnosis', 'entries.jsonl')
  mkdirSync(join(root, '.gnosis'))
  const add = () => {
    const at = now()
    const line = {
      id: randomId().slice(0, 6),
      topics: ['auth'],
      text: dice.text(),
      author: dice.pick(['gil', undefined]),
    }
    appendFileSync(file, `${JSON.stringify({ ...line, related: null, created_at: at, updated_at: at })}\n`)
  }
  const alter = (change) => () => {
    const lines = readFileSync(file, 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line))
    const chosen = dice.pick(lines)
    writeFileSync(
      file,
      lines
        .flatMap((line) => (line === chosen ? change(line) : line))
        .map((line) => `${JSON.stringify(line)}\n`)
        .join(''),
    )
  }
  const reword = alter((line) => ({ ...line, text: dice.text(), updated_at: now() }))
  for (let count = 0; count < 3; count++) add()
  const store = createJsonlStore({ root, trustedAgents: ['*'] })
  const ours = () => act(store, dice)
  for (let step = 0; step < steps; step++) {
    tick()
    await dice.pick([ours, ours, ours, ours, ours, add, reword, alter(() => [])])()
  }
  return store
}
