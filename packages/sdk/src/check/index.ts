// `moot check` and `moot confirm`. Each loads its code on first use, so that a search pays for neither.
import type { ConfirmRequest, ConfirmResult, Entry, Freshness, Warning } from '@mootbook/core'
import type { CitingStore } from '../citations/confirm.js'
import type { ProjectOptions } from '../project/open.js'

export type { CitingStore }

export interface CheckOptions extends ProjectOptions {
  /**
   * A branch, tag or commit. Deleted events and the conflicts of a merge with it then fail the check, and only the
   * citations of code that has been touched since are checked.
   */
  since?: string
}

export interface CheckedCitation {
  /** The entry's id. */
  id: string
  ref: string
  /** Absent, with `since`, for a path that has no fingerprint. */
  freshness?: Freshness
  movedTo?: string
  /** Where stale or missing code seems to be now, which is where confirming would anchor it. */
  likely?: string
}

export interface CheckReport {
  /** False when a citation is stale or missing, a line is bad, or one of `problems` fails. */
  ok: boolean
  /** The folder that paths are relative to. */
  root: string
  /** How many live entries, and citations of theirs, were looked at. */
  checked: { entries: number; citations: number }
  /** Those that are not fresh; with `since`, those that the change touches. */
  citations: CheckedCitation[]
  /** The ids of entries with an open contest or a conflict. */
  contested: string[]
  /** Entries that list as related one that is not there. */
  dangling: { from: string; to: string }[]
  badLines: Warning[]
  problems: CheckProblem[]
  /** Each entry that `citations`, `contested` or `dangling` names. */
  entries: Entry[]
}

/** Something wrong with memory's history, or with a copy of it in the working tree. */
export interface CheckProblem {
  code:
    | 'DELETED'
    | 'ALTERED'
    | 'CONFLICT'
    | 'MISSING_ENTRY'
    | 'MISSING_EVENT'
    | 'PURGED_COPY'
    | 'OUTDATED_PROMOTION'
  /** False for one that is only reported, because nothing here could mend it. */
  fails: boolean
  /** The entry's id, if it is about an entry. */
  id?: string
  /** The ids of the events that it is about. */
  events?: string[]
  /** From the project's root. */
  file?: string
  line?: number
  /** It may quote stored text, but never purged text. */
  message: string
  /** How to mend it, unless the message says so. */
  remedy?: string
}

/** Finds what needs attention in the memory of the project that holds `dir`. It changes nothing. */
export async function checkProject(
  dir: string = process.cwd(),
  options: CheckOptions = {},
): Promise<CheckReport> {
  return (await import('./check.js')).check(dir, options)
}

/** Says that an entry still holds, and anchors its citations to the code as it is now. Legal in any status. */
export async function confirmEntry(memory: CitingStore, request: ConfirmRequest): Promise<ConfirmResult> {
  return (await import('../citations/confirm.js')).confirmEntry(memory, request)
}
