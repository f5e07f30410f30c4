import { testRandomHistories } from './support/random-histories.js'

await testRandomHistories(Number(process.env.MOOT_TEST_SEEDS ?? 90))
