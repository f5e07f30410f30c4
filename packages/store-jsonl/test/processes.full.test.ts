import { rmSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { withGnosisLock } from '../src/gnosis.js'
import { LAYOUTS } from '../src/index.js'
import { entriesOf, folder, open, project, seeded, snapshot, textsOf, worker } from './helpers.js'

const failures = (outcomes) => outcomes.filter(({ code }) => code)
const written = (outcomes) => outcomes.flatMap(({ text }) => text ?? [])

test.each([
  ['own', 'warm'],
  ['own', 'cold'],
  ['own', 'vanishing'],
  ['gnosis', 'vanishing'],
])(
  'F12: 20 processes write and contest at once (%s layout, %s index)',
  async (layout, index) => {
    const [root, cacheDir] = [project(layout), folder()]
    const { id } = await open(root, index === 'warm' ? { cacheDir } : {}).save('disputed')
    const deleter = setInterval(() => {
      try {
        if (index === 'vanishing') rmSync(cacheDir, { recursive: true, force: true })
      } catch {
        // A writer put a file in the folder meanwhile.
      }
    }, 25)
    const jobs = Array.from({ length: 20 }, (_, n) => ({
      root,
      cacheDir,
      name: `w${n}`,
      count: 2,
      contest: id,
      // On a starved machine a holder can stand still for the usual ten seconds, and BUSY is then right (F14).
      lockTimeoutMs: 600_000,
    }))
    const outcomes = (await Promise.all(jobs.map((job) => worker(job).done))).flat()
    clearInterval(deleter)

    expect(failures(outcomes)).toEqual([])
    expect(outcomes).toHaveLength(60)
    const store = open(root, { cacheDir })
    expect(await textsOf(store)).toEqual(['disputed', ...written(outcomes)].sort())
    expect(new Set((await entriesOf(store)).map((entry) => entry.id)).size).toBe(41)
    expect((await store.get({ id })).entry.contests).toHaveLength(20)
    expect(store.warnings).toEqual([])
    expect(Object.values(snapshot(root)).join('').match(/\n/g)).toHaveLength(layout === 'own' ? 61 : 102)
  },
  600_000,
)

test.each(LAYOUTS)('%s layout: killed writers lose no acknowledged write', async (layout) => {
  const random = seeded(3)
  const root = project(layout)
  const store = open(root)
  const acknowledged = []
  for (let round = 0; round < 5; round++) {
    const killed = ['a', 'b'].map(async (name) => {
      const { child, spoke, done } = worker({ root, name: name + round, count: 1e6, padding: 5000 })
      await spoke
      await sleep(random(80))
      child.kill('SIGKILL')
      return done
    })
    const outcomes = (await Promise.all(killed)).flat()
    expect(failures(outcomes)).toEqual([])
    expect(outcomes.length).toBeGreaterThan(1)
    acknowledged.push(...written(outcomes), (await store.save(`after ${round}`)).text)
  }
  for (const each of [store, open(root, { cacheDir: folder() })]) {
    const texts = new Set(await textsOf(each))
    expect(acknowledged.filter((text) => !texts.has(text))).toEqual([])
  }
})

test('a purge loses no write of a process that has another cache folder, and so another lock', async () => {
  const root = folder()
  const store = open(root)
  const { child, spoke, done } = worker({ root, cacheDir: folder(), count: 1e6 })
  await spoke
  const purged = new Set()
  for (let round = 0; round < 12; round++) {
    const [{ key, text }] = (await store.list({ limit: 1 })).entries
    await store.remove({ ids: [key], purge: true })
    purged.add(text)
    await sleep(10)
  }
  child.kill('SIGKILL')
  const outcomes = await done
  expect(failures(outcomes)).toEqual([])
  const texts = new Set(await textsOf(store))
  expect(written(outcomes).filter((text) => !texts.has(text) && !purged.has(text))).toEqual([])
})

test('F14: a writer waits past the usual time for a holder of that lock who is seen to be indexing', async () => {
  const root = folder()
  let signs = 0
  let waiting: Promise<void> | undefined
  await withGnosisLock(root, { timeoutMs: 60_000 }, async () => {
    const busy = withGnosisLock(root, { timeoutMs: 0 }, async () => {})
    await expect(busy).rejects.toMatchObject({ code: 'BUSY' })
    waiting = withGnosisLock(root, { timeoutMs: 1500, signOfLife: () => signs++ }, async () => {})
    await expect.poll(() => signs, { timeout: 40_000 }).toBeGreaterThan(3)
  })
  await waiting
})
