// A link to an event that never existed looks like one to an event that was deleted. Only an admin can say which it is.
import type { Tables } from '@mootbook/log'
import { hasEvent, linksOf } from './graph.js'
import { walkBack } from './policy/standing.js'
import { referencesOf, type SignedEvent } from './signed-event.js'

/** The ids that are not in the graph, but that a key's events link to after its `last` valid one. */
export function danglingOf(tables: Tables, signer: string, last: string | null): string[] {
  const prev = new Map(linksOf(tables).map((link) => [link.id, link.prev]))
  const valid = new Set(last === null ? [] : [last, ...walkBack(last, (id) => prev.get(id) ?? [], new Set())])
  const linked = tables
    .column<string>("SELECT json FROM items WHERE json ->> 'signer' = ?", signer)
    .map((json): SignedEvent => JSON.parse(json))
    .filter(({ id }) => !valid.has(id))
    .flatMap(referencesOf)
  return [...new Set(linked)].filter((id) => !hasEvent(tables, id)).sort()
}
