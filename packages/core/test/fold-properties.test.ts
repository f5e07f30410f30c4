import { testRandomHistories } from './support/random-histories.js'

await testRandomHistories(30)
