import type { Entry, Evidence } from './entry.js'

/** A file, or some of its lines. */
export interface Citation {
  /** With forward slashes. It comes from a ref, so it may lead anywhere: check it before opening it. */
  path: string
  /** From 1. `start` and `end` are both there, or neither. */
  start?: number
  end?: number
}

/** `:40`, `:40-55`, a compiler's `:40:7`, or GitHub's `#L40-L55`. */
const LINES: RegExp = /(?::L?(\d+)(?::\d+|[-–]L?(\d+))?|#L(\d+)(?:C\d+)?(?:-L?(\d+)(?:C\d+)?)?)$/
export const HASH_SUFFIX: RegExp = /#sha256=\w*$/
const PROSE_OR_URL: RegExp = /[\s:#?*"<>|]/
const DRIVE: RegExp = /^[a-z]:(?=\/)/i
const HOST: RegExp = /^(?:[\w-]+\.)+(?:com|org|net|io|dev|app|edu|gov|local|internal|\d+)(?:\/|$)/i
const EXTENSION: RegExp = /\.[a-z]\w*$/i

/** Uses forward slashes, drops `.` and empty parts, and resolves `..` where it can. */
export function normalisePath(path: string): string {
  const parts: string[] = []
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop()
    else if (part !== '' && part !== '.') parts.push(part)
  }
  return (/^[\\/]/.test(path) ? '/' : '') + parts.join('/')
}

function looksLikePath(typed: string): boolean {
  const path = typed.replaceAll('\\', '/').replace(DRIVE, '')
  return !PROSE_OR_URL.test(path) && !HOST.test(path) && (path.includes('/') || EXTENSION.test(path))
}

/**
 * Returns the file and lines that evidence cites, or undefined for a commit, a URL or free text. A bare ref must
 * look like a path, which `Makefile` and `my notes.md` do not. Evidence with a fingerprint always cites a file.
 */
export function citationOf(evidence: string | Evidence): Citation | undefined {
  const { ref, fingerprint }: Evidence = typeof evidence === 'string' ? { ref: evidence } : evidence
  const place = ref.replace(HASH_SUFFIX, '')
  const lines = LINES.exec(place)
  const typed = place.slice(0, lines?.index)
  const path = normalisePath(typed)
  if (path === '' || (fingerprint === undefined && !looksLikePath(typed))) return undefined
  if (!lines) return { path }
  const start = Number(lines[1] ?? lines[3])
  return { path, start, end: Number(lines[2] ?? lines[4] ?? start) }
}

/** An entry's own evidence, then that of its supports and contests. */
export function allEvidence({
  evidence,
  supports,
  contests,
}: Pick<Entry, 'evidence' | 'supports' | 'contests'>): Evidence[] {
  return evidence.concat(...[...supports, ...contests].map((voice) => voice.evidence))
}

/** The files that an entry, its supports and its contests cite. */
export function citedPaths(entry: Entry): string[] {
  return allEvidence(entry).flatMap((evidence) => citationOf(evidence)?.path ?? [])
}

/** Whether the cited code has changed or gone, so that a person should look at the entry again. */
export function isLost({ freshness }: Pick<Evidence, 'freshness'>): boolean {
  return freshness === 'stale' || freshness === 'missing'
}
