// The task benchmark: replays a git history, and asks before each task for the earlier commit that it had to know of.
import { readFileSync } from 'node:fs'
import type { Commit, Replay } from './system.js'

/** How many entries an agent is taken to read. */
export const SHOWN = 5

/** Reads one commit from each line, oldest first. */
export function readHistory(file: string): Commit[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => JSON.parse(line))
}

export function messageOfCommit({ subject, body }: Commit): string {
  return `${subject}\n\n${body}`.trim()
}

export interface TaskScores {
  tasks: number
  /** How many tasks had a right answer among the first `SHOWN`. */
  hits: number
  /** How many entries all the tasks were given. */
  given: number
  /** How many of the unrelated prompts brought anything. */
  noise: number
}

/** Asks every `step`th task. The `unrelated` prompts are asked at the end, with no files. */
export async function scoreTasks(
  replay: Replay,
  history: readonly Commit[],
  step: number,
  unrelated: readonly string[],
): Promise<TaskScores> {
  const scores: TaskScores = { tasks: 0, hits: 0, given: 0, noise: 0 }
  const tasks = history.filter(({ relevant }) => relevant.length > 0).filter((_, at) => at % step === 0)
  let saved = 0
  for (const task of tasks) {
    const position = history.indexOf(task, saved)
    if (position > saved) await replay.save(history.slice(saved, position))
    saved = position
    const ids = await replay.ask({ subject: task.subject, files: task.files })
    scores.tasks++
    scores.hits += Number(ids.slice(0, SHOWN).some((id) => task.relevant.includes(id)))
    scores.given += ids.length
  }
  if (unrelated.length > 0) await replay.save(history.slice(saved))
  for (const subject of unrelated)
    scores.noise += Number((await replay.ask({ subject, files: [] })).length > 0)
  return scores
}
