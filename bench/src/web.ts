import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { MemoryEvent } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { openProject } from '@mootbook/sdk'
import { type Browser, chromium, type Page } from 'playwright-core'
import { CHROMIUM, NO_CHROMIUM } from '../../scripts/chromium.mjs'
import { MOOT } from './measure.js'
import { makeProject, writeEvents } from './project.js'
import { printTable, printTarget, ratio, spread } from './report.js'
import { seeded, type Texts, textsFrom } from './text.js'

const SMALL = 1000
const SETTLED = 'main:not(:has([aria-busy=true]))'

type Times = Map<string, number[]>

/** One entry in 100 is contested, one in 100 cites code that has changed, and one in 10 links to another. */
async function makeMemory(dir: string, size: number, texts: Texts): Promise<void> {
  makeProject(dir, 'jsonl', [])
  writeFileSync(join(dir, 'pool.ts'), 'export const connections = measure(10)\n')
  const memory = await openProject(dir, { author: 'bench', onWarning() {} })
  const { entry } = await memory.write({ topics: ['bench'], text: texts.entry(), evidence: ['pool.ts:1'] })
  await memory.close()
  writeFileSync(join(dir, 'pool.ts'), 'export const workers = 4\n')
  const evidence = entry.evidence.map(({ ref, fingerprint }) => ({ ref, fingerprint }))
  const writes = writeEvents(size - 1, texts, seeded(size))
  const events = writes.flatMap((write, at): MemoryEvent[] => {
    const { v, id } = write
    if (at % 100 === 1) return [{ ...write, evidence } as MemoryEvent]
    if (at % 10 === 8) return [{ ...write, related: [writes[at - 1]?.id] } as MemoryEvent]
    const contest = {
      v,
      type: 'contest',
      id: randomId(),
      at: write.at,
      author: 'other',
      entry: id,
      seen: [id],
    }
    return at % 100 === 0 ? [write, { ...contest, reason: texts.query() } as MemoryEvent] : [write]
  })
  makeProject(dir, 'jsonl', events)
}

/** Playwright's own waits poll too coarsely for a timing, or need the `eval` that the page forbids. */
function appearing(page: Page, selector: string): Promise<unknown> {
  return page.evaluate(`(async () => {
    const end = Date.now() + 60000
    do {
      if (Date.now() > end) throw new Error('The page never showed its answer.')
      await new Promise(requestAnimationFrame)
    } while (!document.querySelector(${JSON.stringify(selector)}))
  })()`)
}

/** Each step is timed until the page shows its answer and nothing in it is loading. */
async function timeSteps(page: Page, url: string, texts: Texts, times: Times): Promise<void> {
  async function step(
    name: string,
    act: () => Promise<unknown>,
    shown: string,
    call?: string,
  ): Promise<void> {
    const start = performance.now()
    await Promise.all([call && page.waitForResponse(`**/api/${call}`), act()])
    await appearing(page, `${SETTLED} ${shown}`)
    times.set(name, [...(times.get(name) ?? []), performance.now() - start])
  }
  const click = (selector: string) => () => page.locator(selector).first().dispatchEvent('click')
  const type = (text: string) => () => page.locator('search input').fill(text)
  await page.goto('about:blank')
  await step('Load, with the filter lists', () => page.goto(url), '.list:has(.card) option[value=bench]')
  const query = texts.query()
  await step('Search for 3 letters of a word', type(query.slice(0, 3)), '.list', 'entries')
  await step('Search for 8 words', type(query), '.list .card', 'entries')
  await step('Open an entry', click('.list .card'), 'article')
  await step('Show the queue', click('nav a:nth-child(2)'), '[aria-label="Stale citations"] .card')
  await step('Draw the graph', click('nav a:nth-child(3)'), '.wide a.node')
  await step(
    'Filter by kind',
    () => page.goto(`${new URL(url).origin}/#/entries?kind=note`),
    '.tally + div .card',
  )
}

async function measure(browser: Browser, dir: string, rounds: number, texts: Texts): Promise<Times> {
  const server = spawn(process.execPath, [MOOT, 'view', '--port', '0'], {
    cwd: dir,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(server, 'exit')
  try {
    const failed = exited.then(() => Promise.reject(new Error('moot view ended early.')))
    const url = String(await Promise.race([once(server.stdout, 'data'), failed])).trim()
    const page = await browser.newPage()
    const times: Times = new Map()
    for (let round = 0; round < rounds; round++) await timeSteps(page, url, texts, times)
    await page.close()
    return times
  } finally {
    server.kill()
    await exited
  }
}

/** The page of `moot view` in real Chromium, on a large memory beside a small one. */
export async function benchWeb(size: number, rounds: number, corpus: string | undefined): Promise<void> {
  if (!CHROMIUM.executablePath) throw new Error(`The page cannot be measured: ${NO_CHROMIUM}.`)
  const browser = await chromium.launch(CHROMIUM)
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  Object.assign(process.env, { XDG_CACHE_HOME: join(scratch, 'cache'), XDG_CONFIG_HOME: scratch })
  try {
    const results: Times[] = []
    for (const [at, count] of [SMALL, size].entries()) {
      const [dir, texts] = [join(scratch, `project${at}`), textsFrom(corpus, seeded(SMALL))]
      await makeMemory(dir, count, texts)
      results.push(await measure(browser, dir, rounds, texts))
    }
    const [small, large] = results as [Times, Times]
    const rows = [...small].map(([name, few]) => ({ name, few, many: large.get(name) ?? [] }))
    printTable(
      ['In the page', ...[SMALL, size].map((count) => `${count.toLocaleString('en')} entries`), 'Ratio'],
      rows.map(({ name, few, many }) => [name, spread(few), spread(many), ratio(many, few).toFixed(2)]),
    )
    for (const { name, few, many } of rows)
      printTarget(`${name.toLowerCase()}, large ÷ small`, ratio(many, few), 3)
  } finally {
    await browser.close()
    rmSync(scratch, { recursive: true, force: true })
  }
}
