import type { Attribution, Entry } from '@mootbook/core'

export const PROMOTION_TARGETS = ['adr', 'agents'] as const
export type PromotionTarget = (typeof PROMOTION_TARGETS)[number]

export interface PromoteRequest extends Attribution {
  id: string
  kb?: string
  /** By default AGENTS.md if the entry or one that it replaced has a line there, and otherwise an ADR. */
  to?: PromotionTarget
  /** A new ADR's title. By default, the entry's first sentence. */
  title?: string
  /** The ADR folder, from the project's root. By default, the one that the project uses. */
  folder?: string
  /** Works everything out, and changes nothing. */
  dryRun?: boolean
}

export interface PromoteResult {
  entry: Entry
  to: PromotionTarget
  /** From the project's root. */
  path: string
  /** False when the entry was there already. */
  created: boolean
  dryRun: boolean
  /** The record, or the line. */
  text: string
  /** Every file that is written. */
  changed: string[]
  /** The files in which an entry that it replaced was marked as superseded, or lost its line. */
  superseded: string[]
  /** Files of the other kind that still state an entry that it replaced. */
  outdated: string[]
}

/** A place in the working tree that still says what memory no longer does. */
export interface Leftover {
  /** The entry's. */
  id: string
  /** From the project's root. */
  path: string
  line?: number
  /** What is wrong there. It quotes nothing of the entry. */
  message: string
}

export interface SyncPromotionsResult {
  /** The lines and records that were brought up to date. */
  synced: Leftover[]
  dryRun: boolean
}
