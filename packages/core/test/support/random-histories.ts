import { describe, expect, test } from 'vitest'
import { type Entry, eventFault, fold, type MemoryEvent, MootError } from '../../src/index.js'
import { Clone } from './clone.js'
import { seeded, seeds } from './random.js'

type Random = ReturnType<typeof seeded>

function randomChange(clone: Clone, { key: id, conflict }: Entry, random: Random): Promise<unknown> {
  const { store } = clone
  const text = `wording ${random.below(6)}`
  const pick = conflict ? random.pick(conflict.sides).id : undefined
  const common = [
    () => store.edit({ id, text }),
    () => store.contest({ id, reason: text }),
    () => store.supersede({ id, text }),
    () => store.resolve({ id, pick, verdict: random.pick(['accept', 'retract', undefined] as const) }),
  ]
  const outside = async () => {
    const own = clone.records?.find(({ key }) => key === id)
    const copies = own ? seeds(random.below(3)).map((copy) => ({ ...own, text: `${text}.${copy}` })) : []
    clone.records = clone.records?.filter(({ key }) => key !== id).concat(copies)
  }
  return random.pick([
    ...common,
    ...common,
    outside,
    () => store.support({ id }),
    () => store.addEvidence({ id, evidence: [text] }),
    () => store.remove({ ids: [id], purge: random.below(5) === 0 }),
  ])()
}

/** A merge that keeps the records of both sides, as a union of lines would. */
function union(first: Clone, ...others: Clone[]) {
  const merged = first.merge(...others)
  merged.records &&= [first, ...others].flatMap(({ records }) => records ?? [])
  return merged
}

/** Three people change one memory and now and then pull from each other. */
async function randomHistory(seed: number) {
  const random = seeded(seed)
  const base = new Clone({ drawId: random.id, records: seed % 3 === 0 ? [] : undefined })
  await base.write('first')
  await base.write('second')
  const clones = [base.fork('ann'), base.fork('bob'), base.fork('cy')] as const
  /** For each event, the ids of all that its author had in hand. */
  const known = new Map<string, string[]>()
  for (let step = 0; step < 10 + (seed % 5) * 10; step++) {
    const clone = random.pick(clones)
    if (random.below(4) === 0) {
      const { events, records } = union(clone, random.pick(clones))
      Object.assign(clone, { events, records })
    }
    const open = clone
      .entries()
      .filter(({ status }) => !['removed', 'retracted', 'superseded'].includes(status))
    if (open.length === 0) continue
    const had = clone.events.map(({ id }) => id)
    await randomChange(clone, random.pick(open), random).catch((error: unknown) => {
      if (!(error instanceof MootError) || !['REFUSED', 'INVALID_INPUT'].includes(error.code)) throw error
    })
    for (const { id } of clone.events.slice(had.length)) known.set(id, had)
  }
  return { random, known, merged: union(...clones) }
}

function frozen<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen)
  return value
}

const withoutTimes = (entries: Entry[]) =>
  JSON.stringify(entries, (field, value) =>
    ['at', 'createdAt', 'updatedAt'].includes(field) ? undefined : value,
  )

