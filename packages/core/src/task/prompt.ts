// Reads a prompt: what its user typed, which of its words name a subject, and which files it mentions.

import { findFunctionWords, type Language } from '../search/language.js'
import { type Phrase, parseQuery, wantedPhrases } from '../search/query.js'
import { isUnspaced, STOP_WORDS, stem } from '../search/words.js'

/** Words of conversation and grammar. A prompt is full of them, and none names a subject. */
const CHATTER: string = `
  above actually after again against ago agree ahead all almost along already alright also although always another
  anymore anyone anything anyway anyways aren around away awesome back bad before below best better between bit both
  bye cannot careful cheers concise continue cool couldn currently didn doesn don done down during each easier
  either elaborate else enough even ever every everything exactly few fine forgot get getting give go goes going
  gone good got great harder haven hello help here hey hi hmm however idea instead isn just keep kind know later
  least less let lgtm like little look lot many may maybe mean might mind more morning most much must need never
  nevermind next nice no none nope nor nothing now off often oh ok okay once one only onto other otherwise out over
  own perfect perhaps please pls pretty probably proceed properly quite rather really reasonable right said same say
  see seem shouldn simpler since someone something sometimes soon sorry sound still stuff sure take tell thank
  thanks thing think though through thx today together too try ultrathink unclear under unless until up upon very
  via want wasn way well whatever whichever while within without won wouldn wrong yeah yep yes yet`

/** Words that most programming tasks, paths and entries have. They count for little. */
const EVERYDAY: string = `
  add allow answer app apply approach approve ask bug build call carry case change check clean code codebase come
  command comment commit correct create current data default delete detail different doc edit end error example
  explain fail feature figure file find finish first fix folder follow full function handle happen hold implement
  implementation improve include investigate issue item js jsx last latest leave left lib line list long make md
  message method minute missing move name new next note number old open option page part pass place plan point
  possible previous problem project pull push put py question read reason recommend remain remove rename replace
  repo request result return review rs run second sense set short show simple small src start step stop suggest
  suggestion summarise summarize support system task test text three time ts tsx two type update use user value
  verify version wait word work write`

/** The steps of everyone's routine, as in "squash and merge". Many texts mention them, and few are about them. */
const CHORES: string = `
  address amend branch compile conflict debug dependencies deploy diff directory docstring document format git github ignore import
  indentation install lint linter log main merge output pr print readme rebase refactor rerun resume retry revert save
  ship skip squash stash status tag temp tidy todo typo undo unit unused variable warning`

/** Chinese particles, pronouns and courtesies, and Japanese hiragana, which spell grammar. */
const PARTICLE: RegExp = /[的了吗呢吧啊是请好谢继续什么怎这那我你他们\u3040-\u309f]/

