import { testStore } from '@mootbook/conformance'
import { test } from 'vitest'
import { createJsonlStore, LAYOUTS } from '../src/index.js'
import { project } from './helpers.js'

/** The quick tests run the groups that depend most on the store, and for Gnosis those that change lines of its file. */
const QUICK_GROUPS = {
  own: [
    'ids',
    'topics',
    'edit',
    'remove',
    'filters',
    'history',
    'search',
    'operators',
    'unicode',
    'ranking',
    'handles',
    'transfer',
    'purge',
    'concurrency',
  ],
  gnosis: ['edit', 'remove', 'supersede', 'transfer'],
}

/** Registers one of the two parts of the suite, which together are all of it for both layouts. */
export function testLayouts(part: 'quick' | 'full') {
  const open = (root) => ({ ...createJsonlStore({ root }), root })
  for (const layout of LAYOUTS) {
    testStore({
      name: `${layout} layout`,
      test: (title, body) =>
        QUICK_GROUPS[layout].includes(title.split(': ')[1]) === (part === 'quick') && test(title, body),
      create: () => open(project(layout)),
      reopen: ({ root }) => open(root),
    })
  }
}
