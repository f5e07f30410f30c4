// Reads a batch of commits from git, and adds them to the index.
import { digest, fold, labelsOf } from '@mootbook/core'
import { checkSecrets, ignoreRefusal } from '@mootbook/core/driver'
import type { WordIndex } from '@mootbook/log/tables'
import type { Database } from '@mootbook/node/sqlite'
import { type ChangedFile, type Commit, listCommits, readChanges, readCommits } from './git.js'
import { type Message, parseMessage } from './message.js'
import { findRenames } from './renames.js'
import { KEY_LENGTH, type StoredMessage } from './schema.js'

/** A commit that changes more files says little about any one of them, and is found by its words alone. */
const MAX_FILES = 50

export interface Source {
  root: string
  /** The project is a folder below the top of its repository. */
  isSubfolder: boolean
  /** The commits whose parents a shallow clone lacks, so that it cannot tell what they changed. */
  shallow: ReadonlySet<string>
}

export interface ReadCommit extends Omit<Commit, 'message'> {
  /** Absent if nothing of it is kept. */
  message?: Message
  files: ChangedFile[]
  /** The commits that came with a merge which this one reverts. */
  unmerged: string[]
}

/** Leaves out a message that holds a credential, before any of its words reach the index. */
async function keepMessage(commit: Commit): Promise<Message | undefined> {
  const message = parseMessage(commit)
  const { givesReason, revert } = message
  if (!givesReason && !revert) return undefined
  const { author, message: text } = commit
  if (await checkSecrets('write', { text: `${author}\n${text}` }).catch(ignoreRefusal)) return message
  // What it reverted must still not pass for how things stand.
  return revert && { ...message, text: '', topics: [], named: [], revert: { ...revert, reason: '' } }
}

export async function readBatch(
  { root, isSubfolder, shallow }: Source,
  hashes: readonly string[],
): Promise<ReadCommit[]> {
  const commits = await readCommits(root, hashes)
  // Any other commit may rename a file, but a merge matters only for its text.
  const isCompared = (commit: Commit): boolean =>
    !shallow.has(commit.hash) && (commit.parents.length < 2 || parseMessage(commit).givesReason)
  const changing = readChanges(root, commits.filter(isCompared))
  const messages = Promise.all(commits.map(keepMessage))
  const [changes, kept] = await Promise.all([changing, messages])
  const batch: ReadCommit[] = []
  for (const [at, commit] of commits.entries()) {
    const files = changes.get(commit.hash) ?? []
    const message = isSubfolder && files.length === 0 ? undefined : kept[at]
    let unmerged: string[] = []
    for (const { hash, mainline } of message?.revert?.commits ?? []) {
      const listed = mainline && (await listCommits(root, `${mainline}..${hash}`).catch(ignoreRefusal))
      unmerged = unmerged.concat(listed ? listed.slice(1) : [])
    }
    batch.push({ ...commit, message, files, unmerged })
  }
  return batch
}

/** Writes one batch, within one transaction. Batches may come in any order. */
export class BatchWriter {
  constructor(
    private readonly tables: Database,
    private readonly words: WordIndex,
  ) {}

  write(batch: readonly ReadCommit[]): void {
    const { tables } = this
    const take = 'DELETE FROM unread WHERE id = (SELECT id FROM commits WHERE hash = ?) RETURNING id'
    // Another process may have read some meanwhile. FTS5 is much faster when rows come in rising order.
    const unread = batch
      .flatMap((commit) => tables.column<number>(take, commit.hash).map((id) => ({ id, commit })))
      .sort((a, b) => a.id - b.id)
    const renames = unread.flatMap(({ id, commit: { files, parents } }) =>
      parents.length === 1 ? findRenames(files).map((rename) => ({ id, ...rename })) : [],
    )
    for (const { from, id, to } of renames)
      tables.run('INSERT OR IGNORE INTO renames VALUES (?, ?, ?)', from, id, to)
    for (const { from, id, to } of renames) {
      const sql = 'INSERT OR IGNORE INTO labels SELECT ?, entry FROM labels WHERE label = ? AND entry < ?'
      for (const name of this.findNames([to], id)) tables.run(sql, `scope:${name}`, `scope:${from}`, id)
    }
    for (const { id, commit } of unread) if (commit.message) this.add(id, commit, commit.message)
    this.words.flush()
    // Whether a commit stands reverted depends on the branch, so this label only makes it a candidate.
    tables.run(
      `INSERT OR IGNORE INTO labels SELECT 'kind:rejected', messages.id FROM reverts CROSS JOIN messages
       WHERE messages.id = target OR (messages.subject = reverts.subject AND messages.id < source)`,
    )
  }

