// The entry of conformance.cjs. It is a bundle of its own, so that no other command pays for it.
export { openStore } from './built-in.js'
export { reportAsText, summaryOf } from './report.js'
export { runSuite } from './run-suite.js'
