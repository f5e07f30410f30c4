import { existsSync } from 'node:fs'
import { type Citation, citationOf, type Evidence, LIMITS, MootError, type Warning } from '@mootbook/core'
import { COMMITMENT, isObject } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import { type Fingerprint, fingerprintOf, formatFingerprint, UNSEEN } from './fingerprint.js'
import { pathInProject, refOf, resolveTyped } from './paths.js'
import { MAX_SOURCE_BYTES, readSource, Source, type Unread } from './source.js'

interface Setting {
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

function refusal(ref: string, why: string): MootError {
  return new MootError('INVALID_INPUT', `Cannot cite ${JSON.stringify(ref.slice(0, 200))}: ${why}`)
}

function outside(ref: string): MootError {
  return refusal(
    ref,
    `it is outside the repository, or in .git. Cite a file of the project, or a URL. ${AS_TEXT}`,
  )
}

/** Why these lines of the file cannot be cited, if they cannot. */
export function faultIn({ lines, isBinary }: Source, { start, end = 0 }: Citation): string | undefined {
  if (start === undefined) return undefined
  if (isBinary) return 'the file is not text. Cite it without lines.'
  if (start < 1 || end < start) return 'lines count from 1, and the lower one comes first.'
  if (end > lines.length) return `the file has only ${counted(lines.length, 'line')}.`
  const isBlank = lines.slice(start - 1, end).every((line) => line.trim() === '')
  return isBlank ? 'there is only white space there. Check the line numbers.' : undefined
}

/** The ref from the root and a fingerprint, as far as the evidence names a file. */
function anchor(ref: string, { root, dir, mustExist }: Setting): { ref: string; print?: Fingerprint } {
  const looksLikePath = citationOf(ref) !== undefined
  // `Makefile` and `my notes.md:3` look like free text, and are citations if there is such a file.
  const typed = /:\/\/|[\0\n]/.test(ref) ? undefined : citationOf({ ref, fingerprint: '' })
  const file = typed && resolveTyped(typed.path, [dir, root])
  if (!typed || !file || !(looksLikePath || existsSync(file))) return { ref }
  // A path that is nowhere is judged from where it was typed: `../new.ts` may well be in the project.
  const path = pathInProject(
    root,
    existsSync(file) || !ref.startsWith('.') ? file : resolveTyped(typed.path, [dir]),
  )
  if (path === undefined) throw outside(ref)

  const citation = { ...typed, path }
  const stored = refOf(citation) + (COMMITMENT.exec(ref)?.[0] ?? '')
  const source = readSource(root, path)
  if (source instanceof Source) {
    const fault = faultIn(source, citation)
    if (fault) throw refusal(ref, fault)
    return { ref: stored, print: fingerprintOf(source, citation) }
  }
  if (!looksLikePath) return { ref }
  if (typed.start !== undefined && source === 'absent' && !mustExist) return { ref: stored, print: UNSEEN }
  if (typed.start !== undefined || source === 'unreadable' || (mustExist && source === 'absent'))
    throw refusal(ref, WHY_UNREAD[source])
  // `and/or` may be a word, and stays as it is. A folder needs a slash to go on looking like a path.
  if (path === '' || (source === 'absent' && !/^[.~/\\]|^\w:/.test(ref))) return { ref }
  return { ref: citationOf(stored) ? stored : `${stored}${source === 'no file' ? '/' : ''}` }
}

async function warnOfAbsence(ref: string, { root, onWarning }: Setting): Promise<void> {
  const path = citationOf(ref)?.path ?? ref
  const name = JSON.stringify(path.slice(0, 200))
  const { Checkout } = await import('./checkout.js')
  const message = (await new Checkout(root).leavesOut(path))
    ? `The file ${name} is not checked out, so its lines were not read. Confirm the entry where it is checked out.`
    : `There is no file ${name} here, so its citation shows as missing. If the path is wrong, confirm the entry with the right one.`
  onWarning?.({ code: 'MISSING_FILE', message })
}

/** The lines or the file that a typed ref names. Returns undefined for a commit, a URL, a folder or free text. */
export function findPlace(ref: string, root: string, dir: string): Citation | undefined {
  const { ref: stored, print } = anchor(ref.trim(), { root, dir, mustExist: true })
  return print && citationOf({ ref: stored, fingerprint: '' })
}

/** Evidence as it is to be stored. What is not evidence at all is passed on, for the store to refuse. */
export async function anchorAll(items: readonly unknown[], setting: Setting): Promise<unknown[]> {
  if (items.length > LIMITS.listLength) return [...items]
  let marks: string[] | undefined
  const anchored: unknown[] = []
  for (const item of items) {
    const given = isObject(item) ? item : { ref: item }
    if (typeof given.ref !== 'string' || given.ref.length > LIMITS.refLength) anchored.push(item)
    else if (given.fingerprint !== undefined) {
      // It was read from a store, and goes on speaking of the code as it was then.
      const path = citationOf(given as Evidence)?.path
      if (path !== undefined && pathInProject(setting.root, path) === undefined) throw outside(given.ref)
      anchored.push(item)
    } else {
      const { ref, print } = anchor(given.ref.trim(), setting)
      if (print === UNSEEN) await warnOfAbsence(ref, setting)
      if (print && setting.shared) marks ??= await (await import('./project-marks.js')).marksOf(setting.root)
      const fingerprint = print && formatFingerprint({ ...print, project: marks ?? [] })
      anchored.push({ ...given, ref, ...(fingerprint && { fingerprint }) })
    }
  }
  return anchored
}
