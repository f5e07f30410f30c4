import { type Entry, type InKb, type Memory, type MemoryEvent, MootError } from '@mootbook/core'
import { absentIds, checkRequest, groupBy, shortestAlias, wholeList } from '@mootbook/core/driver'
import type { MemoryChange } from './api.js'
import { describeEvents, describeRecord, finishDraft } from './describe.js'

type Find = (id: string, kb: string | undefined) => Promise<Entry>

/** Gives a `get` that also finds removed entries, which only a listing shows. */
function createFinder(memory: Memory): Find {
  let removed: Promise<Entry[]> | undefined
  return async (id, kb) => {
    try {
      return (await memory.get({ id, kb })).entry
    } catch (error) {
      if (!(error instanceof MootError) || error.code !== 'NOT_FOUND') throw error
      removed ??= wholeList({ list: (page) => memory.list({ ...page, kb }) }, { status: ['removed'] })
      const [entry, another] = (await removed).filter(
        ({ key }) => key === id || key.startsWith(id.toLowerCase()),
      )
      if (another)
        throw new MootError(
          'AMBIGUOUS_ID',
          `The id ${JSON.stringify(id)} fits several removed entries. Give more letters.`,
        )
      if (!entry) throw error
      return entry
    }
  }
}

/** The entry's whole line of replacements, oldest first. It ends where an entry is missing. */
async function followLine(entry: Entry, find: Find): Promise<Entry[]> {
  const visited = new Set([entry.id])
  const follow = async (link: 'supersedes' | 'supersededBy'): Promise<Entry[]> => {
    const chain: Entry[] = []
    for (let id = entry[link]; id !== null && !visited.has(id); ) {
      visited.add(id)
      const next = await find(id, entry.kb).catch((error: unknown) => {
        if (error instanceof MootError && error.code === 'NOT_FOUND') return undefined
        throw error
      })
      if (next) chain.push(next)
      id = next?.[link] ?? null
    }
    return chain
  }
  return [...(await follow('supersedes')).reverse(), entry, ...(await follow('supersededBy'))]
}

/** The store has ordered the events across any gap. This links them to match, where nothing else in them does. */
function bridgeGaps(history: readonly MemoryEvent[]): MemoryEvent[] {
  const absent = new Set(absentIds(history))
  return history.map((event, at) => {
    const previous = history[at - 1]
    return previous && event.seen.some((id) => absent.has(id))
      ? { ...event, seen: [...event.seen, previous.id] }
      : event
  })
}

export async function logEntry(
  memory: Memory,
  request: InKb<{ id: string }>,
): Promise<{ changes: MemoryChange[] }> {
  checkRequest(request, ['id', 'kb'])
  const find = createFinder(memory)
  const line = await followLine(await find(request.id, request.kb), find)
  const histories: MemoryEvent[][] = []
  for (const { key, kb } of line)
    histories.push((await memory.history({ id: key, kb, removed: true })).events)
  // A supersede is in two histories. The copy to keep is the earlier one, which may have been linked across a gap.
  const events = [
    ...new Map(
      histories
        .toReversed()
        .flatMap(bridgeGaps)
        .map((event) => [event.id, event]),
    ).values(),
  ]
  // The store has judged each event by its own rule, and has erased what was purged.
  const uncounted = new Map(line.flatMap((entry) => entry.uncounted.map(({ id, why }) => [id, why] as const)))
  const drafts = [...describeEvents({ events }, new Set()).values()].map((draft) => {
    const why = uncounted.get(draft.event ?? '')
    return why ? { ...draft, uncounted: why } : draft
  })
  const byKey = groupBy(drafts, ({ key }) => [key])
  const ids = new Map(line.map(({ key, id }) => [key, id]))
  const alias = (key: string): string => ids.get(key) ?? shortestAlias(key)

  const changes = line.flatMap((entry, at) => {
    const own = byKey.get(entry.key) ?? []
    const creation = drafts.filter(({ replacement, new: content }) => replacement === entry.key && content)
    const isCreated = creation.length > 0 || own.some(({ change }) => change === 'added')
    // Another program's record has no event that wrote it, but the first event about it kept its wording.
    const first = isCreated ? undefined : histories[at]?.find(({ about }) => about?.key === entry.key)?.about
    const original = {
      ...entry,
      ...(first && { text: first.text, topics: first.topics, related: first.related }),
    }
    const start = isCreated
      ? []
      : describeRecord({ ...original, status: 'proposed', deletedOutside: undefined }, undefined, [])
    const told = [...(at === 0 ? creation : []), ...start, ...own]
    // An entry whose key is its own event's id has no record for another program to reword.
    const last = histories[at]?.some(({ id }) => id === entry.key)
      ? []
      : describeRecord(entry, undefined, [...creation, ...start, ...own.filter((draft) => !draft.uncounted)])
    return [...told, ...last].map((draft) => finishDraft(draft, [entry], alias))
  })
  return { changes }
}
