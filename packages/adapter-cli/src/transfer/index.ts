// A bundle of its own, which only the commands that move memory in and out load.
export { exportMemory, migrateKb, promoteEntry, syncPromotions } from '@mootbook/sdk'
export { exportToFile } from './export-to-file.js'
export { planAsText, resultAsText } from './report.js'
