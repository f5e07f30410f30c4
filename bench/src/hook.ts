import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { openProject } from '@mootbook/sdk'
import { MOOT, runnerIn } from './measure.js'
import { makeProject, writeEvents } from './project.js'
import { printTable, printTarget, ratio, spread } from './report.js'
import { seeded, type Texts, textsFrom } from './text.js'

const SIZE = 10_000
const CITING = 5
const FILE = 'src/pool.ts'

/** A file of 300 lines, whose citations have all moved since, so that each must be searched for. */
async function cite(dir: string, scratch: string, texts: Texts): Promise<void> {
  const code = Array.from(
    { length: 300 },
    (_, line) => `export const limit${line} = measure(${line})\n`,
  ).join('')
  mkdirSync(join(dir, 'src'))
  writeFileSync(join(dir, FILE), code)
  Object.assign(process.env, { XDG_CACHE_HOME: join(scratch, 'cache'), XDG_CONFIG_HOME: scratch })
  const memory = await openProject(dir, { author: 'bench' })
  for (let at = 1; at <= CITING; at++)
    await memory.write({
      topics: ['bench'],
      text: texts.entry(),
      evidence: [`${FILE}:${at * 50}-${at * 50 + 9}`],
    })
  await memory.close()
  writeFileSync(join(dir, FILE), `// A new first line.\n${code}`)
}

/** Claude Code's three hooks on 10,000 entries. Each call is a new session's first, so nothing is left out as seen. */
export async function benchHook(rounds: number, corpus: string | undefined): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  try {
    const random = seeded(SIZE)
    const texts = textsFrom(corpus, random)
    const dir = join(scratch, 'project')
    makeProject(dir, 'jsonl', writeEvents(SIZE - CITING, texts, random))
    await cite(dir, scratch, texts)
    const run = runnerIn(dir, scratch)
    const prompt = (text: string): object => ({ hook_event_name: 'UserPromptSubmit', prompt: text })
    const cases: [name: string, fields: () => object][] = [
      ['Session start', () => ({ hook_event_name: 'SessionStart', source: 'startup' })],
      ['Prompt of 8 words', () => prompt(texts.query())],
      ['Prompt of 400 characters', () => prompt(texts.entry())],
      [
        `Edit of a file that ${CITING} entries cite`,
        () => ({
          hook_event_name: 'PreToolUse',
          tool_name: 'Edit',
          tool_input: { file_path: join(dir, FILE) },
        }),
      ],
    ]

    const bare: number[] = []
    const results = cases.map(([name, fields]) => ({ name, fields, times: [] as number[], answered: 0 }))
    for (let round = 0; round < rounds; round++) {
      bare.push(run(['-e', '0']).ms)
      for (const result of results) {
        const input = JSON.stringify({ session_id: `${result.name} ${round}`, cwd: dir, ...result.fields() })
        const { ms, stdout } = run([MOOT, 'hook', 'claude'], { input })
        result.times.push(ms)
        result.answered += Number(stdout.includes('<memory>'))
      }
    }
    printTable(
      ['Hook on 10,000 entries', 'Time', '÷ bare start', 'Gave entries'],
      [
        ['Bare `node` start', spread(bare), '', ''],
        ...results.map(({ name, times, answered }) => [
          name,
          spread(times),
          ratio(times, bare).toFixed(2),
          `${answered} of ${rounds}`,
        ]),
      ],
    )
    for (const { name, times, answered } of results) {
      // A hook that fails is silent and quick.
      if (answered === 0) throw new Error(`${name}: the hook never gave an entry.`)
      printTarget(`${name.toLowerCase()} ÷ bare start`, ratio(times, bare), 3)
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
