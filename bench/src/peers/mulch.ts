import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { interleave, type Notebook, STOP_WORDS } from './notebook.js'
import { appendLines, idAt, timeAt } from './peer.js'
import type { Sandbox } from './process.js'

const DOMAIN = 'corpus'

interface Found {
  domains: { matches: { id: string }[] }[]
}

/** mulch, with a `pattern` record for each page, since that type has files. Each search is a fresh process. */
export function openMulch(ml: string, sandbox: Sandbox): Notebook {
  mkdirSync(sandbox.root)
  sandbox.run([ml, 'init'])
  // It ranks each domain apart, so there is only one.
  sandbox.run([ml, 'add', DOMAIN])
  const ids = new Map<string, string>()
  return {
    async add(pages, first) {
      appendLines(join(sandbox.root, '.mulch', 'expertise', `${DOMAIN}.jsonl`), pages, (page, index) => {
        const id = `mx-${(first + index).toString(16).padStart(6, '0')}`
        ids.set(id, idAt(first + index))
        return {
          id,
          type: 'pattern',
          name: page.subject,
          description: page.body,
          files: page.files,
          classification: 'foundational',
          recorded_at: timeAt(first + index),
        }
      })
    },
    async search(text, files, limit) {
      // It keeps `_` and `-` inside words, and has no stop words.
      const query = text.replace(/[\w-]+/g, (word) => (STOP_WORDS.has(word.toLowerCase()) ? '' : word))
      const find = (...flags: string[]): string[] => {
        const { value } = sandbox.run([ml, 'search', '--json', ...flags, '--', query.trim() || text])
        const { domains }: Found = JSON.parse(value)
        return (domains[0]?.matches ?? []).map(({ id }) => ids.get(id) ?? id)
      }
      // `--file` takes one path, so the files take turns to give a hit.
      const near = interleave(files.map((file) => find('--file', file)))
      return [...new Set(near.length < limit ? [...near, ...find()] : near)].slice(0, limit)
    },
    close: async () => {},
  }
}
