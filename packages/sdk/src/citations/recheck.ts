import { posix } from 'node:path'
import { type Citation, citationOf, type Entry, type Evidence } from '@mootbook/core'
import { type Fingerprint, isUnseen, parseFingerprint } from './fingerprint.js'
import type { Checkout, RenameCandidates } from './git.js'
import { estimate, type Lines, likeness, locate, locateText } from './locate.js'
import { formatRef, pathInProject, readSource, Source, type Unread } from './source.js'

/** How much of one group of files is read in search of a vanished one. */
const SEARCHED_BYTES: number = 4 * 1024 * 1024
/** The share of its landmarks by which a file is known under another name. */
const ALIKE = 0.5

/** Says where a file has the cited code, and how sure that is, from 0 to 1. */
type Match = (source: Source) => { lines: Lines; score: number } | undefined

/** Compares citations with the files as they are now. It reads each file once, so use it for one read. */
export class Rechecker {
  private readonly root: string
  private readonly sources: Map<string, Source | Unread> = new Map()
  private readonly knownProjects: Map<string, boolean> = new Map()
  private candidates: RenameCandidates | undefined
  private checkout: Checkout | undefined

  constructor(root: string) {
    this.root = root
  }

  /** Sets `freshness` and `movedTo` on the entries' evidence, in place. */
  async recheck(entries: Entry[]): Promise<Entry[]> {
    for (const entry of entries) {
      for (const holder of [entry, ...entry.supports, ...entry.contests]) {
        const checked: Evidence[] = []
        for (const evidence of holder.evidence) checked.push(await this.recheckEvidence(evidence))
        holder.evidence = checked
      }
    }
    return entries
  }

  /** Where code that is stale or missing most likely is now, in its changed form. */
  async likelyPlace(evidence: Evidence): Promise<Citation | undefined> {
    const citation = citationOf(evidence)
    const print = parseFingerprint(evidence.fingerprint)
    if (!citation || !print) return undefined
    if (isUnseen(print)) return this.read(citation.path) instanceof Source ? citation : undefined
    const linesIn = (source: Source): Lines | undefined =>
      citation.start === undefined ? {} : (locateText(source, print, citation) ?? estimate(source, print))
    const source = this.read(citation.path)
    const lines = source instanceof Source ? linesIn(source) : undefined
    if (lines) return { ...lines, path: citation.path }
    // With fewer than three landmarks, a match would be chance.
    if (print.landmarks.length < 3) return undefined
    return this.search(citation.path, true, (other) => {
      const score = likeness(other, print, 'all') ?? 0
      const there = score >= ALIKE ? linesIn(other) : undefined
      return there && { lines: there, score }
    })
  }

  /** False for a citation that another project made in a store that both read. */
  private async isOurs({ project }: Fingerprint): Promise<boolean> {
    if (project.length === 0) return true
    const key = project.join()
    const ours =
      this.knownProjects.get(key) ?? (await (await import('./git.js')).isSameProject(this.root, project))
    this.knownProjects.set(key, ours)
    return ours
  }

  private async recheckEvidence({ freshness: _, movedTo: __, ...evidence }: Evidence): Promise<Evidence> {
    const citation = citationOf(evidence as Evidence)
    // A promoted record changes with its entry, so the link to it is not a citation.
    const print = evidence.promoted === true ? undefined : parseFingerprint(evidence.fingerprint)
    return { ...evidence, ...(citation && print && (await this.judge(citation, print))) } as Evidence
  }

  private async judge(citation: Citation, print: Fingerprint): Promise<Partial<Evidence>> {
    const source = this.read(citation.path)
    const lines = source instanceof Source ? locate(source, print, citation) : undefined
    if (lines === citation) return { freshness: 'fresh' }
    if (!(await this.isOurs(print))) return {}
    if (lines) return { freshness: 'moved', movedTo: formatRef({ ...lines, path: citation.path }) }
    if (source !== 'absent' && source !== 'no file') return { freshness: 'stale' }
    if (await this.isLeftOut(citation.path)) return {}
    if (isUnseen(print)) return { freshness: 'missing' }

    const renamed = await this.search(citation.path, false, (other) => {
      const there = locate(other, print, citation)
      // The same lines amid other code are a copy, such as a licence header.
      const score = there ? (likeness(other, print, 'surroundings') ?? Number(print.length > 0)) : 0
      return there && score >= ALIKE ? { lines: there, score } : undefined
    })
    if (renamed) return { freshness: 'moved', movedTo: formatRef(renamed) }
    // It may have been renamed to a file that is not checked out.
    for (const path of (await this.candidates?.addedInstead(citation.path)) ?? []) {
      const isAlike = posix.extname(path) === posix.extname(citation.path)
      if (isAlike && this.read(path) === 'absent' && (await this.isLeftOut(path))) return {}
    }
    return { freshness: 'missing' }
  }

  private async isLeftOut(path: string): Promise<boolean> {
    this.checkout ??= new (await import('./git.js')).Checkout(this.root)
    return this.checkout.leavesOut(path)
  }

  /** Searches the files that `old` may have become, and returns the best match in the first group that has one. */
  private async search(old: string, everywhere: boolean, match: Match): Promise<Citation | undefined> {
    if (!pathInProject(this.root, old)) return undefined
    this.candidates ??= new (await import('./git.js')).RenameCandidates(this.root)
    const tried = new Set([old])
    for await (const paths of this.candidates.groups(old, everywhere)) {
      let best: { place: Citation; score: number } | undefined
      let budget = SEARCHED_BYTES
      for (const path of paths) {
        if (budget <= 0 || best?.score === 1) break
        if (tried.has(path)) continue
        tried.add(path)
        const source = this.read(path)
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

  private read(path: string): Source | Unread {
    const source = this.sources.get(path) ?? readSource(this.root, path)
    this.sources.set(path, source)
    return source
  }
}
