// `moot confirm`: anchors an entry's citations to the code as it is now.
import { join } from 'node:path'
import {
  type ChangeResult,
  type Citation,
  type ConfirmRequest,
  type ConfirmResult,
  citationOf,
  type Entry,
  type Evidence,
  type MemoryStore,
  MootError,
} from '@mootbook/core'
import {
  checkRequest,
  HASH_SUFFIX,
  invalid,
  isLost,
  isOwnedByPerson,
  isUntrustedAgent,
} from '@mootbook/core/driver'
import { findPlace, whyUncitable } from './anchor.js'
import { measureNesting, parseFingerprint } from './fingerprint.js'
import { estimate, locateText } from './locate.js'
import { Rechecker } from './recheck.js'
import { formatRef, pathInProject, readSource, Source } from './source.js'

/** One citation to replace. */
interface Step {
  old: Evidence
  /** A place in the project, or the words that stand for code which is gone. */
  to: Citation | string
}

/** A store with citations, and how it was opened. */
export type CitingStore = MemoryStore & {
  root: string
  /** Where a relative path is looked for before `root`. */
  dir?: string
  agent?: string
  trustedAgents?: readonly string[]
}

const FIELDS: readonly string[] = ['id', 'ref', 'gone', 'replaces', 'revision', 'author', 'agent']

function checkConfirm(request: ConfirmRequest): void {
  checkRequest(request, FIELDS)
  const { ref, gone, replaces } = request
  if (ref !== undefined && typeof ref !== 'string') throw invalid('ref must be a string.')
  if (gone !== undefined && (typeof gone !== 'string' || gone.trim() === ''))
    throw invalid('gone must say what became of the code, such as "removed in 3ebd975".')
  if (ref !== undefined && gone !== undefined)
    throw invalid('Give the new ref, or say that the code is gone, not both.')
  if (replaces !== undefined && (ref ?? gone) === undefined)
    throw invalid('Give the new ref that is to replace that evidence.')
}

function quoteRefs(evidence: readonly Evidence[]): string {
  return evidence.map(({ ref }) => JSON.stringify(ref)).join(', ')
}

/** Finds the evidence that a new ref replaces: the one named, or else the only one that it can mean. */
function findReplaced({ id, evidence }: Entry, ref: string, replaces: string | undefined): Evidence {
  if (replaces !== undefined) {
    const named = evidence.find((item) => item.ref === replaces)
    if (named) return named
    throw new MootError(
      'NOT_FOUND',
      `${id} has no evidence ${JSON.stringify(replaces)}. It has: ${quoteRefs(evidence) || 'none'}.`,
    )
  }
  const cited = evidence.filter((item) => citationOf(item) && item.promoted !== true)
  if (cited.length === 0)
    throw invalid(`${id} cites no code, so there is nothing to replace. Add it as evidence.`)
  const name = citationOf({ ref, fingerprint: '' })?.path.split('/').at(-1)
  const inFile = cited.filter((item) => citationOf(item)?.path.split('/').at(-1) === name)
  const [only, another] =
    [inFile.filter(isLost), cited.filter(isLost), inFile, cited].find(({ length }) => length > 0) ?? []
  if (only && !another) return only
  throw invalid(
    `Say which citation the new ref replaces (--replaces, or in a tool as a second evidence): ${quoteRefs(cited)}.`,
  )
}

/** Finds where to anchor a citation. Returns undefined if it is fine as it is, or its code was not found. */
async function findAnchor(root: string, rechecker: Rechecker, old: Evidence): Promise<Citation | undefined> {
  if (old.freshness === 'moved') return citationOf({ ...old, ref: old.movedTo ?? old.ref })
  if (isLost(old)) return rechecker.likelyPlace(old)
  // A signed hash counts white space too.
  if (old.freshness === 'fresh' && old.material === 'differs') return citationOf(old)
  // Evidence that was written without a fingerprint, or with one that ignores indentation, gets a new one.
  const isUnnested = old.freshness === 'fresh' && !parseFingerprint(old.fingerprint)?.nesting
  const citation = old.fingerprint === undefined || isUnnested ? citationOf(old) : undefined
  const path = citation && pathInProject(root, citation.path)
  const source = path && readSource(root, path)
  if (!path || !(source instanceof Source)) return undefined
  if (isUnnested && !measureNesting(source, citation)) return undefined
  return whyUncitable(source, citation) === undefined ? { ...citation, path } : undefined
}

