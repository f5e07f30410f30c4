// Wires coding agents to a project, checks that wiring, and serves their hooks.

export type { Check, Diagnosis } from './doctor/check.js'
export { diagnose } from './doctor/diagnose.js'
export { callOf } from './hooks/call.js'
export { restoreBeforeCommit } from './hooks/git.js'
export { CURSOR, HOST_NAMES, type Host, hostNamed } from './hooks/hosts.js'
export { readInput } from './hooks/input.js'
export { serve } from './hooks/serve.js'
export { HOSTS } from './hosts.js'
export { setUp } from './init.js'
export type { FileChange } from './journal.js'
export type { SetupRequest, SetupResult } from './request.js'
export { undo } from './undo.js'
