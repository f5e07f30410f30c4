// Brings the index up to date with a worktree's HEAD: first which commits it leads to, and then those not yet read.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Progress } from '@mootbook/core'
import { ignoreRefusal } from '@mootbook/core/driver'
import { type Connection, RebuildNeeded } from '@mootbook/log/tables'
import { statIfExists } from '@mootbook/node'
import type { Database } from '@mootbook/node/sqlite'
import { readBatches, type Source } from './batch.js'
import { listCommits, resolveHead } from './git.js'
import { countStems, Ingest } from './ingest.js'
import { type Branch, findBranch } from './schema.js'

/** More unread commits than this are indexed in bulk. */
const BULK = 5000
const RECOUNT_FACTOR = 8
/** Progress is counted as the log's is, in bytes: a hook decides by it whether to wait. A commit takes about as long. */
const BYTES_PER_COMMIT = 8192
/** Listing commits for longer than this counts as long work. */
const QUICK_MS = 100
const LONG_WORK: Progress = { done: 0, total: Number.MAX_SAFE_INTEGER }

export interface Job extends Source {
  connection: Connection
  /** The worktree's git folder. */
  worktree: string
  stamp: string
  /** Returns false to stop the work. What has been read stays. */
  report(progress: Progress): boolean
}

/** A shallow clone that is deepened gains commits below those it has, which would break the order of their ids. */
function checkDepth(tables: Database, { shallow }: Job): void {
  const now = JSON.stringify([...shallow])
  tables.run("INSERT OR IGNORE INTO state VALUES ('shallow', ?)", now)
  if (tables.column("SELECT json FROM state WHERE name = 'shallow'")[0] !== now)
    throw new RebuildNeeded('the depth of the clone has changed')
}

/** `listed` has the commits that were gained, newest first, and those that were lost, with `<` before each. */
function saveBranch(
  tables: Database,
  job: Job,
  head: string | null,
  base: Branch | undefined,
  listed: string[],
): void {
  const [last = 0] = tables.column<number>('SELECT ifnull(max(id), 0) FROM commits')
  const gained = listed.filter((line) => !line.startsWith('<')).map((line) => line.replace('>', ''))
  const idsOf = (hashes: string[]): number[] =>
    tables.column(
      'SELECT commits.id FROM json_each(?) CROSS JOIN commits ON hash = value',
      JSON.stringify(hashes),
    )
  const known = last > 0 ? idsOf(gained) : []
  tables.run(
    'INSERT OR IGNORE INTO commits (hash) SELECT value FROM json_each(?) ORDER BY key',
    JSON.stringify(gained.reverse()),
  )
  tables.run('INSERT INTO unread SELECT id FROM commits WHERE id > ?', last)

  const reachable = new Uint8Array(last + 1 + gained.length - known.length).fill(1, last + 1)
  reachable.set(base?.reachable ?? [])
  for (const id of known) reachable[id] = 1
  for (const id of idsOf(listed.flatMap((line) => (line.startsWith('<') ? line.slice(1) : []))))
    reachable[id] = 0
  tables.run(
    'INSERT OR REPLACE INTO branches VALUES (?, ?, ?, 0, ?)',
    job.worktree,
    job.stamp,
    head,
    reachable,
  )
  for (const worktree of tables.column<string>('SELECT worktree FROM branches'))
    if (!statIfExists(worktree)) tables.run('DELETE FROM branches WHERE worktree = ?', worktree)
}

/** Lists only the difference from what this worktree, or else another, had checked out. Resolves to false if stopped. */
async function followHead(job: Job): Promise<boolean> {
  const { connection, root, worktree } = job
  const head = (await resolveHead(root)) ?? null
  const { tables: first, known } = await connection.use((tables) => {
    tables.locked(() => checkDepth(tables, job))
    const sql = 'SELECT * FROM branches WHERE head IS NOT NULL ORDER BY worktree = ? DESC LIMIT 1'
    return { tables, known: tables.one<Branch>(sql, worktree) }
  })

  async function list(): Promise<{ base?: Branch; listed: string[] }> {
    if (head === null) return { listed: [] }
    // This fails if git has since dropped the old commit.
    const listed =
      known && (await listCommits(root, '--left-right', `${known.head}...${head}`).catch(ignoreRefusal))
    return listed ? { base: known, listed } : { listed: await listCommits(root, head) }
  }
  const listing = list()
  const isQuick = await Promise.race([listing, sleep(QUICK_MS, false, { ref: false })])
  if (!isQuick && !job.report(LONG_WORK)) return false
  const { base, listed } = await listing
  const isSaved = await connection.use((tables) => {
    // The ids of `base` mean nothing in an index that has been made anew.
    if (tables === first) tables.locked(() => saveBranch(tables, job, head, base, listed))
    return tables === first
  })
  return isSaved || followHead(job)
}

/** Returns the hashes of the worktree's unread commits, newest first, or undefined if the index has been made anew. */
function listUnread(tables: Database, { worktree }: Job, limit: number = -1): string[] | undefined {
  const branch = findBranch(tables, worktree)
  const sql = `SELECT hash FROM unread CROSS JOIN commits USING (id)
    WHERE substr(?, id + 1, 1) = x'01' ORDER BY id DESC LIMIT ?`
  return branch && tables.column(sql, branch.reachable, limit)
}

/** Resolves to false if it was stopped. */
async function readUnread(job: Job, hashes: readonly string[]): Promise<boolean> {
  let done = 0
  const report = (): boolean =>
    job.report({ done: done * BYTES_PER_COMMIT, total: hashes.length * BYTES_PER_COMMIT })
  if (!report()) return false
  let ingest: Ingest | undefined
  let counted = 0
  for await (const batch of readBatches(job, hashes)) {
    done += batch.length
    const isWanted = await job.connection.use((tables) =>
      tables.locked(() => {
        if (ingest?.tables !== tables) ingest = new Ingest(tables, hashes.length > BULK)
        ingest.write(batch)
        const goesOn = report()
        // Each count reads the whole index, so they grow rarer.
        if (goesOn && done < RECOUNT_FACTOR * counted) return true
        countStems(tables)
        counted = done
        return goesOn
      }),
    )
    if (!isWanted && done < hashes.length) return false
  }
  return true
}

export async function catchUp(job: Job): Promise<void> {
  const { connection, worktree, stamp } = job
  const branch = await connection.use((tables) => findBranch(tables, worktree))
  if (branch?.stamp !== stamp && !(await followHead(job))) return
  // A hook will not wait for this many, and must not take the time to list them all.
  const sample = await connection.use((tables) => listUnread(tables, job, BULK))
  if (sample?.length === BULK && !job.report(LONG_WORK)) return
  // A rename leaves commits to read again.
  for (;;) {
    const unread = await connection.use((tables) => listUnread(tables, job))
    if (unread?.length === 0) break
    if (!(await (unread ? readUnread(job, unread) : followHead(job)))) return
  }
  await connection.use((tables) =>
    tables.locked(() => {
      countStems(tables)
      tables.run('UPDATE branches SET isRead = 1 WHERE worktree = ? AND stamp = ?', worktree, stamp)
    }),
  )
}
