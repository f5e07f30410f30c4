/** What has changed in a store, so that an index which is kept elsewhere can follow it without reading every entry. */
export interface Revisions {
  /** To pass as `since` next time. */
  cursor: string
  /**
   * At least every entry that has changed since, newest first. `revision` is any text that changes whenever the
   * entry's text does, or null if the entry is removed. Given a `limit`, the list may stop at that length.
   */
  entries: { key: string; revision: string | null }[]
  /** True if `entries` are all that the store has. Only then can an entry that has vanished be noticed. */
  isWhole: boolean
}
