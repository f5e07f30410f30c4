import pg from 'pg'

/** Every statement that `work` sends. */
async function statementsOf(work: () => Promise<unknown>): Promise<pg.QueryConfig[]> {
  const sent: pg.QueryConfig[] = []
  const { query } = pg.Client.prototype
  pg.Client.prototype.query = function (this: pg.Client, statement: pg.QueryConfig) {
    sent.push(statement)
    return Reflect.apply(query, this, [statement])
  } as typeof query
  try {
    await work()
  } finally {
    pg.Client.prototype.query = query
  }
  return sent
}

/** EXPLAIN for each statement with which `work` ranks entries, under the settings that the store gives it. */
export async function plansOf(client: pg.Client, work: () => Promise<unknown>): Promise<string[]> {
  const sent = await statementsOf(work)
  const plans: string[] = []
  for (const { text, values } of sent) {
    if (/^(?:BEGIN|SET|COMMIT)/.test(text)) await client.query(text)
    if (!text.includes('ts_rank')) continue
    const { rows } = await client.query(`EXPLAIN (COSTS OFF) ${text}`, values)
    plans.push(rows.map((row) => row['QUERY PLAN'].slice(0, 120)).join('\n'))
  }
  return plans
}

export function usesIndex(plan: string): boolean {
  return plan.includes('Bitmap Index Scan on entries_lexemes') && !plan.includes('Seq Scan')
}
