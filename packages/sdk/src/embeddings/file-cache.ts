import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { messageOf, type VectorCache, type Warning } from '@mootbook/core'
import { deleteOrphans, recordOwner } from './folders.js'
import { decodePack, encodePack, fingerprintOf, type Pack } from './pack.js'

const PACK = '.vectors'
const DRAFT = '.draft'
/** A draft this old was left by a crash. */
const DRAFT_MS = 60_000
const FULL_PACK = 512
const MOST_SMALL_PACKS = 16

/** Packs that can be joined: those of one model, with vectors of one size. */
const shelfOf = (name: string): string => name.slice(0, name.lastIndexOf('_'))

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
    const prefix = fingerprintOf(model)
    const known = new Map(
      [...this.packs].flatMap(([name, pack]) => (name.startsWith(prefix) ? [...pack] : [])),
    )
    return texts.map((text) => known.get(fingerprintOf(text)))
  }

  set(model: string, vectors: ReadonlyMap<string, Float32Array>): void {
    const [first] = vectors.values()
    const pack: Pack = new Map([...vectors].map(([text, vector]) => [fingerprintOf(text), vector]))
    const shelf = `${fingerprintOf(model)}_${first?.length}`
    // Each write to memory would otherwise leave a file of its own.
    const small = [...this.packs].filter(([name, { size }]) => shelfOf(name) === shelf && size < FULL_PACK)
    const joined = small.length < MOST_SMALL_PACKS ? [] : small
    this.add(shelf, new Map([...joined.flatMap(([, each]) => [...each]), ...pack]))
    for (const [name] of joined) this.drop(name)
  }

  keepOnly(texts: readonly string[]): void {
    this.refresh()
    const wanted = new Set(texts.map(fingerprintOf))
    for (const [name, pack] of [...this.packs]) {
      const kept = [...pack].filter(([fingerprint]) => wanted.has(fingerprint))
      if (kept.length === pack.size) continue
      if (kept.length > 0) this.add(shelfOf(name), new Map(kept))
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
