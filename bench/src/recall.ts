import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { messageOf } from '@mootbook/core'
import { CROWD_SYSTEMS, crowded } from './recall/crowd.js'
import { EMBEDDED } from './recall/embedded.js'
import { meanOf, type Score, scoreOf } from './recall/metrics.js'
import { PEERS } from './recall/peers.js'
import { type RetrievalSet, setsUnder } from './recall/sets.js'
import { STORES } from './recall/stores.js'
import type { System } from './recall/system.js'
import { printTable } from './report.js'

const SYSTEMS: readonly System[] = [...STORES, EMBEDDED, ...PEERS]
const NAMES: string = SYSTEMS.map(({ name }) => name).join(',')
const USAGE: string = `Usage: npm run recall -- <folder>… [--systems ${NAMES}] [--each] [--among N]`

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

async function scoresOn(system: System, { documents, queries }: RetrievalSet): Promise<Score[]> {
  const dir = mkdtempSync(join(tmpdir(), 'moot-recall-'))
  try {
    const loaded = await system.load(documents, dir)
    try {
      const scores: Score[] = []
      for (const query of queries) scores.push(scoreOf(await loaded.search(query.text), query))
      return scores
    } finally {
      await loaded.close()
    }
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

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { systems: { type: 'string' }, each: { type: 'boolean' }, among: { type: 'string' } },
  })
  if (positionals.length === 0) throw new Error(USAGE)
  const { among } = values
  if (among !== undefined && !/^\d+$/.test(among)) throw new Error('--among takes a number of distractors.')
  const systems = chosen(among ? CROWD_SYSTEMS : SYSTEMS, values.systems)
  // npm runs a script at the root, and says where it was called.
  const sets = positionals.flatMap((path) => setsUnder(resolve(process.env.INIT_CWD ?? '', path)))
  const rows: string[][] = []
  for (const group of new Set(sets.map((set) => set.group))) {
    const members = sets.filter((each) => each.group === group)
    const stores = among ? [crowded(members, Number(among))] : members
    for (const system of systems) {
      const all: Score[][] = []
      for (const set of stores) {
        console.error(`Scoring ${system.name} on ${set.name}…`)
        const scores = await scoresOn(system, set)
        if (values.each && stores.length > 1) rows.push(rowOf(`${group}/${set.name}`, system, scores))
        all.push(scores)
      }
      rows.push(rowOf(stores[0]?.group ?? group, system, all.flat()))
    }
  }
  printTable(['Data', 'System', 'nDCG@10', 'Recall@10', 'No hits', 'Queries'], rows)
}

await main().catch((error: unknown) => {
  console.error(messageOf(error))
  process.exitCode = 1
})
