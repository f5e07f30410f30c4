import { type DocumentRef, stem } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'
import { selectAll, sqlText } from '../kernel/select.js'
import type { Mirror } from '../mirror/mirror.js'
import { keyOfDocument } from './keys.js'

const MOST_MATCHES = 10
const SIMILAR = 0.75

/** The pairs of letters in each word, whatever its case, accents and ending. They also serve scripts without spaces. */
function pairsOf(title: string): Set<string> {
  const words = title
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [title]
  const pairs = words.flatMap((word) => {
    const letters = [' ', ...stem(word), ' ']
    return letters.slice(1).map((letter, at) => `${letters[at]}${letter}`)
  })
  return new Set(pairs)
}

/** Dice's coefficient, from 0 to 1. */
function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return (2 * [...a].filter((pair) => b.has(pair)).length) / (a.size + b.size)
}

/** The notebook's documents with this title or one like it, the closest first. */
export async function similarTo(kernel: Kernel, mirror: Mirror, title: string): Promise<DocumentRef[]> {
  const rows = await selectAll<{ id: string; content: string; hpath: string }>(
    kernel,
    `SELECT id, content, hpath FROM blocks WHERE box = ${sqlText(mirror.notebook)} AND type = 'd' ORDER BY id`,
  )
  const wanted = pairsOf(title)
  const ranked = rows
    .map((row) => ({ ...row, score: likeness(wanted, pairsOf(row.content)) }))
    .filter(({ score }) => score >= SIMILAR)
    .sort((a, b) => b.score - a.score)
  const matches: DocumentRef[] = []
  for (const { id, content, hpath } of ranked) {
    // A removed document stays in the index for a while.
    if (keyOfDocument(mirror, id) !== null && (await mirror.exists(id)))
      matches.push({ id, title: content, path: hpath })
    if (matches.length === MOST_MATCHES) break
  }
  return matches
}
