// A bundle of its own, so that searches and hooks do not load the commands that review memory.
export { checkProject, diffProject, logEntry, restoreProject } from '@mootbook/sdk'
export { checkAsAnnotations } from '../render/annotations.js'
export { changesAsText, diffAsMarkdown, diffAsText, restoreAsText } from '../render/changes.js'
export { checkAsMarkdown, checkAsText, summaryOf } from '../render/check.js'
