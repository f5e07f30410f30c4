// Keeps the vectors of embedded text in the user's cache folder, and deletes them when their text is purged.
import { createHash, randomUUID } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import {
  digest,
  type MemoryStore,
  MootError,
  messageOf,
  type VectorCache,
  type Warning,
} from '@mootbook/core'
import { wholeList } from '@mootbook/core/driver'
import { isPurged } from '../promoted/markers.js'

/** Vectors by the fingerprint of their text. All have one size. */
type Pack = Map<string, Float32Array>

const CHECKSUM_BYTES = 32
const HEADER_BYTES: number = CHECKSUM_BYTES + 4
const FINGERPRINT_BYTES = 16

const sha256 = (data: string | Uint8Array): Buffer => createHash('sha256').update(data).digest()

export function hashText(text: string): string {
  return sha256(text).toString('hex', 0, FINGERPRINT_BYTES)
}

/** A checksum of the rest, the size of a vector, and then each fingerprint with its vector. */
function encodePack(pack: Pack): Buffer {
  const [first] = pack.values()
  const size = first?.length ?? 0
  const bytes = Buffer.alloc(HEADER_BYTES + pack.size * (FINGERPRINT_BYTES + 4 * size))
  let at = bytes.writeUInt32LE(size, CHECKSUM_BYTES)
  for (const [fingerprint, { buffer, byteOffset, byteLength }] of pack) {
    at += bytes.write(fingerprint, at, 'hex')
    at += Buffer.from(buffer, byteOffset, byteLength).copy(bytes, at)
  }
  sha256(bytes.subarray(CHECKSUM_BYTES)).copy(bytes)
  return bytes
}

/** Nothing for bytes that are damaged. */
function decodePack(bytes: Buffer): Pack | undefined {
  if (bytes.length < HEADER_BYTES) return undefined
  if (!sha256(bytes.subarray(CHECKSUM_BYTES)).equals(bytes.subarray(0, CHECKSUM_BYTES))) return undefined
  const size = bytes.readUInt32LE(CHECKSUM_BYTES)
  const step = FINGERPRINT_BYTES + 4 * size
  // A copy, because floats must be aligned and a Buffer need not be.
  const { buffer } = new Uint8Array(bytes)
  const pack: Pack = new Map()
  for (let at = HEADER_BYTES; at + step <= bytes.length; at += step) {
    const start = at + FINGERPRINT_BYTES
    pack.set(bytes.toString('hex', at, start), new Float32Array(buffer, start, size))
  }
  return pack
}

// Beside each folder of vectors, one file names its project, and another the purges that it has been cleared for.
const OWNER = '.owner'
const PURGES = '.purges'

function readIfThere(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined
}

/** `owner` is the project's folder, or empty for a KB of the user's. */
function recordOwner(folder: string, owner: string): void {
  if (existsSync(folder + OWNER)) return
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 })
  writeFileSync(folder + OWNER, owner, { mode: 0o600 })
}

/** Deletes the vectors of projects that were renamed or deleted, which no later purge could find. */
function deleteOrphans(parent: string): void {
  for (const item of existsSync(parent) ? readdirSync(parent, { withFileTypes: true }) : []) {
    const folder = join(parent, item.name)
    const owner = item.isDirectory() ? readIfThere(folder + OWNER) : ''
    if (owner === '' || (owner !== undefined && existsSync(owner))) continue
    for (const suffix of ['', OWNER, PURGES]) rmSync(folder + suffix, { recursive: true, force: true })
  }
}

/** Deletes a KB's vectors after a purge with embeddings off. */
export function deleteVectors(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true })
    deleteOrphans(dirname(folder))
  } catch (cause) {
    const message = `The entry is purged, but its vectors may be left in the cache: ${messageOf(cause)}`
    throw new MootError('STORAGE', message, { cause })
  }
}

/** With embeddings off, nothing compares vectors with entries, so all of them go after each new purge. */
export async function deleteIfNewlyPurged(store: MemoryStore, folder: string): Promise<void> {
  const purged = (await wholeList(store, { status: ['removed'] })).filter(isPurged).map(({ key }) => key)
  const stamp = digest(purged.sort().join())
  if (purged.length === 0 || readIfThere(folder + PURGES) === stamp) return
  rmSync(folder, { recursive: true, force: true })
  writeFileSync(folder + PURGES, stamp)
}