/** The change that the caller asked for by name. Text that is not a place in the code never replaces a citation. */
function requestedStep(
  { root, dir = root }: CitingStore,
  entry: Entry,
  { ref, gone, replaces }: ConfirmRequest,
): Step | undefined {
  if (gone !== undefined) {
    const old = findReplaced(entry, '', replaces)
    if (isLost(old)) return { old, to: `${old.ref.replace(HASH_SUFFIX, '')} (gone: ${gone.trim()})` }
    throw invalid(
      `Nothing was changed: ${quoteRefs([old])} is neither stale nor missing, so its code is not gone.`,
    )
  }
  if (ref === undefined) return undefined
  const to = findPlace(ref, root, dir)
  if (to) return { old: findReplaced(entry, ref, replaces), to }
  throw invalid(
    `Nothing was changed: ${JSON.stringify(ref.slice(0, 200))} is no place in the code. Give a file or its lines, such as src/db.ts:10-20. If the code is gone and the entry still holds, run: moot confirm ${entry.id} --gone "what became of it"`,
  )
}

/** Whether the new place overlaps the cited code, or what is left of it. */
async function followsCode(root: string, rechecker: Rechecker, { old, to }: Step): Promise<boolean> {
  const cited = citationOf(old)
  if (typeof to === 'string' || !cited) return false
  const places = [old.freshness === 'moved' || isLost(old) ? await findAnchor(root, rechecker, old) : cited]
  const print = parseFingerprint(old.fingerprint)
  const source = readSource(root, to.path)
  if (print && source instanceof Source && cited.start !== undefined) {
    // The code may have gone to another file while its own is still there.
    const lines = locateText(source, print, cited) ?? estimate(source, print)
    if (lines && print.isDistinctive) places.push({ ...lines, path: to.path })
  }
  const overlaps = ({ start = 1, end = Number.POSITIVE_INFINITY }: Citation): boolean =>
    start <= (to.end ?? start) && end >= (to.start ?? end)
  return places.some((place) => place?.path === to.path && overlaps(place))
}

/** Whether a person stands behind the entry, or has given it any of its evidence. */
async function isCitedByPeople(memory: MemoryStore, entry: Entry): Promise<boolean> {
  if (isOwnedByPerson(entry)) return true
  const { events } = await memory.history({ id: entry.key })
  return events.some(({ type, agent }) => type === 'evidence' && agent === undefined)
}

async function planSteps(memory: CitingStore, entry: Entry, request: ConfirmRequest): Promise<Step[]> {
  const { root } = memory
  const rechecker = new Rechecker(root)
  const given = requestedStep(memory, entry, request)
  const isAgent = isUntrustedAgent({ agent: request.agent ?? memory.agent }, memory.trustedAgents)
  if (
    given &&
    isAgent &&
    !(await followsCode(root, rechecker, given)) &&
    (await isCitedByPeople(memory, entry))
  )
    throw new MootError(
      'DENIED',
      `Nothing was changed: ${quoteRefs([given.old])} is a person's citation, and an agent may only follow that code to where it is now. Add what you found as evidence, or contest the entry, and ask a person to confirm it.`,
    )
  const steps: Step[] = []
  const lost: Evidence[] = []
  for (const old of entry.evidence.filter((item) => item !== given?.old && item.promoted !== true)) {
    const to = await findAnchor(root, rechecker, old)
    if (to) steps.push({ old, to })
    else if (isLost(old)) lost.push(old)
  }
  // The ref goes first, since it alone can be refused. Others that are lost can be given one at a time.
  if (given) return [given, ...steps]
  if (lost.length === 0) return steps
  throw new MootError(
    'NOT_FOUND',
    `${entry.id} was not changed: the code of ${quoteRefs(lost)} was not found. Confirm it with the code's new ref, or with --gone if it holds without that code. Supersede it if it no longer holds.`,
  )
}

/**
 * Says that an entry still holds, and anchors its citations to the code as it is now. This is upkeep, which is
 * legal in any status. `memory` must have citations, as one from `openProject` has.
 */
export async function confirmEntry(memory: CitingStore, request: ConfirmRequest): Promise<ConfirmResult> {
  checkConfirm(request)
  const { id, author, agent } = request
  const { root } = memory
  let result: ChangeResult = { ...(await memory.get({ id })), event: null }
  const reanchored: ConfirmResult['reanchored'] = []
  const anchored: Evidence[] = []
  for (const { old, to } of await planSteps(memory, result.entry, request)) {
    const { fingerprint: _, sha256: __, ...kept } = old
    // An absolute path cannot be mistaken for one from the working directory.
    const ref = typeof to === 'string' ? to : formatRef({ ...to, path: join(root, to.path) })
    // An earlier step may have moved its code to the very ref that this one removes.
    const displaced = anchored.filter((item) => item.ref === old.ref)
    const revision = result.event === null ? request.revision : undefined
    const evidence = [{ ...kept, ref }, ...displaced]
    result = await memory.addEvidence({
      id,
      author,
      agent,
      revision,
      evidence,
      upkeep: true,
      replaces: old.ref,
    })

    const { events } = await memory.history({ id })
    const event = events.find((each) => each.id === result.event) as { evidence?: Evidence[] } | undefined
    const [stored = { ref }] = event?.evidence ?? []
    anchored.push(stored)
    reanchored.push({ from: old.ref, to: stored.ref })
  }
  return { ...result, reanchored }
}