  /** Returns the paths, and every name that they are given after the commit `id`, on any branch. */
  private findNames(paths: readonly string[], id: number): string[] {
    const since = new Map(paths.map((path) => [path, id]))
    for (const [path, after] of since) {
      const sql = 'SELECT new, id FROM renames WHERE old = ? AND id > ? ORDER BY id'
      for (const rename of this.tables.all<{ new: string; id: number }>(sql, path, after))
        if (!since.has(rename.new)) since.set(rename.new, rename.id)
    }
    return [...since.keys()]
  }

  /** Returns the id of the one commit before `id` that a hash, as it was typed, names. */
  private findEarlier(typed: string, id: number): number | undefined {
    const sql = "SELECT id FROM commits WHERE hash >= @typed AND hash < @typed || 'g' AND +id < @id LIMIT 2"
    const found = this.tables.column<number>(sql, { typed, id })
    return found.length === 1 ? found[0] : undefined
  }

  private add(id: number, commit: ReadCommit, message: Message): void {
    const { tables } = this
    const { text, topics, revert } = message
    const { date, parents } = commit
    const author = text ? commit.author : ''
    const moved = new Set(parents.length === 1 ? findRenames(commit.files).map(({ from }) => from) : [])
    const paths = commit.files.flatMap(({ path }) => (moved.has(path) ? [] : path))
    const files = paths.length > MAX_FILES ? [] : paths
    const stored: StoredMessage = { text, topics, author, date, files, reason: revert?.reason }
    tables.run('INSERT INTO messages VALUES (?, ?, ?)', id, digest(message.subject), JSON.stringify(stored))
    if (revert) this.addRevert(id, revert, commit.unmerged)
    for (const typed of message.named) {
      const target = revert?.commits.some(({ hash }) => hash === typed)
        ? undefined
        : this.findEarlier(typed, id)
      if (target !== undefined) tables.run('INSERT OR IGNORE INTO mentions VALUES (?, ?)', id, target)
    }

    const key = commit.hash.slice(0, KEY_LENGTH)
    const [kind, scope] = [revert && 'rejected', this.findNames(files, id)]
    const record = { key, topics, text, related: [], kind, scope, author, createdAt: date, updatedAt: date }
    for (const entry of text ? fold([], { records: [record] }) : []) {
      const sql =
        'INSERT OR IGNORE INTO entries (id, key, status, created_at, revision) VALUES (?, ?, ?, ?, ?)'
      tables.run(sql, id, key, entry.status, date, entry.revision)
      for (const label of labelsOf(entry)) tables.run('INSERT OR IGNORE INTO labels VALUES (?, ?)', label, id)
      this.words.add(id, entry, false)
    }
  }

  private addRevert(
    id: number,
    { commits, subject }: NonNullable<Message['revert']>,
    unmerged: string[],
  ): void {
    const add = (hash: string | undefined, quoted: string | undefined, isNamed: number): number =>
      this.tables.run(
        'INSERT INTO reverts VALUES (?, ?, ?, ?)',
        id,
        hash && this.findEarlier(hash, id),
        quoted && digest(quoted),
        isNamed,
      )
    add(commits[0]?.hash, subject, 1)
    for (const { hash } of commits.slice(1)) add(hash, undefined, 1)
    for (const hash of unmerged) add(hash, undefined, 0)
  }
}
