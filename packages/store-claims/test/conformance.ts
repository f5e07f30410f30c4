import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { testStore } from '@mootbook/conformance'
import { test } from 'vitest'
import { createClaimsStore } from '../src/index.js'

/** The quick tests run the cases in which this store differs from the JSONL store, whose log it shares. */
const QUICK = /^claims: (signing|transfer|edit|remove|purge|supersede|evidence)/

/** Registers one of the two parts of the suite. */
export function testClaims(part: 'quick' | 'full') {
  const open = (root) => ({ ...createClaimsStore({ root }), root })
  testStore({
    name: 'claims',
    test: (title, body) => QUICK.test(title) === (part === 'quick') && test(title, body),
    extensions: ['signing'],
    create: () => open(mkdtempSync(join(tmpdir(), 'claims-'))),
    reopen: ({ root }) => open(root),
  })
}
