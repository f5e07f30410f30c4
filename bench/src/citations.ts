import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { citationOf, createMemoryStore } from '@mootbook/core'
import { confirmEntry, MootError, withCitations } from '@mootbook/sdk'
import { diffOf, type FileDiff, git, lineAfter, touches } from './git-diff.js'
import { printTable, printTarget } from './report.js'
import { seeded } from './text.js'

const LENGTHS: readonly number[] = [1, 3, 10, 30]
const GAPS: readonly number[] = [10, 100, 1000]
const PAIRS_PER_GAP = 4
const RANGES_PER_PAIR = 1000
const SOURCE: readonly string[] = 'c cc cpp css go h java js jsx kt md php py rb rs scss sh ts tsx'
  .split(' ')
  .map((extension) => `*.${extension}`)

interface Range {
  path: string
  start: number
  end: number
}

interface Outcome {
  length: number
  truth: 'changed' | 'untouched' | 'white space'
  flagged: boolean
  renamed: boolean
  /** Untouched: it is reported where git has it. Changed: confirming anchors it about where git has it. */
  placed: boolean | undefined
}

/** Only files that the diff names are cited: any other would be fresh without effort. Ranges begin and end on code. */
function sample(root: string, paths: readonly string[], random: () => number): Range[] {
  const ranges: Range[] = []
  for (
    let tries = 0;
    tries < RANGES_PER_PAIR * 20 && ranges.length < Math.min(RANGES_PER_PAIR, paths.length * 40);
    tries++
  ) {
    const path = paths[Math.floor(random() * paths.length)] ?? ''
    const text = readFileSync(join(root, path), 'utf8')
    const lines = text.split('\n')
    const start = 1 + Math.floor(random() * lines.length)
    const end = start + (LENGTHS[ranges.length % LENGTHS.length] ?? 1) - 1
    const isNew = !ranges.some((range) => range.path === path && range.start === start && range.end === end)
    if (isNew && !text.includes('\0') && lines[start - 1]?.trim() && lines[end - 1]?.trim())
      ranges.push({ path, start, end })
  }
  return ranges
}

/** The share of the lines in either range that are in both. */
function overlap(ref: string | undefined, { start, end }: Range, diff: FileDiff): number {
  const { path, start: first = 0, end: last = 0 } = citationOf({ ref: ref ?? '', fingerprint: '' }) ?? {}
  const [from, to] = [lineAfter(diff, start, 'start'), lineAfter(diff, end, 'end')]
  if (path !== diff.path) return 0
  return (Math.min(last, to) - Math.max(first, from) + 1) / (Math.max(last, to) - Math.min(first, from) + 1)
}

async function replay(root: string, old: string, later: string, random: () => number): Promise<Outcome[]> {
  const [oldTree = '', laterTree = ''] = [old, later].map((commit) => git(root, 'ls-tree', '-rl', commit))
  const regular = new Set(oldTree.match(/(?<=^100\d+ blob [^\t]+\t).*/gm))
  // Files of a million bytes or more are built, not written, and a partial copy of a repository lacks them.
  const large = (oldTree + laterTree).match(/(?<= (?:BAD|\d{7,})\t).*/g) ?? []
  git(root, 'read-tree', '--empty')
  git(root, 'clean', '-qfdx')
  git(root, 'sparse-checkout', 'set', '--no-cone', ...SOURCE, ...large.map((path) => `!/${path}`))
  const between = [old, later, '--', ...SOURCE, ...large.map((path) => `:!${path}`)]
  const exact = diffOf(root, between)
  const loose = diffOf(root, ['-w', '--ignore-blank-lines', ...between])
  const memory = { ...withCitations(createMemoryStore(), { root }), root }
  git(root, 'checkout', '-qf', '--detach', old)
  const cited: [id: string, range: Range][] = []
  for (const range of sample(
    root,
    [...exact.keys()].filter((path) => regular.has(path)),
    random,
  )) {
    const evidence = [`${range.path}:${range.start}-${range.end}`]
    cited.push([(await memory.write({ topics: ['code'], text: 'Cited', evidence })).entry.key, range])
  }

  git(root, 'checkout', '-qf', '--detach', later)
  const { entries } = await memory.list({ limit: RANGES_PER_PAIR })
  const outcomes: Outcome[] = []
  for (const [id, range] of cited) {
    const { path, start, end } = range
    const { ref, freshness, movedTo } = entries.find(({ key }) => key === id)?.evidence[0] ?? {}
    const diff = exact.get(path) as FileDiff
    const truth = !touches(diff, start, end)
      ? 'untouched'
      : touches(loose.get(path), start, end)
        ? 'changed'
        : 'white space'
    const flagged = freshness === 'stale' || freshness === 'missing'
    let placed = truth === 'untouched' && !flagged ? overlap(movedTo ?? ref, range, diff) === 1 : undefined
    if (truth === 'changed' && flagged && diff.path !== null) {
      const confirmed = await confirmEntry(memory, { id }).catch((error: unknown) => {
        if (!(error instanceof MootError && error.code === 'NOT_FOUND')) throw error
      })
      placed = confirmed ? overlap(confirmed.reanchored[0]?.to, range, diff) >= 0.5 : undefined
    }
    outcomes.push({
      length: end - start + 1,
      truth,
      flagged,
      renamed: diff.path !== null && diff.path !== path,
      placed,
    })
  }
  return outcomes
}

