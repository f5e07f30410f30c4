// The entry of setup.cjs. It is a bundle of its own, so that searches and hooks do not pay for it.

export { diagnose, HOSTS, setUp, undo } from '@mootbook/sdk/setup'
export { diagnosisAsText, setupAsText, summaryOf } from './report.js'
