import { posix } from 'node:path'
import { type Citation, citationOf, type Entry, type Evidence } from '@mootbook/core'
import type { Checkout } from './checkout.js'
import { type Fingerprint, isUnseen, parseFingerprint } from './fingerprint.js'
import { estimate, type Lines, likeness, locate, locateText } from './locate.js'
import { pathInProject, refOf } from './paths.js'
import { readSource, Source, type Unread } from './source.js'
import type { Successors } from './successors.js'

/** How much of one group of files is read in search of a vanished one. */
const SEARCHED_BYTES: number = 4 * 1024 * 1024
/** The share of its landmarks by which a file is known under another name. */
const ALIKE = 0.5

type Match = (source: Source) => { lines: Lines; score: number } | undefined

/** Compares citations with the files as they are now. It reads each file once, so use it for one read. */
export class Rechecker {
  private readonly root: string
  private readonly sources: Map<string, Source | Unread> = new Map()
  private readonly ours: Map<string, boolean> = new Map()
  private successors: Successors | undefined
  private checkout: Checkout | undefined

  constructor(root: string) {
    this.root = root
  }

  async entries(entries: readonly Entry[]): Promise<Entry[]> {
    for (const entry of entries) {
      for (const holder of [entry, ...entry.supports, ...entry.contests]) {
        const checked: Evidence[] = []
        for (const evidence of holder.evidence) checked.push(await this.evidence(evidence))
        holder.evidence = checked
      }
    }
    return [...entries]
  }

  /** Where code that is stale or missing most likely is now, in its changed form. */
  async likelyPlace(evidence: Evidence): Promise<Citation | undefined> {
    const citation = citationOf(evidence)
    const print = parseFingerprint(evidence.fingerprint)
    if (!citation || !print) return undefined
    if (isUnseen(print)) return this.source(citation.path) instanceof Source ? citation : undefined
    const linesIn = (source: Source): Lines | undefined =>
      citation.start === undefined ? {} : (locateText(source, print, citation) ?? estimate(source, print))
    const source = this.source(citation.path)
    const lines = source instanceof Source ? linesIn(source) : undefined
    if (lines) return { ...lines, path: citation.path }
    // Without three landmarks, chance decides.
    if (print.landmarks.length < 3) return undefined
    return this.search(citation.path, true, (other) => {
      const score = likeness(other, print, 'all') ?? 0
      const there = score >= ALIKE ? linesIn(other) : undefined
      return there && { lines: there, score }
    })
  }

  /** False for a citation that another project made in a store that both read. */
  async isOurs({ project }: Fingerprint): Promise<boolean> {
    if (project.length === 0) return true
    const key = project.join()
    const ours =
      this.ours.get(key) ?? (await (await import('./project-marks.js')).hasMarks(this.root, project))
    this.ours.set(key, ours)
    return ours
  }

  private async evidence({ freshness: _, movedTo: __, ...evidence }: Evidence): Promise<Evidence> {
    const citation = citationOf(evidence as Evidence)
    // A promoted record changes with its entry, so the link to it is no citation.
    const print = evidence.promoted === true ? undefined : parseFingerprint(evidence.fingerprint)
    return { ...evidence, ...(citation && print && (await this.finding(citation, print))) } as Evidence
  }

  private async finding(citation: Citation, print: Fingerprint): Promise<Partial<Evidence>> {
    const source = this.source(citation.path)
    const lines = source instanceof Source ? locate(source, print, citation) : undefined
    if (lines === citation) return { freshness: 'fresh' }
    if (!(await this.isOurs(print))) return {}
    if (lines) return { freshness: 'moved', movedTo: refOf({ ...lines, path: citation.path }) }
    if (source !== 'absent' && source !== 'no file') return { freshness: 'stale' }
    if (await this.isLeftOut(citation.path)) return {}
    if (isUnseen(print)) return { freshness: 'missing' }

    const renamed = await this.search(citation.path, false, (other) => {
      const there = locate(other, print, citation)
      // The same lines amid other code are a copy, such as a licence header.
      const score = there ? (likeness(other, print, 'surroundings') ?? Number(print.length > 0)) : 0
      return there && score >= ALIKE ? { lines: there, score } : undefined
    })
    if (renamed) return { freshness: 'moved', movedTo: refOf(renamed) }
    // It may have been renamed to a file that is not checked out.
    for (const path of (await this.successors?.addedInstead(citation.path)) ?? []) {
      const isAlike = posix.extname(path) === posix.extname(citation.path)
      if (isAlike && this.source(path) === 'absent' && (await this.isLeftOut(path))) return {}
    }
    return { freshness: 'missing' }
  }

  private async isLeftOut(path: string): Promise<boolean> {
    this.checkout ??= new (await import('./checkout.js')).Checkout(this.root)
    return this.checkout.leavesOut(path)
  }

  /** The best match in the first group of files that has one. */
  private async search(old: string, everywhere: boolean, match: Match): Promise<Citation | undefined> {
    if (!pathInProject(this.root, old)) return undefined
    this.successors ??= new (await import('./successors.js')).Successors(this.root)
    const tried = new Set([old])
    for await (const paths of this.successors.of(old, { everywhere })) {
      let best: { place: Citation; score: number } | undefined
      let budget = SEARCHED_BYTES
      for (const path of paths) {
        if (budget <= 0 || best?.score === 1) break
        if (tried.has(path)) continue
        tried.add(path)
        const source = this.source(path)
        // Opening a file costs about as much as reading a page of it.
        budget -= 4096 + (source instanceof Source ? source.size : 0)
        const found = source instanceof Source ? match(source) : undefined
        if (found && found.score > (best?.score ?? 0))
          best = { place: { ...found.lines, path }, score: found.score }
      }
      if (best) return best.place
    }
    return undefined
  }

  private source(path: string): Source | Unread {
    const source = this.sources.get(path) ?? readSource(this.root, path)
    this.sources.set(path, source)
    return source
  }
}
