// The tables that history adds to the index of `@mootbook/log`, whose `entries`, `labels` and word lists it fills too.
// All worktrees share them, so they hold only what is true of a commit on any branch.
import type { Database } from '@mootbook/node/sqlite'

/** Part of the name of the index's folder. Raise it when the tables change, or what is read from a message. */
export const SCHEMA_VERSION = 6

export const SCHEMA: string = `
  -- A commit's id is higher than its parents', and is also the id of its row in "entries".
  CREATE TABLE commits (id INTEGER PRIMARY KEY, hash TEXT NOT NULL);
  CREATE UNIQUE INDEX commits_by_hash ON commits (hash);
  CREATE TABLE unread (id INTEGER PRIMARY KEY);
  -- The commits that give a reason, and all reverts. "subject" is a digest. A text that must not be shown is empty.
  CREATE TABLE messages (id INTEGER PRIMARY KEY, subject TEXT NOT NULL, json TEXT NOT NULL, text TEXT NOT NULL);
  CREATE INDEX messages_by_subject ON messages (subject);
  CREATE TABLE mentions (source INTEGER NOT NULL, target INTEGER NOT NULL, PRIMARY KEY (source, target)) WITHOUT ROWID;
  CREATE INDEX mentions_by_target ON mentions (target);
  -- "subject" finds the target where the hash does not, as after a rebase. The commits of a reverted merge are not named.
  CREATE TABLE reverts (source INTEGER NOT NULL, target INTEGER, subject TEXT, is_named INTEGER NOT NULL);
  CREATE INDEX reverts_by_source ON reverts (source);
  CREATE INDEX reverts_by_target ON reverts (target);
  CREATE INDEX reverts_by_subject ON reverts (subject);
  CREATE TABLE renames (old TEXT NOT NULL, id INTEGER NOT NULL, new TEXT NOT NULL, PRIMARY KEY (old, id)) WITHOUT ROWID;
  CREATE TABLE branches (
    worktree TEXT PRIMARY KEY, stamp TEXT NOT NULL, head TEXT, isRead INTEGER NOT NULL, reachable BLOB NOT NULL
  );
`

/** How many digits of a commit's hash are its key. Among a million commits, two seldom share them. */
export const KEY_LENGTH = 12

/** What one worktree has checked out. */
export interface Branch {
  /** The state of git's files when `head` was found. */
  stamp: string
  head: string | null
  /** 1 once all of its commits have been read. */
  isRead: number
  /** A byte for each commit's id: 1 if `head` leads to it. */
  reachable: Uint8Array
}

export function findBranch(tables: Database, worktree: string): Branch | undefined {
  return tables.one('SELECT * FROM branches WHERE worktree = ?', worktree)
}

/** The `json` of a row of `messages`. */
export interface StoredMessage {
  author: string
  date: string
  /** By their names at the time. */
  files: string[]
  /** Only for a revert. */
  reason?: string
  /** Set if it is a revert even where the commit that it undoes is not found. */
  isRevert?: boolean
}
