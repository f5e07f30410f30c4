import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { MOOT, median, quantile, runnerIn } from './measure.js'
import { makeProject } from './project.js'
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
    makeProject(dir, size, texts, random)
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

function spread(times: readonly number[]): string {
  return `${median(times).toFixed(0)} ms (${quantile(times, 0.1).toFixed(0)}–${quantile(times, 0.9).toFixed(0)})`
}

function ratio(a: readonly number[], b: readonly number[]): number {
  return median(a) / median(b)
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

const { values } = parseArgs({
  options: {
    corpus: { type: 'string' },
    sizes: { type: 'string', default: '1000,10000,100000' },
    rounds: { type: 'string', default: '31' },
  },
})
const results = values.sizes.split(',').map((size) => {
  console.error(`Measuring ${size} entries…`)
  return measure(Number(size), Number(values.rounds), values.corpus)
})

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${values.corpus ? 'real' : 'invented'} text.`,
)
console.log(`Medians of ${values.rounds} fresh processes, with the 10th and 90th percentiles.\n`)
console.log(
  `| Entries | ${results.map(({ size }) => size.toLocaleString('en')).join(' | ')} |\n|---|${'---|'.repeat(results.length)}`,
)
for (const [name, cell] of ROWS) console.log(`| ${name} | ${results.map(cell).join(' | ')} |`)
console.log()
for (const [name, size, ceiling, figure] of TARGETS) {
  for (const value of results.filter((result) => result.size === size).map(figure)) {
    console.log(
      `${value <= ceiling ? 'met' : 'MISSED'}: ${name} at ${size.toLocaleString('en')} is ${value.toFixed(2)}; the target is ${ceiling}`,
    )
  }
}
