import { resolve } from 'node:path'
import type { DateOrder } from '@mootbook/sdk'
import { Option } from 'commander'
import { progressMeter } from '../terminal/progress.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

export const importVerb: Verb<{ format?: string; dryRun?: boolean; dateOrder?: DateOrder }> = {
  usage: 'import <path>',
  summary: 'bring in Gnosis files, ADRs, MCP memory, Markdown notes or an export',
  options: () => [
    new Option('--dry-run', 'say what would happen, and write nothing'),
    new Option(
      '--format <name>',
      'gnosis, adr, mcp-memory, markdown, or jsonl for an export (else by content)',
    ),
    new Option('--date-order <order>', 'how to read a date such as 03/04/2021').choices(['dmy', 'mdy']),
  ],
  async run(session, [path = ''], { format: named, dryRun, dateOrder }) {
    const { IMPORT_FORMATS, importMemory, reportAsText } = await import('../import/index.js')
    const format = IMPORT_FORMATS.find((name) => name === named?.toLowerCase())
    if (named !== undefined && !format)
      throw new UsageError(`--format takes one of: ${IMPORT_FORMATS.join(', ')}.`)
    if (path.trim() === '') throw new UsageError('Name a file or a folder to import.')
    if (/,|^all$/.test(session.projectOptions.kb ?? ''))
      throw new UsageError('An import goes into one KB. Name one with --kb.')
    const report = await importMemory(await session.memory(), {
      path: resolve(session.dir, path),
      format,
      dryRun,
      dateOrder,
      allowSecrets: session.projectOptions.allowSecrets,
      onProgress: progressMeter('Importing'),
    })
    await session.answer(report, (style) => reportAsText(report, style))
  },
}
