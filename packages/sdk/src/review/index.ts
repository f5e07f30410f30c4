// `moot diff`, `moot log` and `moot restore`. Each loads its code on first use, so that a search pays for none.
import type { Entry, InKb, Memory, Voice } from '@mootbook/core'
import type { Inbox } from '@mootbook/core/driver'
import type { CodeChange } from '../citations/compare.js'
import type { Project, ProjectOptions } from '../project/open.js'

export type { CodeChange, Inbox }

/** `deleted` and `altered` happened to the files, and were made by no command. */
export type ChangeKind =
  | 'added'
  | 'edited'
  | 'supported'
  | 'contested'
  | 'proposed'
  | 'taken'
  | 'declined'
  | 'resolved'
  | 'superseded'
  | 'confirmed'
  | 'pinned'
  | 'unpinned'
  | 'evidence added'
  | 'removed'
  | 'purged'
  | 'deleted'
  | 'altered'
  | 'policy changed'
  | 'unknown'

/** One thing that happened to memory. It never holds purged text. */
export interface MemoryChange {
  change: ChangeKind
  /** As it is now, or as it was if it is gone. Null for a policy, and for an event whose entry is missing. */
  entry: Entry | null
  /** For a change made to the files: the author of the git commit, or `unknown` if no commit shows it. */
  by: Voice
  /** Whose words it touches. What a person has reworded or accepted counts as theirs. */
  affects: 'person' | 'agent'
  /** The event's id and time. Another program's change to its own record has no event. */
  event?: string
  at?: string
  /** The content before and after; for `altered`, the event's own fields. */
  old?: Record<string, unknown>
  new?: Record<string, unknown>
  /** A contest's reason, or the note of a support or a resolution. */
  note?: string
  /** A resolution's verdict or `pick`, what a proposal asks for, or the type of an unknown event. */
  action?: string
  /** The refs that it cites. */
  evidence?: string[]
  /** The id of the entry that takes this one's place. */
  replacement?: string
  /** Why the event changes nothing, if it does not count. */
  uncounted?: string
  /** For `deleted` and `altered`: what the event did and who made it, and its file. */
  was?: { change: ChangeKind; by: Voice; file: string }
  /** The git commit that made a change to the files. */
  commit?: string
  /** For `deleted` and `altered`: a sentence with the command that undoes it. */
  remedy?: string
}

export interface DiffOptions extends ProjectOptions {
  /** A branch, tag or commit. By default the main branch: the remote's, if there is one. */
  since?: string
}

export interface DiffResult {
  /** The ref that was given, or the default that was chosen. */
  since: string
  /** The commit where HEAD parted from it. Null in a repository without commits. */
  base: string | null
  /** Grouped by entry, those that affect people first. */
  changes: MemoryChange[]
}

export interface RestoreOptions extends ProjectOptions {
  /** A commit or a tag. A branch stands for the commit where HEAD parted from it. */
  from: string
}

export interface RestoreResult {
  /** What the events that came back had done. */
  changes: MemoryChange[]
  /** Events that are still here with other content. They were left alone. */
  altered: MemoryChange[]
  /** True if `.moot/config.json` had been deleted too, and is back. */
  config: boolean
}

/** Says what this branch and working tree do to the memory that the repository holds. It changes nothing. */
export async function diffProject(
  dir: string = process.cwd(),
  options: DiffOptions = {},
): Promise<DiffResult> {
  return (await import('./review.js')).diff(dir, options)
}

/** One entry's history, oldest first, with all that it replaces or is replaced by. It finds a removed entry too. */
export async function logEntry(
  memory: Memory,
  request: InKb<{ id: string }>,
): Promise<{ changes: MemoryChange[] }> {
  return { changes: await (await import('./describe.js')).describeHistory(memory, request) }
}

/** What waits for a person. Keep it for as long as the project is open: it reads again only what has changed. */
export async function openInbox(project: Project): Promise<Inbox> {
  return (await import('./inbox.js')).createInbox(project)
}

/** For each stale or missing citation of an entry that was just read: the code as it was cited, and as it is. */
export async function compareCitations({ root }: Project, entry: Entry): Promise<CodeChange[]> {
  return (await import('../citations/compare.js')).compareCitations(root, entry)
}

/** Brings back the events that a commit has and the working tree has lost, but no purged text. Safe to repeat. */
export async function restoreProject(dir: string, options: RestoreOptions): Promise<RestoreResult> {
  return (await import('./restore.js')).restore(dir, options)
}
