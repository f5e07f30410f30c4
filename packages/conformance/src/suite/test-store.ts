import type { Awaitable, MemoryStore } from '@mootbook/core'
import { AGENTS } from '../cases/agents.js'
import { CONCURRENCY, RACES } from '../cases/concurrency.js'
import { CONTESTS, SUPERSEDE, VOICES } from '../cases/dissent.js'
import { DOCUMENTS } from '../cases/documents.js'
import { EDIT, PURGE, REMOVE } from '../cases/editing.js'
import { COPIES, FIELDS, IDS, TOPICS } from '../cases/fields.js'
import { HANDLES } from '../cases/handles.js'
import { INPUT, SIZE_LIMITS } from '../cases/input.js'
import { EVIDENCE, HISTORY, LIFECYCLE, REVISIONS } from '../cases/lifecycle.js'
import { FILTERS, LIST } from '../cases/list.js'
import { RANDOM } from '../cases/random.js'
import { RANKING, VISIBILITY } from '../cases/ranking.js'
import { SCOPE } from '../cases/scope.js'
import { OPERATORS, SEARCH, UNICODE } from '../cases/search.js'
import { SIGNING } from '../cases/signing.js'
import { SQL } from '../cases/sql.js'
import { TRANSFER } from '../cases/transfer.js'
import { WORDS } from '../cases/words.js'
import type { Case } from '../support/case.js'

/** What a store may offer beyond entries. `signing` is its `ledger`. */
export type Extension = 'documents' | 'sql' | 'signing'

export const EXTENSIONS: readonly Extension[] = ['documents', 'sql', 'signing']
export const DEFAULT_SEED: number = 1

/** The subjects under each row of a report. The cases that need a verb name their own row. */
const SUBJECTS: Readonly<Record<string, readonly Case[][]>> = {
  entries: [FIELDS, IDS, TOPICS, INPUT, SIZE_LIMITS, AGENTS, EDIT, REMOVE, LIST, FILTERS, SCOPE, COPIES],
  lifecycle: [LIFECYCLE, VOICES, CONTESTS, SUPERSEDE, EVIDENCE, REVISIONS, HISTORY, RANDOM],
  search: [SEARCH, OPERATORS, VISIBILITY, UNICODE, WORDS],
  durability: [HANDLES],
  transfer: [TRANSFER],
  erase: [PURGE],
  conditionalAppend: [CONCURRENCY, RACES],
  ranking: [RANKING],
  documents: [DOCUMENTS],
  sql: [SQL],
  signing: [SIGNING],
}

export const CASES: readonly (Case & { row: string })[] = Object.entries(SUBJECTS).flatMap(
  ([row, subjects]) => subjects.flat().map((each) => ({ ...each, row: each.capability ?? row })),
)

/** Whether a row is tested on a store that has these extensions. */
export function isTested(row: string, extensions: readonly string[]): boolean {
  return extensions.includes(row) || !EXTENSIONS.some((extension) => extension === row)
}

/** Runs one case on a new store, and closes every handle. */
export async function runCase<Store extends MemoryStore>(
  { run }: Case,
  { create, reopen, seed = DEFAULT_SEED }: Pick<TestStoreOptions<Store>, 'create' | 'reopen' | 'seed'>,
): Promise<void> {
  const store = await create()
  const handles: MemoryStore[] = [store]
  async function track(opening: Awaitable<MemoryStore> | undefined): Promise<MemoryStore> {
    if (!opening) throw new Error('This test needs the reopen option of testStore.')
    const handle = await opening
    handles.push(handle)
    return handle
  }
  const context = { store, seed, reopen: () => track(reopen?.(store)), createOther: () => track(create()) }

  const outcomes = await Promise.allSettled([run(context)])
  outcomes.push(...(await Promise.allSettled(handles.map(async (handle) => handle.close()))))
  // The case comes first, so that a failure to close does not hide what went wrong before it.
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
}

/** The `test` of vitest, of node:test or of any runner. The body rejects when the store breaks a promise. */
export interface TestFunction {
  (title: string, body: () => Promise<void>): unknown
  skip?: (title: string, body: () => Promise<void>) => unknown
}

export interface TestStoreOptions<Store extends MemoryStore = MemoryStore> {
  /** Prefixes test titles. Never decides which tests run. */
  name: string
  /** Returns a new, empty store for each test. The suite closes it, even on failure. */
  create: () => Store | Promise<Store>
  test: TestFunction
  /**
   * Opens another handle on the data of `store`, which came from `create` and may be closed. Without it,
   * the tests that need it go to `test.skip`, or are left out if there is none.
   */
  reopen?: (store: Store) => MemoryStore | Promise<MemoryStore>
  /** The extensions that the store offers. Each adds its own tests. */
  extensions?: readonly Extension[]
  /** A whole number that picks the random operation sequences. 1 by default. */
  seed?: number
}

/** Registers the tests that every store must pass. */
export function testStore<Store extends MemoryStore>(options: TestStoreOptions<Store>): void {
  const { name, test, reopen, extensions = [], seed = DEFAULT_SEED } = options
  if (!Number.isSafeInteger(seed)) throw new TypeError(`seed must be a whole number, not ${seed}.`)
  const unknown = extensions.find((extension) => !EXTENSIONS.includes(extension))
  if (unknown) throw new TypeError(`"${unknown}" is not one of the extensions: ${EXTENSIONS.join(', ')}.`)
  for (const each of CASES.filter(({ row }) => isTested(row, extensions))) {
    const title = `${name}: ${each.title}`
    const body = (): Promise<void> => runCase(each, options)
    if (reopen || !each.reopens) test(title, body)
    else test.skip?.(`${title} (skipped: needs the reopen option)`, body)
  }
}
