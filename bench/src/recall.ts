import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { messageOf } from '@mootbook/core'
import { BASELINES } from './recall/baselines.js'
import { CONTEXT, PROMPT, SEARCH } from './recall/context.js'
import { CROWD_SYSTEMS, crowded } from './recall/crowd.js'
import { EMBEDDED } from './recall/embedded.js'
import { HISTORIES } from './recall/history.js'
import { meanOf, type Score, scoreOf } from './recall/metrics.js'
import { PEERS } from './recall/peers.js'
import { type RetrievalSet, setsUnder } from './recall/sets.js'
import { STORES } from './recall/stores.js'
import type { System } from './recall/system.js'
import { readHistory, SHOWN, scoreTasks } from './recall/tasks.js'
import { printTable } from './report.js'

const SYSTEMS: readonly System[] = [
  ...BASELINES,
  CONTEXT,
  PROMPT,
  SEARCH,
  ...HISTORIES,
  ...STORES,
  EMBEDDED,
  ...PEERS,
]
const NAMES: string = SYSTEMS.map(({ name }) => name).join(',')
const USAGE: string = `Usage: npm run recall -- <folder or history.jsonl>… [--systems ${NAMES}] [--each] [--among N] [--every N] [--unrelated FOLDER]`

function chosen(systems: readonly System[], names: string | undefined): System[] {
  if (names === undefined) {
    return systems.filter(({ name, lacks }) => {
      if (lacks?.()) console.error(`Leaving out ${name}, which needs ${lacks()}.`)
      return !lacks?.()
    })
  }
  return names.split(',').map((name) => {
    const system = systems.find((each) => each.name === name.trim())
    if (!system)
      throw new Error(`There is no system "${name}". Choose from ${systems.map((each) => each.name)}.`)
    if (system.lacks?.()) throw new Error(`${name} needs ${system.lacks()}.`)
    return system
  })
}

/** Starts a system in an empty folder, which is deleted afterwards. */
async function using<Running extends { close(): Promise<void> }, Result>(
  start: (dir: string) => Promise<Running>,
  work: (running: Running) => Promise<Result>,
): Promise<Result> {
  const dir = mkdtempSync(join(tmpdir(), 'moot-recall-'))
  try {
    const running = await start(dir)
    return await work(running).finally(() => running.close())
  } finally {
    rmSync(dir, { recursive: true, force: true })
  }
}

function rowOf(data: string, system: System, scores: readonly Score[]): string[] {
  const { ndcg, recall, empty } = meanOf(scores)
  return [
    data,
    system.name,
    ndcg.toFixed(3),
    recall.toFixed(3),
    `${(100 * empty).toFixed(0)}%`,
    `${scores.length}`,
  ]
}

interface Options {
  each?: boolean
  among?: string
  every?: string
  unrelated?: string
}

async function printRetrieval(
  sets: readonly RetrievalSet[],
  systems: readonly System[],
  { each, among }: Options,
): Promise<void> {
  const rows: string[][] = []
  for (const group of new Set(sets.map((set) => set.group))) {
    const members = sets.filter((set) => set.group === group)
    const stores = among ? [crowded(members, Number(among))] : members
    for (const system of systems) {
      const { load } = system
      if (!load) continue
      const all: Score[] = []
      for (const { name, documents, queries } of stores) {
        console.error(`Scoring ${system.name} on ${name}…`)
        const scores: Score[] = []
        await using(
          (dir) => load(documents, dir),
          async (loaded) => {
            for (const query of queries) scores.push(scoreOf(await loaded.search(query.text), query))
          },
        )
        if (each && stores.length > 1) rows.push(rowOf(`${group}/${name}`, system, scores))
        all.push(...scores)
      }
      rows.push(rowOf(stores[0]?.group ?? group, system, all))
    }
  }
  printTable(['Data', 'System', 'nDCG@10', 'Recall@10', 'No hits', 'Queries'], rows)
}

async function printTasks(
  files: readonly string[],
  systems: readonly System[],
  options: Options,
): Promise<void> {
  const sets = options.unrelated === undefined ? [] : setsUnder(locate(options.unrelated))
  const unrelated = sets.flatMap(({ queries }) => queries.map(({ text }) => text))
  const rows: string[][] = []
  for (const file of files) {
    const history = readHistory(file)
    for (const { name, replay } of systems) {
      if (!replay) continue
      console.error(`Scoring ${name} on ${basename(file)}…`)
      const { tasks, hits, given, noise } = await using(replay, (running) =>
        scoreTasks(running, history, Number(options.every ?? 1), unrelated),
      )
      rows.push([
        basename(file, '.jsonl'),
        name,
        (hits / tasks).toFixed(3),
        (given / tasks).toFixed(1),
        unrelated.length > 0 ? `${((100 * noise) / unrelated.length).toFixed(1)}%` : '',
        `${tasks}`,
      ])
    }
  }
  printTable(
    ['History', 'System', `In the first ${SHOWN}`, 'Entries given', 'Unrelated answered', 'Tasks'],
    rows,
  )
}

/** npm runs a script at the root, and says where it was called. */
function locate(path: string): string {
  return resolve(process.env.INIT_CWD ?? '', path)
}

async function main(): Promise<void> {
  const text = { type: 'string' } as const
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { systems: text, each: { type: 'boolean' }, among: text, every: text, unrelated: text },
  })
  if (positionals.length === 0) throw new Error(USAGE)
  for (const flag of ['among', 'every'] as const)
    if (!/^[1-9]\d*$/.test(values[flag] ?? '1')) throw new Error(`--${flag} takes a number above 0.`)
  const systems = chosen(values.among ? CROWD_SYSTEMS : SYSTEMS, values.systems)
  const paths = positionals.map(locate)
  const histories = paths.filter((path) => path.endsWith('.jsonl'))
  const sets = paths.filter((path) => !histories.includes(path)).flatMap(setsUnder)
  if (sets.length > 0) await printRetrieval(sets, systems, values)
  if (histories.length > 0) await printTasks(histories, systems, values)
}

await main().catch((error: unknown) => {
  console.error(messageOf(error))
  process.exitCode = 1
})
