// Keeps a KB's vectors in the user's cache folder, and deletes them when their text is purged.
//
// Each KB has a folder with a SQLite file. Beside the folder, `.owner` names its project, `.purges` records the
// purges for which it has been cleared, and `.worker` has the id of the process that fills it.
import * as fs from 'node:fs'
import { constants, setPriority } from 'node:os'
import { dirname, join } from 'node:path'
import { digest, type KbHooks, type MemoryStore, MootError, messageOf } from '@mootbook/core'
import {
  type EmbeddingOptions,
  type EmbeddingWorker,
  embeddingHooks,
  listAll,
  scanSigns,
  type VectorIndex,
} from '@mootbook/core/driver'
import { childProcesses, errorCode, listNames, randomName, tryFiles } from '@mootbook/node'
import { Database, IN_MEMORY } from '@mootbook/node/sqlite'
import type { Warn } from '../config/read.js'
import { isPurged } from '../promoted/markers.js'

const FILE = 'vectors-1.db'
const OWNER = '.owner'
const PURGES = '.purges'
const WORKER = '.worker'
/** A worker that has been silent for this long is gone, and its process id may be another program's. */
const WORKER_SILENCE_MS: number = 10 * 60 * 1000

/** Deleted rows are overwritten. The journal is a rollback journal, so no copy of them outlasts a transaction. */
const SETTINGS = 'PRAGMA busy_timeout = 5000; PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL'
const SCHEMA: string = `
  -- The version changes whenever the signs do.
  CREATE TABLE IF NOT EXISTS state AS SELECT NULL AS cursor, NULL AS model, NULL AS baseline, NULL AS version;
  CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, revision TEXT NOT NULL, signs BLOB, vectors BLOB
  );
  CREATE INDEX IF NOT EXISTS embedded ON entries (id, signs) WHERE signs IS NOT NULL;
  CREATE INDEX IF NOT EXISTS waiting ON entries (id) WHERE signs IS NULL;
  PRAGMA user_version = 1`

interface State {
  cursor: string | null
  model: string | null
  baseline: Uint8Array | null
  version: string | null
}

interface CacheOptions extends EmbeddingOptions {
  folder: string
  /** The project's folder, or empty for a KB of the user's. */
  owner: string
  /** Node's arguments that run `moot` on this KB. Without them, a backlog is embedded in this process. */
  command: string[] | undefined
  onWarning: Warn
}

export function cachedEmbeddingHooks(store: MemoryStore, options: CacheOptions): KbHooks {
  const { folder, owner, command, onWarning } = options
  const worker = command && createWorker(folder + WORKER, command)
  const onProgress = worker?.isThisProcess
    ? () => tryFiles(() => fs.writeFileSync(folder + WORKER, String(process.pid)))
    : options.onProgress
  return embeddingHooks(store, {
    ...options,
    index: openVectorIndex(folder, owner, onWarning),
    worker,
    onProgress,
  })
}

/** The worker is a search that outlives this process, runs at the lowest priority, and ends when all is embedded. */
function createWorker(file: string, command: readonly string[]): EmbeddingWorker {
  function isRunning(): boolean {
    const pid = tryFiles(
      () =>
        Date.now() - fs.statSync(file).mtimeMs < WORKER_SILENCE_MS && Number(fs.readFileSync(file, 'utf8')),
    )
    // Signal 0 only asks whether the process exists.
    return Boolean(pid && tryFiles(() => process.kill(pid, 0)))
  }
  function start(): void {
    // Where this cannot be written, no vector could be either.
    fs.writeFileSync(file, '', { mode: 0o600 })
    const env = { ...process.env, MOOT_EMBEDDING_WORKER: '1' }
    const child = childProcesses().spawn(process.execPath, [...command, 'search', 'embed'], {
      env,
      detached: true,
      stdio: 'ignore',
      windowsHide: true,
    })
    child.on('error', () => undefined).unref()
    if (child.pid === undefined) return
    fs.writeFileSync(file, String(child.pid))
    setPriority(child.pid, constants.priority.PRIORITY_LOW)
  }
  const isThisProcess = process.env.MOOT_EMBEDDING_WORKER === '1'
  return { isThisProcess, isRunning, start: () => void (isThisProcess || isRunning() || tryFiles(start)) }
}

