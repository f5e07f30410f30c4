import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { ID_ALPHABET } from '@mootbook/core/driver'
import { MOOT, type Run, runnerIn } from './measure.js'
import { makeProject } from './project.js'
import { median, printTable, printTarget, ratio, spread } from './report.js'
import { seeded, type Texts, textsFrom } from './text.js'

/** Each round builds two indexes for each source. */
const MOST_ROUNDS = 5
const OBSERVATIONS = 10

function asLines(count: number, line: (at: number) => object): string {
  return Array.from({ length: count }, (_, at) => `${JSON.stringify(line(at))}\n`).join('')
}

function gnosisFile(size: number, texts: Texts): string {
  const letters = ID_ALPHABET.length
  // A prime step visits each id once, and in no order, as drawn ids come.
  const idOf = (at: number): string =>
    Array.from(
      { length: 6 },
      (_, place) => ID_ALPHABET[Math.floor((at * 15_485_863) / letters ** place) % letters],
    ).join('')
  return asLines(size, (at) => {
    const time = new Date(Date.UTC(2025, 0, 1) + at * 60_000).toISOString()
    const topics = [`area${at % 200}`, `part${at % 37}`]
    return { id: idOf(at), topics, text: texts.entry(), related: null, created_at: time, updated_at: time }
  })
}

function mcpFile(size: number, texts: Texts): string {
  return asLines(Math.ceil(size / OBSERVATIONS), (at) => ({
    type: 'entity',
    name: `thing ${at}`,
    entityType: `area${at % 200}`,
    observations: Array.from({ length: OBSERVATIONS }, texts.entry),
  }))
}

/** Imports into an empty project, then builds the index of the same entries from nothing. Both end with a search. */
export function benchImport(size: number, rounds: number, corpus: string | undefined): void {
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  try {
    const texts = textsFrom(corpus, seeded(size))
    const exported = join(scratch, 'export.jsonl')
    const sources = [
      { name: 'Gnosis', file: join(scratch, 'gnosis.jsonl'), text: gnosisFile(size, texts) },
      { name: 'MCP memory', file: join(scratch, 'memory.jsonl'), text: mcpFile(size, texts) },
      { name: 'Mootbook export', file: exported, text: '' },
    ].map(({ text, ...source }) => {
      writeFileSync(source.file, text)
      return { ...source, first: [] as Run[], again: [] as Run[], cold: [] as Run[] }
    })

    for (let round = 0; round < Math.min(rounds, MOST_ROUNDS); round++) {
      for (const { name, file, first, again, cold } of sources) {
        const home = join(scratch, 'round')
        const dir = join(home, 'project')
        mkdirSync(home)
        makeProject(dir, 'jsonl', [])
        const run = runnerIn(dir, home)
        const moot = (...args: string[]): Run => run([MOOT, '--json', ...args], { memory: true })
        const imported = moot('import', file)
        // Whatever indexing the import had left undone would be paid for here.
        first.push({ ...imported, ms: imported.ms + moot('search', 'area7').ms })
        const repeated = moot('import', file)
        again.push(repeated)
        const [{ taken }, { unchanged }] = [JSON.parse(imported.stdout), JSON.parse(repeated.stdout)]
        if (taken < size * 0.99 || unchanged !== taken)
          throw new Error(`${name}: ${taken} of ${size} were taken, and ${unchanged} were then unchanged.`)
        if (round === 0 && name === 'MCP memory') moot('export', exported)
        rmSync(join(home, 'cache'), { recursive: true })
        cold.push(moot('search', 'area7'))
        rmSync(home, { recursive: true })
      }
    }

    const times = (runs: readonly Run[]): number[] => runs.map(({ ms }) => ms)
    const peak = (runs: readonly Run[]): string =>
      `${median(runs.map(({ megabytes }) => megabytes)).toFixed(0)} MB`
    printTable(
      [`${size.toLocaleString('en')} entries`, 'Import', 'Peak', 'Cold index build', 'Peak', 'Import again'],
      sources.map(({ name, first, cold, again }) => [
        name,
        ...[spread(times(first)), peak(first), spread(times(cold)), peak(cold), spread(times(again))],
      ]),
    )
    for (const { name, first, cold } of sources)
      printTarget(`import of ${name} ÷ cold index build`, ratio(times(first), times(cold)), 2)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
