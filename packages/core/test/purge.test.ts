import { describe, expect, test } from 'vitest'
import { fold, STATUSES } from '../src/index.js'
import { Clone, concurrently } from './support/clone.js'
import { event, write } from './support/events.js'

const SECRET = 'hunter2'

async function everythingReadable({ store }: Clone) {
  const { entries } = await store.list({ status: STATUSES })
  const seen: unknown[] = [entries, await store.topics()]
  for (const { id, status } of entries) {
    if (status !== 'removed') seen.push(await store.get({ id }), await store.history({ id }))
  }
  return JSON.stringify(seen)
}

/** Puts the secret in every field that an entry's events have. */
async function argueAbout({ store }: Clone, id: string) {
  const claim = { subject: SECRET, predicate: SECRET, object: SECRET }
  await store.edit({ id, text: `${SECRET} again`, topics: [SECRET], kind: SECRET, claim })
  await store.support({ id, note: SECRET, evidence: [SECRET], author: 'sue' })
  await store.support({ id, note: `${SECRET} twice`, author: 'sue' })
  await store.addEvidence({ id, evidence: [{ ref: SECRET, quote: SECRET }] })
  await store.addEvidence({ id, evidence: [`${SECRET}:1`], upkeep: true, replaces: SECRET })
  await store.contest({ id, reason: SECRET, evidence: [SECRET] })
}

const replace = (id: string, text: string) => (fork: Clone) =>
  fork.store.supersede({ id, text, topics: ['clean'], kind: 'note', claim: null, evidence: [] })

/** Each makes a history, and names the entry that holds the secret. */
const HISTORIES: Record<string, (base: Clone) => Promise<[Clone, string]>> = {
  'a resolved entry': async (base) => {
    const id = await base.write(SECRET)
    await argueAbout(base, id)
    await base.store.resolve({ id, verdict: 'accept', note: SECRET })
    return [base, id]
  },
  'a replaced entry': async (base) => {
    const id = await base.write(SECRET)
    await argueAbout(base, id)
    await replace(id, 'clean')(base)
    return [base, id]
  },
  'the middle of a chain': async (base) => {
    const id = await base.supersede(await base.write('clean'), SECRET)
    await argueAbout(base, id)
    await replace(id, 'clean')(base)
    return [base, id]
  },
  'an entry with rival replacements': async (base) => {
    const id = await base.write(SECRET)
    return [await concurrently(base, replace(id, 'b'), replace(id, 'c'), (fork) => argueAbout(fork, id)), id]
  },
  'one of two rival replacements': async (base) => {
    const id = await base.write('clean')
    const merged = await concurrently(base, replace(id, SECRET), replace(id, 'c'))
    return [merged, merged.entries().find(({ text }) => text === SECRET)?.key ?? '']
  },
}

describe.each([
  ['own entries', undefined],
  ['entries held in records', []],
])('purging, with %s,', (_, records) => {
  test.each(Object.entries(HISTORIES))('%s leaks nothing after a merge', async (_, make) => {
    const [unerased, id] = await make(new Clone({ records }))
    expect(await everythingReadable(unerased)).toContain(SECRET)
    const purged = unerased.fork('pat')
    await purged.store.remove({ ids: [id], purge: true })
    expect(JSON.stringify([purged.events, purged.records])).not.toContain(SECRET)

    const onlyUnerased = unerased.fork('una')
    onlyUnerased.events.push(...purged.events.filter(({ type }) => type === 'redact'))
    for (const merged of [purged.merge(unerased), unerased.merge(purged), onlyUnerased]) {
      expect(await everythingReadable(merged)).not.toContain(SECRET)
      expect(await merged.found(SECRET, { status: STATUSES })).toEqual([])
      await merged.store.remove({ ids: [id], purge: true })
      expect(JSON.stringify([merged.events, merged.records])).not.toContain(SECRET)
    }
  })
})

test('a purged replacement that does not count is not quoted by the entry that it would replace', () => {
  const events = [
    write,
    event('supersede', 's', ['w'], { text: SECRET }),
    event('redact', 'r', ['s'], { entry: 's' }),
    event('vote', 'v', ['s'], { entry: 's', note: SECRET }),
  ]
  const entries = fold(events, {
    rule: ({ id }) => (id === 's' ? { counts: false, why: 'no' } : { counts: true }),
  })
  expect(entries.find(({ key }) => key === 'w')?.uncounted).toMatchObject([{ id: 's' }])
  expect(JSON.stringify(entries)).not.toContain(SECRET)
})

test('a redaction that does not count hides nothing', () => {
  const [entry] = fold([write, event('redact', 'r', ['w'])], {
    rule: ({ type }) => (type === 'redact' ? { counts: false, why: 'no right' } : { counts: true }),
  })
  expect(entry).toMatchObject({ status: 'proposed', text: 'text of w' })
})
