// Writes the two documents of an entry: the one with its status and text, and the log of its later events.
import { digest, type Entry, eraseFrom, type ForeignRecord, keysOf, type MemoryEvent } from '@mootbook/core'
import { createdKey, shortestAlias } from '@mootbook/core/driver'
import {
  EVENT_PREFIX,
  encodeJson,
  eventAttributes,
  formatAttributes,
  KEY_ATTRIBUTE,
  LOG_ATTRIBUTE,
  ROLE_ATTRIBUTE,
  STAMP_ATTRIBUTE,
  type Stamp,
  topicsToTags,
} from '../format/attributes.js'
import { escapeInline, escapeMarkdown, makeTitle } from '../format/markdown.js'
import { isStatusEdited, logBlock, statusBlock } from '../format/status.js'
import { insertBlocks, type Request, sqlText, updateBlock } from '../kernel/api.js'
import { type Doc, hasEvent, isLoadedRecord, shownText } from '../mirror/doc.js'
import type { IsObsolete, Writer } from './writer.js'

/** Racing writers each look again after writing, so the last of them leaves the status right. */
const STATUS_ROUNDS = 3

/** One request makes the whole entry: its text, its status, and in that its events. */
export function createEntry(
  writer: Writer,
  entry: Entry,
  record: ForeignRecord,
  events: readonly MemoryEvent[],
): Promise<Doc> {
  const status = (id: string): string =>
    statusBlock(id, entry, events, (key) => writer.catalog.entryDoc(key)).markdown
  return writer.create({
    what: `the entry ${shortestAlias(record.key)}`,
    parent: 'entries',
    title: makeTitle(record.text),
    markdown: (id) => `${status(id)}\n\n${escapeMarkdown(record.text)}`,
    isDone: (doc) => doc.blocks.length > 0 && events.every((event) => hasEvent(doc, event)),
  })
}

/** Notes on a document what was written to it. These attributes outlast a body that is replaced in SiYuan. */
export async function stampEntry(
  writer: Writer,
  doc: Doc,
  record: ForeignRecord,
  isObsolete?: IsObsolete,
): Promise<void> {
  const { key, topics, related, updatedAt } = record
  const shown = digest(shownText(doc, key))
  // After a race the words may be the other writer's.
  const text = isObsolete?.() ? shown : digest(record.text)
  const stamp: Stamp = { document: doc.id, shown, text, topics, related, updatedAt }
  const creation = writer.catalog
    .events(key)
    .filter((event) => createdKey(event) === key || isLoadedRecord(event))
  const attributes = {
    ...(doc.key === key && { [KEY_ATTRIBUTE]: key, ...eventAttributes(creation) }),
    [STAMP_ATTRIBUTE]: encodeJson(stamp),
    tags: topicsToTags(topics, doc.attributes.tags),
  }
  await writer.setAttributes(doc.id, attributes, isObsolete)
}

/** Makes the title follow an edit, unless the user chose it. */
export async function updateTitle(writer: Writer, key: string, oldText: string): Promise<void> {
  const doc = writer.catalog.entryDoc(key)
  const record = writer.catalog.record(key)
  if (record && doc?.key === key && doc.attributes.title === makeTitle(oldText))
    await writer.rename(doc.id, makeTitle(record.text))
}

/** Brings the status at the top of an entry's document up to date. A note of the user's never gets one. */
export async function updateStatus(writer: Writer, key: string): Promise<void> {
  const { catalog, kernel } = writer
  for (let round = 0; round < STATUS_ROUNDS; round++) {
    const doc = catalog.entryDoc(key)
    const entry = catalog.entries([key]).get(key)
    if (doc?.key !== key || doc.blocks.length === 0 || !entry || entry.status === 'removed') return
    const { id, status: old } = doc
    const { markdown: data, attributes } = statusBlock(id, entry, catalog.events(key), (other) =>
      catalog.entryDoc(other),
    )
    const isDone = ({ status }: Doc): boolean =>
      Object.entries(attributes).every(([name, value]) => status?.attributes[name] === value)
    if (isDone(doc)) return

    const wasEdited = old && isStatusEdited(old)
    if (wasEdited) await kernel.snapshot(id)
    const prepend: Request = ['block/insertBlock', { parentID: id, dataType: 'markdown', data }]
    await writer.write(id, [old ? updateBlock(old.id, data) : prepend], {
      what: `the status in document ${id}`,
      isDone,
      isObsolete: () => catalog.entries([key]).get(key)?.revision !== entry.revision,
      idempotent: old !== undefined,
    })
    if (wasEdited)
      kernel.warn({
        code: 'STATUS_OVERWRITTEN',
        message: `What was typed into the status of ${shortestAlias(key)} in SiYuan was replaced. It is in the history of document ${id}.`,
      })
  }
}

/** Racing first changes may each start a log. */
function findLogs({ catalog }: Writer, key: string): Doc[] {
  const logs = catalog.docsAbout(key).filter(({ role }) => role === `log ${key}`)
  return logs.sort((a, b) => (a.id < b.id ? -1 : 1))
}

/**
 * Adds events to the log of an entry, which is a separate document so that they outlive the entry's. They go
 * in as new blocks, because the kernel queues those, while two changes of attributes can undo each other.
 */
