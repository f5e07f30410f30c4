// Three plain methods for the task benchmark, which need no memory tool.
import Database from 'better-sqlite3'
import type { Commit, Replay, System } from './system.js'
import { SHOWN } from './tasks.js'

/** By a commit's position in the history. */
type Scores = Map<number, number>

function replayBy(combine: (words: Scores, files: Scores) => Scores): Replay {
  const db = new Database(':memory:')
  db.exec("CREATE VIRTUAL TABLE messages USING fts5 (subject, body, tokenize = 'porter unicode61')")
  const insert = db.prepare('INSERT INTO messages (rowid, subject, body) VALUES (?, ?, ?)')
  const match = db.prepare<[string], [number, number]>('SELECT rowid, -bm25(messages, 2, 1) FROM messages(?)')
  const saved: Commit[] = []

  function scoreFiles(files: readonly string[]): Scores {
    const scores: Scores = new Map()
    for (const file of files) {
      const touching = [...saved.entries()].filter(([, commit]) => commit.files.includes(file))
      for (const [at, commit] of touching)
        scores.set(at, (scores.get(at) ?? 0) + (touching.length * commit.files.length) ** -0.5)
    }
    return scores
  }

  return {
    async save(commits) {
      for (const commit of commits) insert.run(saved.push(commit) - 1, commit.subject, commit.body)
    },
    async ask({ subject, files }) {
      const words = [...new Set(subject.toLowerCase().match(/[\p{L}\p{N}]+/gu))]
      const rows = words.length > 0 ? match.raw().all(`"${words.join('" OR "')}"`) : []
      return [...combine(new Map(rows), scoreFiles(files))]
        .sort(([a, first], [b, second]) => second - first || b - a)
        .slice(0, SHOWN)
        .map(([at]) => saved[at]?.id ?? '')
    },
    close: async () => void db.close(),
  }
}

/** Each score as a share of its best, with a bonus for any shared file. */
function sum(words: Scores, files: Scores): Scores {
  const [bestWords, bestFiles] = [Math.max(...words.values()), Math.max(...files.values())]
  const scores: Scores = new Map([...words].map(([at, score]) => [at, score / bestWords]))
  for (const [at, score] of files) scores.set(at, (scores.get(at) ?? 0) + 0.3 + (0.5 * score) / bestFiles)
  return scores
}

export const BASELINES: readonly System[] = [
  {
    name: 'git-log',
    replay: async () => replayBy((_, files) => new Map([...files].map(([at]) => [at, at]))),
  },
  { name: 'fts5', replay: async () => replayBy((words) => words) },
  { name: 'fts5-files', replay: async () => replayBy(sum) },
]
