import assert from 'node:assert/strict'
import type { Case, Context } from '../case.js'
import { assertFields, assertSame, assertVoice } from '../support/assertions.js'
import { found, idsOf, listAll, read, write } from '../support/entries.js'
import { writeInStatus } from '../support/verbs.js'

export const CONTESTS: readonly Case[] = [
  {
    title: 'a contest keeps its voice, reason and evidence, and leaves the text alone',
    async run({ store }: Context): Promise<void> {
      const { id, text, createdAt } = await write(store, 'SQLite is enough')
      const body = { reason: 'It locks up on NFS.', evidence: [{ ref: 'incident.md', severity: 2 }] }
      const { event } = await store.contest({ id, author: 'bob', agent: 'pi', ...body })
      const entry = await read(store, id)
      const [contest] = entry.contests
      assertFields(entry, { status: 'contested', text, createdAt, updatedAt: contest?.at })
      assertVoice(entry, 'alice')
      assertFields(contest, { ...body, id: event ?? '', on: id, open: true, answeredBy: null })
      assertVoice(contest, 'bob', 'pi')
    },
  },
  {
    title: 'every read shows the dissent',
    async run({ store }: Context): Promise<void> {
      const { id } = await write(store, 'SQLite is enough')
      const { entry } = await store.contest({ id, author: 'bob', reason: 'It locks up on NFS.' })
      assert.equal(entry.contests.length, 1)
      assertSame(await read(store, id), entry, 'get')
      assertSame(await listAll(store), [entry], 'list')
      assertSame(await found(store, 'sqlite'), [entry], 'search')
    },
  },
  {
    title: 'no amount of support clears a contest',
    async run({ store }: Context): Promise<void> {
      const { id } = await writeInStatus(store, 'contested', 'Popular')
      for (const author of ['bob', 'carol', 'dave']) await store.support({ id, author })
      const { status, supports, contests } = await read(store, id)
      assert.deepEqual([status, supports.length, contests[0]?.open], ['contested', 3, true])
    },
  },
  {
    title: 'the same contest twice makes two events',
    async run({ store }: Context): Promise<void> {
      const request = { id: (await write(store, 'Doubted twice')).id, author: 'bob', reason: 'No.' }
      const events = [(await store.contest(request)).event, (await store.contest(request)).event]
      assert.notEqual(events[0], events[1])
      assert.deepEqual(idsOf((await read(store, request.id)).contests), events)
    },
  },
  ...(['accept', 'retract'] as const).map(
    (verdict): Case => ({
      title: `a resolution to ${verdict} records who made it and answers the open contests`,
      async run({ store }: Context): Promise<void> {
        const { id } = await writeInStatus(store, 'contested', 'Argued over')
        const { entry } = await store.contest({ id, author: 'carol', reason: 'I doubt it too.' })
        const { event } = await store.resolve({ id, verdict, note: 'Tried it.', author: 'dave' })
        const { status, resolution, contests } = await read(store, id)
        assert.equal(status, `${verdict}ed`)
        assertFields(resolution, {
          id: event ?? '',
          verdict,
          note: 'Tried it.',
          answers: idsOf(entry.contests),
        })
        assertVoice(resolution, 'dave')
        assert.deepEqual(
          contests.map(({ reason, open, answeredBy }) => [reason, open, answeredBy?.type, answeredBy?.id]),
          [
            ['Doubted by bob', false, 'resolve', event],
            ['I doubt it too.', false, 'resolve', event],
          ],
        )
      },
    }),
  ),
]
