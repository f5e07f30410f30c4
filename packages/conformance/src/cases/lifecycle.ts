import assert from 'node:assert/strict'
import type { MemoryStore } from '@mootbook/core'
import type { Case, Context } from '../case.js'
import {
  assertFields,
  assertFinds,
  assertRejects,
  assertSame,
  assertUnchangedBy,
} from '../support/assertions.js'
import { idsOf, listAll, read, retract, supersede, write } from '../support/entries.js'
import { statusAfter, VERBS } from '../support/tables.js'
import {
  apply,
  SHOWN_STATUSES,
  type ShownStatus,
  supports,
  type Verb,
  writeInStatus,
} from '../support/verbs.js'

async function checkCell(store: MemoryStore, status: ShownStatus, verb: Verb): Promise<void> {
  const cell = `${verb} on an entry that is ${status}`
  const before = await writeInStatus(store, status, `Waiting for ${verb}`)
  const { id } = before
  assertSame(before.status, status, `before ${cell}`)
  const change = (): Promise<unknown> => apply(store, verb, id, 'carol')
  const expected = statusAfter(status, verb)

  if (!supports(store, verb) || expected === null) {
    const code = supports(store, verb) ? 'REFUSED' : 'UNSUPPORTED'
    await assertUnchangedBy(store, cell, () => assertRejects(code, change, cell))
    return
  }
  await change()
  assert.ok(
    idsOf(await listAll(store, { status: [expected] })).includes(id),
    `${cell}: not listed as ${expected}`,
  )
  if (expected === 'removed') await assertRejects('NOT_FOUND', () => store.get({ id }), `get after ${cell}`)
  else assertFields(await read(store, id), { id, key: before.key, status: expected })
}

export const LIFECYCLE: readonly Case[] = [
  ...SHOWN_STATUSES.map(
    (status): Case => ({
      title: `every verb on an entry that is ${status}`,
      async run({ store }: Context): Promise<void> {
        for (const verb of VERBS) await checkCell(store, status, verb)
      },
    }),
  ),
  {
    title: 'the refusal on a superseded entry names its replacement',
    async run({ store }: Context): Promise<void> {
      const old = await write(store, 'Old')
      const { id } = await supersede(store, old.id, 'New')
      const { message } = await assertRejects('REFUSED', () => apply(store, 'contest', old.id, 'bob'))
      assert.ok(message.includes(id), `"${message}" does not name ${id}`)
    },
  },
  {
    title: 'the text of a retired entry can be written anew, and each keeps its status',
    async run({ store }: Context): Promise<void> {
      const text = 'Pin the compiler version'
      const retired = await retract(store, (await write(store, text)).id)
      const fresh = await write(store, text)
      await store.reindex()
      assert.equal((await read(store, retired.id)).status, 'retracted')
      assert.equal((await read(store, fresh.id)).status, 'proposed')
      await assertFinds(store, 'compiler', [fresh])
    },
  },
]
