import { type MemoryEvent, wordsOf } from '@mootbook/core'
import type { Transaction } from './database/transaction.js'
import { linesOf } from './events.js'
import { IN_KB, type Kb } from './kb.js'
import { Queries } from './search/lexemes.js'
import { fromSortable } from './sortable.js'

/** Keeps a tsquery within the server's limits. */
const WORDS_AT_ONCE = 500
const ENTRIES_AT_ONCE = 1000

/** The words of every string in a value, at any depth. */
function collectWords(value: unknown): string[] {
  if (typeof value === 'string') return wordsOf(value)
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(collectWords) : []
}

/** The words in the events of entries that have the stem of any of `words`, a page of entries at a time. */
async function* readWordsNear(
  transaction: Transaction,
  kb: Kb,
  words: readonly string[],
): AsyncGenerator<string[]> {
  const phrases = words.map((word) => ({ type: 'phrase' as const, words: [word] }))
  const query = new Queries(kb, () => []).filter({ type: 'or', of: phrases })
  for (let after: string | undefined = ''; after !== undefined; ) {
    const entries: { key: string }[] = await transaction.ask({
      text: `SELECT key FROM mootbook.entries WHERE lexemes @@ $2::tsquery AND ${IN_KB} AND key || '' > $3
        ORDER BY key || '' LIMIT ${ENTRIES_AT_ONCE}`,
      values: [kb.name, query, after],
    })
    const keys = entries.map(({ key }) => fromSortable(key))
    yield collectWords(await linesOf(transaction, kb, keys))
    after = entries[ENTRIES_AT_ONCE - 1]?.key
  }
}

/**
 * Deletes from the table of words each that only purged text had. The table keeps no counts, so a word is
 * looked for in the entries that have its stem. `before` holds the events as they were before the purge.
 */
export async function forgetPurgedWords(
  transaction: Transaction,
  kb: Kb,
  before: readonly MemoryEvent[],
): Promise<void> {
  transaction.send({
    text: `DELETE FROM mootbook.words WHERE kb = $1
      AND NOT EXISTS (SELECT FROM mootbook.stems WHERE kb = $1 AND stem = words.stem OFFSET 0)`,
    values: [kb.name],
  })
  const rows = await transaction.ask<{ word: string }>({
    text: 'SELECT word FROM mootbook.words WHERE kb = $1 AND word = ANY ($2)',
    values: [kb.name, [...new Set(collectWords(before))]],
  })
  const words = rows.map(({ word }) => word)
  const unused = new Set(words)
  for (let start = 0; start < words.length; start += WORDS_AT_ONCE) {
    const sought = words.slice(start, start + WORDS_AT_ONCE).filter((word) => unused.has(word))
    if (sought.length === 0) continue
    for await (const found of readWordsNear(transaction, kb, sought)) {
      for (const word of found) unused.delete(word)
      if (!sought.some((word) => unused.has(word))) break
    }
  }
  transaction.send({
    text: 'DELETE FROM mootbook.words WHERE kb = $1 AND word = ANY ($2)',
    values: [kb.name, [...unused]],
  })
}
