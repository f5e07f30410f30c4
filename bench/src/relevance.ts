import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, sep } from 'node:path'
import { FORMAT_VERSION, type MemoryEvent } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { openProject, type Project } from '@mootbook/sdk'
import { makeProject } from './project.js'
import { printTable } from './report.js'

const UNRELATED_QUERIES = 150

interface Row {
  _id: string
  title?: string
  text: string
}

/** Of the queries asked, how many a plain search and `context` each answered. */
interface Tally {
  asked: number
  search: number
  context: number
}

function linesOf(set: string, name: string): string[] {
  return readFileSync(join(set, name), 'utf8').split(/\r?\n/).filter(Boolean)
}

function rowsOf(set: string, name: string): Row[] {
  return linesOf(set, name).map((line) => JSON.parse(line))
}

/** Each document is an entry, with its id as the author, which no search reads. */
function eventsOf(set: string): MemoryEvent[] {
  return rowsOf(set, 'corpus.jsonl').map(({ _id, title, text }) => ({
    v: FORMAT_VERSION,
    type: 'write',
    id: randomId(),
    at: new Date(0).toISOString(),
    author: _id,
    topics: ['corpus'],
    text: `${title ?? ''}\n${text}`.trim(),
    seen: [],
  }))
}

async function count(
  tally: Tally,
  memory: Project,
  query: string,
  counts: (id: string) => boolean,
): Promise<void> {
  const [{ hits }, { entries }] = [await memory.search({ query, limit: 10 }), await memory.context({ query })]
  tally.asked++
  tally.search += Number(hits.some(({ entry }) => counts(entry.author)))
  tally.context += Number(entries.some(({ author }) => counts(author)))
}

/** Sets in BEIR layout, in families by their first folder. One family's queries are unrelated to another's documents. */
export async function benchRelevance(corpus: string): Promise<void> {
  const sets = readdirSync(corpus, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('qrels.tsv'))
    .sort()
    .map((name) => ({ family: name.split(sep)[0], folder: join(corpus, dirname(name)) }))
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  Object.assign(process.env, { XDG_CACHE_HOME: scratch, XDG_CONFIG_HOME: scratch })
  const rows: string[][] = []
  try {
    for (const family of new Set(sets.map((set) => set.family))) {
      const own: Tally = { asked: 0, search: 0, context: 0 }
      const unrelated: Tally = { ...own }
      const foreign = sets.flatMap((set) =>
        set.family === family ? [] : rowsOf(set.folder, 'queries.jsonl'),
      )
      const step = Math.ceil(foreign.length / UNRELATED_QUERIES)
      for (const { folder } of sets.filter((set) => set.family === family)) {
        const dir = mkdtempSync(join(scratch, 'set-'))
        makeProject(dir, 'jsonl', eventsOf(folder))
        const memory = await openProject(dir)
        const answers = new Set(linesOf(folder, 'qrels.tsv').map((line) => line.split('\t', 2).join()))
        for (const { _id, text } of rowsOf(folder, 'queries.jsonl'))
          await count(own, memory, text, (id) => answers.has(`${_id},${id}`))
        for (const { text } of foreign.filter((_, at) => at % step === 0))
          await count(unrelated, memory, text, () => true)
        await memory.close()
      }
      const cells = ({ asked, search, context }: Tally): string[] =>
        [search, context].map((part) => `${((100 * part) / asked).toFixed(0)}% of ${asked}`)
      rows.push([String(family), ...cells(own), ...cells(unrelated)])
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
  printTable(['Data', 'Answer found: search', 'context', 'Unrelated answered: search', 'context'], rows)
}
