import { digest, type Entry, type ForeignRecord, type MemoryEvent } from '@mootbook/core'
import { createdKey, shortestAlias } from '@mootbook/core/driver'
import { encode, eventAttributes, STAMP_ATTRIBUTE, type Stamp } from '../format/attributes.js'
import { tagsOf, titleOf } from '../format/labels.js'
import { markdownOf, passagesOf } from '../format/markdown.js'
import { readStatusMark, statusBlock, wordingOf } from '../format/status.js'
import type { Page } from '../mirror/page.js'
import { isOriginal, shownText } from '../mirror/record.js'
import { KEY_ATTRIBUTE, STATUS_ATTRIBUTE } from '../ours.js'
import { rewriteBody } from './body.js'
import { bodyIn } from './gaps.js'
import { holds } from './log.js'
import type { Pen } from './pen.js'

/** Racing writers each look again after writing, so the last of them leaves the status right. */
const STATUS_ROUNDS = 3

function statusOf(
  { catalog }: Pen,
  document: string,
  entry: Entry,
  events: readonly MemoryEvent[],
): ReturnType<typeof statusBlock> {
  return statusBlock(document, entry, events, (key) => catalog.home(key)?.id)
}

/** One request makes the whole entry: its text, its status, and in that its events. */
export function createDocument(
  pen: Pen,
  entry: Entry,
  record: ForeignRecord,
  events: readonly MemoryEvent[],
): Promise<Page> {
  return pen.create({
    what: `the entry ${shortestAlias(record.key)}`,
    parent: 'entries',
    title: titleOf(record.text),
    tags: tagsOf(record.topics),
    markdown: (id) =>
      `${statusOf(pen, id, entry, events).markdown}\n\n${markdownOf(passagesOf(record.text))}`,
    shows: (page) => page.blocks.length > 0 && events.every((event) => holds(page, event)),
  })
}

/** Notes on a document what was written to it. These attributes outlast a body that is replaced in SiYuan. */
export async function stampDocument(
  pen: Pen,
  page: Page,
  record: ForeignRecord,
  overtaken?: () => boolean,
): Promise<void> {
  const { key, text, topics, related, updatedAt } = record
  const shown = digest(shownText(page, key))
  // After a race the words may be the other writer's.
  const stamp: Stamp = {
    document: page.id,
    shown,
    text: overtaken?.() ? shown : digest(text),
    topics,
    related,
    updatedAt,
  }
  const creation = pen.catalog.events(key).filter((event) => createdKey(event) === key || isOriginal(event))
  await pen.setAttributes(
    page.id,
    {
      ...(page.key === key && { [KEY_ATTRIBUTE]: key, ...eventAttributes(creation) }),
      [STAMP_ATTRIBUTE]: encode(stamp),
      tags: tagsOf(topics, page.attributes.tags),
    },
    overtaken,
  )
}

export async function reviseDocument(
  pen: Pen,
  page: Page,
  record: ForeignRecord,
  overtaken: () => boolean,
): Promise<void> {
  const { key, text } = record
  if (text !== pen.catalog.record(key)?.text) await rewriteBody(pen, page, bodyIn(page, record), overtaken)
  await stampDocument(pen, pen.page(page.id), record, overtaken)
}

/** A title that the user chose stays. */
export async function retitle(pen: Pen, key: string, before: string): Promise<void> {
  const page = pen.catalog.home(key)
  const text = pen.catalog.record(key)?.text
  if (text !== undefined && page?.key === key && page.attributes.title === titleOf(before))
    await pen.rename(page.id, titleOf(text))
}

/** Brings the status at the top of an entry's document up to date. A note of the user's never gets one. */
export async function showStatus(pen: Pen, key: string): Promise<void> {
  for (let round = 0; round < STATUS_ROUNDS; round++) {
    const page = pen.catalog.home(key)
    const entry = pen.catalog.entries().get(key)
    const [first] = page?.blocks ?? []
    if (page?.key !== key || !first || !entry || entry.status === 'removed') return
    const events = pen.catalog.events(key)
    const { markdown: data, attributes } = statusOf(pen, page.id, entry, events)
    const shows = ({ status }: Page): boolean =>
      Object.entries(attributes).every(([name, value]) => status?.attributes[name] === value)
    if (shows(page)) return

    const { status } = page
    const typedIn =
      status &&
      readStatusMark(status.attributes[STATUS_ATTRIBUTE] ?? '').wording !== wordingOf(status.markdown)
    if (typedIn) await pen.history.snapshot(page.id)
    const send = (): Promise<unknown> =>
      status
        ? pen.kernel.call('block/updateBlock', { id: status.id, dataType: 'markdown', data })
        : pen.kernel.call('block/insertBlock', { parentID: page.id, dataType: 'markdown', data })
    await pen.write(page.id, send, {
      what: `the status in document ${page.id}`,
      shows,
      overtaken: () => pen.catalog.entries().get(key)?.revision !== entry.revision,
      ...(status && { repeatable: true }),
    })
    if (typedIn) {
      pen.kernel.warn(
        'STATUS_OVERWRITTEN',
        `What was typed into the status of ${shortestAlias(key)} in SiYuan was replaced. It is in the history of document ${page.id}.`,
      )
    }
  }
}
