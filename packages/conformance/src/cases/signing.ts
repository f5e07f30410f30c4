import assert from 'node:assert/strict'
import type { MemoryStore } from '@mootbook/core'
import type { Ledger, Right } from '@mootbook/core/extensions'
import { assertFields, assertRefused, assertSame } from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { read, write } from '../support/entries.js'
import { apply, writeInStatus } from '../support/verbs.js'

function ledger(store: MemoryStore): Ledger {
  assert.ok(store.ledger, 'The store does not sign its events.')
  return store.ledger
}

/** Founds a policy with Alice as its admin, and admits Bob with these rights. Returns Bob's key. */
async function admitBob(store: MemoryStore, rights: readonly Right[]): Promise<string> {
  await ledger(store).amend({ action: 'found', author: 'alice' })
  const { key } = await ledger(store).identity({ author: 'bob' })
  await ledger(store).amend({ action: 'admit', member: key, name: 'bob', rights, author: 'alice' })
  return key
}

export const SIGNING: Case[] = group('signing', [
  test("each author has one key, whose fingerprint stands beside the author's name", async ({ store }) => {
    const alice = await ledger(store).identity({ author: 'alice' })
    assertSame(await ledger(store).identity({ author: 'alice' }), alice, 'the identity, asked for again')
    assert.notEqual((await ledger(store).identity({ author: 'bob' })).key, alice.key)
    const { author } = await write(store, 'Walrus')
    assert.ok(author.includes(alice.fingerprint), `"${author}" lacks the fingerprint ${alice.fingerprint}`)
  }),
  test('verify counts every event, and finds no problem in an honest history', async ({ store }) => {
    assertFields(await ledger(store).verify(), { ok: true, events: 0, problems: [] })
    await writeInStatus(store, 'contested', 'Walrus')
    assertFields(await ledger(store).verify(), { ok: true, events: 2, problems: [] })
  }),
  test('a policy denies strangers, and leaves earlier events standing', async ({ store }) => {
    assertFields(await ledger(store).policy(), { policy: null, problem: null })
    const { id } = await writeInStatus(store, 'contested', 'Walrus')
    const { members } = await ledger(store).amend({ action: 'found', author: 'alice' })
    assertSame(
      members.map(({ name }) => name),
      ['alice'],
      'the members',
    )
    assertFields(await read(store, id), { status: 'contested' })
    await assertRefused(store, 'DENIED', () => write(store, 'Gecko', { author: 'bob' }))
  }),
  test('a member has exactly the rights that were given', async ({ store }) => {
    await admitBob(store, ['contest'])
    const { id } = await write(store, 'Walrus')
    await assertRefused(
      store,
      'DENIED',
      () => apply(store, 'support', id, 'bob'),
      () => apply(store, 'accept', id, 'bob'),
      () => ledger(store).amend({ action: 'set', anyone: ['write'], author: 'bob' }),
    )
    await apply(store, 'contest', id, 'bob')
    assertFields(await read(store, id), { status: 'contested' })
  }),
  test('the events of a revoked key stay in view, and no longer count', async ({ store }) => {
    const member = await admitBob(store, ['contest'])
    const { id } = await writeInStatus(store, 'contested', 'Walrus')
    await ledger(store).amend({ action: 'revoke', member, last: null, author: 'alice' })
    const { status, uncounted } = await read(store, id)
    assertSame([status, uncounted.map(({ type }) => type)], ['proposed', ['contest']], 'the entry')
    await assertRefused(store, 'DENIED', () => apply(store, 'contest', id, 'bob'))
  }),
  test('an agent cannot change the policy', async ({ store }) => {
    await assertRefused(store, 'DENIED', () =>
      ledger(store).amend({ action: 'found', author: 'alice', agent: 'pi' }),
    )
    assertFields(await ledger(store).policy(), { policy: null })
  }),
])
