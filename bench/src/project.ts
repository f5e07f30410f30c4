import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { FORMAT_VERSION, randomId } from '@mootbook/core'
import { pick, type Random, type Texts } from './text.js'

const ENTRIES_PER_SEGMENT = 7000
const TOPICS: readonly string[] = Array.from({ length: 200 }, (_, index) => `area${index}`)

/** A git repository whose log holds `size` entries, in segments about as full as the store makes them. */
export function makeProject(dir: string, size: number, texts: Texts, random: Random): void {
  const log = join(dir, '.moot', 'log')
  mkdirSync(log, { recursive: true })
  execFileSync('git', ['init', '-q'], { cwd: dir })
  for (let start = 0; start < size; start += ENTRIES_PER_SEGMENT) {
    const lines = Array.from({ length: Math.min(ENTRIES_PER_SEGMENT, size - start) }, (_, offset) => {
      const at = new Date(Date.UTC(2025, 0, 1) + (start + offset) * 60_000).toISOString()
      const topics = [...new Set([pick(TOPICS, random), pick(TOPICS, random)])]
      return JSON.stringify({
        v: FORMAT_VERSION,
        type: 'write',
        id: randomId(),
        at,
        author: 'bench',
        topics,
        text: texts.entry(),
        seen: [],
      })
    })
    writeFileSync(join(log, `${start}.jsonl`), `${lines.join('\n')}\n`)
  }
}
