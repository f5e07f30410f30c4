import { eraseFrom, keysOf, type MemoryEvent } from '@mootbook/core'
import { shortestAlias } from '@mootbook/core/driver'
import { attributeOf, EVENT_PREFIX, encode, STAMP_ATTRIBUTE } from '../format/attributes.js'
import { logBlock } from '../format/status.js'
import { hasSubDocuments } from '../mirror/index-queries.js'
import type { Held, Page } from '../mirror/page.js'
import { KEY_ATTRIBUTE } from '../ours.js'
import { logsOf } from './log.js'
import type { Pen } from './pen.js'

/** The kernel unindexes a document in the background. Each look takes it at least 50 ms. */
const MOST_LOOKS = 100

async function emptyBody(pen: Pen, { id }: Page): Promise<void> {
  const send = (): Promise<unknown> =>
    pen.kernel.call('block/updateBlock', { id, dataType: 'markdown', data: '' })
  await pen.write(id, send, {
    what: `the emptying of document ${id}`,
    shows: ({ blocks, status }) => blocks.length === 0 && !status,
    repeatable: true,
  })
}

export async function deleteDocument(
  { kernel, mirror }: Pick<Pen, 'kernel' | 'mirror'>,
  id: string,
): Promise<void> {
  const landed = async (): Promise<boolean> => !(await mirror.exists(id))
  await kernel.change('filetree/removeDocByID', { id }, { what: `the removal of document ${id}`, landed })
  // Until then, other handles would still read it.
  for (let look = 0; look < MOST_LOOKS && mirror.isIndexed(id); look++) await mirror.catchUpFully()
  await mirror.exists(id)
}

/** The index may ignore a document or not have reached it yet, so the files are asked too. */
async function isParent({ kernel, mirror }: Pen, id: string): Promise<boolean> {
  await kernel.flush()
  if (await hasSubDocuments(kernel, mirror.notebook, id)) return true
  // getBlockInfo meets an unknown id by searching the whole workspace.
  if (!(await mirror.exists(id))) return false
  const { data: info } = await kernel.ask('block/getBlockInfo', { id })
  if (!info?.path) return mirror.exists(id)
  const path = info.path.replace(/\.sy$/, '')
  const { data } = await kernel.ask('filetree/listDocTree', { notebook: mirror.notebook, path })
  return Boolean(data?.tree?.length)
}

/** Removing a document would take those under it too, so one that has any is emptied and stays as their folder. */
export async function removeDocument(pen: Pen, key: string, { purge }: { purge: boolean }): Promise<void> {
  const page = pen.catalog.home(key)
  if (!page) return
  for (const { id } of pen.catalog.pagesAbout(key).filter((other) => other !== page && other.key === key))
    await pen.setAttributes(id, { [KEY_ATTRIBUTE]: '', [STAMP_ATTRIBUTE]: '' })
  if (purge) {
    // The kernel keeps what it removes in its history, so nothing is left for it to keep.
    await emptyBody(pen, page)
    const names = Object.keys(page.attributes).filter((name) => name.startsWith(EVENT_PREFIX))
    await pen.setAttributes(
      page.id,
      Object.fromEntries([...names, STAMP_ATTRIBUTE, 'tags'].map((name) => [name, ''])),
    )
    const isRaced = (): boolean => pen.catalog.events(key).filter(({ type }) => type === 'redact').length > 1
    await pen.rename(page.id, shortestAlias(key), isRaced)
  }
  if (!(await isParent(pen, page.id))) return deleteDocument(pen, page.id)
  if (purge) return pen.setAttributes(page.id, { [KEY_ATTRIBUTE]: '' })
  await pen.history.snapshot(page.id)
  await emptyBody(pen, page)
}

function isLeaky({ event }: Held, key: string): boolean {
  return keysOf(event).includes(key) && encode(eraseFrom(event, key)) !== encode(event)
}

function erase({ kernel }: Pen, page: Page, block: string, event: MemoryEvent): Promise<unknown> {
  // A line of a log also has the event in words.
  return page.role && block !== page.id
    ? kernel.call('block/updateBlock', { id: block, dataType: 'markdown', data: logBlock(event) })
    : kernel.call('attr/setBlockAttrs', { id: block, attrs: { [attributeOf(event)]: encode(event) } })
}

/** Erases a purged entry from every copy of its events, and from the title of its log. */
export async function eraseEvents(pen: Pen, key: string): Promise<void> {
  for (const page of pen.catalog.pagesAbout(key)) {
    const leaks = page.held.filter((held) => isLeaky(held, key))
    if (leaks.length === 0) continue
    const send = async (): Promise<void> => {
      for (const { block, event } of leaks) await erase(pen, page, block, eraseFrom(event, key))
    }
    await pen.write(page.id, send, {
      what: `the erasure in document ${page.id}`,
      shows: ({ held }) =>
        !held.some((each) => isLeaky(each, key) && leaks.some(({ event }) => event.id === each.event.id)),
      overtaken: () => !pen.catalog.page(page.id),
      repeatable: true,
    })
  }
  for (const { id } of logsOf(pen, key)) await pen.rename(id, shortestAlias(key))
}
