import assert from 'node:assert/strict'
import type { Case, Context } from '../case.js'
import { assertRefused } from '../support/assertions.js'
import { read, write } from '../support/entries.js'
import { apply, supports, type Verb, writeInStatus } from '../support/verbs.js'

export const REVISIONS: readonly Case[] = [
  {
    title: 'every change to an entry or its replacements gives a new revision',
    async run({ store }: Context): Promise<void> {
      const { id, revision } = await write(store, 'Changing')
      const seen = new Set([revision])
      const assertNew = async (change: string): Promise<void> => {
        const entry = await read(store, id)
        assert.ok(!seen.has(entry.revision), `${change} did not give a new revision`)
        seen.add(entry.revision)
      }
      const verbs: Verb[] = [
        'edit',
        'support',
        'support',
        'evidence',
        'contest',
        'accept',
        'upkeep',
        'supersede',
      ]
      for (const verb of verbs.filter((each) => supports(store, each))) {
        await apply(store, verb, id, 'bob')
        await assertNew(verb)
      }
      await apply(store, 'contest', (await read(store, id)).supersededBy ?? '', 'carol')
      await assertNew('a contest of the replacement')
    },
  },
  {
    title: 'a change at the current revision lands, whatever happened to other entries',
    async run({ store }: Context): Promise<void> {
      const { id, revision } = await write(store, 'Quiet')
      await writeInStatus(store, 'contested', 'Busy')
      const first = await store.support({ id, revision, author: 'bob' })
      const second = await store.contest({
        id,
        revision: first.entry.revision,
        author: 'carol',
        reason: 'No.',
      })
      assert.equal(second.entry.status, 'contested')
    },
  },
  {
    title: 'a change at an old revision is a CONFLICT',
    async run({ store }: Context): Promise<void> {
      const { id, revision } = await write(store, 'Moved on')
      await apply(store, 'support', id, 'bob')
      const stale = { id, revision, author: 'carol' }
      await assertRefused(
        store,
        'CONFLICT',
        () => store.support(stale),
        () => store.contest({ ...stale, reason: 'Late' }),
        () => store.addEvidence({ ...stale, evidence: ['Late'] }),
        () => store.supersede({ ...stale, text: 'Late' }),
        () => store.resolve({ ...stale, verdict: 'accept' }),
      )
      const editRefusal = supports(store, 'edit') ? 'CONFLICT' : 'UNSUPPORTED'
      await assertRefused(store, editRefusal, () => store.edit({ ...stale, text: 'Late' }))
    },
  },
]
