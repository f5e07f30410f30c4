import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { testStore } from '@mootbook/conformance'
import { test } from 'vitest'
import { createClaimsStore } from '../src/index.js'

const roots = new WeakMap()

testStore({
  name: 'claims',
  test,
  extensions: ['signing'],
  create() {
    const root = mkdtempSync(join(tmpdir(), 'claims-'))
    const store = createClaimsStore({ root })
    roots.set(store, root)
    return store
  },
  reopen: (store) => createClaimsStore({ root: roots.get(store) }),
})
