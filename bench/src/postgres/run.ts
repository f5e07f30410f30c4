import { digest, type MemoryStore } from '@mootbook/core'
import { createPostgresStore } from '@mootbook/store-postgres'
import pg from 'pg'
import { timed } from '../measure.js'
import { median, printTable, printTarget, quantile, ratio } from '../report.js'
import { pick, type Random, seeded, type Texts, textsFrom } from '../text.js'
import { fill, isFilled, KB } from './fill.js'
import { plansOf, usesIndex } from './plans.js'
import { scratchDatabase } from './scratch.js'

const LIMIT = 10
const SAMPLE = 2000
const COMMON_WORDS = 10
const WARM_UP_ROUNDS = 5

/** What one would write without Mootbook: any of the words, and the best by `ts_rank`. */
const BARE_QUERY: string = `SELECT id, text FROM bare WHERE vector @@ $1::tsquery ORDER BY ts_rank(vector, $1::tsquery) DESC LIMIT ${LIMIT}`
const ANY_WORD = "SELECT replace(plainto_tsquery('english', $1)::text, '&', '|') AS query"
const SIZES = `SELECT pg_size_pretty(pg_total_relation_size('bare')) AS bare, pg_size_pretty(sum(pg_total_relation_size(oid))) AS ours
  FROM pg_class WHERE relnamespace = 'mootbook'::regnamespace AND relkind = 'r'`

/** Ways to draw a query. Words are ranked by how many entries of a sample have them, stop words aside. */
async function kindsOf(
  client: pg.Client,
  texts: Texts,
  random: Random,
): Promise<Record<string, () => string>> {
  const { rows } = await client.query<{ word: string }>(
    `SELECT word FROM (SELECT id, lower(text) AS text FROM bare LIMIT ${SAMPLE}) AS sample, regexp_split_to_table(text, '\\W+') AS word
     WHERE word ~ '^[a-z]{4,}$' GROUP BY word HAVING length(to_tsvector('english', word)) > 0 ORDER BY count(DISTINCT id) DESC, word`,
  )
  const words = rows.map(({ word }) => word)
  const [common, rare] = [words.slice(0, COMMON_WORDS), words.slice(words.length / 2)]
  return {
    'A question of 8 words': texts.query,
    'One common word': () => pick(common, random),
    'Three common words': () => [0, 3, 6].map((from) => pick(common.slice(from, from + 3), random)).join(' '),
    'One rare word': () => pick(rare, random),
  }
}

function precisely(times: readonly number[]): string {
  return `${median(times).toFixed(1)} ms (${quantile(times, 0.1).toFixed(1)}–${quantile(times, 0.9).toFixed(1)})`
}

async function compare(store: MemoryStore, client: pg.Client, texts: Texts, rounds: number): Promise<void> {
  const results = []
  for (const [kind, draw] of Object.entries(await kindsOf(client, texts, seeded(2)))) {
    const result = { kind, ours: [] as number[], bare: [] as number[], plans: [] as string[] }
    for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
      const query = draw()
      const anyWord: string = (await client.query(ANY_WORD, [query])).rows[0].query
      const search = (): Promise<unknown> => store.search({ query, limit: LIMIT })
      const [ours, bare] = [await timed(search), await timed(() => client.query(BARE_QUERY, [anyWord]))]
      if (round < 0) result.plans.push(...(await plansOf(client, search)))
      else {
        result.ours.push(ours)
        result.bare.push(bare)
      }
    }
    results.push(result)
  }
  printTable(
    ['Query', '`store.search`', 'Bare SQL', 'Ours ÷ bare', 'Plans on the index'],
    results.map(({ kind, ours, bare, plans }) => [
      kind,
      precisely(ours),
      precisely(bare),
      ratio(ours, bare).toFixed(2),
      `${plans.filter(usesIndex).length} of ${plans.length}`,
    ]),
  )
  for (const { kind, ours, bare } of results)
    printTarget(`${kind.toLowerCase()} ÷ bare SQL`, ratio(ours, bare), 2)
  const plans = results.flatMap((result) => result.plans)
  printTarget(
    'the share of plans off the index',
    plans.filter((plan) => !usesIndex(plan)).length / plans.length,
    0,
  )
  console.log(`\nThe plan for a common word:\n${results[1]?.plans[0]}`)
}

async function timeTheRest(store: MemoryStore, texts: Texts, rounds: number): Promise<void> {
  const calls: Record<string, () => Promise<unknown>> = {
    write: () => store.write({ topics: ['topic-1'], text: texts.entry() }),
    list: () => store.list(),
    'list by topic': () => store.list({ topic: 'topic-7' }),
    'list by text': () => store.list({ text: texts.entry() }),
    topics: () => store.topics(),
  }
  const rows: string[][] = []
  for (const [name, call] of Object.entries(calls)) {
    const times: number[] = []
    for (let round = 0; round < rounds; round++) times.push(await timed(call))
    rows.push([name, precisely(times)])
  }
  printTable(['Call', 'Time'], rows)
}

export interface PostgresRun {
  size: number
  rounds: number
  corpus: string | undefined
  /** Leaves the filled database on the server, and uses one that an earlier run left. */
  keep: boolean
}

export async function benchPostgres({ size, rounds, corpus, keep }: PostgresRun): Promise<void> {
  if (!Number.isInteger(size) || size < SAMPLE) throw new Error(`--entries takes a number from ${SAMPLE} up.`)
  // Drawn afresh for each use, so that the queries are the same whether or not this run fills.
  const newTexts = (): Texts => textsFrom(corpus, seeded(1))
  const { url, name, drop } = await scratchDatabase(
    keep ? `${size}_${digest(newTexts().entry()).slice(0, 8)}` : undefined,
  )
  const store = createPostgresStore({ url, name: KB, author: 'bench', timeoutSeconds: 120 })
  const client = new pg.Client(url)
  try {
    if (await isFilled(url)) console.log(`The database ${name} is filled already.`)
    else {
      const filling = await timed(() => fill(url, size, newTexts()))
      console.log(`Filled the database ${name} in ${(filling / 1000).toFixed(0)} s.`)
    }
    await client.connect()
    // The store does without it too, and compiling would only slow the bare query.
    await client.query('SET jit = off')
    const { rows } = await client.query(SIZES)
    console.log(`${(await store.probe()).message}: ${rows[0].ours}, and ${rows[0].bare} for the bare table.`)
    const texts = newTexts()
    await compare(store, client, texts, rounds)
    await timeTheRest(store, texts, rounds)
  } finally {
    await Promise.all([store.close(), client.end()])
    if (!keep) await drop()
  }
}
