import { describe, expect, test } from 'vitest'
import type { ForeignRecord } from '../src/index.js'
import { Clone, concurrently, sideOf } from './support/clone.js'

const AT = '2024-01-01T00:00:00.000Z'
const NOTE = {
  key: 'note-1',
  topics: ['storage'],
  text: 'original',
  related: [],
  createdAt: AT,
  updatedAt: AT,
}

describe.each(['another program', 'Mootbook'])('a record written by %s', (writer) => {
  async function start() {
    const clone = new Clone({ records: writer === 'Mootbook' ? [] : [NOTE] })
    const id = writer === 'Mootbook' ? await clone.write('original', { author: 'wes' }) : NOTE.key
    const first = clone.records?.[0] as ForeignRecord
    /** What the other program leaves under this id: one copy for each text. */
    const outside = (target: Clone, ...texts: string[]) => {
      const others = target.records?.filter(({ key }) => key !== id) ?? []
      target.records = [...others, ...texts.map((text) => ({ ...first, text }))]
    }
    const held = (target: Clone) => target.records?.filter(({ key }) => key === id).map(({ text }) => text)
    return { clone, store: clone.store, id, first, outside, held }
  }

  test('keeps its id, and is left alone by arguments', async () => {
    const { clone, store, id, first } = await start()
    await store.support({ id })
    await store.contest({ id, reason: 'doubt' })
    await store.resolve({ id, verdict: 'accept' })
    expect((await store.get({ id })).entry).toMatchObject({ id: first.key, status: 'accepted' })
    expect(clone.records).toEqual([first])
  })

  describe('edited outside', () => {
    test('shows the new text, and its contests with the old', async () => {
      const { clone, store, id, outside } = await start()
      const { revision } = (await store.contest({ id, reason: 'doubt' })).entry
      outside(clone, 'reworded')
      expect(clone.entry(id)).toMatchObject({
        text: 'reworded',
        status: 'contested',
        contests: [{ open: true, disputedText: 'original' }],
      })
      await expect(store.support({ id, revision })).rejects.toMatchObject({ code: 'CONFLICT' })
    })

    test('loses support and acceptance, and can be accepted anew', async () => {
      const { clone, store, id, outside, held } = await start()
      await store.support({ id })
      await store.resolve({ id, verdict: 'accept' })
      outside(clone, 'reworded')
      expect(clone.entry(id)).toMatchObject({
        status: 'proposed',
        resolution: null,
        uncounted: [{ type: 'support' }, { type: 'resolve' }],
      })
      expect((await store.resolve({ id, verdict: 'accept' })).entry.status).toBe('accepted')
      expect(held(clone)).toEqual(['reworded'])
    })

    test('keeps kind, confidence and claim, also through a conflict of copies', async () => {
      const { clone, store, id, outside } = await start()
      const extras = {
        kind: 'decision',
        confidence: 70,
        claim: { subject: 's', predicate: 'p', object: 'o' },
      }
      await store.edit({ id, ...extras })
      outside(clone, 'reworded')
      expect(clone.entry(id)).toMatchObject({ text: 'reworded', ...extras })
      outside(clone, 'one', 'two')
      expect(clone.entry(id)).toMatchObject({
        ...extras,
        conflict: { sides: [{ content: extras }, { content: extras }] },
      })
      await store.resolve({ id, pick: sideOf(clone, id, 'two') })
      expect(clone.entry(id)).toMatchObject({ text: 'two', ...extras })
    })

    test('during a conflict is one more side', async () => {
      const { clone, id, outside, held } = await start()
      const merged = await concurrently(
        clone,
        ({ store }) => store.resolve({ id, verdict: 'accept' }),
        ({ store }) => store.resolve({ id, verdict: 'retract' }),
      )
      expect(merged.entry(id).conflict?.sides).toHaveLength(2)
      outside(merged, 'reworded')
      await merged.store.resolve({ id, pick: sideOf(merged, id, 'reworded') })
      expect([merged.entry(id).status, held(merged)]).toEqual(['proposed', ['reworded']])
    })
  })

  describe('deleted outside', () => {
    test('is gone, even if supported or accepted', async () => {
      const { clone, store, id, outside } = await start()
      await store.support({ id })
      await store.resolve({ id, verdict: 'accept' })
      outside(clone)
      await expect(store.get({ id })).rejects.toMatchObject({ code: 'NOT_FOUND' })
    })

    test.each([
      ['contested', (clone: Clone, id: string) => clone.store.contest({ id, reason: 'doubt' })],
      ['retracted', (clone: Clone, id: string) => clone.store.resolve({ id, verdict: 'retract' })],
      ['superseded', (clone: Clone, id: string) => clone.supersede(id, 'next')],
    ])('stays when %s, in the last wording known', async (status, change) => {
      const { clone, store, id, outside } = await start()
      await store.edit({ id, text: 'edited' })
      outside(clone, 'reworded')
      await change(clone, id)
      outside(clone)
      expect((await store.get({ id })).entry).toMatchObject({
        status,
        text: 'reworded',
        deletedOutside: true,
      })
    })

    test('keeps an edit that its contest had not seen', async () => {
      const { clone, id, outside } = await start()
      const merged = await concurrently(
        clone,
        ({ store }) => store.edit({ id, text: 'edited' }),
        async ({ store }) => {
          await store.support({ id })
          await store.contest({ id, reason: 'doubt' })
        },
      )
      outside(merged)
      expect(merged.entry(id)).toMatchObject({ text: 'edited', contests: [{ disputedText: 'original' }] })
    })

    test('is restored by accepting, and not by retracting', async () => {
      const { clone, store, id, first, outside } = await start()
      await store.contest({ id, reason: 'doubt' })
      outside(clone)
      const other = clone.fork('rob')
      await other.store.resolve({ id, verdict: 'retract' })
      expect(other.records).toEqual([])
      const { entry } = await store.resolve({ id, verdict: 'accept' })
      expect([entry.status, entry.deletedOutside]).toEqual(['accepted', undefined])
      expect(clone.records).toEqual([{ ...first, updatedAt: expect.any(String) }])
    })

    test('stays when it is a replacement with an inherited contest', async () => {
      const { clone, id } = await start()
      const late = await concurrently(clone, ({ store }) => store.contest({ id, reason: 'late' }))
      const next = await clone.supersede(id, 'next')
      const merged = late.merge(clone)
      expect(merged.entry(next)).toMatchObject({ status: 'contested', deletedOutside: true, text: 'next' })
    })
  })

  test('put back after rm is back, and can be contested like any other', async () => {
    const { clone, store, id, outside } = await start()
    await store.remove({ ids: [id] })
    outside(clone, 'original')
    expect(await clone.found('original')).toEqual([id])
    const { entry } = await store.contest({ id, reason: 'doubt' })
    expect(entry).toMatchObject({ status: 'contested', conflict: null })
  })

  describe('in two copies', () => {
    test('is no conflict when they are alike', async () => {
      const { clone, id, outside } = await start()
      outside(clone, 'same', 'same')
      expect(clone.entry(id)).toMatchObject({ status: 'proposed', text: 'same' })
    })

    test.each(['one', 'two'])('is a conflict, and picking %s leaves one copy', async (text) => {
      const { clone, store, id, outside, held } = await start()
      outside(clone, 'two', 'one')
      expect(await clone.found(text)).toEqual([id])
      await expect(store.resolve({ id, verdict: 'accept' })).rejects.toMatchObject({ code: 'PICK_REQUIRED' })
      const { entry } = await store.resolve({ id, pick: sideOf(clone, id, text), verdict: 'accept' })
      expect(entry).toMatchObject({ status: 'accepted', text, conflict: null })
      expect(held(clone)).toEqual([text])
    })

    test('shows the same in either order, and changes revision with either copy', async () => {
      const { clone, store, id, outside } = await start()
      outside(clone, 'two', 'one')
      await store.contest({ id, reason: 'doubt' })
      const before = clone.entry(id)
      expect(before.contests[0]).not.toHaveProperty('disputedText')
      outside(clone, 'one', 'two')
      expect(clone.entry(id)).toEqual(before)
      outside(clone, 'one', 'zwei')
      expect(clone.entry(id).revision).not.toBe(before.revision)
    })

    test('can be superseded, and then unseats no replacement', async () => {
      const { clone, id, outside } = await start()
      outside(clone, 'one', 'two')
      const next = await clone.supersede(id, 'next')
      expect([clone.entry(id).status, clone.entry(next).status]).toEqual(['superseded', 'proposed'])
    })

    test('names the editors when their edits made the copies', async () => {
      const { clone, id, outside, held } = await start()
      const edits = ['one', 'two'].map((text) => (fork: Clone) => fork.store.edit({ id, text }))
      const merged = await concurrently(clone, ...edits)
      outside(merged, 'one', 'two')
      expect(
        merged
          .entry(id)
          .conflict?.sides.map(({ author }) => author)
          .sort(),
      ).toEqual(['author-0', 'author-1'])
      await merged.store.resolve({ id, pick: sideOf(merged, id, 'two') })
      expect(held(merged)).toEqual(['two'])
    })
  })

  describe('mirrors', () => {
    test('an edit', async () => {
      const { clone, store, id, first } = await start()
      const other = await clone.write('other')
      const wording = { text: 'edited', topics: ['auth'], related: [other] }
      const { entry } = await store.edit({ id, ...wording })
      expect(clone.records).toContainEqual({ ...first, ...wording, updatedAt: entry.updatedAt })
    })

    test.each([false, true])('a removal (purge: %s)', async (purge) => {
      const { clone, store, id } = await start()
      await store.remove({ ids: [id], purge })
      expect(clone.records).toEqual([])
      expect(JSON.stringify(clone.events).includes('original')).toBe(!purge)
    })

    test('a supersede, as a second record', async () => {
      const { clone, id, first } = await start()
      const key = await clone.supersede(id, 'next')
      expect(clone.records).toMatchObject([first, { key, text: 'next', author: 'ann' }])
    })

    test.each([
      ['edit', [], ['edited'], 'proposed'],
      ['remove', ['edited'], [], 'removed'],
    ])('picking the %s of an edit beside a removal', async (type, merge, after, status) => {
      const { clone, id, outside, held } = await start()
      const merged = await concurrently(
        clone,
        ({ store }) => store.edit({ id, text: 'edited' }),
        ({ store }) => store.remove({ ids: [id] }),
      )
      outside(merged, ...merge)
      expect(merged.entry(id).status).toBe('contested')
      expect(merged.entry(id).deletedOutside).toBeUndefined()
      await merged.store.resolve({ id, pick: sideOf(merged, id, type) })
      expect([merged.entry(id).status, held(merged)]).toEqual([status, after])
    })
  })
})
