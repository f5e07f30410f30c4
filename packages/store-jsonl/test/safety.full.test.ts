import { describe } from 'vitest'
import { ALL_LOSSES, QUICK_LOSSES, testLosses, testWorktreesAndCommits } from './safety-cases.js'

const OTHER_LOSSES = ALL_LOSSES.filter((loss) => !QUICK_LOSSES.includes(loss))

describe.each(['the own layout', 'the Gnosis layout'])('F40 in %s', (place) =>
  testLosses(place, OTHER_LOSSES),
)

describe('F40 in an extra KB', () => {
  testLosses('an extra KB', ALL_LOSSES)
  testWorktreesAndCommits('an extra KB')
})
