import { isType, type MemoryEvent, replacementKey } from '../model/events.js'
import type { CountingRule } from './history.js'
import { isDemoted } from './proposal.js'

type Edges = Map<string, string[]>

/** Each key after all that it leads to, except within a loop. A stack, because a line can be thousands long. */
function byFinish(edges: Edges): string[] {
  const entered = new Set<string>()
  const finished = new Set<string>()
  const stack = [...edges.keys()]
  for (let key = stack.at(-1); key !== undefined; key = stack.at(-1)) {
    if (entered.has(key)) {
      stack.pop()
      finished.add(key)
      continue
    }
    entered.add(key)
    for (const next of edges.get(key) ?? []) if (!entered.has(next)) stack.push(next)
  }
  return [...finished]
}

/**
 * The supersedes with `by` that lie on a loop, as when two branches each put one entry in the place of the other.
 * If they took effect, no entry of the loop would be left in force.
 */
export function loopingIn(events: readonly MemoryEvent[], rule: CountingRule | undefined): MemoryEvent[] {
  const supersedes = events
    .filter((event) => isType(event, 'supersede'))
    .filter((event) => event.by !== event.entry && rule?.(event).counts !== false && !isDemoted(event, rule))
  if (supersedes.every(({ by }) => by === undefined)) return []
  const [forward, back]: [Edges, Edges] = [new Map(), new Map()]
  for (const event of supersedes) {
    const [from, to] = [event.entry, replacementKey(event)]
    forward.get(from)?.push(to) ?? forward.set(from, [to])
    back.get(to)?.push(from) ?? back.set(to, [from])
  }
  // Kosaraju's algorithm: keys that lead to each other get the same root.
  const roots = new Map<string, string>()
  for (const root of byFinish(forward).reverse()) {
    const reached = [root]
    for (const key of reached) {
      if (roots.has(key)) continue
      roots.set(key, root)
      for (const before of back.get(key) ?? []) reached.push(before)
    }
  }
  return supersedes.filter(({ entry, by }) => by !== undefined && roots.get(entry) === roots.get(by))
}
