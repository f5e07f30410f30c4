import { LIVE_STATUSES } from '../model/entry.js'
import { compareText } from '../model/ids.js'
import type { Facets, TopicCount, ValueCount } from './memory-store.js'
import type { Reader } from './reader.js'
import { countLabelsIn, label } from './selection.js'

/** Sums the counts of each value. Most used first, then by name. */
export function summed(counts: Iterable<ValueCount>): ValueCount[] {
  const sums = new Map<string, number>()
  for (const { value, count } of counts) sums.set(value, (sums.get(value) ?? 0) + count)
  return Array.from(sums, ([value, count]) => ({ value, count })).sort(
    (a, b) => b.count - a.count || compareText(a.value, b.value),
  )
}

export function summedTopics(counts: readonly TopicCount[]): TopicCount[] {
  const values = counts.map(({ topic, count }) => ({ value: topic, count }))
  return summed(values).map(({ value, count }) => ({ topic: value, count }))
}

async function countLabels(reader: Reader, prefix: string): Promise<ValueCount[]> {
  if (reader.driver.countLabels) return reader.driver.countLabels(prefix, LIVE_STATUSES)
  const counts: ValueCount[] = []
  for await (const entry of reader.scan({ statuses: LIVE_STATUSES, labels: [] })) {
    counts.push(...countLabelsIn([entry], prefix, LIVE_STATUSES))
  }
  return counts
}

export async function topics(reader: Reader): Promise<{ topics: TopicCount[] }> {
  const counts =
    (await reader.driver.countTopics?.(LIVE_STATUSES)) ??
    (await countLabels(reader, label('topic', ''))).map(({ value, count }) => ({ topic: value, count }))
  return { topics: summedTopics(counts) }
}

export async function facets(reader: Reader): Promise<Facets> {
  return {
    kinds: summed(await countLabels(reader, label('kind', ''))),
    authors: summed(await countLabels(reader, label('author', ''))),
  }
}
