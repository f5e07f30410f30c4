// The entry of import.cjs. It is a bundle of its own, so that no other command pays for its parsers.
export { IMPORT_FORMATS, importMemory } from '@mootbook/sdk'
export { reportAsText } from './report.js'
