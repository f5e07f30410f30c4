import { eraseFrom, type MemoryEvent } from '@mootbook/core'
import { shortestAlias } from '@mootbook/core/driver'
import { LOG_ATTRIBUTE, withAttributes } from '../format/attributes.js'
import { titleOf } from '../format/labels.js'
import { inertPhrase } from '../format/markdown.js'
import { logBlock } from '../format/status.js'
import type { Page } from '../mirror/page.js'
import { ROLE_ATTRIBUTE } from '../ours.js'
import type { Pen } from './pen.js'

export function logsOf({ catalog }: Pen, key: string): Page[] {
  return catalog
    .pagesAbout(key)
    .filter(({ role }) => role === `log ${key}`)
    .sort((a, b) => (a.id < b.id ? -1 : 1))
}

export function holds({ held }: Page, { id }: MemoryEvent): boolean {
  return held.some(({ event }) => event.id === id)
}

/** The reference makes the log show among the backlinks of the document, which is itself left alone. */
function opening(key: string, home: Page | undefined): string {
  const name = home
    ? `((${home.id} "${shortestAlias(home.key === key ? key : home.id)}"))`
    : inertPhrase(key, 80)
  return `What was said about ${name}. Mootbook keeps this log: change it with moot, not here.`
}

/**
 * Adds events to the log of an entry: a document of its own, so that they outlive the entry's. They go
 * in as new blocks, because the kernel queues those, while two changes of attributes can undo each other.
 */
export async function log(pen: Pen, key: string, added: readonly MemoryEvent[]): Promise<void> {
  const logs = logsOf(pen, key)
  const known = pen.catalog.events(key).filter((event) => !added.some(({ id }) => id === event.id))
  const purged = added.some(({ type }) => type === 'redact')
  const events = [...known.sort((a, b) => a.at.localeCompare(b.at)), ...added]
    .filter((event) => !logs.some((page) => holds(page, event)))
    .map((event) => (purged ? eraseFrom(event, key) : event))
  if (events.length === 0) return
  const data = events.map(logBlock).join('\n\n')
  const what = `the ${added[0]?.type} of ${shortestAlias(key)}`
  const shows = (page: Page): boolean => events.every((event) => holds(page, event))

  for (const { id } of logs) {
    if (!(await pen.mirror.exists(id))) continue
    const send = (): Promise<unknown> =>
      pen.kernel.call('block/appendBlock', { parentID: id, dataType: 'markdown', data })
    return pen.write(id, send, { what, shows, repeatable: true })
  }
  if (logs.length > 0) return log(pen, key, added)
  const home = pen.catalog.home(key)
  await pen.create({
    what,
    parent: 'logs',
    title: titleOf((!purged && home?.attributes.title) || shortestAlias(key)),
    markdown: (id) => `${withAttributes(opening(key, home), { [LOG_ATTRIBUTE]: `${id} ${key}` })}\n\n${data}`,
    shows,
  })
}

/** Gives new logs, and their parent, the attribute that tells them from notes at a glance. */
export async function markLogs(pen: Pen, key: string): Promise<void> {
  for (const page of logsOf(pen, key).filter(({ attributes }) => !attributes[ROLE_ATTRIBUTE])) {
    await pen.setAttributes(page.id, { [ROLE_ATTRIBUTE]: `log ${key}` })
    await pen.adoptParent(page, 'logs')
  }
}
