import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { FORMAT_VERSION, type MemoryEvent } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { pick, type Random, type Texts } from './text.js'

const EVENTS_PER_SEGMENT = 7000
const TOPICS: readonly string[] = Array.from({ length: 200 }, (_, index) => `area${index}`)

export function writeEvents(count: number, texts: Texts, random: Random): MemoryEvent[] {
  return Array.from({ length: count }, (_, index) => ({
    v: FORMAT_VERSION,
    type: 'write',
    id: randomId(),
    at: new Date(Date.UTC(2025, 0, 1) + index * 60_000).toISOString(),
    author: 'bench',
    topics: [...new Set([pick(TOPICS, random), pick(TOPICS, random)])],
    text: texts.entry(),
    seen: [],
  }))
}

/** A git repository that holds the events, in segments about as full as a store makes them. */
export function makeProject(dir: string, store: 'jsonl' | 'claims', events: readonly MemoryEvent[]): void {
  const log = join(dir, '.moot', store === 'jsonl' ? 'log' : store)
  mkdirSync(log, { recursive: true })
  execFileSync('git', ['init', '-q'], { cwd: dir })
  writeFileSync(join(dir, '.moot', 'config.json'), JSON.stringify({ kbs: { project: { store } } }))
  for (let start = 0; start < events.length; start += EVENTS_PER_SEGMENT) {
    const lines = events.slice(start, start + EVENTS_PER_SEGMENT).map((event) => `${JSON.stringify(event)}\n`)
    writeFileSync(join(log, `${start}.jsonl`), lines.join(''))
  }
}
