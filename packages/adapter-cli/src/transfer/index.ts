// A bundle of its own, which only the commands that move memory in and out load.
export { exportMemory, promoteEntry } from '@mootbook/sdk'
export { exportToFile } from './export-to-file.js'
