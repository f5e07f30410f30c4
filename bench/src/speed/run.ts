import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, loadavg, tmpdir, type } from 'node:os'
import { dirname, join } from 'node:path'
import { messageOf } from '@mootbook/core'
import { GN } from '../peers/gnosis.js'
import { chartOf } from './chart.js'
import { type Contender, gnosis, type Indexer, moot, mootServer, mulch, reference } from './contenders.js'
import { measureGrowth } from './growth.js'
import { LANDMARK_STEP, Notes } from './notes.js'
import type { Results } from './results.js'
import { reportOf } from './tables.js'
import { SEGMENTED } from './targets.js'
import { Trial } from './trial.js'

export const PARTS: readonly string[] = [
  'build',
  'worktree',
  'search',
  'hooks',
  'pull',
  'write',
  'segments',
  'growth',
]
const MULCH: string | undefined = process.env.MOOT_TEST_MULCH || undefined
/** Beyond this the peers take minutes for one call. */
const MOST_FOR_PEERS = 100_000
/** Beyond this `gn` takes a minute to search after any change, since it builds its index again. */
const MOST_FOR_REBUILDS = 10_000
/** About as full as a store makes them. */
const PER_SEGMENT = 7000
const FIGURES: RegExp = /(?<=<!-- speed -->\n)[\s\S]*?(?=<!-- end of speed -->)/

export interface SpeedOptions {
  corpus?: string
  sizes: readonly number[]
  parts: readonly string[]
  rounds: number
  json?: string
}

/** Servers are started only once the indexes are built. */
async function compare(
  trial: Trial,
  parts: readonly string[],
  indexers: readonly Indexer[],
  extras: { bareFile?: string; servers?: (() => Promise<Contender>)[] },
): Promise<void> {
  const ours = indexers.filter(({ who }) => who === 'cli')
  const isQuick = ({ who, store }: Contender): boolean => who !== 'gn' || Number(store) <= MOST_FOR_REBUILDS
  if (parts.includes('build')) await trial.build(indexers, extras.bareFile)
  await trial.warm(indexers)
  for (const indexer of parts.includes('worktree') ? ours : []) await trial.worktree(indexer, 'worktree')
  const servers: Contender[] = []
  try {
    for (const indexer of ours) servers.push(await mootServer(indexer))
    for (const start of extras.servers ?? []) servers.push(await start())
    await trial.warm(servers)
    // A program and a server share a project, so they are kept apart: neither then works for the other.
    const groups = [indexers, servers]
    for (const group of parts.includes('search') ? groups : []) await trial.search(group)
    for (const indexer of ours) {
      if (parts.includes('hooks')) await trial.hooks(indexer)
      if (parts.includes('worktree')) await trial.worktree(indexer, 'worktree while open')
    }
    if (parts.includes('pull')) await trial.pull(indexers.filter(isQuick))
    for (const group of parts.includes('write') ? groups : []) {
      await trial.writeThenSearch(group.filter(isQuick))
      await trial.write(group)
    }
  } finally {
    await Promise.all(servers.map(({ peer }) => peer.close()))
  }
}

/** Mootbook's JSONL store beside its peers. The JSON is saved after each size, so a stopped run keeps those. */
export async function measureSpeed({ corpus, sizes, parts, rounds, json }: SpeedOptions): Promise<Results> {
  const unknown = parts.find((part) => !PARTS.includes(part))
  if (unknown) throw new Error(`--parts takes ${PARTS.join(', ')}, not "${unknown}".`)
  if (!sizes.every((size) => Number.isInteger(size) && size >= LANDMARK_STEP))
    throw new Error('--sizes takes whole numbers from 1000, with commas between, such as 1000,10000.')
  if (!GN) console.error('MOOT_TEST_GN names no gn, so Gnosis is left out.')
  if (!MULCH) console.error('MOOT_TEST_MULCH names no mulch, so it is left out.')
  const notes = new Notes(corpus)
  const machine = `Node ${process.versions.node}, ${type()}, ${cpus().length} × ${cpus()[0]?.model}`
  const results: Results = {
    machine,
    text: corpus ? 'real' : 'invented',
    seconds: 0,
    loads: [],
    series: [],
    failures: [],
  }
  const start = performance.now()

  async function stage(
    what: string,
    size: number,
    work: (trial: Trial, dir: string) => Promise<void>,
  ): Promise<void> {
    console.error(`${results.seconds} s: measuring ${what}…`)
    const dir = mkdtempSync(join(tmpdir(), 'moot-bench-'))
    try {
      await work(new Trial(results, notes, size, rounds), dir)
    } catch (error) {
      // The other sizes are still worth their minutes.
      results.failures.push(`${what}: ${messageOf(error).split('\n')[0]?.slice(0, 200)}`)
      console.error(error)
      process.exitCode = 1
    } finally {
      rmSync(dir, { recursive: true, force: true })
      results.seconds = Math.round((performance.now() - start) / 1000)
      results.loads.push(Number(loadavg()[0]?.toFixed(1)))
      if (json) writeFileSync(json, `${JSON.stringify(results)}\n`)
    }
  }

  const works = parts.filter((part) => part !== 'segments' && part !== 'growth')
  if (parts.includes('growth')) await stage('growth', 0, async (_, dir) => measureGrowth(results, dir))
  if (parts.includes('segments')) {
    const { entries, segments } = SEGMENTED
    await stage(`${segments} segments`, entries, (trial, dir) => {
      const one = moot(join(dir, 'one'), 'one file', notes, entries, entries)
      const many = moot(join(dir, 'many'), 'segments', notes, entries, entries / segments)
      return compare(trial, ['build', 'search', 'pull', 'write'], [one, many], {})
    })
  }
  for (const size of works.length > 0 ? sizes : []) {
    await stage(`${size} entries`, size, (trial, dir) => {
      const withPeers = size <= MOST_FOR_PEERS
      const indexers = [moot(join(dir, 'moot'), size, notes, size, PER_SEGMENT)]
      if (withPeers && GN) indexers.push(gnosis(join(dir, 'gn'), GN, notes, size))
      const servers = withPeers ? [() => reference(join(dir, 'reference'), notes, size)] : []
      if (withPeers && MULCH) servers.push(() => mulch(join(dir, 'mulch'), MULCH, notes, size))
      // The largest store is for the first index and for searching. The rest would take gigabytes and minutes.
      const due = works.filter((part) => withPeers || part === 'build' || part === 'search')
      return compare(trial, due, indexers, { bareFile: join(dir, 'bare.db'), servers })
    })
  }
  return results
}

/** Prints the tables. With `page`, also puts them between its two marks, and the chart beside it. */
export function showSpeed(results: Results, page: string | undefined): void {
  const report = reportOf(results)
  console.log(report)
  if (page === undefined) return
  const text = readFileSync(page, 'utf8')
  if (!FIGURES.test(text))
    throw new Error(`${page} lacks the lines <!-- speed --> and <!-- end of speed -->.`)
  writeFileSync(join(dirname(page), 'speed.svg'), chartOf(results))
  const chart = '![The median time of each kind of call, by the number of entries](speed.svg)'
  writeFileSync(
    page,
    text.replace(FIGURES, () => `\n${chart}\n\n${report}\n\n`),
  )
}
