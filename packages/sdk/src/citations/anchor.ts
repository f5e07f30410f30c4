// Prepares evidence for storing: makes each cited path relative to the root, and fingerprints the cited code.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type Citation, citationOf, type Evidence, LIMITS, MootError, type Warning } from '@mootbook/core'
import { evidencePattern, HASH_SUFFIX, isObject } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import { type Fingerprint, formatFingerprint, takeFingerprint, UNSEEN } from './fingerprint.js'
import { resolvePattern } from './scope.js'
import {
  formatRef,
  MAX_SOURCE_BYTES,
  pathInProject,
  readSource,
  resolveTyped,
  Source,
  type Unread,
} from './source.js'

interface AnchorOptions {
  root: string
  dir: string
  shared?: boolean
  onWarning?(warning: Warning): void
  /** Refuse a path that names nothing, which is otherwise kept. */
  mustExist: boolean
}

const AS_TEXT = 'If it is not meant as a file, add a few words to it.'

const WHY_UNREAD: Record<Unread, string> = {
  absent: `there is no such file in the project. Check the path. ${AS_TEXT}`,
  'no file': 'it is not a regular file, so it has no lines. Cite a file.',
  'too large': `the file is over ${MAX_SOURCE_BYTES / 2 ** 20} MB. Cite it without lines.`,
  unreadable: 'the file cannot be read. Check its permissions.',
}

function citeError(ref: string, why: string): MootError {
  return new MootError('INVALID_INPUT', `Cannot cite ${JSON.stringify(ref.slice(0, 200))}: ${why}`)
}

function outsideError(ref: string): MootError {
  return citeError(
    ref,
    `it is outside the repository, or in .git. Cite a file of the project, or a URL. ${AS_TEXT}`,
  )
}

/** Says why these lines of the file cannot be cited. Returns undefined if they can. */
export function whyUncitable({ lines, isBinary }: Source, { start, end = 0 }: Citation): string | undefined {
  if (start === undefined) return undefined
  if (isBinary) return 'the file is not text. Cite it without lines.'
  if (start < 1 || end < start) return 'lines count from 1, and the lower one comes first.'
  if (end > lines.length) return `the file has only ${counted(lines.length, 'line')}.`
  const isBlank = lines.slice(start - 1, end).every((line) => line.trim() === '')
  return isBlank ? 'there is only white space there. Check the line numbers.' : undefined
}

/** A glob is stored from the root, like any path. Words that only look like one, such as `n*m/2`, stay as they are. */
function anchorGlob(ref: string, root: string, dir: string): string {
  const [first = ''] = ref.split(/[\\/]/)
  if (!/^(?:|~|\w:)$/.test(first) && !existsSync(join(dir, first))) return ref
  const pattern = resolvePattern(ref, root, dir)
  if (pattern === undefined) throw outsideError(ref)
  return evidencePattern({ ref: pattern }) ? pattern : `${pattern}/`
}

/** Returns the ref to store, with a fingerprint if it names a file. */
function anchor(ref: string, { root, dir, mustExist }: AnchorOptions): { ref: string; print?: Fingerprint } {
  const isGlob = /^[^\s\0]*(?:\*|\{.*,)[^\s\0]*$|^\.[\\/]?$/.test(ref) && !/:\/\/|[\s#]/.test(ref)
  if (isGlob) return { ref: anchorGlob(ref, root, dir) }
  const looksLikePath = citationOf(ref) !== undefined
  // `Makefile` and `my notes.md:3` look like free text, and are citations if there is such a file.
  const typed = /:\/\/|[\0\n]/.test(ref) ? undefined : citationOf({ ref, fingerprint: '' })
  const file = typed && resolveTyped(typed.path, [dir, root])
  if (!typed || !file || !(looksLikePath || existsSync(file))) return { ref }
  // A path that does not exist is resolved from where it was typed: `../new.ts` may well be in the project.
  const path = pathInProject(
    root,
    existsSync(file) || !ref.startsWith('.') ? file : resolveTyped(typed.path, [dir]),
  )
  if (path === undefined) throw outsideError(ref)

  const citation = { ...typed, path }
  const stored = formatRef(citation) + (HASH_SUFFIX.exec(ref)?.[0] ?? '')
  const source = readSource(root, path)
  if (source instanceof Source) {
    const fault = whyUncitable(source, citation)
    if (fault) throw citeError(ref, fault)
    return { ref: stored, print: takeFingerprint(source, citation) }
  }
  // A folder acts as scope. It gets a slash where it would otherwise pass for a file.
  if (source === 'no file' && typed.start === undefined && path !== '')
    return { ref: evidencePattern({ ref: path }) && (citationOf(path) || path === ref) ? path : `${path}/` }
  if (!looksLikePath) return { ref }
  if (typed.start !== undefined && source === 'absent' && !mustExist) return { ref: stored, print: UNSEEN }
  if (typed.start !== undefined || source === 'unreadable' || (mustExist && source === 'absent'))
    throw citeError(ref, WHY_UNREAD[source])
  // `and/or` may be a word, and stays as it is.
  if (path === '' || (source === 'absent' && !/^[.~/\\]|^\w:/.test(ref))) return { ref }
  return { ref: stored }
}

async function warnOfAbsence(ref: string, { root, onWarning }: AnchorOptions): Promise<void> {
  const path = citationOf(ref)?.path ?? ref
  const name = JSON.stringify(path.slice(0, 200))
  const { Checkout } = await import('./git.js')
  const message = new Checkout(root).leavesOut(path)
    ? `The file ${name} is not checked out, so its lines were not read. Confirm the entry where it is checked out.`
    : `There is no file ${name} here, so its citation shows as missing. If the path is wrong, confirm the entry with the right one.`
  onWarning?.({ code: 'MISSING_FILE', message })
}

/** The lines or the file that a typed ref names. Returns undefined for a commit, a URL, a folder or free text. */
export function findPlace(ref: string, root: string, dir: string): Citation | undefined {
  const { ref: stored, print } = anchor(ref.trim(), { root, dir, mustExist: true })
  return print && citationOf({ ref: stored, fingerprint: '' })
}

/** Returns the evidence to store. Malformed items are passed on, for the store to refuse. */
export async function anchorEvidence(items: readonly unknown[], options: AnchorOptions): Promise<unknown[]> {
  if (items.length > LIMITS.listLength) return [...items]
  let marks: string[] | undefined
  const anchored: unknown[] = []
  for (const item of items) {
    const given = isObject(item) ? item : { ref: item }
    if (typeof given.ref !== 'string' || given.ref.length > LIMITS.refLength) anchored.push(item)
    else if (given.fingerprint !== undefined) {
      // It was read from a store, and keeps describing the code as it was then.
      const path = citationOf(given as Evidence)?.path
      if (path !== undefined && pathInProject(options.root, path) === undefined) throw outsideError(given.ref)
      anchored.push(item)
    } else {
      const { ref, print } = anchor(given.ref.trim(), options)
      if (print === UNSEEN) await warnOfAbsence(ref, options)
      if (print && options.shared) marks ??= await (await import('./git.js')).identifyProject(options.root)
      const fingerprint = print && formatFingerprint({ ...print, project: marks ?? [] })
      anchored.push({ ...given, ref, ...(fingerprint && { fingerprint }) })
    }
  }
  return anchored
}
