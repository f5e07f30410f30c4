// Keeps the vectors of embedded text in the user's cache folder, and deletes them when their text is purged.
//
// Each KB has a folder of packs. A pack appears whole under a random name and never changes, so processes need
// no lock: at worst, two of them embed the same text. Beside the folder, `.owner` names its project, and
// `.purges` records the purges for which it has been cleared.
import { createHash, randomUUID } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { digest, type MemoryStore, MootError, messageOf, type VectorCache } from '@mootbook/core'
import { listAll } from '@mootbook/core/driver'
import { errorCode, tryFiles } from '@mootbook/node'
import type { Warn } from '../config/read.js'
import { isPurged } from '../promoted/markers.js'

/** Vectors of one size, by the hash of their text. */
type Pack = Map<string, Float32Array>

const PACK = '.vectors'
const DRAFT = '.draft'
const OWNER = '.owner'
const PURGES = '.purges'
/** A draft this old was left by a crash. */
const STALE_DRAFT_MS = 60_000
/** A pack with fewer vectors is small, and small packs are joined once there are many. */
const FULL_PACK = 512
const MAX_SMALL_PACKS = 16
const CHECKSUM_BYTES = 32
const HEADER_BYTES: number = CHECKSUM_BYTES + 4
const HASH_BYTES = 16

export class FileCache implements VectorCache {
  private readonly packs: Map<string, Pack> = new Map()
  /** Packs that could not be written, and last as long as this process. */
  private readonly unwritten: Set<string> = new Set()

  /** `owner` is the project's folder, or empty for a KB of the user's. */
  constructor(
    private readonly dir: string,
    private readonly owner: string,
    private readonly warn: Warn,
  ) {}

  get(model: string, texts: readonly string[]): (Float32Array | undefined)[] {
    this.refresh()
    const prefix = hashText(model)
    const known = new Map(
      [...this.packs].flatMap(([name, pack]) => (name.startsWith(prefix) ? [...pack] : [])),
    )
    return texts.map((text) => known.get(hashText(text)))
  }

  set(model: string, vectors: ReadonlyMap<string, Float32Array>): void {
    const [first] = vectors.values()
    const pack: Pack = new Map([...vectors].map(([text, vector]) => [hashText(text), vector]))
    const group = `${hashText(model)}_${first?.length}`
    // Each write to memory would otherwise leave a file of its own.
    const small = [...this.packs].filter(([name, { size }]) => packGroup(name) === group && size < FULL_PACK)
    const joined = small.length < MAX_SMALL_PACKS ? [] : small
    this.add(group, new Map([...joined.flatMap(([, each]) => [...each]), ...pack]))
    for (const [name] of joined) this.drop(name)
  }

  keepOnly(texts: readonly string[]): void {
    this.refresh()
    const wanted = new Set(texts.map(hashText))
    for (const [name, pack] of [...this.packs]) {
      const kept = [...pack].filter(([hash]) => wanted.has(hash))
      if (kept.length === pack.size) continue
      if (kept.length > 0) this.add(packGroup(name), new Map(kept))
      this.drop(name)
      // A draft may hold the same vectors.
      for (const draft of this.listFiles()) if (draft.endsWith(DRAFT)) this.drop(draft)
    }
    // A cache that cannot be changed can still be read, and the next search tries again.
    tryFiles(() => {
      if (this.packs.size > 0) this.recordOwner()
      deleteOrphans(dirname(this.dir))
    })
  }

  private listFiles(): string[] {
    return unlessMissing(() => fs.readdirSync(this.dir)) ?? []
  }

  /** Catches up with the packs that other processes have added or deleted. */
  private refresh(): void {
    const names = new Set(this.listFiles())
    for (const name of this.packs.keys())
      if (!names.has(name) && !this.unwritten.has(name)) this.packs.delete(name)
    for (const name of names) if (!this.packs.has(name)) unlessMissing(() => this.load(name))
  }

  private load(name: string): void {
    const file = join(this.dir, name)
    if (name.endsWith(DRAFT) && Date.now() - fs.statSync(file).mtimeMs > STALE_DRAFT_MS) this.drop(name)
    if (!name.endsWith(PACK)) return
    const pack = decodePack(fs.readFileSync(file))
    if (pack) this.packs.set(name, pack)
    else this.drop(name)
  }

