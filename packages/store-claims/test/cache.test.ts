import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { findIndexDir } from '@mootbook/log/cache'
import { expect, test } from 'vitest'
import { Copy, folder } from './support.js'

test('the index stays where earlier builds have it, so that all writers of a key share one lock', async () => {
  const [copy, cacheDir] = [new Copy('Ada'), folder()]
  await copy.open({ cacheDir }).write({ topics: ['deploy'], text: 'a claim' })
  expect(readdirSync(cacheDir).map((name) => join(cacheDir, name))).toEqual([
    findIndexDir({ root: copy.root, logDir: '.moot/claims', cacheDir }, 'claims-3'),
  ])
})
