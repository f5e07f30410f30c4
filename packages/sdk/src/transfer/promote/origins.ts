import {
  citationOf,
  type Entry,
  type Evidence,
  keysOf,
  type Memory,
  type MemoryEvent,
  MootError,
} from '@mootbook/core'

/** An entry, and the files of the project that it is known to stand in. */
export interface Placed {
  key: string
  /** Those that `moot import` read it from. */
  importedFrom: string[]
  /** Those that its evidence says it was promoted to. Only a marker in the file proves it. */
  promotedTo: string[]
}

function pathsIn(evidence: readonly Evidence[]): string[] {
  return evidence.flatMap(
    ({ ref }) => citationOf({ ref: ref.replace(/#[a-z]+$/, ''), fingerprint: '' })?.path ?? [],
  )
}

export function promotedPathsIn(evidence: readonly Evidence[]): string[] {
  return pathsIn(evidence.filter(({ promoted }) => promoted === true))
}

function placed(key: string, events: readonly MemoryEvent[]): Placed {
  const own = events.filter((event) => event.type !== 'supersede' || event.entry !== key)
  const evidenceIn = (each: readonly MemoryEvent[]): Evidence[] =>
    each.flatMap((event) => ('evidence' in event && Array.isArray(event.evidence) ? event.evidence : []))
  return {
    key,
    importedFrom: pathsIn(evidenceIn(own.filter((event) => 'source' in event))),
    promotedTo: promotedPathsIn(evidenceIn(own)),
  }
}

/** The entry, and then all that it has replaced, the nearest first. */
export async function lineOf(memory: Memory, { key, kb }: Entry): Promise<[Placed, ...Placed[]]> {
  const line: Placed[] = []
  const keys = new Set([key])
  for (const id of keys) {
    const { events } = await memory.history({ id, kb })
    line.push(placed(id, events))
    for (const event of events) {
      if (event.type !== 'supersede' || !event.entry || keysOf(event).at(-1) !== id) continue
      // A supersede may have lost to another, or have counted only as a contest.
      const earlier = await memory.get({ id: event.entry, kb }).catch((error: unknown) => {
        if (!(error instanceof MootError) || error.code !== 'NOT_FOUND') throw error
      })
      const by = earlier?.entry.supersededBy
      if (by && id.startsWith(by)) keys.add(event.entry)
    }
  }
  return line as [Placed, ...Placed[]]
}