  private add(group: string, pack: Pack): void {
    const name = `${group}_${randomUUID()}${PACK}`
    const file = join(this.dir, name)
    this.packs.set(name, pack)
    try {
      this.recordOwner()
      fs.mkdirSync(this.dir, { recursive: true, mode: 0o700 })
      fs.writeFileSync(file + DRAFT, encodePack(pack), { mode: 0o600 })
      // Another process may have deleted the draft, for a purge.
      unlessMissing(() => fs.renameSync(file + DRAFT, file))
    } catch (error) {
      const message = `Vectors cannot be kept in ${this.dir} (${messageOf(error)}), so they are made anew on each run. Set XDG_CACHE_HOME to a folder with room that you can write to.`
      if (this.unwritten.size === 0) this.warn({ code: 'NO_VECTOR_CACHE', message })
      this.unwritten.add(name)
    }
  }

  private drop(name: string): void {
    this.packs.delete(name)
    if (!this.unwritten.has(name)) fs.rmSync(join(this.dir, name), { force: true })
  }

  private recordOwner(): void {
    if (fs.existsSync(this.dir + OWNER)) return
    fs.mkdirSync(dirname(this.dir), { recursive: true, mode: 0o700 })
    fs.writeFileSync(this.dir + OWNER, this.owner, { mode: 0o600 })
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
  if (purged.length === 0 || unlessMissing(() => fs.readFileSync(folder + PURGES, 'utf8')) === stamp) return
  fs.rmSync(folder, { recursive: true, force: true })
  fs.writeFileSync(folder + PURGES, stamp)
}

/** Deletes the vectors of projects that were renamed or deleted, which no later purge could find. */
function deleteOrphans(parent: string): void {
  for (const item of unlessMissing(() => fs.readdirSync(parent, { withFileTypes: true })) ?? []) {
    const folder = join(parent, item.name)
    const owner = item.isDirectory() ? unlessMissing(() => fs.readFileSync(folder + OWNER, 'utf8')) : ''
    if (owner === '' || (owner !== undefined && fs.existsSync(owner))) continue
    for (const suffix of ['', OWNER, PURGES]) fs.rmSync(folder + suffix, { recursive: true, force: true })
  }
}

function unlessMissing<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(errorCode(error))) return undefined
    throw error
  }
}

/** The start of a pack's name, which tells its model and the size of its vectors. Only packs of one group can be joined. */
function packGroup(name: string): string {
  return name.slice(0, name.lastIndexOf('_'))
}

function sha256(data: string | Uint8Array): Buffer {
  return createHash('sha256').update(data).digest()
}

export function hashText(text: string): string {
  return sha256(text).toString('hex', 0, HASH_BYTES)
}

/** The layout is a checksum of the rest, the size of a vector, and then each hash with its vector. */
function encodePack(pack: Pack): Buffer {
  const [first] = pack.values()
  const size = first?.length ?? 0
  const bytes = Buffer.alloc(HEADER_BYTES + pack.size * (HASH_BYTES + 4 * size))
  let at = bytes.writeUInt32LE(size, CHECKSUM_BYTES)
  for (const [hash, { buffer, byteOffset, byteLength }] of pack) {
    at += bytes.write(hash, at, 'hex')
    at += Buffer.from(buffer, byteOffset, byteLength).copy(bytes, at)
  }
  sha256(bytes.subarray(CHECKSUM_BYTES)).copy(bytes)
  return bytes
}

/** Returns undefined if the bytes are damaged. */
function decodePack(bytes: Buffer): Pack | undefined {
  if (bytes.length < HEADER_BYTES) return undefined
  if (!sha256(bytes.subarray(CHECKSUM_BYTES)).equals(bytes.subarray(0, CHECKSUM_BYTES))) return undefined
  const size = bytes.readUInt32LE(CHECKSUM_BYTES)
  const step = HASH_BYTES + 4 * size
  // A copy, because floats must be aligned and a Buffer need not be.
  const { buffer } = new Uint8Array(bytes)
  const pack: Pack = new Map()
  for (let at = HEADER_BYTES; at + step <= bytes.length; at += step)
    pack.set(bytes.toString('hex', at, at + HASH_BYTES), new Float32Array(buffer, at + HASH_BYTES, size))
  return pack
}
