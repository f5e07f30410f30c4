// Adds batches of commits to the index. They may come in any order.
import { type Entry, fold, labelsOf } from '@mootbook/core'
import { groupBy } from '@mootbook/core/driver'
import { WordIndex } from '@mootbook/log/tables'
import type { Database } from '@mootbook/node/sqlite'
import type { ReadCommit } from './batch.js'
import { digestSubject, type Message, type Revert } from './message.js'
import { KEY_LENGTH, type StoredMessage } from './schema.js'

/** In bulk, only one text in this many is labelled with its language. A search only asks which languages there are. */
const LANGUAGE_SAMPLE = 16
/** Folding each record would take a tenth of the time, and give the same for every field that is not its own. */
const [BLANK] = fold([], {
  records: [{ key: 'blank', topics: [], text: '', related: [], createdAt: '', updatedAt: '' }],
}) as [Entry]

export class Ingest {
  private readonly words: WordIndex
  /** The renames of each path that was looked up for this batch. */
  private readonly renames: Map<string, { new: string; id: number }[]> = new Map()

  /** With `isBulk`, the stems are counted only by `countStems`, which is quicker for many commits. */
  constructor(
    readonly tables: Database,
    private readonly isBulk: boolean,
  ) {
    this.words = new WordIndex(tables)
    // Each batch adds to all parts of several B-trees, and FTS5 rewrites its lists less often if it merges more at once.
    if (isBulk)
      tables.exec("PRAGMA cache_size = -24000; INSERT INTO search (search, rank) VALUES ('automerge', 8)")
  }

  /** Must run under the write lock. */
  write(batch: readonly ReadCommit[]): void {
    const { tables } = this
    // Another process may have read some meanwhile. FTS5 is much faster when rows come in rising order.
    const unread = tables
      .all<{ id: number; at: number }>(
        `SELECT commits.id, key AS at FROM json_each(?) CROSS JOIN commits ON hash = value
         CROSS JOIN unread ON unread.id = commits.id ORDER BY commits.id`,
        JSON.stringify(batch.map(({ hash }) => hash)),
      )
      .map(({ id, at }) => ({ id, commit: batch[at] as ReadCommit }))
    const ids = JSON.stringify(unread.map(({ id }) => id))
    tables.run('DELETE FROM unread WHERE id IN (SELECT value FROM json_each(?))', ids)
    this.addRenames(unread.flatMap(({ id, commit }) => commit.renames.map((rename) => ({ id, ...rename }))))

    const again = 'DELETE FROM messages WHERE id IN (SELECT value FROM json_each(?)) RETURNING id'
    for (const id of tables.column<number>(again, ids)) {
      tables.run('DELETE FROM reverts WHERE source = ?', id)
      this.words.remove(id)
    }
    const entries = unread.flatMap(({ id, commit }) => {
      const entry = commit.message && this.addMessage(id, commit, commit.message)
      return entry ? { id, entry } : []
    })
    this.addLabels(entries)
    for (const { id, entry } of entries) this.words.add(id, entry, this.isBulk)
    this.words.flush()
    if (this.isBulk) tables.run("INSERT OR IGNORE INTO state VALUES ('uncounted', 'true')")
  }

  /** A commit that is indexed already is read again, so that its file's new name finds it. */
  private addRenames(renames: readonly { id: number; from: string; to: string }[]): void {
    const { tables } = this
    this.renames.clear()
    const sql = 'INSERT OR IGNORE INTO unread SELECT entry FROM labels WHERE label = ? AND entry < ?'
    for (const { from, id, to } of renames)
      if (tables.one('INSERT OR IGNORE INTO renames VALUES (?, ?, ?) RETURNING 1', from, id, to))
        tables.run(sql, `scope:${from}`, id)
  }

