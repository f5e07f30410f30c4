// Picks a question that this project's memory can answer, and asks it, to show a new user what they have.
import { type Entry, type Hit, MootError } from '@mootbook/core'
import { isReadOnly } from '../config/built-in.js'
import { openProject, type Project, type ProjectOptions } from '../project/open.js'

export interface Example {
  /** Words from one entry, as a user would type them. */
  query: string
  /** What a search for them gives first. */
  hit: Hit
}

/** A long history is indexed only this long. Its newest commits come first, and the next search goes on from there. */
const INDEX_MS = 1500
/** Short labels before a title, such as `fix(db): `, which nobody would type in a search. */
const LABELS: RegExp = /^(?:[^:\n]{1,30}: )+/
const LISTED = 50
const MAX_QUERY_WORDS = 10
/** A word that begins a reason, and some more of its paragraph. It must come early, since only the start is shown. */
const REASON: RegExp = /\b(?:because|otherwise|so that|to avoid|instead of)\b(?:.|\n(?!\n)){50}/i
const OPENING_LENGTH = 400
const HAS_BODY: RegExp = /\n\n.{100}/s

export async function findExample(dir: string, options: ProjectOptions): Promise<Example | undefined> {
  const deadline = Date.now() + INDEX_MS
  let isStopped = false
  const memory = await openProject(dir, {
    ...options,
    embeddings: false,
    onProgress({ done, total }) {
      isStopped ||= done > 0 && done < total && Date.now() > deadline
      if (isStopped && done < total) throw new MootError('BUSY', 'The index is not yet complete.')
    },
  })
  try {
    const query = toQuery((await pickEntry(memory))?.text.replace(LABELS, '') ?? '')
    const [hit] = query ? (await memory.search({ query, limit: 1 })).hits : []
    return hit && { query, hit }
  } catch (error) {
    // The set-up is done by now, and `moot doctor` says what is wrong with a store.
    if (error instanceof MootError) return undefined
    throw error
  } finally {
    await memory.close()
  }
}

/** Of the entries that give a reason, prefers what was turned down, then a decision, and the team's own to commits. */
async function pickEntry(memory: Project): Promise<Entry | undefined> {
  const history = memory.kbs().filter(({ store, state }) => isReadOnly(store) && state !== 'off')
  const others: Entry[] = []
  for (const kind of ['rejected', 'decision', undefined])
    for (const kb of [memory.kb, ...history.map(({ name }) => name)]) {
      const { entries } = await memory.list({ kb, kind, limit: LISTED })
      const explained = entries.find(({ text }) => REASON.test(text.slice(0, OPENING_LENGTH)))
      if (explained) return explained
      others.push(...entries)
    }
  // A title alone would only repeat the question.
  return others.find(({ text }) => HAS_BODY.test(text)) ?? others[0]
}

/** In lower case and without punctuation, no word is an operator or needs care in a shell. */
function toQuery(text: string): string {
  const words = /.*/.exec(text.toLowerCase())?.[0].match(/[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)*/gu) ?? []
  return words.slice(0, MAX_QUERY_WORDS).join(' ')
}