function openVectorIndex(folder: string, owner: string, warn: Warn): VectorIndex {
  const file = join(folder, FILE)
  /** Stands in for a file that cannot be made. */
  let inMemory: Database | undefined
  let table: { version: string | null; ids: number[]; signs: Uint8Array } | undefined

  /** The file is opened for each call, since a purge or the user may delete it at any time. */
  function useFile<Result>(work: (tables: Database) => Result): Result {
    if (!fs.existsSync(file)) {
      // An earlier release may have left vectors in other files.
      for (const name of listNames(folder))
        if (!name.startsWith(FILE)) fs.rmSync(join(folder, name), { force: true })
      fs.mkdirSync(dirname(folder), { recursive: true, mode: 0o700 })
      fs.writeFileSync(folder + OWNER, owner, { mode: 0o600 })
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
      fs.writeFileSync(file, '', { flag: 'a', mode: 0o600 })
    }
    const tables = new Database(file)
    try {
      tables.exec(SETTINGS)
      if (tables.column('PRAGMA user_version')[0] === 0) tables.locked(() => tables.exec(SCHEMA))
      return work(tables)
    } finally {
      tables.close()
    }
  }

  function use<Result>(work: (tables: Database) => Result, isRetry: boolean = false): Result {
    try {
      return inMemory ? work(inMemory) : useFile(work)
    } catch (error) {
      if (inMemory || !errorCode(error)) throw error
      const problem = `Vectors cannot be kept in ${folder} (${messageOf(error)}). Set XDG_CACHE_HOME to a folder with room that you can write to.`
      if (/^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(errorCode(error)))
        fs.rmSync(folder, { recursive: true, force: true })
      // A file that stays must not be passed over, or a purge would miss it.
      if (fs.existsSync(file)) throw new MootError('STORAGE', problem, { cause: error })
      if (!isRetry) return use(work, true)
      warn({ code: 'NO_VECTOR_CACHE', message: `${problem} Until then, each run makes them anew.` })
      inMemory = new Database(IN_MEMORY)
      inMemory.exec(SCHEMA)
      return work(inMemory)
    }
  }

  const readState = (tables: Database): State => tables.one('SELECT * FROM state') as State

  /** `work` returns whether it changed any signs. */
  function change(work: (tables: Database, state: State) => boolean): void {
    use((tables) =>
      tables.locked(
        () => work(tables, readState(tables)) && tables.run('UPDATE state SET version = ?', randomName()),
      ),
    )
  }

  /** SQLite joins the rows many times faster than it hands them over one by one. */
  function readSigns(tables: Database): NonNullable<typeof table> {
    const { version } = readState(tables)
    if (table?.version === version) return table
    const { ids, signs } = tables.one(
      `SELECT json_group_array(id) AS ids, CAST(group_concat(signs, '') AS BLOB) AS signs
       FROM entries INDEXED BY embedded WHERE signs IS NOT NULL`,
    ) as { ids: string; signs: Uint8Array | null }
    table = { version, ids: JSON.parse(ids), signs: signs ?? new Uint8Array() }
    return table
  }

  // A cache that cannot be changed can still be read.
  tryFiles(() => deleteOrphans(dirname(folder)))
  return {
    cursor: () => use(readState).cursor ?? undefined,
    revisions() {
      const rows = use((tables) =>
        tables.all<{ key: string; revision: string }>('SELECT key, revision FROM entries'),
      )
      return new Map(rows.map(({ key, revision }) => [key, revision]))
    },
    apply(since, { cursor, entries }) {
      let isApplied = false
      change((tables, state) => {
        isApplied = state.cursor === (since ?? null)
        if (!isApplied) return false
        for (const { key, revision } of entries.toReversed()) {
          if (revision === null) tables.run('DELETE FROM entries WHERE key = ?', key)
          else tables.run('INSERT OR REPLACE INTO entries (key, revision) VALUES (?, ?)', key, revision)
        }
        tables.run('UPDATE state SET cursor = ?', cursor)
        return entries.length > 0
      })
      if (entries.some(({ revision }) => revision === null)) tryFiles(() => deleteOrphans(dirname(folder)))
      return isApplied
    },
    model() {
      const { model, baseline } = use(readState)
      // A copy, because floats must be aligned and a Buffer need not be.
      return model && baseline
        ? { name: model, baseline: new Float32Array(new Uint8Array(baseline).buffer) }
        : undefined
    },
    setModel: ({ name, baseline }) =>
      change((tables, { model }) => {
        if (model === name) return false
        tables.run('UPDATE entries SET signs = NULL, vectors = NULL WHERE signs IS NOT NULL')
        tables.run('UPDATE state SET model = ?, baseline = ?', name, Buffer.from(baseline.buffer))
        return true
      }),
    waiting: (limit) =>
      use((tables) =>
        tables.all('SELECT key, revision FROM entries WHERE signs IS NULL ORDER BY id DESC LIMIT ?', limit),
      ),
    save: (name, entries) =>
      change((tables, { model }) => {
        const sql = 'UPDATE entries SET signs = ?, vectors = ? WHERE key = ? AND revision = ?'
        for (const { key, revision, signs, vectors } of model === name ? entries : [])
          tables.run(sql, Buffer.from(signs), Buffer.from(vectors.buffer), key, revision)
        return true
      }),
    find: (keys, query, count) =>
      use((tables) =>
        tables.snapshot(() => {
          const { ids, signs } = readSigns(tables)
          const rows = tables.all<{ key: string; vectors: Uint8Array }>(
            `SELECT key, vectors FROM entries WHERE vectors IS NOT NULL
             AND (key IN (SELECT value FROM json_each(?)) OR id IN (SELECT value FROM json_each(?)))`,
            JSON.stringify(keys),
            JSON.stringify(scanSigns(signs, query, count).map((row) => ids[row])),
          )
          return {
            vectors: new Map(rows.map(({ key, vectors }) => [key, new Int8Array(vectors)])),
            total: ids.length,
          }
        }),
      ),
  }
}

