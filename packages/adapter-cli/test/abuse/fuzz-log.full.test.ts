import { describe, test } from 'vitest'
import { seedsFor } from '../../../../test/support/fuzz.js'
import { expectHarmless, KINDS, spoiltProject } from './spoilt-logs.js'

describe.each(KINDS)('%s', (kind) => {
  test.each(seedsFor(4, 300))(
    'F7: spoilt lines crash nothing, and good ones survive (seed %i)',
    async (seed) => expectHarmless(kind, await spoiltProject(kind, seed * 3 + kind.length)),
  )
})
