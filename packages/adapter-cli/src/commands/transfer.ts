// The commands that move memory in and out: promote, import, export and migrate.
import { resolve } from 'node:path'
import { safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import { BUILT_IN_STORES, STORE_OPTIONS } from '@mootbook/sdk'
import type { ImportOptions, KbPlace, MigrateOptions, PromoteRequest } from '@mootbook/sdk/transfer'
import { Option } from 'commander'
import type { Session, Verb } from '../session.js'
import { UsageError } from '../session.js'

const loadTransfer = () => import('@mootbook/sdk/transfer')
const loadReports = () => import('../transfer/reports.js')

function requireOneKb({ projectOptions }: Session, reason: string): void {
  if (/,|^all$/.test(projectOptions.kb ?? '')) throw new UsageError(`${reason} Name one with --kb.`)
}

export const promote: Verb<Pick<PromoteRequest, 'to' | 'title' | 'folder' | 'dryRun'> & { sync?: boolean }> =
  {
    usage: 'promote [id]',
    summary: 'turn a settled entry into an ADR or a line of AGENTS.md',
    options: () => [
      new Option('--to <target>', 'by default an ADR, or where the entry that it replaced went').choices([
        'adr',
        'agents',
      ]),
      new Option('--title <title>', "the ADR's title (else the entry's first sentence)"),
      new Option('--folder <path>', "the ADR folder, from the project's root (else the one in use)"),
      new Option('--sync', 'bring all that was promoted up to date, as after a merge'),
      new Option('--dry-run', 'show what would be written, and change nothing'),
    ],
    async run(session, [id], { to, title, folder, dryRun, sync }) {
      if (sync && (id ?? to ?? title ?? folder) !== undefined)
        throw new UsageError(
          '--sync covers all that was promoted, and takes no id, --to, --title or --folder.',
        )
      if (!sync && id === undefined) throw new UsageError('Name the entry to promote, or pass --sync.')
      const { promoteEntry, syncPromotions } = await loadTransfer()
      const { reportPromotion, reportSync } = await loadReports()
      if (id === undefined) {
        const result = await syncPromotions(await session.memory(), { dryRun })
        return session.answer(result, () => reportSync(result))
      }
      const result = await promoteEntry(await session.memory(), { id, to, title, folder, dryRun })
      await session.answer(result, (style) => reportPromotion(result, style))
    },
  }

export const importVerb: Verb<
  { format?: string } & Pick<ImportOptions, 'dryRun' | 'dateOrder' | 'exclude' | 'undo'>
> = {
  usage: 'import <path>',
  summary: 'bring in ADRs, notes, rule files, other memory files or an export',
  options: () => [
    new Option('--dry-run', 'say what would happen, and write nothing'),
    new Option(
      '--format <name>',
      'adr, markdown, rules, agent-notes, mulch, gnosis, mcp-memory, or jsonl for an export (else by content)',
    ),
    new Option('--exclude <glob>', 'leave out these files; may be repeated').argParser(
      (glob, earlier: string[] = []) => [...earlier, glob],
    ),
    new Option('--undo', 'take back what importing this path brought'),
    new Option('--date-order <order>', 'how to read a date such as 03/04/2021').choices(['dmy', 'mdy']),
  ],
  async run(session, [path = ''], { format: named, dryRun, dateOrder, exclude, undo }) {
    const { IMPORT_FORMATS, importMemory } = await loadTransfer()
    const format = IMPORT_FORMATS.find((name) => name === named?.toLowerCase())
    if (named !== undefined && !format)
      throw new UsageError(`--format takes one of: ${IMPORT_FORMATS.join(', ')}.`)
    if (path.trim() === '') throw new UsageError('Name a file or a folder to import.')
    requireOneKb(session, 'An import goes into one KB.')
    const report = await importMemory(await session.memory(), {
      path: resolve(session.dir, path),
      format,
      dryRun,
      dateOrder,
      exclude,
      undo,
      allowSecrets: session.projectOptions.allowSecrets,
      onProgress: session.terminal.progressMeter('Importing'),
    })
    await session.answer(report, async (style) => (await loadReports()).reportImport(report, style))
  },
}

export const exportVerb: Verb<{ format?: string; out?: string }> = {
  usage: 'export [file]',
  summary: 'write the memory out as lossless JSONL, Gnosis JSONL or Markdown',
  options: () => [
    new Option(
      '--format <name>',
      'jsonl (lossless; the default), gnosis or markdown (the default for a .md file)',
    ),
    new Option('-o, --out <file>', 'write to this file, not to standard output'),
  ],
  async run(session, [named], options) {
    if (named !== undefined && options.out !== undefined) throw new UsageError('Name the file once.')
    const file = [named, options.out].find((name) => name !== undefined && name !== '-')
    const { EXPORT_FORMATS, exportMemory, exportToFile } = await loadTransfer()
    const asked = options.format?.toLowerCase() ?? (/\.(md|markdown)$/i.test(file ?? '') ? 'md' : 'jsonl')
    const format = asked === 'md' ? 'markdown' : EXPORT_FORMATS.find((name) => name === asked)
    if (!format) throw new UsageError('--format takes jsonl, gnosis or markdown.')
    requireOneKb(session, 'An export holds one KB.')
    const memory = await session.memory()
    if (file !== undefined) {
      const path = resolve(session.dir, file)
      const result = await exportToFile(memory, path, format)
      const count = counted(result.entries, 'entry', 'entries')
      return session.answer({ ...result, file: path }, () => [safeLine(`Exported ${count} to ${file}.`)])
    }
    // With --json, standard output must be one object.
    const pieces: string[] = []
    const write = (text: string): unknown => (session.isJson ? pieces.push(text) : session.io.write(1, text))
    const result = await exportMemory(memory, { format, write })
    await session.answer({ ...result, text: pieces.join('') }, () => [])
  },
}

type MigrateFlags = Partial<KbPlace> &
  Pick<MigrateOptions, 'dryRun' | 'merge' | 'allowDifferences'> & { to?: string }

export const migrate: Verb<MigrateFlags> = {
  usage: 'migrate',
  summary: 'move a KB to another store or layout, with its whole history',
  options: () => [
    new Option(
      '--to <store>',
      `${BUILT_IN_STORES.join(', ')}, a layout, or a store that your own config allows`,
    ),
    new Option('--store <store>', 'the same, as "moot init" spells it'),
    ...STORE_OPTIONS.map(({ flag, help, choices }) =>
      choices ? new Option(flag, help).choices(choices) : new Option(flag, help),
    ),
    new Option('--path <folder>', 'for a KB of your own that is kept in files: its folder'),
    new Option('--dry-run', 'say what would be copied and what the target cannot keep, and change nothing'),
    new Option('--merge', 'go on although the target holds other entries'),
    new Option('--allow-differences', 'switch although some entries read otherwise in the target'),
  ],
  async run(session, _, { to, store, dryRun, merge, allowDifferences, ...place }) {
    if (to !== undefined && store !== undefined) throw new UsageError('Name the store once.')
    const name = (to ?? store)?.toLowerCase()
    // A layout's name may stand in the place of its store's.
    const field = STORE_OPTIONS.find(({ choices }) => choices?.some((choice) => choice === name))?.field
    if (field && (place[field] ?? name) !== name) throw new UsageError(`Name the ${field} once.`)
    const { migrateKb } = await loadTransfer()
    const { reportMigration, reportPlan } = await loadReports()
    const result = await migrateKb(session.dir, {
      ...session.projectOptions,
      to: { ...place, [field ?? 'store']: name },
      dryRun,
      merge,
      allowDifferences,
      onPlan: (plan) => session.isJson || session.terminal.print(reportPlan(plan)),
    })
    await session.answer(result, () => reportMigration(result, session.dir))
  },
}