/** Registers the properties of the fold, checked on this many random histories. */
export async function testRandomHistories(count: number) {
  const histories = await Promise.all(seeds(count).map(randomHistory))

  function forEachHistory(
    name: string,
    check: (history: (typeof histories)[number], seed: string) => unknown,
  ) {
    test(name, async () => {
      for (const [seed, history] of histories.entries()) await check(history, `seed ${seed}`)
    })
  }

  describe('random histories', () => {
    test('reach every status and every kind of side', () => {
      const entries = histories.flatMap(({ merged }) => merged.entries())
      expect(new Set(entries.map(({ status }) => status)).size).toBe(7)
      expect(
        new Set(entries.flatMap(({ conflict }) => conflict?.sides.map(({ type }) => type) ?? [])).size,
      ).toBe(6)
    })

    forEachHistory('hold only well-formed events', ({ merged }, seed) => {
      expect(merged.events.map(eventFault).filter(Boolean), seed).toEqual([])
    })

    forEachHistory(
      'fold alike when shuffled and repeated, with the input frozen',
      ({ merged, random }, seed) => {
        const events = frozen(structuredClone(random.shuffle([...merged.events, ...merged.events.slice(3)])))
        const records = frozen(merged.records && structuredClone(random.shuffle(merged.records)))
        expect(withoutTimes(fold(events, { records })), seed).toBe(withoutTimes(merged.entries()))
        expect(fold(events, { records: merged.records }), seed).toEqual(merged.entries())
      },
    )

    forEachHistory('change only their times when clocks are wrong', ({ merged, random }, seed) => {
      const events = merged.events.map((event) => ({
        ...event,
        at: `${1990 + random.below(99)}-01-01T00:00:00Z`,
      }))
      expect(withoutTimes(fold(events, { records: merged.records })), seed).toBe(
        withoutTimes(merged.entries()),
      )
    })

    forEachHistory(
      'keep each contest in view until someone who saw it answers',
      ({ merged, known }, seed) => {
        const entries = new Map(merged.entries().map((entry) => [entry.key, entry]))
        const about = (type: string) =>
          merged.events.filter((event) => event.type === type) as (MemoryEvent & { entry: string })[]
        const purged = about('redact').map(({ entry }) => entry)
        for (const { id, entry: key } of about('contest')) {
          for (let entry = entries.get(key); entry; entry = entries.get(entry.supersededBy ?? '')) {
            const contest = entry.contests.find((each) => each.id === id)
            expect(contest, seed).toBeDefined()
            if (contest?.answeredBy) expect(known.get(contest.answeredBy.id), seed).toContain(id)
            else if (entry.key !== key)
              expect(['proposed', 'supported', 'accepted'], seed).not.toContain(entry.status)
            else if (!purged.includes(key))
              expect(['contested', 'superseded', 'retracted'], seed).toContain(entry.status)
          }
        }
      },
    )

    forEachHistory('show a conflict only on contested entries', ({ merged }, seed) => {
      const odd = merged.entries().filter(({ conflict, status }) => conflict && status !== 'contested')
      expect(odd, seed).toEqual([])
    })

    forEachHistory('can always be settled through the interface', async ({ merged, random }, seed) => {
      const { store } = merged.fork('judge')
      const contested = async () => (await store.list({ status: ['contested'] })).entries
      for (let left = await contested(), round = 0; left.length > 0; left = await contested(), round++) {
        expect(round, seed).toBeLessThan(40)
        const { id, conflict } = random.pick(left)
        if (conflict) await store.resolve({ id, pick: random.pick(conflict.sides).id })
        else {
          const verdict = random.pick(['accept', 'retract'] as const)
          expect((await store.resolve({ id, verdict })).entry.status, seed).toBe(`${verdict}ed`)
        }
      }
    })
  })

  test('F67 dropping supports and evidence changes neither a text nor a resolution', () => {
    const standing = (entries: Entry[]) =>
      entries.map(({ key, text, status, resolution, conflict, missing }) => ({
        ...{ key, text, missing },
        status: status === 'supported' ? 'proposed' : status,
        resolution,
        sides: conflict?.sides.map(({ type, content }) => `${type} ${content.text}`).sort(),
      }))
    let dropped = 0
    // An event about a foreign record also keeps that record's text, so those histories are left out.
    for (const [seed, { merged }] of histories.entries()) {
      if (merged.records) continue
      const harmless = merged.events.filter(({ type }) => type === 'support' || type === 'evidence')
      for (const gone of [harmless, ...harmless.map((event) => [event])]) {
        const rest = merged.events.filter((event) => !gone.includes(event))
        expect(standing(fold(rest)), `history ${seed}`).toEqual(standing(merged.entries()))
        dropped += gone.length
      }
    }
    expect(dropped).toBeGreaterThan(count * 1.1)
  })
}
