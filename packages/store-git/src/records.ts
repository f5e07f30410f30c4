// Turns the index's commits into the records of one branch. What later commits did to one (reverted it, named it,
// renamed its files) depends on the branch, so it is added here and not in the index.
import type { ForeignRecord } from '@mootbook/core'
import type { Database } from '@mootbook/node/sqlite'
import { type Branch, KEY_LENGTH, type StoredMessage } from './schema.js'

/** How many of the later commits that name one are quoted under it. */
const MAX_QUOTED = 3
const MAX_RELATED = 20

interface Message extends StoredMessage {
  id: number
  hash: string
  key: string
  text: string
}

interface Row {
  id: number
  /** 0 if it names no commit and none names it, as for most. That spares a hook several look-ups. */
  isLinked: number
  /** Its subject and author date, which a cherry-pick keeps. */
  original: string
}

interface Revert {
  source: number
  target: number | null
  is_named: number
}

function cite({ key, author, date }: Message): string {
  return `${key} (${[author.replace(/ ?<.*/, ''), date.slice(0, 10)].filter(Boolean).join(', ')})`
}

function subjectOf({ text }: Message): string {
  return text.split('\n', 1)[0] ?? ''
}

export class Records {
  /** Null if there is no commit, or the index does not know yet which HEAD leads to. */
  readonly head: string | null
  readonly reachable: Uint8Array
  private readonly rows: Map<string, Row | undefined> = new Map()

  constructor(
    readonly tables: Database,
    branch: Branch | undefined,
  ) {
    this.head = branch?.head ?? null
    this.reachable = branch?.reachable ?? new Uint8Array(1)
  }

  /**
   * Returns the keys of the records that tell of the commit with this key: none if it is on another branch, and for a
   * revert those of the commits that it undoes.
   */
  keysFor(key: string): string[] {
    const row = this.findRow(key)
    if (!row?.isLinked) return row ? [key] : []
    const owners = this.findOwners(row.id)
    return owners[0] === row.id ? [key] : owners.flatMap((owner) => this.findMessage(owner)?.key ?? [])
  }

  /** Returns the same for a commit and its cherry-picks, unless other commits have reverted or named it. */
  identify(key: string): string {
    const row = this.findRow(key)
    return row && !row.isLinked ? row.original : key
  }

  read(key: string): ForeignRecord | undefined {
    const row = this.findRow(key)
    const message = row && this.keysFor(key)[0] === key ? this.findMessage(row.id) : undefined
    if (!row || !message) return undefined
    const { id, hash, author, date, files, isRevert = false } = message
    const { isLinked } = row
    const later = isLinked
      ? this.findLinked('SELECT source FROM mentions WHERE target = ? ORDER BY 1 DESC', id)
      : []
    const earlier = isLinked ? this.findLinked('SELECT target FROM mentions WHERE source = ?', id) : []
    const reverts = isLinked ? this.describeReverts(id, 'Reverted') : []
    const isReverted = reverts.length > 0 && this.isReverted(id)
    const subject = subjectOf(message)
    // The reverts come first, where no shortened view can lose them.
    const paragraphs = [
      isReverted ? `Tried, and reverted: ${subject}` : subject,
      ...reverts,
      message.text.slice(subject.length).trim(),
      later
        .slice(0, MAX_QUOTED)
        .map((each) => `Named later by ${cite(each)}: ${subjectOf(each)}`)
        .join('\n'),
    ]
    return {
      key,
      commit: hash,
      topics: [],
      text: paragraphs.filter(Boolean).join('\n\n'),
      // A revert whose commit is not known still tells of something that was given up.
      kind: isReverted !== isRevert ? 'rejected' : undefined,
      scope: [...new Set(files.map((path) => this.followRenames(path, id)))],
      related: [...new Set([...earlier, ...later].flatMap((each) => this.keysFor(each.key)))].filter(
        (each) => each !== key,
      ),
      author: author || undefined,
      createdAt: date,
      updatedAt: date,
    }
  }

