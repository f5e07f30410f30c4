/** What the drafts now hold for one entry. */
export interface Plan {
  /** From the project's root. */
  path: string
  /** What the entry's evidence says. */
  ref: string
  isNew: boolean
  /** The record, or the line. */
  text: string
  /** The files in which what the entry replaced was marked or taken out. */
  superseded: string[]
}