const PACK = '.vectors'
const DRAFT = '.draft'
/** A draft this old was left by a crash. */
const DRAFT_MS = 60_000
const FULL_PACK = 512
const MAX_SMALL_PACKS = 16

/** Packs that can be joined: those of one model, with vectors of one size. */
const shelfName = (name: string): string => name.slice(0, name.lastIndexOf('_'))

const isGone = (error: unknown): boolean =>
  ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')

/**
 * Vectors in a folder of packs. A pack appears whole under a random name and never changes, so processes
 * need no lock: at worst, two of them embed the same text.
 */
export class FileCache implements VectorCache {
  private readonly dir: string
  private readonly owner: string
  private readonly warn: (warning: Warning) => void
  private readonly packs: Map<string, Pack> = new Map()
  /** Packs that could not be written, and last as long as this process. */
  private readonly unwritten: Set<string> = new Set()

  constructor(dir: string, owner: string, warn: (warning: Warning) => void) {
    this.dir = dir
    this.owner = owner
    this.warn = warn
  }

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
    const shelf = `${hashText(model)}_${first?.length}`
    // Each write to memory would otherwise leave a file of its own.
    const small = [...this.packs].filter(([name, { size }]) => shelfName(name) === shelf && size < FULL_PACK)
    const joined = small.length < MAX_SMALL_PACKS ? [] : small
    this.add(shelf, new Map([...joined.flatMap(([, each]) => [...each]), ...pack]))
    for (const [name] of joined) this.drop(name)
  }

  keepOnly(texts: readonly string[]): void {
    this.refresh()
    const wanted = new Set(texts.map(hashText))
    for (const [name, pack] of [...this.packs]) {
      const kept = [...pack].filter(([fingerprint]) => wanted.has(fingerprint))
      if (kept.length === pack.size) continue
      if (kept.length > 0) this.add(shelfName(name), new Map(kept))
      this.drop(name)
      // A draft may hold the same vectors.
      for (const draft of this.names()) if (draft.endsWith(DRAFT)) this.drop(draft)
    }
    try {
      if (this.packs.size > 0) recordOwner(this.dir, this.owner)
      deleteOrphans(dirname(this.dir))
    } catch {
      // A cache that cannot be changed can still be read, and the next search tries again.
    }
  }

  private names(): string[] {
    try {
      return readdirSync(this.dir)
    } catch (error) {
      if (isGone(error)) return []
      throw error
    }
  }

  private refresh(): void {
    const names = new Set(this.names())
    for (const name of this.packs.keys())
      if (!names.has(name) && !this.unwritten.has(name)) this.packs.delete(name)
    for (const name of names) {
      try {
        if (!this.packs.has(name)) this.load(name)
      } catch (error) {
        if (!isGone(error)) throw error
      }
    }
  }

  private load(name: string): void {
    const file = join(this.dir, name)
    if (name.endsWith(DRAFT) && Date.now() - statSync(file).mtimeMs > DRAFT_MS) this.drop(name)
    if (!name.endsWith(PACK)) return
    const pack = decodePack(readFileSync(file))
    if (pack) this.packs.set(name, pack)
    else this.drop(name)
  }

  private add(shelf: string, pack: Pack): void {
    const name = `${shelf}_${randomUUID()}${PACK}`
    const file = join(this.dir, name)
    this.packs.set(name, pack)
    try {
      recordOwner(this.dir, this.owner)
      mkdirSync(this.dir, { recursive: true, mode: 0o700 })
      writeFileSync(file + DRAFT, encodePack(pack), { mode: 0o600 })
      renameSync(file + DRAFT, file)
    } catch (error) {
      // Another process has swept the draft away.
      if ((error as NodeJS.ErrnoException).syscall === 'rename' && isGone(error)) return
      const message = `Vectors cannot be kept in ${this.dir} (${messageOf(error)}), so they are made anew on each run. Set XDG_CACHE_HOME to a folder with room that you can write to.`
      if (this.unwritten.size === 0) this.warn({ code: 'NO_VECTOR_CACHE', message })
      this.unwritten.add(name)
    }
  }

  private drop(name: string): void {
    this.packs.delete(name)
    if (!this.unwritten.has(name)) rmSync(join(this.dir, name), { force: true })
  }
}
