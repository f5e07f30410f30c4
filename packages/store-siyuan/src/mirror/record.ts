import { digest, type ForeignRecord, type KnownEvent, type MemoryEvent } from '@mootbook/core'
import { createdKey } from '@mootbook/core/driver'
import { topicsOf } from '../format/labels.js'
import { markdownOf, passagesOf, skeletonOf, unescaped } from '../format/markdown.js'
import type { Block, Page } from './page.js'

type Creation = Extract<KnownEvent, { type: 'write' | 'supersede' }>

/** SiYuan's times are local and have no zone, so the kernel is taken to share ours. */
function timeOf(stamp: string | undefined): string {
  const time = new Date(
    (stamp ?? '').slice(0, 14).replace(/^(.{4})(..)(..)(..)(..)(..)$/, '$1-$2-$3T$4:$5:$6'),
  )
  return new Date(time.getTime() || 0).toISOString()
}

/** A user's note is given as the markdown that it is. In an entry, the escapes are ours. */
export function blockText(page: Page, { type, markdown }: Block): string {
  return page.key === undefined || type === 'c' || type === 'm' ? markdown : unescaped(markdown)
}

/** The title of an entry repeats its text. That of a note is part of what it says. */
export function headingOf(page: Page, key: string): string {
  return page.key === key ? '' : `# ${page.attributes.title ?? ''}\n\n`
}

export function shownText(page: Page, key: string): string {
  return headingOf(page, key) + page.blocks.map((block) => blockText(page, block)).join('\n\n')
}

export function bodySkeleton(page: Page): string {
  return page.blocks.map(({ markdown }) => skeletonOf(markdown)).join('')
}

/** Whether the event holds a record as it was loaded. */
export function isOriginal({ type, about }: MemoryEvent): boolean {
  return type === 'record' && about !== undefined
}

function textsIn(event: MemoryEvent): string[] {
  const { text } = event as Partial<Creation>
  return [text, event.about?.text].filter((each) => typeof each === 'string')
}

/** The text that was written, unless the document has been edited since. */
function exactText(
  page: Page,
  shown: string,
  events: readonly MemoryEvent[],
  first?: { text: string },
): string | undefined {
  const { stamp } = page
  if (stamp) {
    if (stamp.shown !== digest(shown)) return undefined
    return stamp.text === stamp.shown
      ? shown
      : events.flatMap(textsIn).find((text) => digest(text) === stamp.text)
  }
  const unedited = first && skeletonOf(markdownOf(passagesOf(first.text))) === bodySkeleton(page)
  return unedited ? first.text : undefined
}

/** What a document says now, as the record of the entry `key`, which has these events. */
export function recordOf(page: Page, key: string, events: readonly MemoryEvent[]): ForeignRecord {
  const creation = events.find((event): event is Creation => createdKey(event) === key)
  const origin = events.find(({ about }) => about?.key === key)?.about
  const shown = shownText(page, key)
  const first = events.find(isOriginal)?.about ?? (creation && { ...creation, updatedAt: creation.at })
  const exact = exactText(page, shown, events, first)
  const written = page.stamp ?? first
  const author = creation?.author ?? origin?.author
  const topics = topicsOf(page.attributes.tags, written?.topics)
  const unchanged = written && exact !== undefined && topics === written.topics
  const times = [written?.updatedAt ?? '', unchanged ? '' : timeOf(page.attributes.updated ?? page.id)]
  return {
    key,
    topics,
    text: exact ?? shown,
    related: written?.related ?? [],
    ...(author !== undefined && { author }),
    createdAt: creation?.at ?? origin?.createdAt ?? timeOf(page.id),
    updatedAt: times.sort()[1] ?? '',
  }
}
