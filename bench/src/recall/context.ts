// Mootbook on the task benchmark, through the library as its users call it.
import { join } from 'node:path'
import { MootError } from '@mootbook/core'
import { openProject, type Project } from '@mootbook/sdk'
import { makeProject } from '../project.js'
import { type Replay, type System, TOPIC } from './system.js'
import { messageOfCommit, SHOWN } from './tasks.js'

/** A new project in `dir`, which reads neither the user's config nor the user's cache. */
export function openScratchProject(
  dir: string,
  options?: Parameters<typeof openProject>[1],
): Promise<Project> {
  Object.assign(process.env, { XDG_CACHE_HOME: join(dir, 'cache'), XDG_CONFIG_HOME: join(dir, 'config') })
  makeProject(join(dir, 'project'), 'jsonl', [])
  return openProject(join(dir, 'project'), { author: 'bench', ...options })
}

/** Writes each commit as an entry, with its files as evidence. */
export function replayInto(memory: Project, by: 'context' | 'search' = 'context'): Replay {
  const ids = new Map<string, string>()
  return {
    async save(commits) {
      for (const commit of commits) {
        const request = { topics: [TOPIC], text: messageOfCommit(commit), evidence: commit.files }
        try {
          const { entry } = await memory.write(request)
          if (!ids.has(entry.key)) ids.set(entry.key, commit.id)
        } catch (error) {
          // A message that looks like a credential is refused, and then counts as a miss.
          if (!(error instanceof MootError && error.code === 'SECRET')) throw error
        }
      }
    },
    async ask({ subject: query, files }) {
      const entries =
        by === 'context'
          ? (await memory.context({ query, files })).entries
          : (await memory.search({ query, limit: SHOWN })).hits.map(({ entry }) => entry)
      return entries.map(({ key }) => ids.get(key) ?? key)
    },
    close: () => memory.close(),
  }
}

export const CONTEXT: System = {
  name: 'context',
  replay: async (dir) => replayInto(await openScratchProject(dir)),
}

/** `context` by the subject alone, as a prompt's hook calls it. */
export const PROMPT: System = {
  name: 'prompt',
  async replay(dir) {
    const replay = replayInto(await openScratchProject(dir))
    return { ...replay, ask: ({ subject }) => replay.ask({ subject, files: [] }) }
  },
}

/** By the subject alone. */
export const SEARCH: System = {
  name: 'search',
  replay: async (dir) => replayInto(await openScratchProject(dir), 'search'),
}