  private readonly isReachable = (id: number | null): boolean => id !== null && this.reachable[id] === 1

  /** Returns undefined for a commit on another branch. */
  private findRow(key: string): Row | undefined {
    const sql = `SELECT id, subject || json_extract(json, '$.date') AS original,
        EXISTS (SELECT 1 FROM mentions WHERE source = id OR target = id)
        OR EXISTS (SELECT 1 FROM reverts WHERE source = id OR target = id OR reverts.subject = messages.subject) AS isLinked
      FROM entries JOIN messages USING (id) WHERE key = ?`
    const row = this.rows.get(key) ?? this.tables.one<Row>(sql, key)
    this.rows.set(key, row)
    return row && this.isReachable(row.id) ? row : undefined
  }

  private findMessage(id: number): Message | undefined {
    const sql = 'SELECT hash, json, text FROM messages JOIN commits USING (id) WHERE id = ?'
    const row = this.tables.one<{ hash: string; json: string; text: string }>(sql, id)
    return (
      row && {
        ...JSON.parse(row.json),
        id,
        hash: row.hash,
        text: row.text,
        key: row.hash.slice(0, KEY_LENGTH),
      }
    )
  }

  private findLinked(sql: string, id: number): Message[] {
    const ids = this.tables.column<number>(sql, id).filter(this.isReachable)
    return ids.slice(0, MAX_RELATED).flatMap((each) => this.findMessage(each) ?? [])
  }

  /** Returns the commits that a revert undoes. Its quoted subject counts only where its hash leads nowhere. */
  private findTargets(source: number): { id: number; isNamed: boolean }[] {
    const rows = this.tables.all<Revert & { subject: string | null }>(
      'SELECT * FROM reverts WHERE source = ?',
      source,
    )
    return rows.flatMap(({ target, subject, is_named }) => {
      const sql = 'SELECT id FROM messages WHERE subject = ? AND id < ? ORDER BY id DESC'
      const id = this.isReachable(target)
        ? target
        : this.tables.column<number>(sql, subject, source).find(this.isReachable)
      return id ? { id, isNamed: is_named === 1 } : []
    })
  }

  /** Returns the commits whose records tell of this one: itself, or what it reverts if that has a record. */
  private findOwners(id: number): number[] {
    const hasRecord = (each: number): boolean =>
      this.tables.one('SELECT 1 FROM entries WHERE id = ?', each) !== undefined
    const named = this.findTargets(id).filter(({ isNamed }) => isNamed)
    const owners = named.flatMap((target) => this.findOwners(target.id)).filter(hasRecord)
    return owners.length > 0 ? owners : [id]
  }

  /** Returns the reverts of a commit, oldest first. */
  private findReverts(id: number): number[] {
    const sql = `SELECT DISTINCT source FROM reverts
      WHERE target = @id OR subject = (SELECT subject FROM messages WHERE id = @id) ORDER BY source`
    return this.tables
      .column<number>(sql, { id })
      .filter(
        (source) => this.isReachable(source) && this.findTargets(source).some((target) => target.id === id),
      )
  }

  /** A revert that was itself reverted leaves the commit standing. */
  private isReverted(id: number): boolean {
    return this.findReverts(id).some((revert) => !this.isReverted(revert))
  }

  private describeReverts(id: number, verb: 'Reverted' | 'Restored'): string[] {
    return this.findReverts(id).flatMap((source) => {
      const revert = this.findMessage(source)
      if (!revert) return []
      const why = revert.reason ? ` because: ${revert.reason}` : '.'
      return [
        `${verb} in ${cite(revert)}${why}`,
        ...this.describeReverts(source, verb === 'Reverted' ? 'Restored' : 'Reverted'),
      ]
    })
  }

  private followRenames(path: string, after: number): string {
    const sql = 'SELECT new, id FROM renames WHERE old = ? AND id > ? ORDER BY id'
    const next = this.tables
      .all<{ new: string; id: number }>(sql, path, after)
      .find(({ id }) => this.isReachable(id))
    return next ? this.followRenames(next.new, next.id) : path
  }
}
