// `moot check`: stale citations, open contests, dangling links and bad lines, with the problems of `problems.ts`.
import { citationOf, type Entry, type Evidence, type MemoryStore, MootError } from '@mootbook/core'
import { isLost, isUnknownId, listAll } from '@mootbook/core/driver'
import { gitBytes, gitList } from '@mootbook/node'
import { parseFingerprint } from '../citations/fingerprint.js'
import { locate } from '../citations/locate.js'
import { Rechecker } from '../citations/recheck.js'
import { formatRef, Source } from '../citations/source.js'
import { OWN_KB, readUserConfig } from '../config/read.js'
import { emitWarning, openProject, type ProjectOptions } from '../project/open.js'
import { locateWorkingKbs, type Range, resolveRange } from '../review/git.js'
import { Review } from '../review/review.js'
import type { CheckOptions, CheckReport } from './index.js'
import { findBranchProblems, findKbProblems } from './problems.js'

/** Whether a branch has changed, added, deleted or renamed cited code. `likely` is where lost code seems to be now. */
type IsTouched = (evidence: Evidence, likely: string | undefined) => Promise<boolean>

const PAGE_SIZE = 1000

/** Compares the files as they are now, committed or not, with the commit `base`. */
async function compareCode(root: string, base: string): Promise<IsTouched> {
  const [changed, untracked = []] = await Promise.all([
    gitList(root, 'diff', '--name-only', '-z', '--no-renames', '--no-ext-diff', '--relative', base, '--'),
    gitList(root, 'ls-files', '-z', '--others', '--exclude-standard'),
  ])
  if (!changed)
    throw new MootError(
      'STORAGE',
      `Git could not compare the files with the commit ${base}. Try "git diff" to see why.`,
    )
  const paths = new Set([...changed, ...untracked])
  const oldSources = new Map<string, Source | undefined>()

  return async (evidence, likely) => {
    const cited = citationOf(evidence)
    if (!cited) return false
    const print = parseFingerprint(evidence.fingerprint)
    if (!print) return paths.has(cited.path) || [...paths].some((path) => path.startsWith(`${cited.path}/`))
    const path =
      citationOf({ ...evidence, ref: evidence.movedTo ?? likely ?? evidence.ref })?.path ?? cited.path
    if (!evidence.freshness || !(paths.has(path) || paths.has(cited.path))) return false
    if (isLost(evidence)) return true
    // Code that the base had in this file already was at most pushed up or down.
    if (!oldSources.has(path)) {
      const bytes = await gitBytes(root, ['cat-file', 'blob', `${base}:./${path}`])
      oldSources.set(path, bytes && new Source(bytes))
    }
    const old = oldSources.get(path)
    return !old || !locate(old, print, cited)
  }
}

async function exists(store: MemoryStore, id: string): Promise<boolean> {
  try {
    await store.get({ id })
    return true
  } catch (error) {
    if (isUnknownId(error)) return false
    if (error instanceof MootError && error.code === 'AMBIGUOUS_ID') return true
    throw error
  }
}

/** Adds one KB's citations, contests and links to the report. With `isTouched`, only those that the branch bears on. */
async function checkEntries(
  report: CheckReport,
  store: MemoryStore,
  live: readonly Entry[],
  isTouched: IsTouched | undefined,
): Promise<void> {
  const rechecker = new Rechecker(report.root)
  const known = new Map(live.map(({ id }) => [id, true]))
  const countFindings = (): number =>
    report.citations.length + report.contested.length + report.dangling.length
  for (const entry of live) {
    const { id } = entry
    const findingsBefore = countFindings()
    report.checked.entries++
    // The evidence of supports and contests records what was said at the time, and nobody can re-anchor it.
    for (const evidence of entry.evidence) {
      const { ref, freshness, movedTo } = evidence
      if (freshness) report.checked.citations++
      const place = isLost(evidence) ? await rechecker.likelyPlace(evidence) : undefined
      const likely = place && formatRef(place)
      const details = {
        ...(freshness && { freshness }),
        ...(movedTo && { movedTo }),
        ...(likely && { likely }),
      }
      if (isTouched ? await isTouched(evidence, likely) : freshness && freshness !== 'fresh')
        report.citations.push({ id, ref, ...details })
    }
    if (isTouched && countFindings() === findingsBefore) continue
    if (entry.status === 'contested') report.contested.push(id)
    for (const to of entry.related) {
      if (!known.has(to)) known.set(to, await exists(store, to))
      if (!known.get(to)) report.dangling.push({ from: id, to })
    }
    if (countFindings() > findingsBefore) report.entries.push(entry)
  }
}

/** Adds the findings in each KB as it stands to the report. */
async function checkKbs(
  report: CheckReport,
  dir: string,
  options: ProjectOptions,
  range?: Range,
): Promise<void> {
  const { onWarning = emitWarning } = options
  const reported = new Set(
    report.problems.flatMap(({ code, events = [] }) => (code === 'DELETED' ? events : [])),
  )
  const memory = await openProject(dir, {
    ...options,
    onWarning: (warning) =>
      warning.code === 'BAD_LINE' ? void report.badLines.push(warning) : onWarning(warning),
  })
  try {
    const { root } = memory
    report.root = root
    const isTouched = range?.base === undefined ? undefined : await compareCode(root, range.base)
    // A user's default KBs have no say in the check. The repository's other KBs are checked for problems alone,
    // so that what a merge or a purge leaves behind does not go unseen because nobody named its KB.
    const main = options.kb === undefined ? [memory.kb] : memory.scope()
    const located = options.kb === undefined ? await locateWorkingKbs(root, readUserConfig()) : []
    const others = [...located].flatMap(([name, files]) => (files && name !== memory.kb ? name : []))
    if (others.length > 0) memory.setScope([...main, ...others])
    // One at a time, so that a KB which cannot be read fails the check.
    for (const kb of [...others, ...main]) {
      const store = await memory.store({ kb })
      // What is said about its entries is in the project's KB.
      if (store.capabilities.readOnly) continue
      const live = await listAll(store, { limit: PAGE_SIZE })
      if (main.includes(kb)) await checkEntries(report, store, live, isTouched)
      report.problems = report.problems.concat(await findKbProblems(store, root, live, reported))
    }
  } finally {
    await memory.close()
  }
}

export async function check(dir: string, { since, ...options }: CheckOptions): Promise<CheckReport> {
  const range = since === undefined ? undefined : await resolveRange(dir, since)
  const report: CheckReport = {
    ok: true,
    root: range?.root ?? dir,
    checked: { entries: 0, citations: 0 },
    citations: [],
    contested: [],
    dangling: [],
    badLines: [],
    problems: [],
    entries: [],
  }
  // A store warns of each bad line only once, so the review keeps quiet and `checkKbs` opens the stores afresh.
  const hasLeftRepository =
    range &&
    (await Review.use(range, { ...options, onWarning: () => {} }, async (review) => {
      report.problems = await findBranchProblems(review)
      return review.comparisons.some(({ kb, deleted }) => kb.name === OWN_KB && !kb.log && deleted.length > 0)
    }))
  // If the config now names a store elsewhere, failing to open that must not hide what was lost.
  if (!hasLeftRepository) await checkKbs(report, dir, options, range)
  const { badLines, citations, problems } = report
  return {
    ...report,
    ok: badLines.length === 0 && !citations.some(isLost) && !problems.some(({ fails }) => fails),
  }
}
