import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createClaimsStore } from '@mootbook/store-claims'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { expect, test } from 'vitest'
import { fuzzer, seedsFor } from '../../../../test/support/fuzz.js'
import { entriesOf, folder, project, snapshot } from '../../../store-jsonl/test/helpers.js'

const VICTIM = fileURLToPath(new URL('victim.mjs', import.meta.url))
const KILLS_IN_A_PROJECT = 8
const note = (text) => ({ topics: ['notes'], text })

/** Resolves to how many of the calls were acknowledged before the kill. */
async function killed(job, { below }) {
  // A timer also lands inside SQLite; a count also lands between two operations that are microseconds apart.
  const dieAt = below(3) > 0 ? 1 + below(40) : undefined
  const [afterCalls, delayMs] = [below(4), below(12)]
  const child = spawn(process.execPath, [VICTIM, JSON.stringify({ ...job, dieAt })])
  let [out, err] = ['', '']
  const acknowledged = () => out.split('done').length - 1
  child.stderr.on('data', (data) => (err += data))
  child.stdout.on('data', (data) => {
    out += data
    if (!dieAt && acknowledged() >= afterCalls) setTimeout(() => child.kill('SIGKILL'), delayMs)
  })
  expect((await once(child, 'close'))[1], err).toBe('SIGKILL')
  return acknowledged()
}

/** Calls that are all legal, each about an entry of its own. */
function plan(entries, { edit, erase }, { shuffle }, name) {
  const [contested, edited, purged] = shuffle(entries.filter(({ status }) => status === 'proposed'))
  return shuffle([
    ['write', note(`${name} first.`)],
    ['write', note(`${name} second.`)],
    ['contest', { id: contested.key, reason: `${name} objects.` }],
    ['compact'],
    ...(edit ? [['edit', { id: edited.key, text: `${name} edited.` }]] : []),
    ...(erase ? [['remove', { ids: [purged.key], purge: true }]] : []),
  ])
}

const viewOf = (entries) =>
  entries.map(({ text, contests }) => [text, ...contests.map(({ reason }) => reason)].join(' / ')).sort()

function after(entries, [method, request]) {
  if (method === 'write') return [...entries, { text: request.text, contests: [] }]
  return entries.flatMap((entry) => {
    if (!request || entry.key === undefined || entry.key !== (request.id ?? request.ids[0])) return entry
    if (method === 'remove') return []
    return method === 'edit' ? { ...entry, text: request.text } : { ...entry, contests: [request] }
  })
}

// The long run is 3 × 42 × 8 = 1,008 kills.
const CASES = seedsFor(2, 42).flatMap((seed) => ['own', 'gnosis', 'claims'].map((kind) => [kind, seed]))

test.each(CASES)(
  'F14: killed writers lose nothing acknowledged, and block nothing (%s, seed %i)',
  async (kind, seed) => {
    const random = fuzzer(seed * 3 + kind.length)
    const options = { root: project(kind), cacheDir: folder(), trustDir: folder(), author: 'ada' }
    // Under Jujutsu each change opens a segment, which gives compaction its work.
    if (seed % 2) mkdirSync(join(options.root, '.jj'))
    const using = async (work, more = {}) => {
      const store = (kind === 'claims' ? createClaimsStore : createJsonlStore)({ ...options, ...more })
      return work(store).finally(() => store.close())
    }
    await using(async (store) => {
      for (const word of ['one', 'two', 'three', 'four', 'five']) await store.write(note(`Seed ${word}.`))
    })

    for (let round = 0; round < KILLS_IN_A_PROJECT; round++) {
      const [before, capabilities] = await using(async (store) => [
        await entriesOf(store),
        store.capabilities,
      ])
      const calls = plan(before, capabilities, random, `Round ${round}`)
      const done = await killed({ ...options, store: kind === 'claims' ? kind : 'jsonl', calls }, random)
      const promised = calls.slice(0, done).reduce(after, before)
      const perhaps = calls.slice(0, done + 1).reduce(after, before)

      await using(async (store) => {
        const view = viewOf(await entriesOf(store))
        expect([viewOf(promised), viewOf(perhaps)], JSON.stringify(calls[done])).toContainEqual(view)
        const purge = calls.findIndex(([method]) => method === 'remove')
        if (purge >= 0 && purge <= done) {
          const [, request] = calls[purge]
          if (purge === done) await store.remove(request)
          const { text } = before.find(({ key }) => key === request.ids[0])
          expect(Object.values(snapshot(options.root)).filter((bytes) => bytes.includes(text))).toEqual([])
        }
        for (const word of ['next', 'last']) await store.write(note(`Round ${round} ${word}.`))
        expect((await store.search({ query: `"Round ${round} next"` })).hits).toHaveLength(1)
      })
    }
    const fromFiles = await using(entriesOf, { cacheDir: folder() })
    expect(await using(entriesOf)).toEqual(fromFiles)
    if (kind !== 'claims') return
    const { problems, notices } = await using(({ ledger }) => ledger.verify())
    expect([...problems, ...notices]).toEqual([])
  },
)
