import type { Query } from './sets.js'

export const DEPTH = 10

export interface Score {
  ndcg: number
  recall: number
  /** 1 when nothing was found. */
  empty: number
}

function gainOf(grades: readonly number[]): number {
  return grades.slice(0, DEPTH).reduce((sum, grade, at) => sum + grade / Math.log2(at + 2), 0)
}

export function scoreOf(found: readonly string[], { answers }: Query): Score {
  const grades = [...new Set(found)].slice(0, DEPTH).map((id) => answers.get(id) ?? 0)
  return {
    ndcg: gainOf(grades) / gainOf([...answers.values()].sort((a, b) => b - a)),
    recall: grades.filter(Boolean).length / answers.size,
    empty: Number(found.length === 0),
  }
}

/** Every query counts the same, whichever set it is from. */
export function meanOf(scores: readonly Score[]): Score {
  const mean = (part: keyof Score): number =>
    scores.reduce((sum, each) => sum + each[part], 0) / scores.length
  return { ndcg: mean('ndcg'), recall: mean('recall'), empty: mean('empty') }
}
