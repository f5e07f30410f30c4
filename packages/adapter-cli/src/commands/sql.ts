import { type SqlValue, safe, safeLine } from '@mootbook/core'
import { Option } from 'commander'
import { parseLimit, unmarked } from '../arguments.js'
import { standingLines } from '../render/document.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' }

function parseOffset(value: string): number {
  if (/^\d{1,15}$/.test(value)) return Number(value)
  throw new UsageError(`--offset must be a whole number of 0 or more, not "${unmarked(value)}".`)
}

/** One line, with tabs between the values. */
function rowLine(row: readonly SqlValue[]): string {
  return row
    .map((value) => safe(String(value ?? '').replace(/[\\\t\n\r]/g, (mark) => ESCAPES[mark] ?? mark)))
    .join('\t')
}

export const sql: Verb<{ limit?: number; offset?: number }> = {
  usage: 'sql [select]',
  summary: 'run one read-only SELECT over the SiYuan KBs in scope',
  options: () => [
    new Option('--limit <n>', 'at most this many rows (50 by default, 1000 at most)').argParser(parseLimit),
    new Option('--offset <n>', 'skip this many rows').argParser(parseOffset),
  ],
  async run(session, [argument], options) {
    const statement = await session.terminal.requiredText(argument, 'SELECT')
    const result = session.reported(await (await session.memory()).query({ sql: statement, ...options }))
    await session.answer(result, (style) => {
      const standings = result.entries.flatMap(({ ids, entry }) => {
        const [head, ...dissent] = standingLines(entry, style)
        return [`${head}  ${safeLine(ids.join(' '))}`, ...dissent]
      })
      const rows = [style.colors.bold(rowLine(result.columns)), ...result.rows.map(rowLine)]
      return standings.length > 0 ? [...rows, '', ...standings] : rows
    })
    if (result.next !== null)
      session.terminal.warn(`There are more rows. For the rest, add --offset ${result.next}.`)
  },
}
