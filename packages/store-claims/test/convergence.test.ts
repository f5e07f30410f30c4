import { test } from 'vitest'
import { seeds } from '../../core/test/support/random.js'
import { expectConvergence } from './convergence.js'

test.each(seeds(2))('F28: any delivery of history %i gives the graph of a cold index', expectConvergence)
