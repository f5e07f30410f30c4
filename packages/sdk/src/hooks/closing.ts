// Decides from a session's log whether its agent gets the closing question.
import { closingQuestion, type Memory } from '@mootbook/core'
import { mayAsk } from '@mootbook/core/driver'
import { readConfigs } from '../config/kbs.js'
import { hasMemory } from '../config/root.js'
import type { SessionLog } from './session.js'

/** Opens no store. Only the main agent is asked, since it has heard from the user and from its subagents. */
export function isQuestionDue(session: SessionLog): boolean {
  const turn = session.turn()
  if (!turn || session.agent !== undefined || !mayAsk(turn)) return false
  // A plugin's hooks run in every repository, and must not start a memory in one that has none.
  if (!hasMemory(session.root)) return false
  const { user, project } = readConfigs(session.root, () => {})
  return user.closingQuestion !== false && project.closingQuestion !== false
}

/** Resolves to the question, or to nothing if there is none or a parallel call has just asked it. */
export async function askClosingQuestion(memory: Memory, session: SessionLog): Promise<string> {
  const turn = session.turn()
  // The question is not worth losing the context that goes with it.
  const question = turn && (await closingQuestion(memory, turn).catch(() => undefined))
  return question?.text && session.claim(question.marks) ? question.text : ''
}
