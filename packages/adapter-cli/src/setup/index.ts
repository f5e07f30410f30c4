// The entry of setup.cjs. It is a bundle of its own, so that searches and hooks do not pay for it.

export { storeImpliedBy, storeTaking } from '@mootbook/sdk/internal'
export { diagnose } from './doctor/diagnose.js'
export { HOSTS } from './hosts.js'
export { setUp } from './init.js'
export { diagnosisAsText, setupAsText, summaryOf } from './report.js'
export { undo } from './undo.js'
