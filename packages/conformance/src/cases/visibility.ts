import assert from 'node:assert/strict'
import type { Filter } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import { assertFields, assertFinds } from '../support/assertions.js'
import { read, retract, supersede, write } from '../support/entries.js'
import { writeInStatus } from '../support/verbs.js'

export const VISIBILITY: readonly Case[] = [
  {
    title: 'a retracted entry is found only when asked for',
    async run({ store }: Context): Promise<void> {
      const entry = await writeInStatus(store, 'retracted', 'Walrus')
      await assertFinds(store, 'walrus', [])
      await assertFinds(store, { query: 'walrus', all: true }, [entry])
    },
  },
  {
    title: 'a match on a superseded entry is answered by its current replacement',
    async run({ store }: Context): Promise<void> {
      const first = await write(store, 'Use walrus')
      const second = await supersede(store, first.id, 'Use gecko')
      const third = await supersede(store, second.id, 'Use heron')
      const { hits } = await store.search({ query: 'walrus' })
      assert.equal(hits.length, 1)
      assertFields(hits[0], { entry: third, via: first.id, snippet: 'Use heron' })
      await assertFinds(store, 'walrus gecko heron', [third])
    },
  },
  {
    title: 'with all or status, a superseded entry answers for itself',
    async run({ store }: Context): Promise<void> {
      const old = await write(store, 'Use walrus')
      await supersede(store, old.id, 'Use gecko')
      for (const filter of [{ all: true }, { status: ['superseded', 'proposed'] }] satisfies Filter[]) {
        const { hits } = await store.search({ query: 'walrus', ...filter })
        assert.equal(hits.length, 1)
        assertFields(hits[0], { entry: await read(store, old.id), via: undefined })
      }
    },
  },
  {
    title: 'a replacement that is retracted or filtered out answers for nothing',
    async run({ store }: Context): Promise<void> {
      const { id } = await write(store, 'Use walrus')
      const { entry } = await store.supersede({ id, text: 'Use gecko', topics: ['moved'], author: 'alice' })
      await assertFinds(store, { query: 'walrus', topic: 'general' }, [])
      await retract(store, entry.id)
      await assertFinds(store, 'walrus', [])
    },
  },
  {
    title: 'the limit is filled although better matches are hidden',
    async run({ store }: Context): Promise<void> {
      const strong = 'walrus walrus walrus'
      const weak = 'A walrus, in a much longer text that ranks below all of the rest'
      // Wanted entries at both ends, since an engine of its own may order by age.
      const wanted = [await write(store, weak)]
      let current = await write(store, strong)
      for (let round = 0; round < 6; round++) {
        current = await supersede(store, current.id, strong)
        await writeInStatus(store, 'retracted', strong)
        await write(store, strong, { topics: ['other'] })
      }
      wanted.push(current, await write(store, weak))
      await assertFinds(store, { query: 'walrus', topic: 'general', limit: 3 }, wanted)
    },
  },
]
