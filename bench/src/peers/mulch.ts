import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createJiti } from 'jiti'
import { timed } from '../measure.js'
import { type Notebook, STOP_WORDS, searchEachFile } from './notebook.js'
import { appendLines, idAt, type Note, type Peer, timeAt } from './peer.js'
import type { Sandbox } from './process.js'

/** It ranks each domain apart, so there is only one. */
const DOMAIN = 'corpus'

/** The part of its documented API that is used here. */
interface Mulch {
  getExpertisePath(domain: string, cwd: string): string
  appendRecord(path: string, record: object): Promise<void>
  recordExpertise(
    domain: string,
    record: object,
    options: { cwd: string },
  ): Promise<{ record: { id: string } }>
  searchExpertise(
    query: string,
    options: { cwd: string; file?: string },
  ): Promise<{ records: { id: string }[] }[]>
}

/** `entry` is its package's `src/index.ts`. */
async function loadMulch(entry: string, cwd: string): Promise<Mulch> {
  const mulch = await createJiti(import.meta.url).import<Mulch>(entry)
  mkdirSync(join(cwd, '.mulch', 'expertise'), { recursive: true })
  writeFileSync(join(cwd, '.mulch', 'mulch.config.yaml'), `version: '1'\ndomains:\n  ${DOMAIN}: {}\n`)
  return mulch
}

/** Calls into the benchmark's own process, so that no start or transport counts against it. */
export async function mulchPeer(entry: string, { root: cwd }: Sandbox, notes: Iterable<Note>): Promise<Peer> {
  const mulch = await loadMulch(entry, cwd)
  let count = 0
  const toRecord = ({ topics, text }: Note): { id: string; [field: string]: unknown } => ({
    id: idAt(count),
    type: 'convention',
    content: text,
    tags: topics,
    classification: 'foundational',
    recorded_at: timeAt(count++),
  })
  appendLines(mulch.getExpertisePath(DOMAIN, cwd), notes, toRecord)
  return {
    async search(query, limit) {
      let value: string[] = []
      const ms = await timed(async () => {
        const [domain] = await mulch.searchExpertise(query, { cwd })
        value = domain?.records.slice(0, limit).map(({ id }) => id) ?? []
      })
      return { ms, value }
    },
    async write(note) {
      const { id: _, ...record } = toRecord(note)
      let value = ''
      const ms = await timed(async () => {
        value = (await mulch.recordExpertise(DOMAIN, record, { cwd })).record.id
      })
      return { ms, value }
    },
    peak: () => Number.NaN,
    close: async () => {},
  }
}

/** mulch, with a `pattern` record for each page, since that type has files. */
export async function openMulch(entry: string, { root: cwd }: Sandbox): Promise<Notebook> {
  const mulch = await loadMulch(entry, cwd)
  return {
    async add(pages, first) {
      for (const [index, { subject, body, files }] of pages.entries())
        await mulch.appendRecord(mulch.getExpertisePath(DOMAIN, cwd), {
          id: idAt(first + index),
          type: 'pattern',
          name: subject,
          description: body,
          files,
          classification: 'foundational',
          recorded_at: timeAt(first + index),
        })
    },
    async search(text, files, limit) {
      // It keeps `_` and `-` inside words, and has no stop words.
      const query = text.replace(/[\w-]+/g, (word) => (STOP_WORDS.has(word.toLowerCase()) ? '' : word))
      return searchEachFile(files, limit, async (file) => {
        const [domain] = await mulch.searchExpertise(query, { cwd, file })
        return domain?.records.map(({ id }) => id) ?? []
      })
    },
    close: async () => {},
  }
}