  /** Returns the paths, and every name that they are given after the commit `id`, on any branch. */
  private findNames(paths: readonly string[], id: number): string[] {
    const since = new Map(paths.map((path) => [path, id]))
    for (const [path, after] of since) {
      const renames =
        this.renames.get(path) ?? this.tables.all('SELECT new, id FROM renames WHERE old = ?', path)
      this.renames.set(path, renames)
      for (const rename of renames)
        if (rename.id > after && !since.has(rename.new)) since.set(rename.new, rename.id)
    }
    return [...since.keys()]
  }

  /** Returns the id of the one commit before `id` that a hash, as it was typed, names. */
  private findEarlier(typed: string, id: number): number | undefined {
    const sql = "SELECT id FROM commits WHERE hash >= @typed AND hash < @typed || 'g' AND +id < @id LIMIT 2"
    const found = this.tables.column<number>(sql, { typed, id })
    return found.length === 1 ? found[0] : undefined
  }

  /** Returns the entry to index, if there is one. */
  private addMessage(id: number, commit: ReadCommit, message: Message): Entry | undefined {
    const { tables } = this
    const { text, revert } = message
    const { date, files } = commit
    const author = text ? commit.author : ''
    const stored: StoredMessage = { author, date, files, reason: revert?.reason, isRevert: revert?.isCertain }
    tables.run(
      'INSERT INTO messages VALUES (?, ?, ?, ?)',
      id,
      digestSubject(message.subject),
      JSON.stringify(stored),
      text,
    )
    if (revert) this.addRevert(id, revert, commit.unmerged)
    for (const typed of message.named) {
      const target = revert?.commits.some(({ hash }) => hash === typed)
        ? undefined
        : this.findEarlier(typed, id)
      if (target !== undefined) tables.run('INSERT OR IGNORE INTO mentions VALUES (?, ?)', id, target)
    }
    if (text === '') return undefined
    const key = commit.hash.slice(0, KEY_LENGTH)
    const sql =
      "INSERT OR IGNORE INTO entries (id, key, status, created_at, revision) VALUES (?, ?, 'proposed', ?, '')"
    tables.run(sql, id, key, date)
    const [kind, scope] = [revert ? 'rejected' : BLANK.kind, this.findNames(files, id)]
    return { ...BLANK, id: key, key, text, kind, scope, author }
  }

  private addRevert(id: number, { commits, subject }: Revert, unmerged: readonly string[]): void {
    const add = (hash: string | undefined, quoted: string | undefined, isNamed: boolean): void => {
      const [target, title] = [hash && this.findEarlier(hash, id), quoted && digestSubject(quoted)]
      this.tables.run('INSERT INTO reverts VALUES (?, ?, ?, ?)', id, target, title, Number(isNamed))
    }
    add(commits[0]?.hash, subject, true)
    for (const { hash } of commits.slice(1)) add(hash, undefined, true)
    for (const hash of unmerged) add(hash, undefined, false)
  }

  private addLabels(entries: readonly { id: number; entry: Entry }[]): void {
    const { tables, isBulk } = this
    // A text's own label only serves to find repeats before a write.
    const holders = groupBy(entries, ({ id, entry }) =>
      labelsOf(isBulk && id % LANGUAGE_SAMPLE ? { ...entry, text: '' } : entry).filter(
        (each) => !each.startsWith('text:'),
      ),
    )
    const sql = 'INSERT OR IGNORE INTO labels SELECT ?, value FROM json_each(?)'
    for (const [label, held] of holders) tables.run(sql, label, JSON.stringify(held.map(({ id }) => id)))
    // Whether a commit stands reverted depends on the branch, so this label only makes it a candidate.
    tables.run(
      `INSERT OR IGNORE INTO labels SELECT 'kind:rejected', messages.id FROM reverts CROSS JOIN messages
       WHERE messages.id = target OR (messages.subject = reverts.subject AND messages.id < source)`,
    )
  }
}

/** Counts the stems that a bulk has left uncounted, which no search finds until then. Must run under the write lock. */
export function countStems(tables: Database): void {
  if (tables.one("DELETE FROM state WHERE name = 'uncounted' RETURNING 1"))
    tables.run('INSERT OR REPLACE INTO stems SELECT term, doc FROM vocabulary')
}