export async function logEvents(writer: Writer, key: string, added: readonly MemoryEvent[]): Promise<void> {
  const logs = findLogs(writer, key)
  const known = writer.catalog.events(key).filter((event) => !added.some(({ id }) => id === event.id))
  const isPurge = added.some(({ type }) => type === 'redact')
  const events = [...known.sort((a, b) => a.at.localeCompare(b.at)), ...added]
    .filter((event) => !logs.some((log) => hasEvent(log, event)))
    .map((event) => (isPurge ? eraseFrom(event, key) : event))
  if (events.length === 0) return
  const lines = events.map(logBlock).join('\n\n')
  const what = `the ${added[0]?.type} of ${shortestAlias(key)}`
  const isDone = (log: Doc): boolean => events.every((event) => hasEvent(log, event))

  for (const { id } of logs)
    if (await writer.mirror.exists(id))
      return writer.write(id, [insertBlocks(lines, id)], { what, isDone, idempotent: true })
  // All were deleted, and are now forgotten. The new log must also take the events that they held.
  if (logs.length > 0) return logEvents(writer, key, added)

  const doc = writer.catalog.entryDoc(key)
  // The reference makes the log show among the backlinks of the document, which is itself left alone.
  const subject = doc
    ? `((${doc.id} "${shortestAlias(doc.key === key ? key : doc.id)}"))`
    : escapeInline(key, 80)
  const opening = `What was said about ${subject}. Mootbook keeps this log: change it with moot, not here.`
  await writer.create({
    what,
    parent: 'logs',
    title: makeTitle((!isPurge && doc?.attributes.title) || shortestAlias(key)),
    markdown: (id) => `${opening}\n${formatAttributes({ [LOG_ATTRIBUTE]: `${id} ${key}` })}\n\n${lines}`,
    isDone,
  })
}

/** Gives new logs the attribute that tells them from notes. */
export async function markLogs(writer: Writer, key: string): Promise<void> {
  for (const log of findLogs(writer, key).filter(({ attributes }) => !attributes[ROLE_ATTRIBUTE]))
    await writer.setAttributes(log.id, { [ROLE_ATTRIBUTE]: `log ${key}` })
}

function emptyDoc(writer: Writer, id: string): Promise<void> {
  const isDone = ({ blocks, status }: Doc): boolean => blocks.length === 0 && !status
  return writer.write(id, [updateBlock(id, '')], {
    what: `the emptying of document ${id}`,
    isDone,
    idempotent: true,
  })
}

/** The index may ignore a document or not have reached it yet, so the files are asked too. */
async function hasSubdocuments({ kernel, mirror }: Writer, id: string): Promise<boolean> {
  const { notebook } = mirror
  await kernel.flush()
  const stmt = `SELECT count(*) AS found FROM blocks
    WHERE parent_id = '' AND box = ${sqlText(notebook)} AND instr(path, ${sqlText(`/${id}/`)}) > 0 LIMIT 1`
  const [row] = (await kernel.call('query/sql', { stmt, mode: 'readonly' })) ?? []
  // A notebook can itself be a document, with all the others under it.
  if (id === notebook || row?.found !== 0) return true
  // Asked first, because getBlockInfo meets an unknown id by searching the whole workspace.
  if (!(await mirror.exists(id))) return false
  const { data: info } = await kernel.tryCall('block/getBlockInfo', { id })
  if (!info?.path) return mirror.exists(id)
  return (await kernel.listSubdocuments(notebook, info.path.replace(/\.sy$/, ''))).length > 0
}

/** Deleting a document would take those under it too, so one that has any is emptied and stays as their folder. */
export async function removeEntry(writer: Writer, key: string, { purge }: { purge: boolean }): Promise<void> {
  const { catalog, mirror } = writer
  const doc = catalog.entryDoc(key)
  if (!doc) return
  const { id } = doc
  // Otherwise a duplicate would take its place.
  for (const duplicate of catalog.docsAbout(key).filter((other) => other.id !== id && other.key === key))
    await writer.setAttributes(duplicate.id, { [KEY_ATTRIBUTE]: '', [STAMP_ATTRIBUTE]: '' })
  if (purge) {
    // The kernel keeps a deleted document in its history, so the text must be gone before that.
    await emptyDoc(writer, id)
    const names = Object.keys(doc.attributes).filter((name) => name.startsWith(EVENT_PREFIX))
    await writer.setAttributes(
      id,
      Object.fromEntries([...names, STAMP_ATTRIBUTE, 'tags'].map((name) => [name, ''])),
    )
    const isPurgedTwice = (): boolean =>
      catalog.events(key).filter(({ type }) => type === 'redact').length > 1
    await writer.rename(id, shortestAlias(key), isPurgedTwice)
  }
  if (!(await hasSubdocuments(writer, id))) return mirror.deleteDocument(id)
  if (purge) return writer.setAttributes(id, { [KEY_ATTRIBUTE]: '' })
  await writer.kernel.snapshot(id)
  await emptyDoc(writer, id)
}

/** Erases a purged entry from every copy of its events, and from the title of its log. */
export async function eraseEvents(writer: Writer, key: string): Promise<void> {
  const findUnerased = ({ events }: Doc): Doc['events'] =>
    events.filter(
      ({ event }) => keysOf(event).includes(key) && encodeJson(eraseFrom(event, key)) !== encodeJson(event),
    )
  for (const doc of writer.catalog.docsAbout(key)) {
    const copies = findUnerased(doc)
    if (copies.length === 0) continue
    const requests = copies.map(({ block, event }): Request => {
      const erased = eraseFrom(event, key)
      // A line of a log also has the event in words.
      if (doc.role && block !== doc.id) return updateBlock(block, logBlock(erased))
      return ['attr/setBlockAttrs', { id: block, attrs: eventAttributes([erased]) }]
    })
    await writer.write(doc.id, requests, {
      what: `the erasure in document ${doc.id}`,
      isDone: (now) =>
        !findUnerased(now).some(({ event }) => copies.some((copy) => copy.event.id === event.id)),
      isObsolete: () => !writer.catalog.doc(doc.id),
      idempotent: true,
    })
  }
  for (const { id } of findLogs(writer, key)) await writer.rename(id, shortestAlias(key))
}
