import type { Survey } from './survey.js'

/** The keys of the entries that have history in the target which the source lacks. */
export function onlyInTarget(source: Survey, target: Survey): Set<string> {
  const keys = new Set<string>()
  for (const [id, event] of target.events)
    if (!source.events.has(id)) for (const key of event.keys) keys.add(key)
  for (const [key, time] of target.records) if (time > (source.latest.get(key) ?? '')) keys.add(key)
  return keys
}

/** These entries with their whole lines of replacement, which share their contests. */
function withLines(keys: ReadonlySet<string>, { events }: Survey): Set<string> {
  const linked = new Map<string, string[]>()
  for (const event of events.values()) {
    if (event.keys.length < 2) continue
    for (const key of event.keys) linked.set(key, [...(linked.get(key) ?? []), ...event.keys])
  }
  const all = new Set(keys)
  for (const key of all) for (const other of linked.get(key) ?? []) all.add(other)
  return all
}

export interface Comparison {
  /** The ids of the events of entries that the target lacks, or has in other words. */
  lost: string[]
  /** The keys of the entries that read otherwise, and the ids of the events of no entry that the target lacks. */
  differences: string[]
}

export interface Side {
  history: Survey
  readings: ReadonlyMap<string, string>
}

export function compare(source: Side, target: Side): Comparison {
  const result: Comparison = { lost: [], differences: [] }
  for (const [id, { digest, keys }] of source.history.events) {
    const copy = target.history.events.get(id)
    if (copy && (copy.digest === digest || keys.some((key) => target.history.purged.has(key)))) continue
    result[keys.length > 0 ? 'lost' : 'differences'].push(id)
  }
  // These have more to them in the target, and rightly read otherwise.
  const merged = withLines(onlyInTarget(source.history, target.history), target.history)
  for (const key of new Set([...source.readings.keys(), ...target.readings.keys()]))
    if (!merged.has(key) && target.readings.get(key) !== source.readings.get(key))
      result.differences.push(key)
  return result
}