/** People say what they want before or after what they paste, so the middle of a long prompt is skipped. */
const READ_AT_EACH_END = 1500
/** Each term adds to a search's time, and the rarest ones find the same entries. */
const MAX_TERMS = 32
/** A pasted stack trace names many files, and the first few are the ones at fault. */
const MAX_MENTIONS = 5
export const EVERYDAY_WEIGHT = 0.3
export const NAME_WEIGHT = 2
/** A name from code, such as `parseQuery` or `sqlite3`, means one thing only. */
const NAME: RegExp = /\b(?:[a-z]{2,}[A-Z]|[A-Za-z]{3,}\d)[A-Za-z\d]*/g
/** One word alone is taken for a question too. */
const QUESTION: RegExp = /[??]|\bwhy\b|^\S+$/i
/** A word with an extension, or with a slash inside it. */
const PATH: RegExp =
  /(?<=^|[\s"'`(@])(?:\/?(?:[\w.-]+[\\/])+[\w.-]*\w|[\w-]{2,}(?:\.[\w-]+)*\.[a-z]\w{0,7}\b)/gi

/** These are spelt like files, but are products. */
const PRODUCT: RegExp = /^(?:node|next|nuxt|vue|react|express|three|d3)\.js$/i

/** A host sends these turns by itself, as when a background job ends or the conversation is compacted. */
const HOST_TURN: RegExp =
  /^\s*(?:\[Request interrupted|\[SYSTEM NOTIFICATION|This session is being continued|Stop hook feedback:)|(?:^|\n)<(?:\w+[-_]notification|(?:teammate|agent)-message)\b/
/** A host puts these beside what the user typed. A slash command's arguments are the user's. */
const HOST_BLOCK: RegExp =
  /(?<=^[ \t]{0,8}|>)<((?:system|ide|bash|hook|environment|local-command|turn)[-_][\w-]+|command-(?:name|message))\b[^<>]*>[\s\S]*?(?:<\/\1>|(?![\s\S]))|<\/?command-args>/gm

/** A word or phrase of a prompt that says something about its subject. */
export interface PromptTerm {
  phrase: Phrase
  /** Guessed from its form: 1 for a word that is likely to be rare. A small memory could not tell. */
  weight: number
  /** Whether it names a routine step, such as `rebase`. */
  isChore: boolean
  /** Whether the prompt points at it: as a name, in a question, or as its only word. */
  isPointed: boolean
  /** The place of the first sentence or line that has it. */
  sentence: number
}

/** Returns the part of a prompt that is the user's and worth reading. */
export function trimPrompt(prompt: string): string {
  const typed = HOST_TURN.test(prompt) ? '' : prompt.replace(HOST_BLOCK, ' ').trim()
  if (typed.length <= 2 * READ_AT_EACH_END) return typed
  return `${typed.slice(0, READ_AT_EACH_END)} ${typed.slice(-READ_AT_EACH_END)}`
}

/** Returns the files and folders that a prompt names, such as `src/db.ts` or `src/billing`. */
export function findPaths(prompt: string): string[] {
  return [...new Set(prompt.match(PATH))].filter((path) => !PRODUCT.test(path)).slice(0, MAX_MENTIONS)
}

/** Phrases with the same key find the same entries. */
export function phraseKey({ words, formOf }: Pick<Phrase, 'words' | 'formOf'>): string {
  return formOf ? stem(formOf) : words.map(stem).join(' ')
}

let common: Record<'chatter' | 'everyday' | 'chores', Set<string>> | undefined

function loadLists(): NonNullable<typeof common> {
  const toSet = (list: string): Set<string> => new Set(list.split(/\s+/))
  common ??= { chatter: toSet(CHATTER), everyday: toSet(EVERYDAY), chores: toSet(CHORES) }
  return common
}

/** Whether a list has the word, or has it without its ending. */
function hasForm(list: ReadonlySet<string>, word: string): boolean {
  const base = word.replace(/(?:e?s|e?d|ing)$/, '')
  return [word, base, `${base}e`, base.replace(/(.)\1$/, '$1')].some((form) => list.has(form))
}

function guessWeight(word: string): number {
  const { chatter, everyday } = loadLists()
  if (word.length < 2 || STOP_WORDS.has(word) || chatter.has(word) || chatter.has(word.replace(/s$/, '')))
    return 0
  if (hasForm(everyday, word) || hasForm(chatter, word) || /^\d+$/.test(word)) return EVERYDAY_WEIGHT
  return Math.min(1, 0.4 + word.length / 10)
}

function listPhrases(text: string): Phrase[] {
  const { plain } = parseQuery(text)
  return plain ? wantedPhrases(plain) : []
}

/** `context` and then each KB ask about the same prompt. */
let last: { prompt: string; terms: PromptTerm[] } = { prompt: '', terms: [] }

/** Returns a prompt's terms in order, each once. There are none in "yes" or "thanks, go on". */
export async function findTerms(prompt: string, likely?: readonly Language[]): Promise<PromptTerm[]> {
  if (!likely && prompt === last.prompt) return last.terms
  const terms = await weighTerms(prompt, likely)
  if (!likely) last = { prompt, terms }
  return terms
}

async function weighTerms(prompt: string, likely?: readonly Language[]): Promise<PromptTerm[]> {
  const functionWords = await findFunctionWords(prompt, likely)
  const names = new Set(prompt.match(NAME)?.map((name) => name.toLowerCase()))
  function weigh({ words }: Phrase): number {
    const [first = ''] = words
    if (words.every((word) => functionWords.has(word))) return 0
    if (isUnspaced(first)) return words.length !== 2 || PARTICLE.test(words.join('')) ? 0 : 0.6
    if (words.length === 1) return names.has(first) ? NAME_WEIGHT : guessWeight(first)
    // Words that are typed as one, such as `file_name`, say more together than their everyday parts do.
    return words.some((word) => guessWeight(word) > 0 || /\d/.test(word)) ? 0.6 : 0
  }
  const weighed = listPhrases(prompt).map((phrase) => ({
    phrase,
    key: phraseKey(phrase),
    weight: weigh(phrase),
  }))
  const terms = [
    ...new Map(weighed.filter(({ weight }) => weight > 0).map((term) => [term.key, term])).values(),
  ]
  const kept = new Set(terms.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_TERMS))
  const sentences = prompt.split(/[.?!]\s|\n/).map((each) => new Set(listPhrases(each).map(phraseKey)))
  const isQuestion = QUESTION.test(prompt)
  return terms
    .filter((term) => kept.has(term))
    .map(({ phrase, key, weight }) => ({
      phrase,
      weight,
      isChore: hasForm(loadLists().chores, phrase.words.join(' ')),
      isPointed: weight === NAME_WEIGHT || isQuestion,
      sentence: sentences.findIndex((keys) => keys.has(key)),
    }))
}
