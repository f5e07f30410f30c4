// Search by meaning beside search by words, in a large store.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Embedder } from '@mootbook/core'
import { localEmbedder } from '@mootbook/embed-local'
import { openProject } from '@mootbook/sdk'
import { MOOT, runnerIn, timed } from './measure.js'
import { makeProject, writeEvents } from './project.js'
import { refuseWordsOnly } from './recall/embedded.js'
import { printTable, printTarget, ratio, spread } from './report.js'
import { pick, type Random, seeded, textsFrom } from './text.js'

/** Embedding so many entries would take hours. Each gets the real vector of one of `samples`, with noise. */
async function synthesise(real: Embedder, samples: string[], random: Random): Promise<Embedder> {
  const centres = (await real.embed(samples, 'passage')).map((vector) => Float32Array.from(vector))
  const spreadOut = (centre: Float32Array): Float32Array => {
    const noise = Math.hypot(...centre) / 10
    return centre.map((number) => number + noise * (random() - 0.5))
  }
  let calls = 0
  return {
    model: real.model,
    // The first two calls measure the model itself.
    embed: (texts, role) =>
      calls++ < 2 ? real.embed(texts, role) : texts.map(() => spreadOut(pick(centres, random))),
  }
}

export async function benchMeaning(size: number, rounds: number, corpus: string | undefined): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  try {
    const random = seeded(size)
    const texts = textsFrom(corpus, random)
    const real = localEmbedder()
    const synthetic = await synthesise(real, Array.from({ length: 100 }, texts.query), random)
    const models = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mootbook', 'models')
    mkdirSync(join(scratch, 'cache', 'mootbook'), { recursive: true })
    symlinkSync(models, join(scratch, 'cache', 'mootbook', 'models'), 'junction')
    mkdirSync(join(scratch, 'mootbook'))
    Object.assign(process.env, { XDG_CACHE_HOME: join(scratch, 'cache'), XDG_CONFIG_HOME: scratch })

    const dir = join(scratch, 'project')
    makeProject(dir, 'jsonl', writeEvents(size, texts, random))
    const open = (embeddings: Embedder | false) =>
      openProject(dir, { author: 'bench', embeddings, onWarning: refuseWordsOnly })
    const [filler, ...memories] = await Promise.all([open(synthetic), open(false), open(real)])
    await filler.reindex()
    await filler.close()

    const run = runnerIn(dir, scratch)
    function runMoot(side: number, args: string[], input?: string): { ms: number; stdout: string } {
      writeFileSync(join(scratch, 'mootbook', 'config.json'), JSON.stringify({ embeddings: side === 1 }))
      return run([MOOT, ...args], { input })
    }
    function check(side: number, hits: { meaning?: number }[]): void {
      if (hits.length === 0 || hits.some(({ meaning }) => (meaning !== undefined) !== (side === 1)))
        throw new Error(`A search ${side === 1 ? 'with' : 'without'} the model gave ${JSON.stringify(hits)}.`)
    }
    const search = (side: number, query: string): Promise<number> =>
      timed(async () => check(side, (await memories[side]?.search({ query, limit: 10 }))?.hits ?? []))
    // Side 0 is by words, and side 1 has the model.
    const cases: Record<string, (side: number, query: string) => Promise<number> | number> = {
      'Warm search': search,
      'CLI search': (side, query) => {
        const { ms, stdout } = runMoot(side, ['search', query, '--limit', '10', '--json'])
        check(side, JSON.parse(stdout).hits)
        return ms
      },
      'Prompt hook': (side, prompt) => {
        const call = {
          hook_event_name: 'UserPromptSubmit',
          session_id: `${side} ${prompt}`,
          cwd: dir,
          prompt,
        }
        return runMoot(side, ['hook', 'claude'], JSON.stringify(call)).ms
      },
      Write: (side) => timed(() => memories[side]?.write({ topics: ['bench'], text: texts.entry() })),
      'Search after two writes': async (side, query) => {
        for (const text of [texts.entry(), texts.entry()])
          await memories[side]?.write({ topics: ['bench'], text })
        const ms = await search(side, query)
        await search(1, query)
        return ms
      },
    }

    for (let round = 0; round < 40; round++) await search(round % 2, texts.query())
    const results: { name: string; words: number[]; model: number[] }[] = []
    for (const [name, measure] of Object.entries(cases)) {
      const result = { name, words: [] as number[], model: [] as number[] }
      for (const query of Array.from({ length: rounds }, texts.query)) {
        result.words.push(await measure(0, query))
        result.model.push(await measure(1, query))
      }
      results.push(result)
    }
    for (const memory of memories) await memory.close()
    printTable(
      [`${size.toLocaleString('en')} entries`, 'By words', 'With the model', 'Ratio'],
      results.map(({ name, words, model }) => [
        name,
        spread(words),
        spread(model),
        ratio(model, words).toFixed(2),
      ]),
    )
    for (const { model, words } of results.slice(0, 1))
      printTarget('a warm search with the model ÷ by words', ratio(model, words), 3)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