function percent(outcomes: readonly Outcome[], holds: (outcome: Outcome) => unknown): number {
  return (100 * outcomes.filter(holds).length) / outcomes.length
}

function rowOf(name: string, outcomes: readonly Outcome[]): string[] {
  const share = (among: readonly Outcome[], field: 'flagged' | 'placed'): string =>
    among.length === 0 ? 'none' : `${percent(among, (each) => each[field]).toFixed(1)}% of ${among.length}`
  const [changed = [], untouched = [], spaced = []] = ['changed', 'untouched', 'white space'].map((kind) =>
    outcomes.filter(({ truth }) => truth === kind),
  )
  const judged = (among: Outcome[]): Outcome[] => among.filter(({ placed }) => placed !== undefined)
  return [
    name,
    share(changed, 'flagged'),
    share(untouched, 'flagged'),
    share(judged(untouched), 'placed'),
    share(judged(changed), 'placed'),
    share(spaced, 'flagged'),
  ]
}

/** Cites ranges at old commits of a repository and rechecks them at later ones, in a clone of its own. */
export async function benchCitations(repository: string): Promise<void> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'moot-replay-')))
  const outcomes: Outcome[] = []
  try {
    git(root, 'clone', '-q', '--shared', '--no-checkout', resolve(repository), '.')
    const commits = git(root, 'rev-list', '--first-parent', 'HEAD').trim().split('\n')
    console.log(`\nCitations, replayed over ${commits.length} commits up to ${commits[0]?.slice(0, 10)}.`)
    const random = seeded(1)
    for (const gap of GAPS.filter((each) => each < commits.length)) {
      for (let pair = 0; pair < PAIRS_PER_GAP; pair++) {
        const at = Math.floor(((commits.length - gap) * pair) / PAIRS_PER_GAP)
        outcomes.push(...(await replay(root, commits[at + gap] ?? '', commits[at] ?? '', random)))
      }
    }
  } finally {
    rmSync(root, { recursive: true, force: true })
  }
  printTable(
    [
      'Ranges',
      'Changed: flagged',
      'Untouched: flagged',
      'Untouched: right place',
      'Confirmed: right place',
      'White space only: flagged',
    ],
    [
      ...LENGTHS.map((lines) =>
        rowOf(
          `Length ${lines}`,
          outcomes.filter(({ length }) => length === lines),
        ),
      ),
      rowOf(
        'In renamed files',
        outcomes.filter(({ renamed }) => renamed),
      ),
      rowOf('All', outcomes),
    ],
  )
  const where = (kind: Outcome['truth']): Outcome[] => outcomes.filter(({ truth }) => truth === kind)
  printTarget(
    'the percentage of changed ranges that are not flagged',
    percent(where('changed'), ({ flagged }) => !flagged),
    5,
  )
  printTarget(
    'the percentage of untouched ranges that are flagged',
    percent(where('untouched'), ({ flagged }) => flagged),
    2,
  )
}
