// A bundle of its own, which only `moot export` and `moot migrate` load.
export { exportMemory } from '@mootbook/sdk'
export { exportToFile } from './export-to-file.js'
