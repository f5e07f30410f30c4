import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { loadavg, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { MemoryEvent } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { openProject, type Project } from '@mootbook/sdk'
import { chromium, type Page, type Response } from 'playwright-core'
import { CHROMIUM, NO_CHROMIUM } from '../../scripts/chromium.mjs'
import { MOOT } from './measure.js'
import { makeProject, writeEvents } from './project.js'
import { printTable, printTarget, ratio, spread } from './report.js'
import { seeded, type Texts, textsFrom } from './text.js'

const SMALL = 1000
const FILES = 100
const LIVE = "Show another program's contest"
const SETTLED = 'main:not(:has([aria-busy=true]))'

type Stop = () => Promise<unknown>
type Times = Map<string, number[]>

/**
 * One entry in 100 is contested, one in 10 is an agent's, and one in 10 links to another. One in 10 cites one of
 * `FILES` files, a tenth of which have changed. Returns how many entries wait for a person.
 */
async function makeMemory(dir: string, size: number, texts: Texts): Promise<number> {
  makeProject(dir, 'jsonl', [])
  const memory = await openProject(dir, { author: 'bench', onWarning() {} })
  const citations: object[] = []
  for (let at = 0; at < FILES; at++) {
    const path = `src/area${at % 10}/pool${at}.ts`
    mkdirSync(dirname(join(dir, path)), { recursive: true })
    writeFileSync(join(dir, path), `export const connections = measure(${at})\n`)
    const { entry } = await memory.write({ topics: ['bench'], text: texts.entry(), evidence: [`${path}:1`] })
    citations.push(entry.evidence.map(({ ref, fingerprint }) => ({ ref, fingerprint })))
    if (at % 10 === 0) writeFileSync(join(dir, path), 'export const workers = 4\n')
  }
  await memory.close()
  const writes = writeEvents(size - FILES, texts, seeded(size))
  const events = writes.flatMap((write, at): object[] => {
    const { v, id } = write
    if (at % 10 === 1) return [{ ...write, evidence: citations[Math.floor(at / 10) % FILES] }]
    if (at % 10 === 5) return [{ ...write, agent: 'bench' }]
    if (at % 10 === 8) return [{ ...write, related: [writes[at - 1]?.id] }]
    const contest = {
      v,
      type: 'contest',
      id: randomId(),
      at: write.at,
      author: 'other',
      entry: id,
      seen: [id],
    }
    return at % 100 === 0 ? [write, { ...contest, reason: texts.query() }] : [write]
  })
  makeProject(dir, 'jsonl', events as MemoryEvent[])
  return FILES / 10 + writes.filter((_, at) => at % 10 === 5 || at % 100 <= 1).length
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

/** One memory, with its own server. */
interface Subject {
  url: string
  /** Another program's handle on it. */
  memory: Project
  waiting: number
  /** The milliseconds from the server's start to its first list, and to its first count. */
  first: number[]
  texts: Texts
  times: Times
}

/** Each step is timed until the page shows its answer and nothing in it is loading. */
async function timeSteps(page: Page, subject: Subject): Promise<void> {
  const { url, memory, texts, times } = subject
  async function step(
    name: string,
    act: () => Promise<unknown>,
    shown: string,
    isAnswer?: (response: Response) => boolean,
  ): Promise<void> {
    const start = performance.now()
    await Promise.all([isAnswer && page.waitForResponse(isAnswer), act()])
    await appearing(page, `${SETTLED} ${shown}`)
    times.set(name, [...(times.get(name) ?? []), performance.now() - start])
  }
  const click = (selector: string) => () => page.locator(selector).first().dispatchEvent('click')
  const type = (text: string) => () => page.locator('search input').fill(text)
  await step(
    'Load, with the filters and the count',
    () => page.goto(url),
    '.list:has(.card) option[value=bench]',
    (response) => response.url().endsWith('/pulse'),
  )
  const count = await page.locator('nav .count').textContent()
  if (count !== subject.waiting.toLocaleString('en'))
    throw new Error(`The inbox counts ${count}, not ${subject.waiting}.`)
  const query = texts.query()
  const start = query.slice(0, 3)
  const isSearch = (q: string) => (response: Response) =>
    response.url().endsWith('/entries') && response.request().postDataJSON().q === q
  await step('Search for 3 letters of a word', type(start), '.list', isSearch(start))
  await step('Search for 8 words', type(query), '.list .card', isSearch(query))
  await step('Open an entry', click('.list .card'), '.history li')
  await step('Show the inbox', click('nav a:nth-child(2)'), '[aria-label="Stale citations"] .card')
  await step('Add its look-alikes', async () => {}, '[aria-label=Look-alikes]')

  const { entry } = await memory.write({ topics: ['bench'], text: texts.entry() })
  const contest = (): Promise<unknown> => memory.contest({ id: entry.key, reason: 'No.', author: 'other' })
  await step(LIVE, contest, `[aria-label="Open contests"] [href*="${entry.key}"]`)
  await step('Show the tree', click('nav a:nth-child(3)'), '.sheet .given')
  await step('Draw the graph', () => page.goto(`${new URL(url).origin}/#/graph`), '.wide a.node')
  await step(
    'Filter by kind',
    () => page.goto(`${new URL(url).origin}/#/entries?kind=note`),
    '.tally + div .card',
  )
  await page.goto('about:blank')
  subject.waiting++
}

async function startSubject(
  page: Page,
  dir: string,
  size: number,
  texts: Texts,
  stops: Stop[],
): Promise<Subject> {
  const waiting = await makeMemory(dir, size, texts)
  const server = spawn(process.execPath, [MOOT, 'view', '--port', '0'], {
    cwd: dir,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(server, 'exit')
  stops.push(() => Promise.all([server.kill(), exited]))
  const failed = exited.then(() => Promise.reject(new Error('moot view ended early.')))
  const url = String(await Promise.race([once(server.stdout, 'data'), failed])).trim()
  const start = performance.now()
  const first: number[] = []
  await page.goto(url)
  for (const shown of ['.list .card', 'nav .count']) {
    await appearing(page, shown)
    first.push(Math.round(performance.now() - start))
  }
  await page.goto('about:blank')
  const memory = await openProject(dir, { author: 'bench', onWarning() {} })
  stops.push(() => memory.close())
  return { url, memory, waiting, first, texts, times: new Map() }
}

/** The page of `moot view` in real Chromium, on a large memory and a small one by turns. */
export async function benchWeb(size: number, rounds: number, corpus: string | undefined): Promise<void> {
  if (!CHROMIUM.executablePath) throw new Error(`The page cannot be measured: ${NO_CHROMIUM}.`)
  const browser = await chromium.launch(CHROMIUM)
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  Object.assign(process.env, { XDG_CACHE_HOME: join(scratch, 'cache'), XDG_CONFIG_HOME: scratch })
  const stops: Stop[] = [() => browser.close()]
  try {
    const page = await browser.newPage()
    const start = (name: string, count: number): Promise<Subject> =>
      startSubject(page, join(scratch, name), count, textsFrom(corpus, seeded(SMALL)), stops)
    const [small, large] = [await start('small', SMALL), await start('large', size)]
    for (let round = 0; round < rounds; round++)
      for (const subject of [small, large]) await timeSteps(page, subject)

    const rows = [...small.times].map(([name, few]) => ({ name, few, many: large.times.get(name) ?? [] }))
    printTable(
      ['In the page', ...[SMALL, size].map((count) => `${count.toLocaleString('en')} entries`), 'Ratio'],
      rows.map(({ name, few, many }) => [name, spread(few), spread(many), ratio(many, few).toFixed(2)]),
    )
    console.log(
      `First list and first count, in ms: ${small.first.join(' and ')}; ${large.first.join(' and ')}`,
    )
    console.log(`Load average: ${loadavg()[1]?.toFixed(1)}`)
    for (const { name, few, many } of rows.filter((row) => row.name !== LIVE))
      printTarget(`${name.toLowerCase()}, large ÷ small`, ratio(many, few), 3)
    printTarget(
      'the slowest showing of a contest, in seconds',
      Math.max(...(large.times.get(LIVE) ?? [])) / 1000,
      2,
    )
  } finally {
    await Promise.allSettled(stops.map((stop) => stop()))
    rmSync(scratch, { recursive: true, force: true })
  }
}
