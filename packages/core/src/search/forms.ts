// Finds the other forms of a query's words in languages other than English. An index holds English stems only, so
// the forms are taken from the entries that have a word with the same beginning. Any store can answer that.

import type { Entry } from '../model/entry.js'
import { detectLanguages, isEnglish, isInScript, type Language } from './language.js'
import { combine, type Phrase, type QueryNode } from './query.js'
import { searchTextOf } from './rank.js'
import { loadStemmer, toSearchable } from './snowball.js'
import { stem } from './words.js'

const MIN_LENGTH = 3
const MAX_WORDS = 24
/** Bounds the query, in languages that have hundreds of forms. */
const MAX_FORMS = 16

/** A word as it is written, in lowercase, and as it is indexed. */
interface Word {
  written: string
  searchable: string
}

function splitWords(text: string): Word[] {
  const written = new Set(
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}]{3,40}/gu),
  )
  return Array.from(written, (word) => ({ written: word, searchable: toSearchable(word) }))
}

/** Some stemmers cut two forms at different places, so it is enough that each word starts with the other's stem. */
function isSameWord(a: Word, b: Word, stemsOf: (word: string) => string[]): boolean {
  return stemsOf(a.written).some((first) =>
    stemsOf(b.written).some(
      (second) => first === second || (b.searchable.startsWith(first) && a.searchable.startsWith(second)),
    ),
  )
}

interface FormsRequest {
  /** The query as typed, which has the accents that stemmers need. */
  text: string
  /** Its words, in searchable form. */
  words: readonly string[]
  /** The languages that they may be in. */
  languages: readonly Language[]
  /** The words that may be looked for in an entry too short to show its language. */
  lenient: readonly string[]
  /** Returns the entries that best match a query. */
  sample(query: QueryNode): Promise<Entry[]>
}

/** Returns the forms that entries have of each word, apart from those that the word finds already. */
export async function findForms(request: FormsRequest): Promise<Map<string, Phrase[]>> {
  const { text, words, languages, lenient, sample } = request
  const asked = splitWords(text)
    .filter(({ searchable }) => words.includes(searchable))
    .slice(0, MAX_WORDS)
  const starts = new Map<Word, string[]>()
  for (const language of languages) {
    for (const word of asked.filter(({ written }) => isInScript(written, language))) {
      // A stem's last letter may change, as from `man` to `mannen`, and Arabic joins the article to its noun.
      const own = (await loadStemmer(language))(word.written)
        .map((each) => (each.length > 5 ? each.slice(0, -1) : each))
        .filter(({ length }) => length >= MIN_LENGTH)
        .flatMap((start) => (language === 'ar' ? [start, `ال${start}`] : start))
      starts.set(word, [...(starts.get(word) ?? []), ...own])
    }
  }
  const prefixes = [...new Set([...starts.values()].flat())]
  const probe = combine(
    'or',
    prefixes.map((start) => ({ type: 'phrase', words: [start], prefix: true })),
  )

  const forms = new Map<string, Phrase[]>()
  for (const entry of probe ? await sample(probe) : []) {
    const own = detectLanguages(entry.text)
    if (own.length === 0 && isEnglish(entry.text)) continue
    const stemmers = await Promise.all((own.length > 0 ? own : languages).map(loadStemmer))
    const held = splitWords(`${entry.topics.join(' ')} ${searchTextOf(entry)}`)
    for (const [word, beginnings] of starts) {
      const formOf = word.searchable
      if (own.length === 0 && !lenient.includes(formOf)) continue
      const known = forms.get(formOf) ?? []
      for (const other of held) {
        const form = other.searchable
        if (known.length === MAX_FORMS || !beginnings.some((start) => form.startsWith(start))) continue
        if (stem(form) === stem(formOf) || known.some(({ words }) => words[0] === form)) continue
        if (!stemmers.some((stemsOf) => isSameWord(word, other, stemsOf))) continue
        known.push({ type: 'phrase', words: [form], formOf })
        forms.set(formOf, known)
      }
    }
  }
  return forms
}
