// Says whether the hooks are at work, from the sessions' logs in the user's cache.
import { join } from 'node:path'
import type { Entry, HealthCheck } from '@mootbook/core'
import { markedKey } from '@mootbook/core/driver'
import { counted, formatDay } from '@mootbook/core/view'
import { listNames } from '@mootbook/node'
import { identifyRepository, type Note, readNotes } from '../hooks/session.js'
import { KEPT_DAYS, stateFolder } from '../hooks/state.js'
import { openProject } from '../project/open.js'
import { ok } from './checks.js'
import { HOSTS } from './hosts.js'

const NAMED = 5
/** Only this many entries are read: the most served, and the newest. */
const MAX_READ = 1000

export async function checkUsage(root: string): Promise<HealthCheck[]> {
  const repository = identifyRepository(root)
  const sessions = listNames(stateFolder())
    .filter((name) => name.startsWith('session-'))
    .map((name) => readNotes(join(stateFolder(), name)).filter((note) => note.repository === repository))
  const lastCalls = new Map<string, number>()
  for (const { host, at } of sessions.flat()) lastCalls.set(host, Math.max(at, lastCalls.get(host) ?? 0))
  if (lastCalls.size === 0) return [ok(`no host has called here in the last ${KEPT_DAYS} days`)]

  const calls = HOSTS.filter(({ name }) => lastCalls.has(name)).map(({ name, title }) => {
    const time = new Date(lastCalls.get(name) ?? 0)
    return ok(
      `${title} last called on ${formatDay(time.toISOString())} at ${time.toTimeString().slice(0, 5)}`,
    )
  })
  // What is wrong with a KB has a check of its own.
  return [...calls, ...(await describeServed(root, countSessions(sessions)).catch(() => []))]
}

/** How many sessions were given each entry, by its key. */
function countSessions(sessions: readonly Note[][]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const notes of sessions)
    for (const key of new Set(
      notes.flatMap((note) => (note.type === 'shown' ? note.marks.map(markedKey) : [])),
    ))
      counts.set(key, (counts.get(key) ?? 0) + 1)
  return counts
}

async function describeServed(root: string, counts: ReadonlyMap<string, number>): Promise<HealthCheck[]> {
  const count = (key: string): number => counts.get(key) ?? 0
  const keys = [...counts.keys()].sort((a, b) => count(b) - count(a)).slice(0, MAX_READ)
  const memory = await openProject(root, { onWarning() {} })
  try {
    const { entries, cursor } = await memory.list({ limit: MAX_READ })
    if (entries.length === 0) return []
    const served = (await memory.list({ keys, limit: MAX_READ })).entries.sort(
      (a, b) => count(b.key) - count(a.key),
    )
    const never = entries.filter(({ key }) => !counts.has(key))
    const name = (list: readonly Entry[], note: (entry: Entry) => string): string =>
      list
        .slice(0, NAMED)
        .map((entry) => `${entry.id} (${note(entry)})`)
        .join(', ')
    const most = name(served, ({ key, topics }) => `${topics[0]}, ${counted(count(key), 'session')}`)
    const all = `${cursor ? 'the newest ' : ''}${counted(entries.length, 'entry', 'entries')}`
    const oldest = name(never.toReversed(), ({ topics }) => String(topics[0]))
    return [
      ok(`served most in the last ${KEPT_DAYS} days: ${most || 'none'}`),
      ok(`never served in that time: ${never.length} of ${all}${oldest && `, such as ${oldest}`}`),
    ]
  } finally {
    await memory.close()
  }
}
