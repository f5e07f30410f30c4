import { type Entry, type Freshness, type MemoryStore, MootError, type Warning } from '@mootbook/core'
import { wholeList } from '@mootbook/core/driver'
import { isLost } from '@mootbook/core/view'
import { Rechecker } from '../citations/recheck.js'
import { formatRef } from '../citations/source.js'
import { OWN_KB } from '../config/fields.js'
import { readUserConfig } from '../config/user.js'
import { emitWarning, openProject, type ProjectOptions } from '../open-project.js'
import { resolveRange } from '../review/range.js'
import { Review } from '../review/review.js'
import { locateWorkingKbs } from '../review/tree.js'
import { Change } from './change.js'
import { type CheckProblem, findBranchProblems, findProblems } from './problems.js'

export interface CheckOptions extends ProjectOptions {
  /**
   * A branch, tag or commit. Deleted events and the conflicts of a merge with it then fail the check, and only the
   * citations of code that has been touched since are checked.
   */
  since?: string
}

export interface CheckedCitation {
  /** The entry's. */
  id: string
  ref: string
  /** Absent, with `since`, for a path that has no fingerprint. */
  freshness?: Freshness
  movedTo?: string
  /** Where stale or missing code seems to be now, which is where confirming would anchor it. */
  likely?: string
}

export interface CheckReport {
  /** False when a citation is stale or missing, a line is bad, or one of `problems` fails. */
  ok: boolean
  /** The folder that paths are relative to. */
  root: string
  /** How many live entries, and citations of theirs, were looked at. */
  checked: { entries: number; citations: number }
  /** Those that are not fresh; with `since`, those that the change touches. */
  citations: CheckedCitation[]
  /** The ids of entries with an open contest or a conflict. */
  contested: string[]
  /** Entries that list as related one that is not there. */
  dangling: { from: string; to: string }[]
  badLines: Warning[]
  problems: CheckProblem[]
  /** Each entry that `citations`, `contested` or `dangling` names. */
  entries: Entry[]
}

const PAGE_SIZE = 1000

/** A support's or a contest's evidence is a record of what was said then, which nobody can re-anchor. */
async function citationsOf(
  root: string,
  entries: readonly Entry[],
  change?: Change,
): Promise<CheckedCitation[]> {
  const rechecker = new Rechecker(root)
  const citations: CheckedCitation[] = []
  for (const { id, evidence } of entries) {
    for (const item of evidence) {
      const { ref, freshness, movedTo } = item
      const place = isLost(item) ? await rechecker.likelyPlace(item) : undefined
      const likely = place && formatRef(place)
      if (change ? await change.touches(item, likely) : freshness && freshness !== 'fresh')
        citations.push({
          id,
          ref,
          ...(freshness && { freshness }),
          ...(movedTo && { movedTo }),
          ...(likely && { likely }),
        })
    }
  }
  return citations
}

async function isThere(memory: MemoryStore, id: string): Promise<boolean> {
  try {
    await memory.get({ id })
    return true
  } catch (error) {
    if (!(error instanceof MootError)) throw error
    if (error.code === 'AMBIGUOUS_ID') return true
    if (['NOT_FOUND', 'INVALID_INPUT', 'TOO_LARGE'].includes(error.code)) return false
    throw error
  }
}

async function danglingLinks(
  memory: MemoryStore,
  entries: readonly Entry[],
  live: readonly Entry[],
): Promise<CheckReport['dangling']> {
  const known = new Map(live.map(({ id }) => [id, true]))
  const dangling: CheckReport['dangling'] = []
  for (const { id, related } of entries) {
    for (const to of related) {
      if (!known.has(to)) known.set(to, await isThere(memory, to))
      if (!known.get(to)) dangling.push({ from: id, to })
    }
  }
  return dangling
}

type Findings = Omit<CheckReport, 'ok' | 'root' | 'badLines'>

