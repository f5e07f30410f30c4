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
import { checkRequest, invalid, isLost } from '@mootbook/core/internal'
import { faultIn } from './anchor.js'
import { pathInProject, refOf } from './paths.js'
import { Rechecker } from './recheck.js'
import { readSource, Source } from './source.js'

interface Step {
  old: Evidence
  /** A place in the project, or a ref as the caller typed it. */
  to: Citation | string
}

const FIELDS: readonly string[] = ['id', 'ref', 'replaces', 'revision', 'author', 'agent']

function checkConfirm(request: ConfirmRequest): void {
  checkRequest(request, FIELDS)
  if (request.ref !== undefined && typeof request.ref !== 'string') throw invalid('ref must be a string.')
  if (request.replaces !== undefined && request.ref === undefined)
    throw invalid('Give the new ref that is to replace that evidence.')
}

function listed(evidence: readonly Evidence[]): string {
  return evidence.map(({ ref }) => JSON.stringify(ref)).join(', ')
}

/** The evidence that a new ref stands for: the one named, or else the only one that it can mean. */
function meantBy({ id, evidence }: Entry, ref: string, replaces: string | undefined): Evidence {
  if (replaces !== undefined) {
    const named = evidence.find((item) => item.ref === replaces)
    if (named) return named
    throw new MootError(
      'NOT_FOUND',
      `${id} has no evidence ${JSON.stringify(replaces)}. It has: ${listed(evidence) || 'none'}.`,
    )
  }
  const cited = evidence.filter((item) => citationOf(item))
  if (cited.length === 0)
    throw invalid(`${id} cites no code, so there is nothing to replace. Add it as evidence.`)
  const name = citationOf({ ref, fingerprint: '' })?.path.split('/').at(-1)
  const inFile = cited.filter((item) => citationOf(item)?.path.split('/').at(-1) === name)
  const [only, another] =
    [inFile.filter(isLost), cited.filter(isLost), inFile, cited].find(({ length }) => length > 0) ?? []
  if (only && !another) return only
  throw invalid(
    `Say which citation the new ref replaces (--replaces, or in a tool as a second evidence): ${listed(cited)}.`,
  )
}

/** Where one citation is to be anchored; nothing if it is fine as it is, or was not found. */
async function placeOf(root: string, rechecker: Rechecker, old: Evidence): Promise<Citation | undefined> {
  if (old.freshness === 'moved') return citationOf({ ...old, ref: old.movedTo ?? old.ref })
  if (isLost(old)) return rechecker.likelyPlace(old)
  // A signed hash counts white space too.
  if (old.freshness === 'fresh' && old.material === 'differs') return citationOf(old)
  // Evidence that was written without a fingerprint gets one now.
  const citation = old.fingerprint === undefined ? citationOf(old) : undefined
  const path = citation && pathInProject(root, citation.path)
  const source = path && readSource(root, path)
  if (!path || !(source instanceof Source)) return undefined
  return faultIn(source, citation) === undefined ? { ...citation, path } : undefined
}

async function plan(root: string, entry: Entry, { ref, replaces }: ConfirmRequest): Promise<Step[]> {
  const rechecker = new Rechecker(root)
  const given = ref === undefined ? undefined : { old: meantBy(entry, ref, replaces), to: ref }
  const steps: Step[] = []
  const lost: Evidence[] = []
  for (const old of entry.evidence.filter((item) => item !== given?.old)) {
    const to = await placeOf(root, rechecker, old)
    if (to) steps.push({ old, to })
    else if (isLost(old)) lost.push(old)
  }
  // The ref goes first, since it alone can be refused. Others that are lost can be given one at a time.
  if (given) return [given, ...steps]
  if (lost.length === 0) return steps
  throw new MootError(
    'NOT_FOUND',
    `Nothing was changed: the code of ${listed(lost)} was not found. Confirm ${entry.id} with its new ref, or supersede the entry if it no longer holds.`,
  )
}

/**
 * Says that an entry still holds, and anchors its citations to the code as it is now. This is upkeep, which is
 * legal in any status. `memory` must have citations, as one from `openProject` has.
 */
export async function confirmEntry(
  memory: MemoryStore & { root: string },
  request: ConfirmRequest,
): Promise<ConfirmResult> {
  checkConfirm(request)
  const { id, author, agent } = request
  const { root } = memory
  let result: ChangeResult = { ...(await memory.get({ id })), event: null }
  const reanchored: ConfirmResult['reanchored'] = []
  const anchored: Evidence[] = []
  for (const { old, to } of await plan(root, result.entry, request)) {
    const { fingerprint: _, sha256: __, ...kept } = old
    // An absolute path cannot be mistaken for one from the working directory.
    const ref = typeof to === 'string' ? to : refOf({ ...to, path: join(root, to.path) })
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
