import { type Memory, type MemoryStore, MootError } from '@mootbook/core'
import { pagesOf } from '@mootbook/core/driver'
import { asGnosis } from './gnosis.js'
import { asLossless } from './lossless.js'
import { asMarkdown, MARKDOWN_HEAD } from './markdown.js'

export const EXPORT_FORMATS = ['jsonl', 'gnosis', 'markdown'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export interface ExportOptions {
  /** `jsonl`, which is lossless, by default. */
  format?: ExportFormat
  /** Given the text a piece at a time, and awaited. */
  write(text: string): unknown
}

export interface ExportResult {
  format: ExportFormat
  /** Retracted and superseded ones too. */
  entries: number
}

async function* piecesOf(store: MemoryStore, format: ExportFormat): AsyncGenerator<string, number> {
  if (format === 'jsonl') return yield* asLossless(store)
  if (format === 'markdown') yield MARKDOWN_HEAD
  let count = 0
  for await (const entries of pagesOf(store, { all: true })) {
    yield entries.map(format === 'gnosis' ? asGnosis : asMarkdown).join('')
    count += entries.length
  }
  return count
}

/** Streams out one store, or the KB of a `Memory` that a write would go to. */
export async function exportMemory(
  memory: MemoryStore | Memory,
  { format = 'jsonl', write }: ExportOptions,
): Promise<ExportResult> {
  if (!EXPORT_FORMATS.includes(format))
    throw new MootError('INVALID_INPUT', `format must be one of: ${EXPORT_FORMATS.join(', ')}.`)
  const pieces = piecesOf('store' in memory ? await memory.store() : memory, format)
  for (;;) {
    const piece = await pieces.next()
    if (piece.done) return { format, entries: piece.value }
    await write(piece.value)
  }
}
