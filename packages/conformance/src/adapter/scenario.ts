import assert from 'node:assert/strict'
import type { ErrorCode, MemoryStore, WriteMode } from '@mootbook/core'
import { assertSame, assertUnchangedBy } from '../support/assertions.js'
import type { Adapter, AdapterCall, AdapterReply } from './adapter.js'

export interface Stage {
  adapter: Adapter
  /** The same KB, reached directly and past the write gate. */
  store: MemoryStore
}

export interface Scenario {
  title: string
  /** `allow` by default. */
  writes?: WriteMode
  /** What the user answers when asked. Without it, there is nobody to ask. */
  approves?: boolean
  run(stage: Stage): Promise<void>
}

export const NOTE = { topics: ['storage'], text: 'We chose SQLite because it needs no server.' }

export async function succeeds(adapter: Adapter, call: AdapterCall): Promise<AdapterReply> {
  const reply = await adapter.call(call)
  assert.equal(reply.error, undefined, `${call.verb} failed: ${reply.text}`)
  return reply
}

/** The one entry that the reply is about. */
export async function entryFrom(
  adapter: Adapter,
  call: AdapterCall,
): Promise<AdapterReply['entries'][number]> {
  const { entries, text } = await succeeds(adapter, call)
  const [entry] = entries
  assert.ok(entry && entries.length === 1, `${call.verb} should give one entry: ${text}`)
  assert.ok(text.includes(entry.id), `${call.verb} does not show the id: ${text}`)
  return entry
}

/** The call fails with the code, and stores nothing. */
export async function fails({ adapter, store }: Stage, code: ErrorCode, call: AdapterCall): Promise<string> {
  let shown = ''
  await assertUnchangedBy(store, `a ${call.verb} that should fail`, async () => {
    const { error, text } = await adapter.call(call)
    assertSame(error, code, `the error of ${call.verb} (${text})`)
    shown = text
  })
  return shown
}

/** Every way of reading the entry shows its status and the reason, as text and as data. */
export async function assertShowsDissent(
  adapter: Adapter,
  id: string,
  status: string,
  reason: string,
): Promise<void> {
  const reads: AdapterCall[] = [
    { verb: 'read', id },
    { verb: 'search', query: 'why sqlite?' },
    { verb: 'list' },
  ]
  for (const call of reads) {
    const { entries, text } = await succeeds(adapter, call)
    const entry = entries.find((each) => each.id === id)
    assertSame(
      [entry?.status, entry?.contests?.map((each) => each.reason)],
      [status, [reason]],
      `the data of ${call.verb}`,
    )
    assert.ok(text.includes(status) && text.includes(reason), `${call.verb} hides the dissent: ${text}`)
  }
}
