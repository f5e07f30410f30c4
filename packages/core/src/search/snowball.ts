// Loads the stemmer or the function words of a language, each only when a search needs it.

import { analyseText } from './words.js'

type Stemmer = (word: string) => string

const LIBRARIES = {
  ar: [() => import('@orama/stemmers/arabic'), () => import('@orama/stopwords/arabic')],
  da: [() => import('@orama/stemmers/danish'), () => import('@orama/stopwords/danish')],
  de: [() => import('@orama/stemmers/german'), () => import('@orama/stopwords/german')],
  el: [() => import('@orama/stemmers/greek'), () => import('@orama/stopwords/greek')],
  es: [() => import('@orama/stemmers/spanish'), () => import('@orama/stopwords/spanish')],
  fi: [() => import('@orama/stemmers/finnish'), () => import('@orama/stopwords/finnish')],
  fr: [() => import('@orama/stemmers/french'), () => import('@orama/stopwords/french')],
  hi: [() => import('@orama/stemmers/indian'), () => import('@orama/stopwords/indian')],
  hu: [() => import('@orama/stemmers/hungarian'), () => import('@orama/stopwords/hungarian')],
  it: [() => import('@orama/stemmers/italian'), () => import('@orama/stopwords/italian')],
  nl: [() => import('@orama/stemmers/dutch'), () => import('@orama/stopwords/dutch')],
  no: [() => import('@orama/stemmers/norwegian'), () => import('@orama/stopwords/norwegian')],
  pt: [() => import('@orama/stemmers/portuguese'), () => import('@orama/stopwords/portuguese')],
  ro: [() => import('@orama/stemmers/romanian'), () => import('@orama/stopwords/romanian')],
  ru: [() => import('@orama/stemmers/russian'), () => import('@orama/stopwords/russian')],
  sv: [() => import('@orama/stemmers/swedish'), () => import('@orama/stopwords/swedish')],
  tr: [() => import('@orama/stemmers/turkish'), () => import('@orama/stopwords/turkish')],
} satisfies Record<string, [() => Promise<{ stemmer: Stemmer }>, () => Promise<{ stopwords: string[] }>]>

type Language = keyof typeof LIBRARIES

/** Some of the lists hold common nouns too, such as "account", "state" and "value", which people do search for. */
const NOUNS: string = `acuerdo cuenta dia dias ejemplo empleo estado estados fin final general horas informe intento lugar
  mayor medio modo momento pais parte tiempo total trabajo uso valor acord data drept cikk cikkek cikkeket жизнь человек`

/** Common words that the Russian list lacks. */
const RUSSIAN = 'это эта этих почему пожалуйста спасибо который которая которые также очень'

/** Returns a word in lowercase and without accents, as it is indexed. */
export function toSearchable(word: string): string {
  return analyseText(word).words.join(' ')
}

export async function loadFunctionWords(
  languages: readonly Language[],
  more: readonly string[],
): Promise<Set<string>> {
  const lists = await Promise.all(languages.map((language) => LIBRARIES[language][1]()))
  const words = new Set(
    lists
      .flatMap(({ stopwords }) => stopwords)
      .concat(more, RUSSIAN.split(' '))
      .map(toSearchable),
  )
  for (const noun of NOUNS.split(/\s+/)) words.delete(toSearchable(noun))
  return words
}

/** Returns a function that gives a lowercase word's stems: with its accents and without, since people type both. */
export async function loadStemmer(language: Language): Promise<(word: string) => string[]> {
  const { stemmer } = await LIBRARIES[language][0]()
  return (word) => [...new Set([word, toSearchable(word)])].map((form) => toSearchable(stemmer(form)))
}
