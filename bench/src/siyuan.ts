import type { MemoryStore } from '@mootbook/core'
import { createSiyuanStore, listNotebooks } from '@mootbook/store-siyuan'
import { timed } from './measure.js'
import { printTable, printTarget, ratio, spread } from './report.js'
import { seeded, type Texts, textsFrom } from './text.js'

const DOCUMENTS = 1000
const NOTEBOOK = 'Mootbook benchmark'
const FIRST_ROUNDS = 5
const WARM_UP_ROUNDS = 5

interface Connection {
  url: string
  token: string | undefined
}

export async function post<Data>({ url, token }: Connection, endpoint: string, body: object): Promise<Data> {
  const reply = await fetch(`${url}/api/${endpoint}`, {
    method: 'POST',
    // Like the store, so that the kernel's time holds no compression.
    headers: { 'accept-encoding': 'identity', ...(token && { authorization: `Token ${token}` }) },
    body: JSON.stringify(body),
  })
  const { code, msg, data } = (await reply.json()) as { code: number; msg: string; data: Data }
  if (code !== 0) throw new Error(`${endpoint} failed: ${msg}`)
  return data
}

/** The kernel takes a quarter of a second for each document, so the notebook is kept for the next run. */
async function notebookOf(connection: Connection): Promise<string> {
  const kept = (await listNotebooks(connection)).find(({ name }) => name === NOTEBOOK)
  if (kept) return kept.id
  const made = await post<{ notebook: { id: string } }>(connection, 'notebook/createNotebook', {
    name: NOTEBOOK,
  })
  return made.notebook.id
}

/** Half are entries, and half are notes of three paragraphs. */
async function fill(
  connection: Connection,
  notebook: string,
  store: MemoryStore,
  texts: Texts,
): Promise<void> {
  const present = (await store.list({ limit: DOCUMENTS })).entries.length
  const writes: (() => Promise<unknown>)[][] = [[], []]
  for (let index = 0; index < DOCUMENTS; index++) {
    const text = texts.entry()
    const note = {
      notebook,
      path: `/Notes/Note ${index}`,
      markdown: text.replace(/(.{130,}?[.?!]) /g, '$1\n\n'),
    }
    if (index < present) continue
    if (index % 2) writes[0]?.push(() => store.write({ topics: [`topic-${index % 20}`], text }))
    else writes[1]?.push(() => post(connection, 'filetree/createDocWithMd', note))
  }
  await Promise.all(
    writes.map(async (own) => {
      for (const write of own) await write()
    }),
  )
  await post(connection, 'sqlite/flushTransaction', {})
}

/** The SiYuan store's search beside the kernel's own, on a kernel that is there to be written to. */
export async function benchSiyuan(rounds: number, corpus: string | undefined): Promise<void> {
  const { MOOT_TEST_SIYUAN_URL: url, MOOT_TEST_SIYUAN_TOKEN: token } = process.env
  if (!url)
    throw new Error(
      'Set MOOT_TEST_SIYUAN_URL and MOOT_TEST_SIYUAN_TOKEN to a kernel with a throwaway workspace.',
    )
  console.error(`Measuring ${DOCUMENTS} SiYuan documents. The first run takes minutes to write them…`)
  const connection = { url, token }
  const notebook = await notebookOf(connection)
  const open = (): MemoryStore => createSiyuanStore({ ...connection, notebook, author: 'bench' })
  const store = open()
  const texts = textsFrom(corpus, seeded(1))
  await fill(connection, notebook, store, texts)

  const stored = (await store.list({ limit: DOCUMENTS })).entries.map(({ text }) => text)
  const random = seeded(2)
  /** Words of a stored document, because the kernel finds only documents that have them all. */
  const wordsOf = (count: number): string => {
    const words = stored[Math.floor(random() * stored.length)]?.match(/[a-z]{3,}/g) ?? []
    return words.slice(-count).join(' ')
  }
  const theirs = (query: string): Promise<unknown> =>
    post(connection, 'search/fullTextSearchBlock', {
      query,
      paths: [notebook],
      method: 0,
      page: 1,
      pageSize: 20,
    })

  const rows: string[][] = []
  const ratios: [string, number][] = []
  for (const [name, words, first] of [
    ['One word', 1, false],
    ['Three words', 3, false],
    ['Eight words', 8, false],
    ['Three words, first search of a store', 3, true],
  ] as const) {
    const times: Record<'ours' | 'theirs', number[]> = { ours: [], theirs: [] }
    for (let round = first ? 0 : -WARM_UP_ROUNDS; round < (first ? FIRST_ROUNDS : rounds); round++) {
      const query = wordsOf(words)
      const subject = first ? open() : store
      const ours = await timed(async () => {
        if ((await subject.search({ query, limit: 20 })).hits.length === 0)
          throw new Error(`No hit for ${query}.`)
      })
      const kernels = await timed(() => theirs(query))
      if (first) await subject.close()
      if (round < 0) continue
      times.ours.push(ours)
      times.theirs.push(kernels)
    }
    const share = ratio(times.ours, times.theirs)
    rows.push([name, spread(times.ours), spread(times.theirs), share.toFixed(2)])
    ratios.push([name, share])
  }
  await store.close()
  printTable([`${stored.length} documents`, 'Store', 'Kernel', 'Ratio'], rows)
  for (const [name, share] of ratios) printTarget(`${name}: store ÷ kernel`, share, 2)
}
