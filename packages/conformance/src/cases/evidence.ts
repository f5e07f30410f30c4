import assert from 'node:assert/strict'
import type { Case, Context } from '../case.js'
import { assertFields, assertRefused } from '../support/assertions.js'
import { read, write } from '../support/entries.js'
import { SHOWN_STATUSES, writeInStatus } from '../support/verbs.js'

export const EVIDENCE: readonly Case[] = [
  {
    title: 'evidence adds up in order, with its extra fields, each ref once',
    async run({ store }: Context): Promise<void> {
      const { id } = await write(store, 'Cited', { evidence: ['src/a.ts:1-5'] })
      const link = { ref: 'https://example.com/a?b=1#c', title: 'Ünïcode', seen: [1, { deep: true }] }
      await store.addEvidence({ id, author: 'bob', evidence: [link, 'src/a.ts:1-5'] })
      await store.addEvidence({ id, author: 'carol', evidence: ['Heard in a review'] })
      const { evidence } = await read(store, id)
      assert.deepEqual(evidence, [{ ref: 'src/a.ts:1-5' }, link, { ref: 'Heard in a review' }])
    },
  },
  {
    title: 'upkeep re-anchors a citation in any status, and changes nothing else',
    async run({ store }: Context): Promise<void> {
      for (const status of SHOWN_STATUSES) {
        const { id, text, supports, contests, resolution } = await writeInStatus(store, status, 'Cited')
        const upkeep = { id, author: 'carol', upkeep: true }
        await store.addEvidence({ ...upkeep, evidence: ['ADR 7', 'a.ts:1-5'] })
        await store.addEvidence({ ...upkeep, evidence: ['a.ts:11-15'], replaces: 'a.ts:1-5' })
        const evidence = [{ ref: 'ADR 7' }, { ref: 'a.ts:11-15' }]
        assertFields(await read(store, id), { status, text, supports, contests, resolution, evidence })
      }
    },
  },
  {
    title: 'replacing evidence that is not there is NOT_FOUND',
    async run({ store }: Context): Promise<void> {
      const { id } = await write(store, 'Cited', { evidence: ['a.ts'] })
      await assertRefused(store, 'NOT_FOUND', () =>
        store.addEvidence({ id, author: 'bob', evidence: ['c.ts'], upkeep: true, replaces: 'b.ts' }),
      )
    },
  },
]
