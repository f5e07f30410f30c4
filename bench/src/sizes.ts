import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { MOOT, runnerIn } from './measure.js'
import { makeProject, writeEvents } from './project.js'
import { printTable, printTarget, ratio, spread } from './report.js'
import { seeded, textsFrom } from './text.js'

const MEMORY_ROUNDS = 5

interface Result {
  size: number
  bare: number[]
  search: number[]
  write: number[]
  searchAfterWrite: number[]
  buildMs: number
  buildMegabytes: number
  searchMegabytes: number
}

function measure(size: number, rounds: number, corpus: string | undefined): Result {
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  try {
    const random = seeded(size)
    const texts = textsFrom(corpus, random)
    const dir = join(scratch, 'project')
    makeProject(dir, 'jsonl', writeEvents(size, texts, random))
    const run = runnerIn(dir, scratch)
    const build = run([MOOT, 'search', texts.query()], { memory: true })
    const queries = Array.from({ length: rounds }, texts.query)
    const peaks = queries
      .slice(0, MEMORY_ROUNDS)
      .map((query) => run([MOOT, 'search', query], { memory: true }).megabytes)

    const times: Pick<Result, 'bare' | 'search' | 'write' | 'searchAfterWrite'> = {
      bare: [],
      search: [],
      write: [],
      searchAfterWrite: [],
    }
    // The four take turns, so that a slow moment of the machine falls on all alike.
    for (const [round, query] of queries.entries()) {
      times.bare.push(run(['-e', '0']).ms)
      times.search.push(run([MOOT, 'search', query]).ms)
      const write = run([MOOT, 'write', 'bench', `${query} marker${round}x ${texts.entry()}`])
      const after = run([MOOT, 'search', `${query} marker${round}x`])
      if (!after.stdout.includes(write.stdout.trim()))
        throw new Error(`The entry just written was not found by "${query}".`)
      times.write.push(write.ms)
      times.searchAfterWrite.push(after.ms)
    }
    return {
      size,
      ...times,
      buildMs: build.ms,
      buildMegabytes: build.megabytes,
      searchMegabytes: Math.max(...peaks),
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

const ROWS: readonly [string, (result: Result) => string][] = [
  ['Bare `node` start', ({ bare }) => spread(bare)],
  ['Search', ({ search }) => spread(search)],
  ['Search ÷ bare start', ({ search, bare }) => ratio(search, bare).toFixed(2)],
  ['Write, with fsync', ({ write }) => spread(write)],
  ['Search just after a write', ({ searchAfterWrite }) => spread(searchAfterWrite)],
  [
    'Search after a write ÷ search',
    ({ searchAfterWrite, search }) => ratio(searchAfterWrite, search).toFixed(2),
  ],
  ['Peak memory of a search', ({ searchMegabytes }) => `${searchMegabytes.toFixed(0)} MB`],
  [
    'First search, building the index',
    ({ buildMs, buildMegabytes }) => `${(buildMs / 1000).toFixed(1)} s, ${buildMegabytes.toFixed(0)} MB`,
  ],
]

/** Each target is a ceiling on a figure at one size. */
const TARGETS: readonly [string, number, number, (result: Result) => number][] = [
  ['search ÷ bare start', 1000, 2.5, ({ search, bare }) => ratio(search, bare)],
  [
    'search after a write ÷ search',
    100_000,
    1.25,
    ({ searchAfterWrite, search }) => ratio(searchAfterWrite, search),
  ],
  ['peak MB of a search', 100_000, 150, ({ searchMegabytes }) => searchMegabytes],
]

/** The JSONL store through the CLI, at each size. */
export function benchSizes(sizes: readonly number[], rounds: number, corpus: string | undefined): void {
  const results = sizes.map((size) => {
    console.error(`Measuring ${size} entries…`)
    return measure(size, rounds, corpus)
  })
  printTable(
    ['Entries', ...results.map(({ size }) => size.toLocaleString('en'))],
    ROWS.map(([name, cell]) => [name, ...results.map(cell)]),
  )
  for (const [name, size, ceiling, figure] of TARGETS) {
    for (const result of results.filter((each) => each.size === size))
      printTarget(`${name} at ${size.toLocaleString('en')}`, figure(result), ceiling)
  }
}
