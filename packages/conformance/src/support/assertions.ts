import assert from 'node:assert/strict'
import {
  type Entry,
  type ErrorCode,
  type MemoryStore,
  MootError,
  type SearchRequest,
  type SearchResult,
  STATUSES,
  type Voice,
} from '@mootbook/core'
import { listAll, read, write } from './entries.js'

export type Call = () => Promise<unknown>

/** A deep comparison that says what was compared, and keeps the diff that a custom message would replace. */
export function assertSame(actual: unknown, expected: unknown, what: string): void {
  try {
    assert.deepEqual(actual, expected)
  } catch (error) {
    if (error instanceof Error) error.message = `${what}: ${error.message}`
    throw error
  }
}

/** Compares only the fields of `expected`, since a store may add its own. */
export function assertFields<Value extends object>(
  actual: Value | null | undefined,
  expected: Partial<Value>,
): void {
  assert.ok(actual, `expected ${JSON.stringify(expected)}, but there is nothing`)
  const fields = Object.keys(expected) as (keyof Value)[]
  assert.deepEqual(Object.fromEntries(fields.map((field) => [field, actual[field]])), expected)
}

/** A store may add to an author's name, such as the fingerprint of a key. */
export function assertVoice(actual: Voice | null | undefined, author: string, agent?: string): void {
  assert.ok(actual?.author.startsWith(author), `expected the author ${author}, got ${actual?.author}`)
  assert.equal(actual?.agent, agent)
}

/** Compares entries in any order. Their texts are compared too, so that a failure can be read. */
export function assertEntries(actual: readonly Entry[], expected: readonly Entry[], what: string): void {
  const lines = (entries: readonly Entry[]): string[] =>
    entries.map(({ id, text }) => `${text.slice(0, 80)} (${id})`).sort()
  assertSame(lines(actual), lines(expected), what)
}

export async function assertFinds(
  store: MemoryStore,
  request: string | SearchRequest,
  expected: readonly Entry[],
): Promise<SearchResult> {
  const result = await store.search(typeof request === 'string' ? { query: request } : request)
  const entries = result.hits.map(({ entry }) => entry)
  assertEntries(entries, expected, `search for ${JSON.stringify(request).slice(0, 200)}`)
  return result
}

/** Checks each text both as an entry's and as a contest's reason, which a store may keep in different places. */
export async function assertStoredExactly(store: MemoryStore, texts: readonly string[]): Promise<void> {
  for (const text of texts) {
    const { id } = await write(store, text)
    await store.contest({ id, reason: text, author: 'bob' })
    const entry = await read(store, id)
    assert.deepEqual([entry.text, entry.contests[0]?.reason], [text, text])
  }
}

export async function assertRejects(code: ErrorCode, call: Call, what: string = `${call}`): Promise<Error> {
  const [outcome] = await Promise.allSettled([call()])
  assert.ok(outcome.status === 'rejected', `${what}: expected ${code}, but the call succeeded`)
  const error: unknown = outcome.reason
  assert.ok(error instanceof MootError, `${what}: expected a MootError with ${code}, got ${error}`)
  assert.equal(error.code, code, `${what}: expected ${code}, got ${error.code} (${error.message})`)
  assert.notEqual(error.message.trim(), '', `${what}: the error has no message`)
  return error
}

/** Everything that can be read from a store without a query. */
export async function readContents(store: MemoryStore): Promise<unknown> {
  const entries = await listAll(store, { status: STATUSES })
  const histories: unknown[] = []
  for (const { id, status } of entries) if (status !== 'removed') histories.push(await store.history({ id }))
  // A copy, or a store that hands out its own objects would always equal its earlier self.
  return structuredClone({ entries, histories, ...(await store.topics()) })
}

export async function assertUnchangedBy(store: MemoryStore, what: string, action: Call): Promise<void> {
  const before = await readContents(store)
  await action()
  assertSame(await readContents(store), before, `${what} changed the store`)
}

/** Checks that each call rejects with the code, and stores nothing. */
export async function assertRefused(store: MemoryStore, code: ErrorCode, ...calls: Call[]): Promise<void> {
  await assertUnchangedBy(store, `a call refused with ${code}`, async () => {
    for (const call of calls) await assertRejects(code, call)
  })
}
