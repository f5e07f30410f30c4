// Tells which languages a text is in, from a few words and spellings of each. It runs on every entry that is indexed,
// so it is small. The stemmers and the full lists of function words are in snowball.ts, which English never loads.

import { memoize } from './words.js'

/** Any text in one of these scripts is taken to be in the script's main language. */
const BY_SCRIPT = {
  ar: /[\u0621-\u064a]{2}/,
  el: /[\u0386-\u03ce]{3}/,
  hi: /[\u0904-\u094d]{2}/,
  ru: /[\u0401-\u0451]{2}/,
}

/** Common words that are rare in English and in code (so not `war`, `bin` or `com`), and telltale spellings. */
const BY_WORDS = {
  da: [
    'af den det der efter eller en er et fra hvad hvis hvor hvordan hvorfor ikke jeg kan med og om på skal som til vi bliver',
    /[æøå]|...erne$/,
  ],
  de: [
    'ab aber auch auf aus bei beim bitte das dass dem den denn der des die diese doch du durch ein eine einem einen einer es für haben ich im immer ist jetzt kann kannst kein keine mit muss nach nicht noch nur oder sich sie sind soll um und von vor wann warum weil wenn werden wie wieso wir wird wurde zu zum zur',
    /[äöüß]|.{5}ung$|ungen$|[hk]eit(en)?$/,
  ],
  es: [
    'al como con cuando de debe del desde donde el en entre es esa ese eso esta este esto está hacer hay la las lo los muy nada para pero por porque puede puedes que qué se sobre su sus también tiene una un y ya',
    /[áéíóúñ]|[cs]iones$|..[aei]mos$/,
  ],
  fi: [
    'ei että ja jos joka kanssa koska kuin kun miksi mikä miten mitä mutta myös ole oli ovat se tai tämä vain voi',
    /[äö]|.{4}ssa$|taan$/,
  ],
  fr: [
    'au aux avec ce cette dans de des doit du en est et il je la le les mais ne nous ou par pas peut pourquoi que qui se sont sur un une vous à',
    /[àâçèéêîôùûœ]|^(?:[cdjlns]|qu)['’][aeiouh]./,
  ],
  hu: [
    'az azt csak egy el ez ezt és ha hogy hogyan kell lehet meg mert miért minden nem nincs vagy',
    /[áéíóöőúüű]/,
  ],
  it: [
    'al alla anche che con cosa da dal dei del della delle di dopo essere gli il la le lo ma nel nella non ogni perché questa questo se si sono sul un una vengono viene è',
    /[àèìòù]|(zi|ssi)on[ei]$|iamo$/,
  ],
  nl: [
    'aan als bij dat de deze dit een en er geen hebben heeft het hoe ik je kan maar moet naar niet om omdat ook op te uit van voor waarom wat worden wordt zijn',
    /ij[dfgklnstvz]|.{3}ingen$/,
  ],
  no: [
    'av blir den det eller en er et etter fra hva hvis hvor hvordan hvorfor ikke jeg kan med og om på skal som til vi å',
    /[æøå]|.{3}ingene$/,
  ],
  pt: [
    'ao da das de deve dos em essa esse esta este está foi isso mais mas na nas não ou para pela pelo pode por porque quando que se são um uma é',
    /[áâãàçéêíóôõú]|..[aei]mos$/,
  ],
  ro: [
    'ca ce cu cum că dacă de din după este la mai nu pe pentru prin sau se sunt să trebuie un în și',
    /[ăâîșşțţ]|.{3}(ului|ilor)$/,
  ],
  sv: [
    'att av den det efter eller en ett från för har hur inte jag kan med när och om på ska som vad varför vi är',
    /[åäö]|.{3}arna$/,
  ],
  tr: [
    'ama bir bu da daha de değil gibi ile için kadar mi mı nasıl ne neden olarak sonra ve veya çok',
    /[çğıöşü]|.{3}(lar|ler)(in|ini|den|dan)$|[iu]yor$/,
  ],
} satisfies Record<string, [string, RegExp]>

/** English words that those languages seldom have. */
const ENGLISH: string =
  'about and are be been but by can could did does from have how if into it not should that the their there they this to what when where which why will with without would you'

export type Language = keyof typeof BY_SCRIPT | keyof typeof BY_WORDS

const LATIN: readonly [string, [string, RegExp]][] = Object.entries(BY_WORDS)
/** Fits every word that one of the spellings does. It spares most English words from having them all compiled. */
const TELLTALE: RegExp =
  /[^a-z]|ij|(?:ung|gen|eit|eiten|ones|mos|amo|[eor]n[aei]|ssa|aan|lui|[ly]or|rini?|rd[ae]n)$/
const OTHER_SCRIPT: RegExp = /[\u0386-\u094d]/
/** A word that stands alone, and so is no part of a path, an address or a call. */
const PROSE_WORD: RegExp = /^[¿¡"“„«(]?([a-z\xdf-\u024f'’]+)[.,;:!?"”“»)]*$/
/** These may as well be English, a locale or a variable, so it takes two of them to tell. */
const DOUBTFUL: RegExp = /^(?:[a-z]{1,2}|con|die|non)$/
const SAMPLE_LENGTH = 600
/** A text whose English words lead by this many is read no further. */
const CLEAR_LEAD = 2
/** A language must account for this share of the words, so that a name or a quotation does not decide. */
const MIN_SHARE = 0.1

