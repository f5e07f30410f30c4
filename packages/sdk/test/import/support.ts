import { join } from 'node:path'
import { importMemory } from '../../src/index.js'
import { open, put, repo } from '../folders.js'

export const jsonl = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('')

export const gnosis = (id, fields = {}) => ({
  id,
  topics: ['storage'],
  text: `Text of ${id}.`,
  related: null,
  created_at: '2025-03-04T05:06:07.123456789Z',
  updated_at: '2025-03-04T05:06:07.123456789Z',
  ...fields,
})

export const entity = (name, ...observations) => ({
  type: 'entity',
  name,
  entityType: 'service',
  observations,
})

export const adr = (title, status, { date = '2021-04-30', body = 'We will do it.' } = {}) =>
  `# ${title}\n\nDate: ${date}\n\n## Status\n\n${status}\n\n## Context\n\nA need.\n\n## Decision\n\n${body}\n`

export const counts = ({ taken, updated, unchanged, skipped, gone, removed }) =>
  Object.fromEntries(
    Object.entries({ taken, updated, unchanged, skipped, gone, removed }).filter(([, count]) => count > 0),
  )

export const skips = ({ items }) =>
  items.filter(({ code }) => code).map(({ code, file, line }) => `${code} ${file}${line ? `:${line}` : ''}`)

/** A project with these files, and ways to import them. */
export async function importing(files = {}, { root = repo(), ...options } = {}) {
  const save = (more) => {
    for (const [name, content] of Object.entries(more)) put(join(root, name), content)
  }
  save(files)
  const { warnings: _, ...memory } = await open(root, options)
  const run = (path = '.', more = {}) =>
    importMemory(memory, { path: path.startsWith('/') ? path : join(root, path), ...more })
  const all = async () => (await memory.list({ all: true, limit: 10_000 })).entries
  return {
    root,
    memory,
    save,
    run,
    all,
    /** Saves, imports the whole project, and gives the counts. */
    again: async (more = {}) => {
      save(more)
      return counts(await run())
    },
    /** The entry with this first line that nothing of the same title has replaced. */
    titled: async (title) => {
      const same = (await all()).filter(({ text }) => text.split('\n')[0] === title)
      const current = same.filter(({ supersededBy }) => !same.some(({ id }) => id === supersededBy))
      return current.find(({ status }) => status !== 'retracted') ?? current[0]
    },
    eventCount: async () => {
      let count = 0
      for await (const { events } of memory.dump()) count += events.length
      return count
    },
  }
}
