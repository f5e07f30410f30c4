import assert from 'node:assert/strict'
import type { Voice } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertFields, assertVoice } from '../support/assertions.js'
import { idsOf, read, write } from '../support/entries.js'

export const VOICES: readonly Case[] = [
  {
    title: 'support keeps its voice, note and evidence',
    async run({ store }: Context): Promise<void> {
      const { id } = await write(store, 'Backed')
      const evidence = [{ ref: 'bench.log', run: 3 }]
      const result = await store.support({ id, author: 'bob', agent: 'pi', note: 'Saw it too', evidence })
      const [support] = result.entry.supports
      assertFields(support, { id: result.event ?? '', note: 'Saw it too', evidence })
      assertVoice(support, 'bob', 'pi')
      assert.deepEqual(await read(store, id), result.entry)
    },
  },
  {
    title: 'a voice counts once, and its repeat is kept as uncounted',
    async run({ store }: Context): Promise<void> {
      const { id } = await write(store, 'Backed twice')
      const first = await store.support({ id, author: 'bob' })
      const second = await store.support({ id, author: 'bob', note: 'Once more' })
      const { supports, uncounted } = await read(store, id)
      assert.deepEqual([idsOf(supports), idsOf(uncounted)], [[first.event], [second.event]])
      assertFields(uncounted[0], { type: 'support', note: 'Once more' })
      assert.ok(uncounted[0]?.why, 'uncounted support must give the reason')
    },
  },
  {
    title: 'a voice does not count on its own entry',
    async run({ store }: Context): Promise<void> {
      for (const voice of [{ author: 'alice' }, { author: 'alice', agent: 'pi' }]) {
        const { id } = await write(store, 'Backed by its author', voice)
        const { event } = await store.support({ id, ...voice })
        const entry = await read(store, id)
        assertFields(entry, { status: 'proposed', supports: [] })
        assert.deepEqual(idsOf(entry.uncounted), [event])
      }
    },
  },
  {
    title: 'an author and each agent acting for them are voices of their own',
    async run({ store }: Context): Promise<void> {
      const { id } = await write(store, 'Backed by many', { agent: 'pi' })
      const voices: Voice[] = [
        { author: 'alice' },
        { author: 'alice', agent: 'reviewer' },
        { author: 'bob', agent: 'pi' },
        { author: 'bob' },
      ]
      for (const voice of voices) await store.support({ id, ...voice })
      const { supports } = await read(store, id)
      assert.equal(supports.length, voices.length)
      for (const [index, { author, agent }] of voices.entries()) assertVoice(supports[index], author, agent)
    },
  },
]