/** Deletes a KB's vectors after a purge with embeddings off. */
export function deleteVectors(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true })
    deleteOrphans(dirname(folder))
  } catch (cause) {
    const message = `The entry is purged, but its vectors may be left in the cache: ${messageOf(cause)}`
    throw new MootError('STORAGE', message, { cause })
  }
}

/** With embeddings off, nothing compares vectors with entries, so all of them are deleted after each new purge. */
export async function deleteIfNewlyPurged(store: MemoryStore, folder: string): Promise<void> {
  const purged = (await listAll(store, { status: ['removed'] })).filter(isPurged).map(({ key }) => key)
  const stamp = digest(purged.sort().join())
  if (purged.length === 0 || tryFiles(() => fs.readFileSync(folder + PURGES, 'utf8')) === stamp) return
  fs.rmSync(folder, { recursive: true, force: true })
  fs.writeFileSync(folder + PURGES, stamp)
}

/** Deletes the vectors of projects that were renamed or deleted, which no later purge could find. */
function deleteOrphans(parent: string): void {
  for (const name of listNames(parent).filter((each) => each.endsWith(OWNER))) {
    const owner = tryFiles(() => fs.readFileSync(join(parent, name), 'utf8'))
    if (!owner || fs.existsSync(owner)) continue
    for (const suffix of ['', PURGES, WORKER, OWNER])
      fs.rmSync(join(parent, name.replace(OWNER, suffix)), { recursive: true, force: true })
  }
}
