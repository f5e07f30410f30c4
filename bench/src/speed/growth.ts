// What must grow no faster than its size: chains of replacements, voices on one entry, stale citations and bad lines.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { FORMAT_VERSION } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { MOOT_COMMAND } from '../peers/mootbook.js'
import { appendLines, timeAt } from '../peers/peer.js'
import { Sandbox } from '../peers/process.js'
import { initRepository } from './git.js'
import { type Results, record, type Work } from './results.js'

const ROUNDS = 3
const CITATIONS_PER_ENTRY = 30
const LOG = '.moot/log/bench.jsonl'
const KEY: string = randomId()
const TEXT = 'The pool holds ten connections.'

interface Shape {
  work: Work
  /** The smaller size. The larger is ten times that. */
  size: number
  fill(sandbox: Sandbox, size: number): void
  args: string[]
  /** Whether the output shows that all of the store was read. */
  isWhole(output: string, size: number): boolean
}

/** Writes an entry, then events that have each seen the one before. */
function fillEvents({ root }: Sandbox, size: number, next: (last: string, at: number) => object): void {
  let last = KEY
  const first = { type: 'write', id: KEY, seen: [], topics: ['pool'], text: TEXT }
  appendLines(join(root, LOG), Array.from({ length: size + 1 }), (_, at) => {
    const event = at === 0 ? first : { id: randomId(), seen: [last], ...next(last, at) }
    last = event.id
    return { v: FORMAT_VERSION, at: timeAt(at), author: `voice${at}`, ...event }
  })
}

/** Cites functions of one file, which grows with the size, and then changes them all. */
function fillCitations(sandbox: Sandbox, size: number): void {
  const all = Array.from({ length: size }, (_, at) => at)
  const write = (value: string): void =>
    writeFileSync(
      join(sandbox.root, 'pool.js'),
      all.map((at) => `function limit${at}() {\n  return measure(${at}, '${value}')\n}\n`).join(''),
    )
  write('before')
  const cited = all.filter((at) => at % (size / CITATIONS_PER_ENTRY) === 0)
  const refs = cited.map((at) => `--evidence=pool.js:${3 * at + 1}-${3 * at + 3}`)
  const { entry } = JSON.parse(sandbox.run([...MOOT_COMMAND, 'write', 'pool', TEXT, '--json', ...refs]).value)
  const { topics, text, evidence } = entry
  appendLines(join(sandbox.root, LOG), all.slice(1, size / CITATIONS_PER_ENTRY), (at) => ({
    ...{ v: FORMAT_VERSION, type: 'write', id: randomId(), at: timeAt(at), author: 'bench', seen: [] },
    ...{ topics, text, evidence },
  }))
  write('after')
}

const SHAPES: readonly Shape[] = [
  {
    work: 'chain',
    size: 50,
    fill: (sandbox, size) =>
      fillEvents(sandbox, size, (entry, at) => ({
        type: 'supersede',
        entry,
        topics: ['pool'],
        text: `Size ${at}.`,
      })),
    args: ['show', 'pool', '--all'],
    isWhole: (output, size) => output.includes(`(${size + 1} entries)`),
  },
  {
    work: 'voices',
    size: 100,
    fill: (sandbox, size) =>
      fillEvents(sandbox, size, (_, at) => ({
        entry: KEY,
        ...(at % 2 === 0 ? { type: 'contest', reason: `Too few for ${at}.` } : { type: 'support' }),
      })),
    args: ['show', KEY],
    isWhole: (output, size) => output.includes(`Too few for ${size}.`),
  },
  {
    work: 'citations',
    size: 300,
    fill: fillCitations,
    args: ['show', 'pool', '--json'],
    isWhole: (output, size) => output.match(/"stale"/g)?.length === size,
  },
]

function createSandbox(dir: string): Sandbox {
  const sandbox = new Sandbox(dir)
  mkdirSync(join(sandbox.root, '.moot/log'), { recursive: true })
  initRepository(sandbox)
  return sandbox
}

/** Times one command on each shape at two sizes, and a first search of a log that is mostly bad lines. */
export function measureGrowth(results: Results, dir: string): void {
  for (const { work, size, fill, args, isWhole } of SHAPES) {
    const stores = (['small', 'ten times'] as const).map((store, at) => {
      const sandbox = createSandbox(join(dir, work + at))
      fill(sandbox, size * 10 ** at)
      sandbox.run([...MOOT_COMMAND, 'topics'])
      return { store, sandbox, count: size * 10 ** at }
    })
    for (let round = 0; round < ROUNDS; round++)
      for (const { store, sandbox, count } of stores) {
        const { ms, value } = sandbox.run([...MOOT_COMMAND, ...args])
        if (!isWhole(value, count)) throw new Error(`moot ${args.join(' ')} left out some of ${count}.`)
        record(results, store, 'cli', work, ms)
      }
  }

  const sandbox = createSandbox(join(dir, 'bad'))
  writeFileSync(join(sandbox.root, LOG), 'This line is not JSON.\n'.repeat(1e6))
  fillEvents(sandbox, 0, () => ({}))
  const { ms, megabytes, value } = sandbox.weigh([...MOOT_COMMAND, 'search', 'pool'])
  if (!value.includes(TEXT)) throw new Error('The entry after the bad lines was not found.')
  record(results, 'bad lines', 'cli', 'build', ms)
  record(results, 'bad lines', 'cli', 'build memory', megabytes)
}
