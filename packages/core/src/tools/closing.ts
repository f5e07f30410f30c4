// The closing question, which asks an agent to save what its work has taught it.

import { markEntry, markedKey } from '../context/marks.js'
import { AS_TOOLS } from '../guidance.js'
import type { Memory } from '../memory/api.js'
import { citationOf, isLost } from '../model/citation.js'
import type { Entry } from '../model/entry.js'
import { trimPrompt } from '../task/prompt.js'
import { safeLine } from '../text.js'

/** What an agent has done since the user's last prompt. */
export interface Turn {
  /** When the prompt came, as `Date.now()` gives it. */
  startedAt: number
  /** The files that it changed, from the project's root. */
  files: readonly string[]
  /** How many lines it changed in them. */
  lines: number
  /** Whether it undid work, or the user corrected it. */
  hadSetback?: boolean
  /** The `marks` of what it has been given in this session: by `context`, and by earlier questions. */
  marks: readonly string[]
}

export interface ClosingQuestion {
  /** For the model. Empty when there is nothing to ask. */
  text: string
  /** Pass them with later turns, so that nothing is asked twice. */
  marks: string[]
}

/** A change of fewer lines is trivial. */
const MIN_LINES = 4
const MAX_REMINDERS = 5

const CORRECTION: RegExp =
  /\b(?:(?:that|this)(?:['’]s| is| was) (?:wrong|incorrect|not (?:right|how|what))|I told you|we (?:never|don['’]t|do not) (?:use|do|allow)|you (?:shouldn['’]t have|should not have|broke))\b/i
/** Such a reply may also only answer a question, or set a limit for the next task. */
const REFUSAL: RegExp =
  /^(?:(?:no|nope|wrong)[,.!:] \S|(?:don['’]t|do not|never) (?!forget|mind)|(?:undo|revert)\b)/i

/** Whether a reply tells an agent that it was wrong. A likely correction counts only if a change follows. English only. */
export function rateCorrection(prompt: string): 'sure' | 'likely' | undefined {
  const typed = trimPrompt(prompt)
  if (CORRECTION.test(typed)) return typed.endsWith('?') ? 'likely' : 'sure'
  return REFUSAL.test(typed) ? 'likely' : undefined
}

/** The mark that the turn's question leaves, if the turn deserves one and has not had it. */
function markOfDueQuestion({ startedAt, lines, hadSetback, marks }: Turn): string | undefined {
  const mark = `asked-${startedAt}`
  return (lines >= MIN_LINES || hadSetback) && !marks.includes(mark) ? mark : undefined
}

/** Whether `closingQuestion` could have anything to say. It opens no store. */
export function mayAsk(turn: Turn): boolean {
  return turn.files.length > 0 || markOfDueQuestion(turn) !== undefined
}

/**
 * Asks once for the lessons of a turn that did real work and saved nothing. It also names the entries that the agent
 * was shown and whose cited code it has changed since.
 */
export async function closingQuestion(memory: Memory, turn: Turn): Promise<ClosingQuestion> {
  const question: ClosingQuestion = { text: '', marks: [] }
  const home = memory.kbs().find(({ name }) => name === memory.kb)
  if (home?.state === 'off' || home?.writes === 'deny') return question

  const lines: string[] = []
  const asked = markOfDueQuestion(turn)
  if (asked && !(await hasSaved(memory, turn))) {
    question.marks.push(asked)
    lines.push(
      'Before you finish: has this work taught you something that the code cannot say, such as a choice and its reason, a dead end, or a limit that you or the user found?',
      `If so, save at most three entries, one point each, and cite the code as path:10-20 in evidence: ${AS_TOOLS.write}`,
      'Do not describe your changes. Saving nothing is a good answer.',
    )
  }
  const outdated = await findOutdated(memory, turn)
  if (outdated.length > 0) {
    question.marks.push(...outdated.map(markOfReminder))
    lines.push(
      `You have changed code that is cited by entries that you were shown: ${safeLine(outdated.map(({ id }) => id).join(', '))}.`,
      `When your edits are done, confirm each that still holds with ${AS_TOOLS.confirm}, and contest any other with ${AS_TOOLS.contest}.`,
    )
  }
  return { ...question, text: lines.join('\n') }
}

async function hasSaved(memory: Memory, { startedAt }: Turn): Promise<boolean> {
  const { entries } = await memory.list({ kb: memory.kb, limit: 5 })
  return entries.some(({ agent, createdAt }) => agent && Date.parse(createdAt) >= startedAt)
}

function markOfReminder(entry: Entry): string {
  return `reminded-${markEntry(entry)}`
}

async function findOutdated(memory: Memory, { files, marks }: Turn): Promise<Entry[]> {
  if (files.length === 0) return []
  const { entries } = await memory.list({ file: files, citesCode: true, limit: 100 })
  const wasShownOtherwise = (entry: Entry): boolean =>
    marks.some((mark) => markedKey(mark) === entry.key && mark !== markEntry(entry))
  return entries
    .filter(({ evidence }) =>
      evidence.some((item) => isLost(item) && files.includes(citationOf(item)?.path ?? '')),
    )
    .filter((entry) => wasShownOtherwise(entry) && !marks.includes(markOfReminder(entry)))
    .slice(0, MAX_REMINDERS)
}
