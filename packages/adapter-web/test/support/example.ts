import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openProject } from '@mootbook/sdk'

export const RETRY = `export function nextDelay(attempt: number): number {
  const ceiling = 15 * 60_000
  return Math.min(ceiling, 2 ** attempt * 1000)
}
`

/** Two branches that each reworded one entry, as a merge leaves them. */
function conflictingEdits(root) {
  const id = (name) => name.padEnd(26, 'a')
  const [entry, topics] = [id('tmkwqs'), ['exports']]
  const event = (fields) => JSON.stringify({ v: 1, at: '2025-03-04T10:00:00.000Z', topics, ...fields })
  const edit = { type: 'edit', entry, seen: [entry] }
  const lines = [
    event({ type: 'write', id: entry, author: 'ann', seen: [], text: 'Exports are kept for 7 days.' }),
    event({
      ...edit,
      id: id('bxdefg'),
      author: 'bob',
      text: 'Exports are kept for 30 days, as sales asked.',
    }),
    event({
      ...edit,
      id: id('cyhjkm'),
      author: 'carol',
      text: 'Exports are kept for one day: they hold personal data.',
    }),
  ]
  mkdirSync(join(root, '.moot/log'), { recursive: true })
  writeFileSync(join(root, '.moot/log/merged.jsonl'), `${lines.join('\n')}\n`)
  return { id: 'tmkwqs', key: entry }
}

/** A small memory with one of everything. */
export async function writeExample(root) {
  const conflict = conflictingEdits(root)
  mkdirSync(join(root, 'src'), { recursive: true })
  writeFileSync(join(root, 'src/retry.ts'), RETRY)
  const memory = await openProject(root, { author: 'ann', onWarning() {} })
  const write = async (topics, text, fields = {}) => (await memory.write({ topics, text, ...fields })).entry

  const wrong = await write(['ci'], 'The flaky checkout test is a time zone bug.', {
    kind: 'finding',
    author: 'bob',
  })
  await memory.resolve({ id: wrong.id, verdict: 'retract', note: 'It was a shared port.' })
  const pool = (object) => ({ subject: 'worker pool', predicate: 'holds', object })
  const ten = await write(
    ['database'],
    'Each worker keeps ten connections, which is what the load test needed.',
    { kind: 'finding', claim: pool('10 connections') },
  )
  const four = await write(['database'], 'Four connections for each worker are enough behind the pooler.', {
    kind: 'finding',
    author: 'carol',
    claim: pool('4 connections'),
  })
  const stale = await write(
    ['webhooks'],
    'Webhooks retry with exponential back-off, capped at 15 minutes, because partners rate-limit us after an outage.',
    { kind: 'constraint', author: 'bob', agent: 'claude', evidence: ['src/retry.ts:1-4'] },
  )
  const money = await write(
    ['billing'],
    'Money is stored in whole cents. Floats lost a cent on one invoice in 4,000.',
    { kind: 'constraint', author: 'carol' },
  )
  await memory.resolve({ id: money.id, verdict: 'accept' })
  const old = await write(['jobs'], 'Background jobs go through Redis lists.', {
    kind: 'decision',
    author: 'bob',
  })
  const { entry: jobs } = await memory.supersede({
    id: old.id,
    topics: ['jobs', 'database'],
    text: 'Background jobs live in Postgres, claimed with `FOR UPDATE SKIP LOCKED`. A job now commits **with the order that caused it**, and we run one service fewer.',
    confidence: 80,
    related: [ten.id],
  })
  await memory.support({
    id: jobs.id,
    author: 'carol',
    note: 'No job was lost in a week of failover drills.',
  })
  await memory.contest({
    id: jobs.id,
    author: 'bob',
    agent: 'claude',
    reason: 'Above 2,000 jobs a second, vacuum falls behind and claims take 400 ms.',
    evidence: ['https://example.com/load-tests/114'],
  })
  await memory.close()
  writeFileSync(join(root, 'src/retry.ts'), RETRY.replace('15 * 60_000', '60 * 60_000'))
  return { conflict, wrong, ten, four, stale, money, old, jobs }
}
