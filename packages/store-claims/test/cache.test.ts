import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { findIndexDir, recordSource } from '@mootbook/log/cache'
import { expect, test } from 'vitest'
import { Copy, folder } from './support.js'

test("a new index replaces the one that an earlier release made, and leaves another KB's alone", async () => {
  const [copy, cacheDir] = [new Copy('Ada'), folder()]
  const [earlier, other] = ['.moot/claims', '.moot/kbs/team/claims'].map((logDir) => {
    const dir = findIndexDir({ root: copy.root, logDir, cacheDir }, 'claims-3')
    mkdirSync(dir)
    writeFileSync(join(dir, 'index-11-1-abc.db'), 'text')
    recordSource(dir, { root: copy.root, logDir })
    return basename(dir)
  })
  await copy.store.write({ topics: ['deploy'], text: 'a claim' })
  expect((await copy.open({ cacheDir }).list()).entries).toHaveLength(1)
  expect(readdirSync(cacheDir)).toHaveLength(2)
  expect(readdirSync(cacheDir)).toContain(other)
  expect(readdirSync(cacheDir)).not.toContain(earlier)
})
