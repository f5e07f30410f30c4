import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createSiyuanStore, listNotebooks } from '@mootbook/store-siyuan'
import { MOOT, type Runner, runnerIn, timed } from './measure.js'
import { makeProject, writeEvents } from './project.js'
import { median, printTable, printTarget, spread } from './report.js'
import { seeded, textsFrom } from './text.js'

const DOCUMENTS = 10_000
const PER_FOLDER = 100
const INDEX_MS: number = 15 * 60_000
const NOTEBOOK = 'Mootbook benchmark'

interface Connection {
  url: string
  token: string | undefined
}

export async function post<Data>({ url, token }: Connection, endpoint: string, body: object): Promise<Data> {
  const reply = await fetch(`${url}/api/${endpoint}`, {
    method: 'POST',
    // Like a command: no compression, and a new connection.
    headers: {
      'accept-encoding': 'identity',
      connection: 'close',
      ...(token && { authorization: `Token ${token}` }),
    },
    body: body instanceof FormData ? body : JSON.stringify(body),
  })
  const { code, msg, data } = (await reply.json()) as { code: number; msg: string; data: Data }
  if (code !== 0) throw new Error(`${endpoint} failed: ${msg}`)
  return data
}

async function select<Row>(connection: Connection, stmt: string): Promise<Row | undefined> {
  return (await post<Row[]>(connection, 'query/sql', { stmt }))[0]
}

/** Resolves to how many documents the kernel's index has, or to 0 if it has any of them twice. */
async function countIndexed(connection: Connection, notebook: string): Promise<number> {
  const stmt = `SELECT count(*) AS total, count(DISTINCT id) AS ids FROM blocks WHERE box = '${notebook}' AND type = 'd'`
  const row = await select<{ total: number; ids: number }>(connection, stmt)
  return row && row.total === row.ids ? row.ids : 0
}

/** Imports each text as a note of about three paragraphs. That takes minutes, so the notebook is kept for the next run. */
async function fill(connection: Connection, texts: readonly string[], scratch: string): Promise<string> {
  const kept = (await listNotebooks(connection)).find(({ name }) => name === NOTEBOOK)
  if (kept) return kept.id
  const cwd = join(scratch, 'notes')
  for (const [index, text] of texts.entries()) {
    const folder = join(cwd, `Folder ${Math.floor(index / PER_FOLDER)}`)
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, `Note ${index}.md`), text.replace(/(.{130,}?[.?!]) /g, '$1\n\n'))
  }
  const git = (...args: string[]): Buffer => execFileSync('git', args, { cwd, maxBuffer: Infinity })
  git('init', '-q')
  git('add', '.')
  const zip = git('archive', '--format=zip', git('write-tree').toString().trim())

  const made = await post<{ notebook: { id: string } }>(connection, 'notebook/createNotebook', {
    name: NOTEBOOK,
  })
  const notebook = made.notebook.id
  const form = new FormData()
  form.set('file', new Blob([new Uint8Array(zip)]), 'Notes.zip')
  form.set('notebook', notebook)
  form.set('toPath', '/')
  await post(connection, 'import/importZipMd', form)
  return notebook
}

