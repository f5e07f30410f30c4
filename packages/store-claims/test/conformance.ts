import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { testStore } from '@mootbook/conformance'
import { test } from 'vitest'
import { createClaimsStore } from '../src/index.js'

/** The longest cases, which the quick tests leave out. */
const LONG = /^claims: (random|lifecycle|limits|list)/

/** Registers one of the two parts of the suite. */
export function testClaims(part: 'quick' | 'full') {
  const open = (root) => ({ ...createClaimsStore({ root }), root })
  testStore({
    name: 'claims',
    test: (title, body) => LONG.test(title) === (part === 'full') && test(title, body),
    extensions: ['signing'],
    create: () => open(mkdtempSync(join(tmpdir(), 'claims-'))),
    reopen: ({ root }) => open(root),
  })
}
