import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createJiti } from 'jiti'
import { type Notebook, STOP_WORDS, searchEachFile } from './notebook.js'
import { idAt, timeAt } from './peer.js'
import type { Sandbox } from './process.js'

/** It ranks each domain apart, so there is only one. */
const DOMAIN = 'corpus'

/** The part of its documented API that is used here. */
interface Mulch {
  getExpertisePath(domain: string, cwd: string): string
  appendRecord(path: string, record: object): Promise<void>
  searchExpertise(
    query: string,
    options: { cwd: string; file?: string },
  ): Promise<{ records: { id: string }[] }[]>
}

/** mulch, with a `pattern` record for each page, since that type has files. `entry` is its package's `src/index.ts`. */
export async function openMulch(entry: string, { root: cwd }: Sandbox): Promise<Notebook> {
  const mulch = await createJiti(import.meta.url).import<Mulch>(entry)
  mkdirSync(join(cwd, '.mulch', 'expertise'), { recursive: true })
  writeFileSync(join(cwd, '.mulch', 'mulch.config.yaml'), `version: '1'\ndomains:\n  ${DOMAIN}: {}\n`)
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
