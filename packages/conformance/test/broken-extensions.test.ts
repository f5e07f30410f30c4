import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createMemoryStore } from '@mootbook/core'
import { createClaimsStore } from '@mootbook/store-claims'
import { createSiyuanStore } from '@mootbook/store-siyuan'
import { expect, test } from 'vitest'
import { startFake } from '../../store-siyuan/test/support/kernels.js'
import { bodyOf, collect } from './collect.js'

const extensions = ['documents', 'sql', 'signing']

async function siyuan() {
  const { url, token, newNotebook } = await startFake()
  return async () => createSiyuanStore({ url, token, notebook: await newNotebook() })
}
const claims = () => () => createClaimsStore({ root: mkdtempSync(join(tmpdir(), 'claims-')) })

/** Each fault: what the store does wrong, the test meant for it, and the methods that replace the real ones. */
const FAULTS = {
  documents: [
    [
      'ignores the revision',
      'documents: a change at an old revision',
      ({ read, change }) => ({
        change: async (request) =>
          change(request.id ? { ...request, revision: (await read({ id: request.id })).revision } : request),
      }),
    ],
    [
      'deletes a section with its heading',
      'documents: delete of',
      ({ change }) => ({
        change: (request) =>
          change(request.mode === 'delete' ? { ...request, mode: 'delete-section' } : request),
      }),
    ],
    [
      'shows no dissent',
      "documents: a contested entry's",
      ({ read }) => ({ read: async (request) => ({ ...(await read(request)), entry: null }) }),
    ],
  ],
  sql: [
    [
      'gives only the first page',
      'sql: pages cover',
      ({ query }) => ({ query: async (request) => ({ ...(await query(request)), next: null }) }),
    ],
    [
      'names no entries',
      'sql: the entries that the rows name',
      ({ query }) => ({ query: async (request) => ({ ...(await query(request)), entries: [] }) }),
    ],
  ],
  ledger: [
    [
      'gives a member every right',
      'signing: a member has exactly',
      ({ amend }) => ({
        amend: (request) => amend(request.rights ? { ...request, rights: ['support', 'contest'] } : request),
      }),
    ],
    [
      "still counts a revoked key's events",
      'signing: the events of a revoked key',
      ({ amend }) => ({ amend: ({ last: _, ...request }) => amend(request) }),
    ],
  ],
}

test.each(Object.entries(FAULTS).flatMap(([member, faults]) => faults.map((fault) => [...fault, member])))(
  'a store that %s fails "%s"',
  async (_, title, fault, member) => {
    const open = await (member === 'ledger' ? claims : siyuan)()
    async function create() {
      const store = await open()
      return { ...store, [member]: { ...store[member], ...fault(store[member]) } }
    }
    await bodyOf({ create: open, extensions }, title)()
    await expect(bodyOf({ create, extensions }, title)()).rejects.toMatchObject({ code: 'ERR_ASSERTION' })
  },
)

test('a store that lacks an extension fails each of its tests', async () => {
  const required = collect({ create: createMemoryStore })
  const added = [...collect({ create: createMemoryStore, extensions })].filter(
    ([title]) => !required.has(title),
  )
  expect(new Set(added.map(([title]) => title.split(':')[0]))).toEqual(new Set(extensions))
  for (const [title, body] of added)
    await expect(body(), title).rejects.toMatchObject({ code: 'ERR_ASSERTION' })
})

test('a misspelt extension is refused', () => {
  expect(() => collect({ create: createMemoryStore, extensions: ['ledger'] })).toThrow(
    'not one of the extensions',
  )
})
