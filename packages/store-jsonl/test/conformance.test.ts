import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { testStore } from '@mootbook/conformance'
import { test } from 'vitest'
import { createJsonlStore, LAYOUTS } from '../src/index.js'

for (const layout of LAYOUTS) {
  const open = (root) => ({ ...createJsonlStore({ root }), root })
  testStore({
    name: `${layout} layout`,
    test,
    create() {
      const root = mkdtempSync(join(tmpdir(), 'repo-'))
      if (layout === 'gnosis') {
        mkdirSync(join(root, '.gnosis'))
        writeFileSync(join(root, '.gnosis/entries.jsonl'), '')
      }
      return open(root)
    },
    reopen: ({ root }) => open(root),
  })
}
