// Wires coding agents to a project, checks that wiring, and answers their hooks.
// Nothing here prints, prompts or exits. A hook runs on every prompt, so the set-up code is loaded only when it is used.
import type { ProjectOptions } from '../project/open.js'
import type { FoundSource } from './discover.js'
import type { DiagnoseOptions, Diagnosis } from './doctor.js'
import type { Example } from './example.js'
import type { SetupOptions, SetupResult, UndoOptions } from './init.js'

export { answerHook, type HookAnswer, type HookOptions } from '../hooks/answer.js'
export { findHookHost, HOOK_HOSTS, type HookHost } from '../hooks/call.js'
export { askClosingQuestion, isQuestionDue } from '../hooks/closing.js'
export { knownTo } from '../hooks/loaded.js'
export { type SessionCall, SessionLog } from '../hooks/session.js'
export { findCallFolder } from '../hooks/state.js'
export type { Check } from './checks.js'
export type { FoundSource } from './discover.js'
export type { DiagnoseOptions, Diagnosis } from './doctor.js'
export type { Example } from './example.js'
export type { SetupOptions, SetupResult, UndoOptions } from './init.js'
export type { FileChange } from './journal.js'

/** The hosts that `setUp` knows. */
export async function listHosts(): Promise<{ name: string; title: string }[]> {
  return (await import('./hosts.js')).HOSTS.map(({ name, title }) => ({ name, title }))
}

/** Does what `moot init` does. Every file is checked before the first write. */
export async function setUp(dir: string, options: SetupOptions = {}): Promise<SetupResult> {
  return (await import('./init.js')).setUp(dir, options)
}

/** Lists what `moot init` offers to import, each with a dry run of its import. It writes nothing. */
export async function findSources(dir: string, options: ProjectOptions = {}): Promise<FoundSource[]> {
  return (await import('./discover.js')).findSources(dir, options)
}

/** Makes the search with which `moot init` ends. Resolves to undefined if memory is empty or cannot be read. */
export async function findExample(dir: string, options: ProjectOptions = {}): Promise<Example | undefined> {
  return (await import('./example.js')).findExample(dir, options)
}

/** Takes out what `setUp` added: everything, or only the files of some hosts. */
export async function undoSetup(dir: string, options: UndoOptions = {}): Promise<SetupResult> {
  return (await import('./undo.js')).undoSetup(dir, options)
}

/** Does what `moot doctor` does. It changes nothing, and runs no command that the repository names. */
export async function diagnose(dir: string, options: DiagnoseOptions = {}): Promise<Diagnosis> {
  return (await import('./doctor.js')).diagnose(dir, options)
}

/** For git's commit hook: puts back the memory that only safety copies hold. */
export async function restoreBeforeCommit(dir: string): Promise<void> {
  return (await import('../hooks/commit.js')).restoreBeforeCommit(dir)
}