/** Commands on a notebook of 10,000 notes, beside the same on a JSONL store of the same texts. */
export async function benchSiyuan(rounds: number, corpus: string | undefined): Promise<void> {
  const { MOOT_TEST_SIYUAN_URL: url, MOOT_TEST_SIYUAN_TOKEN: token } = process.env
  if (!url)
    throw new Error(
      'Set MOOT_TEST_SIYUAN_URL and MOOT_TEST_SIYUAN_TOKEN to a kernel with a throwaway workspace.',
    )
  console.error(`Measuring ${DOCUMENTS} SiYuan documents. The first run takes minutes to import them…`)
  const connection = { url, token }
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  try {
    const random = seeded(1)
    const texts = textsFrom(corpus, random)
    const events = writeEvents(DOCUMENTS, texts, random)
    const notebook = await fill(
      connection,
      events.map((event) => (event as { text?: string }).text ?? ''),
      scratch,
    )
    const [plainDir, siyuanDir] = [join(scratch, 'jsonl'), join(scratch, 'siyuan')]
    makeProject(plainDir, 'jsonl', events)
    makeProject(siyuanDir, 'jsonl', [])
    writeFileSync(
      join(siyuanDir, '.moot/config.json'),
      JSON.stringify({ kbs: { project: { store: 'siyuan' } } }),
    )
    mkdirSync(join(scratch, 'mootbook'))
    const config = { siyuan: connection, projects: { [siyuanDir]: { kbs: { project: { notebook } } } } }
    writeFileSync(join(scratch, 'mootbook/config.json'), JSON.stringify(config), { mode: 0o600 })
    const [plain, siyuan] = [runnerIn(plainDir, scratch), runnerIn(siyuanDir, scratch)]

    const search = (run: Runner, query: string): number => {
      const { ms, stdout } = run([MOOT, 'search', query, '--json'])
      const [hit] = JSON.parse(stdout).hits
      if (!hit || hit.entry.asOf) throw new Error(`No live hit for ${query}.`)
      return ms
    }
    let sessions = 0
    const hook = (run: Runner, fields: object): number => {
      const cwd = run === plain ? plainDir : siyuanDir
      const input = JSON.stringify({ session_id: `${sessions++}`, cwd, ...fields })
      const { ms, stdout } = run([MOOT, 'hook', 'claude'], { input })
      // A hook that fails is silent and quick.
      if (!stdout.includes('<memory>') || stdout.includes('OFFLINE'))
        throw new Error(`No live answer to ${input}.`)
      return ms
    }
    // An import leaves many notes in the kernel's index twice.
    const isIndexed = async (): Promise<boolean> =>
      (await countIndexed(connection, notebook)) > DOCUMENTS + DOCUMENTS / PER_FOLDER
    if (!(await isIndexed())) await post(connection, 'system/rebuildDataIndex', {})
    for (const deadline = Date.now() + INDEX_MS; !(await isIndexed()); await sleep(2000))
      if (Date.now() > deadline)
        throw new Error(`"${NOTEBOOK}" is incomplete. Remove it, and run this again.`)
    const first = [plain, siyuan].map((run) => `${(search(run, texts.query()) / 1000).toFixed(1)} s`)

    const cases: Record<string, (run: Runner, text: string) => number> = {
      '`moot search`, 8 words': (run, text) => search(run, text.split(' ', 8).join(' ')),
      'Hook: prompt': (run, prompt) => hook(run, { hook_event_name: 'UserPromptSubmit', prompt }),
      'Hook: session start': (run) => hook(run, { hook_event_name: 'SessionStart', source: 'startup' }),
    }
    const results = Object.entries(cases).map(([name, time]) => {
      return { name, time, onPlain: [] as number[], onSiyuan: [] as number[] }
    })
    const [calls, searches, afterEdit]: [number[], number[], number[]] = [[], [], []]
    // On an open store, this does nothing but ask the kernel whether the notebook has changed.
    const store = createSiyuanStore({ ...connection, notebook })
    const { cursor } = (await store.revisions?.()) ?? {}
    const block = await select<{ id: string }>(
      connection,
      `SELECT id FROM blocks WHERE box = '${notebook}' AND type = 'p' AND markdown <> ''`,
    )
    for (let round = 0; round < rounds; round++) {
      const { text = '' } = events[Math.floor(random() * DOCUMENTS)] as { text?: string }
      for (const { time, onPlain, onSiyuan } of results) {
        onPlain.push(time(plain, text))
        onSiyuan.push(time(siyuan, text))
      }
      const request = { query: text.split(' ', 3).join(' '), paths: [notebook], pageSize: 20 }
      searches.push(await timed(() => post(connection, 'search/fullTextSearchBlock', request)))
      calls.push(await timed(() => store.revisions?.(cursor)))
    }
    await store.close()
    for (let round = 0; round < rounds; round++) {
      await post(connection, 'block/updateBlock', { ...block, dataType: 'markdown', data: texts.entry() })
      await post(connection, 'sqlite/flushTransaction', {})
      afterEdit.push(search(siyuan, texts.query()))
    }

    const share = ({ onPlain, onSiyuan }: (typeof results)[number]): number =>
      median(onSiyuan) / (2 * median(onPlain) + median(calls))
    printTable(
      [`${DOCUMENTS} documents`, 'SiYuan', 'JSONL', 'Share of the limit'],
      [
        ...results.map((each) => [
          each.name,
          spread(each.onSiyuan),
          spread(each.onPlain),
          share(each).toFixed(2),
        ]),
        ['Search after an edit in SiYuan', spread(afterEdit), '', ''],
        ['First search, once', first[1] ?? '', first[0] ?? '', ''],
        ['One call: asking for changes', spread(calls), '', ''],
        ["The kernel's own search, 3 words", spread(searches), '', ''],
      ],
    )
    console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`)
    for (const each of results) printTarget(`${each.name} ÷ (2 × JSONL + one call)`, share(each), 1)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
