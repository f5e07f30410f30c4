import { resolve } from 'node:path'
import { safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import { Option } from 'commander'
import { printRaw } from '../terminal/output.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

interface ExportOptions {
  format?: string
  out?: string
}

const SPELLINGS: Readonly<Record<string, 'jsonl' | 'gnosis' | 'markdown'>> = {
  jsonl: 'jsonl',
  gnosis: 'gnosis',
  markdown: 'markdown',
  md: 'markdown',
}

export const exportVerb: Verb<ExportOptions> = {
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
    const asked =
      options.format?.toLowerCase() ?? (/\.(md|markdown)$/i.test(file ?? '') ? 'markdown' : 'jsonl')
    const format = Object.hasOwn(SPELLINGS, asked) ? SPELLINGS[asked] : undefined
    if (!format) throw new UsageError('--format takes jsonl, gnosis or markdown.')
    if (/,|^all$/.test(session.projectOptions.kb ?? ''))
      throw new UsageError('An export holds one KB. Name one with --kb.')
    const { exportMemory, exportToFile } = await import('../transfer/index.js')
    const memory = await session.memory()
    if (file !== undefined) {
      const path = resolve(session.dir, file)
      const result = await exportToFile(memory, path, format)
      const count = counted(result.entries, 'entry', 'entries')
      return session.answer({ ...result, file: path }, () => [safeLine(`Exported ${count} to ${file}.`)])
    }
    // With --json, standard output must be one object.
    const pieces: string[] = []
    const write = session.isJson ? (text: string) => pieces.push(text) : printRaw
    const result = await exportMemory(memory, { format, write })
    await session.answer({ ...result, text: pieces.join('') }, () => [])
  },
}
