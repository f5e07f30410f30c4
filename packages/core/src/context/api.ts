import type { Entry } from '../model/entry.js'

/** In characters. Hosts cut what is longer than 10,000. */
export const CONTEXT_BUDGET = 6000

/** With neither a query nor files, it asks for an orientation: what most needs knowing at the start of a session. */
export interface ContextRequest {
  /** The task in plain words, such as a user's prompt, of any length. Operators mean nothing here. */
  query?: string
  /** The files that the task touches. */
  files?: readonly string[]
  /** The most characters that `text` may have; 6,000 by default. */
  budget?: number
  /** The `marks` of earlier results. Those entries are left out, unless their wording, dissent or staleness has changed. */
  exclude?: readonly string[]
  /** How the reader can get more: by `moot` commands, which is the default, or by the agent tools. */
  reader?: 'cli' | 'tools'
  /** A KB that is waited for longer than this counts as unanswered. */
  timeoutMs?: number
}

export interface ContextResult {
  /** For a model: fenced, attributed and within the budget. Empty when nothing is relevant. */
  text: string
  /** The entries that `text` shows, whole and in its order. */
  entries: Entry[]
  /** An opaque word for each of `entries`, to pass as `exclude` later. */
  marks: string[]
  /** Whether entries were left out for want of room. */
  more: boolean
}
