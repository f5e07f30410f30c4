import { test } from 'vitest'
import { seedsFor } from '../../../test/support/fuzz.js'
import { LAYOUTS } from '../src/index.js'
import { changeFilesAtRandom, destroyAtRandom, mergeAtRandom } from './random-runs.js'

test.each(LAYOUTS)('%s layout: after random file changes the index equals a rebuilt one', (layout) =>
  changeFilesAtRandom(layout, 40),
)

test.each([1, 2, 3])('F6, F10: git never conflicts and loses nothing (seed %i)', mergeAtRandom)

test.each(seedsFor(3, 40))('F40: every acknowledged event is accounted for (seed %i)', (seed) =>
  destroyAtRandom(seed, 2),
)
