import { AssertionError } from 'node:assert'
import { createMemoryDriver } from '@mootbook/core'
import { expect, test } from 'vitest'
import { bodyOf } from './collect.js'
import { FAULTS } from './faults.js'
import { storesOn } from './stores.js'

test.each(FAULTS)('a store that %s fails "%s"', async (_fault, title, broken) => {
  await bodyOf(storesOn(createMemoryDriver), title)()
  const failure = await bodyOf(broken, title)().catch((error) => error)
  // A TypeError from a badly made fault must not count as the suite noticing.
  expect(failure?.cause ?? failure).toSatisfy(
    (error) => error instanceof AssertionError || error instanceof SyntaxError,
  )
})
