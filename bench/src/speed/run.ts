import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir, type } from 'node:os'
import { dirname, join } from 'node:path'
import { messageOf } from '@mootbook/core'
import { GN } from '../peers/gnosis.js'
import { chartOf } from './chart.js'
import { type Contender, compacted, gnosis, type Indexer, moot, mootServer, reference } from './contenders.js'
import { LANDMARK_STEP, Notes } from './notes.js'
import type { Results } from './results.js'
import { reportOf } from './tables.js'
import { SEGMENTED } from './targets.js'
import { Trial } from './trial.js'

export const PARTS: readonly string[] = ['build', 'search', 'pull', 'write', 'segments']
/** Beyond this the peers take minutes for one call. */
const MOST_FOR_PEERS = 100_000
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
  extras: { bareFile?: string; server?: () => Promise<Contender> },
): Promise<void> {
  if (parts.includes('build')) await trial.build(indexers, extras.bareFile)
  const servers: Contender[] = []
  try {
    for (const indexer of indexers) if (indexer.who === 'cli') servers.push(await mootServer(indexer))
    if (extras.server) servers.push(await extras.server())
    // A program and a server share a project, so they are kept apart: neither then works for the other.
    const groups = [indexers, servers]
    for (const group of groups) {
      if (parts.includes('search')) await trial.search(group, group === indexers && !!extras.bareFile)
      else await trial.warm(group)
    }
    if (parts.includes('pull')) await trial.pull(indexers)
    for (const group of parts.includes('write') ? groups : []) {
      await trial.writeThenSearch(group)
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
  const notes = new Notes(corpus)
  const machine = `Node ${process.versions.node}, ${type()}, ${cpus().length} × ${cpus()[0]?.model}`
  const results: Results = {
    machine,
    text: corpus ? 'real' : 'invented',
    seconds: 0,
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
      if (json) writeFileSync(json, `${JSON.stringify(results)}\n`)
    }
  }

  const works = parts.filter((part) => part !== 'segments')
  if (parts.includes('segments')) {
    const { entries, segments } = SEGMENTED
    await stage(`${segments} segments`, entries, (trial, dir) => {
      const one = moot(join(dir, 'one'), 'one file', notes, entries, entries)
      const many = moot(join(dir, 'many'), 'segments', notes, entries, entries / segments)
      const joined = compacted(moot(join(dir, 'joined'), 'compacted', notes, entries, entries / segments))
      return compare(trial, PARTS, [one, many, joined], {})
    })
  }
  for (const size of works.length > 0 ? sizes : []) {
    await stage(`${size} entries`, size, (trial, dir) => {
      const withPeers = size <= MOST_FOR_PEERS
      const indexers = [moot(join(dir, 'moot'), size, notes, size, PER_SEGMENT)]
      if (withPeers && GN) indexers.push(gnosis(join(dir, 'gn'), GN, notes, size))
      return compare(trial, works, indexers, {
        bareFile: join(dir, 'bare.db'),
        server: withPeers ? () => reference(join(dir, 'reference'), notes, size) : undefined,
      })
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
