import { testStore } from '@mootbook/conformance'
import { test } from 'vitest'
import { createJsonlStore, LAYOUTS } from '../src/index.js'
import { project } from './helpers.js'

/** The quick tests leave out the longest cases, and run the Gnosis layout only where it changes lines of its file. */
const QUICK = /^own layout: (?!random|lifecycle)|^gnosis layout: (edit|remove|supersede|transfer|purge)/

/** Registers one of the two parts of the suite, which together are all of it for both layouts. */
export function testLayouts(part: 'quick' | 'full') {
  const open = (root) => ({ ...createJsonlStore({ root }), root })
  for (const layout of LAYOUTS) {
    testStore({
      name: `${layout} layout`,
      test: (title, body) => QUICK.test(title) === (part === 'quick') && test(title, body),
      create: () => open(project(layout)),
      reopen: ({ root }) => open(root),
    })
  }
}