async function checkKb(
  store: MemoryStore,
  root: string,
  change: Change | undefined,
  deleted: ReadonlySet<string>,
): Promise<Findings> {
  const live = await wholeList(store, { limit: PAGE_SIZE })
  const citations = await citationsOf(root, live, change)
  const citing = new Set(citations.map(({ id }) => id))
  const inScope = change ? live.filter(({ id }) => citing.has(id)) : live
  const contested = inScope.filter(({ status }) => status === 'contested').map(({ id }) => id)
  const dangling = await danglingLinks(store, inScope, live)
  const named = new Set([...citing, ...contested, ...dangling.map(({ from }) => from)])
  const rechecked = live.flatMap(({ evidence }) => evidence).filter(({ freshness }) => freshness)
  return {
    checked: { entries: live.length, citations: rechecked.length },
    citations,
    contested,
    dangling,
    problems: await findProblems(store, root, live, deleted),
    entries: live.filter(({ id }) => named.has(id)),
  }
}

function reportOf(
  root: string,
  kbs: readonly Findings[],
  badLines: Warning[],
  shared: CheckProblem[],
): CheckReport {
  const total = (what: keyof Findings['checked']): number =>
    kbs.reduce((sum, kb) => sum + kb.checked[what], 0)
  const citations = kbs.flatMap((kb) => kb.citations)
  const problems = [...shared, ...kbs.flatMap((kb) => kb.problems)]
  return {
    ok: badLines.length === 0 && !citations.some(isLost) && !problems.some(({ fails }) => fails),
    root,
    checked: { entries: total('entries'), citations: total('citations') },
    citations,
    contested: kbs.flatMap((kb) => kb.contested),
    dangling: kbs.flatMap((kb) => kb.dangling),
    badLines,
    problems,
    entries: kbs.flatMap((kb) => kb.entries),
  }
}

/** Finds what needs attention in the memory of the project that holds `dir`. It changes nothing. */
export async function checkProject(
  dir: string = process.cwd(),
  options: CheckOptions = {},
): Promise<CheckReport> {
  const { since, onWarning = emitWarning, ...rest } = options
  const range = since === undefined ? undefined : await resolveRange(dir, since)
  // The store is opened again below, and gives its warnings then.
  const branch =
    range &&
    (await Review.use(range, { ...rest, onWarning: () => {} }, async (review) => ({
      problems: await findBranchProblems(review),
      isHidden: review.kbs.some(
        ({ comparison: { kb, deleted } }) => kb.name === OWN_KB && !kb.log && deleted.length > 0,
      ),
    })))
  const problems = branch?.problems ?? []
  // The config now names a store elsewhere, and failing to open that must not hide what was lost.
  if (range && branch?.isHidden) return reportOf(range.root, [], [], problems)
  const deleted = new Set(problems.flatMap(({ code, events = [] }) => (code === 'DELETED' ? events : [])))
  // A store tells of each bad line once, so it is opened afresh.
  const badLines: Warning[] = []
  const memory = await openProject(dir, {
    ...rest,
    onWarning: (warning) => (warning.code === 'BAD_LINE' ? void badLines.push(warning) : onWarning(warning)),
  })
  try {
    const { root } = memory
    const change = range?.base === undefined ? undefined : await Change.since(root, range.base)
    // One at a time, so that a KB which cannot be read fails the check. A user's default KBs have no say in it.
    const kbs: Findings[] = []
    for (const kb of options.kb === undefined ? [memory.kb] : memory.scope())
      kbs.push(await checkKb(await memory.store({ kb }), root, change, deleted))
    // What a merge or a purge leaves behind must not go unseen because nobody named its KB.
    const located =
      options.kb === undefined
        ? locateWorkingKbs(
            root,
            readUserConfig(() => {}),
            () => {},
          )
        : []
    const others = [...located].flatMap(([name, location]) => (location && name !== memory.kb ? name : []))
    if (others.length > 0) memory.setScope(others)
    const elsewhere: CheckProblem[][] = []
    for (const kb of others) {
      const store = await memory.store({ kb })
      elsewhere.push(await findProblems(store, root, await wholeList(store, { limit: PAGE_SIZE }), deleted))
    }
    return reportOf(root, kbs, badLines, problems.concat(...elsewhere))
  } finally {
    await memory.close()
  }
}