/** Returns the languages that a word speaks for. A table of all the words would cost a hook more to build than it saves. */
const findSpeakers: (word: string) => string[] = memoize((word) => {
  const padded = ` ${word} `
  if (` ${ENGLISH} `.includes(padded)) return ['en']
  const known = LATIN.filter(([, [words]]) => ` ${words} `.includes(padded))
  const spelt =
    known.length === 0 && TELLTALE.test(word)
      ? LATIN.filter(([, [, spelling]]) => spelling.test(word))
      : known
  return spelt.map(([language]) => language)
})

/** Returns the languages in Latin letters that fit a text best: several in a tie, and none if nothing tells. */
function guessByWords(text: string): string[] {
  const sample = text.slice(0, SAMPLE_LENGTH).normalize()
  const scores = new Map<string, number>()
  let best = 0
  // An English text is soon recognised, so the rest of it is not split.
  for (const { 0: piece, index: at } of sample.matchAll(/\S+/g)) {
    const lower = piece.toLowerCase()
    const word = PROSE_WORD.exec(lower)?.[1]
    // A capital may mark a name or an acronym, unless it only opens the text.
    if (!word || (piece !== lower && (at > 0 || piece === piece.toUpperCase()) && !word.includes('ung')))
      continue
    for (const language of findSpeakers(word)) {
      const score = (scores.get(language) ?? 0) + (language !== 'en' && DOUBTFUL.test(word) ? 0.5 : 1)
      scores.set(language, score)
      if (language !== 'en') best = Math.max(best, score)
    }
    if ((scores.get('en') ?? 0) >= best + CLEAR_LEAD) break
  }
  const english = scores.get('en') ?? 0
  if (english > 0 && english >= best) return ['en']
  if (best < Math.max(1, MIN_SHARE * sample.split(/\s+/).length)) return []
  return [...scores.keys()].filter((language) => scores.get(language) === best)
}

/** Returns the languages other than English that a text seems to be in. A few words alone may give none. */
export function detectLanguages(text: string): Language[] {
  const scripts = OTHER_SCRIPT.test(text) ? Object.entries(BY_SCRIPT) : []
  const found = scripts.flatMap(([language, script]) => (script.test(text) ? language : []))
  return found.concat(guessByWords(text).filter((language) => language !== 'en')) as Language[]
}

/** Whether a text shows itself to be English, as a sentence does and a few keywords do not. */
export function isEnglish(text: string): boolean {
  return !OTHER_SCRIPT.test(text) && guessByWords(text).includes('en')
}

/** A later release may have labelled entries with a language that this one lacks. */
export function isLanguage(name: string): name is Language {
  return name in BY_SCRIPT || name in BY_WORDS
}

/** Whether a word is in the script of a language. */
export function isInScript(word: string, language: Language): boolean {
  return language in BY_SCRIPT
    ? BY_SCRIPT[language as keyof typeof BY_SCRIPT].test(word)
    : /^[a-z\xdf-\u024f]/.test(word)
}

/**
 * Returns the function words, in searchable form, of the languages other than English that a text is in. An English
 * text gives none and loads nothing, so `die` and `bin` keep their meaning there. A few words may not show
 * their language, so those that they are `likely` to be in count too.
 */
export async function findFunctionWords(
  text: string,
  likely: readonly Language[] = [],
): Promise<ReadonlySet<string>> {
  const languages = [...detectLanguages(text), ...likely]
  if (languages.length === 0) return new Set()
  // The libraries' lists lack some words of questions, such as `warum`.
  const common = LATIN.flatMap(([name, [words]]) =>
    languages.includes(name as Language) ? words.split(' ') : [],
  )
  return (await import('./snowball.js')).loadFunctionWords(languages, common)
}
