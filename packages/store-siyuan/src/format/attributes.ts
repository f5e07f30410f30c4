// Block attributes: how SiYuan writes them, and what the store keeps in them. See docs/siyuan.md.
import { digest, eventFault, type MemoryEvent, newerVersionOf } from '@mootbook/core'
import { isObject, normaliseTopic } from '@mootbook/core/driver'
import type { Attributes } from '../kernel/api.js'

/** Only the store may set or clear an attribute whose name begins with this. */
export const STORE_PREFIX = 'custom-moot-'
/** Followed by the event's id. */
export const EVENT_PREFIX = 'custom-moot-event-'
/** On the document of an entry: the entry's key. */
export const KEY_ATTRIBUTE = 'custom-moot-key'
/** On the document of an entry: its `Stamp`. */
export const STAMP_ATTRIBUTE = 'custom-moot-record'
/** On the status block of an entry: the document's id, the entry's key and a digest of the block's wording. */
export const STATUS_ATTRIBUTE = 'custom-moot-status'
/** On the first block of a log: the document's id and the entry's key. */
export const LOG_ATTRIBUTE = 'custom-moot-log'
/** On a document that belongs wholly to the store: `entries` or `logs` for a parent, `log <key>` for a log. */
export const ROLE_ATTRIBUTE = 'custom-moot-role'

const ATTRIBUTE: RegExp = /([^\s="]+)="([^"]*)"/g
const ATTRIBUTE_LIST: RegExp = /\{:(?: [^\s="]+="[^"\n]*")+\}/g
/** These change without anyone changing what a block says or how it looks. */
const VOLATILE: readonly string[] = ['updated', 'fold', 'heading-fold']
const ESCAPES: Attributes = {
  '&': '&amp;',
  '"': '&quot;',
  '<': '&lt;',
  '>': '&gt;',
  '{': '&#123;',
  '}': '&#125;',
}
const UNESCAPES: Attributes = Object.fromEntries([
  ...Object.entries(ESCAPES).map((pair) => pair.toReversed()),
  ['&#39;', "'"],
])

export function escapeValue(value: string): string {
  return value.replace(/[&"<>{}]/g, (mark) => ESCAPES[mark] ?? mark)
}

/** Reads `{: name="value" …}`. With `raw`, values stay as the kernel escaped them. */
export function parseAttributes(list: string, { raw = false }: { raw?: boolean } = {}): Attributes {
  const attributes: Attributes = {}
  for (const [, name = '', value = ''] of list.matchAll(ATTRIBUTE))
    attributes[name] = raw ? value : value.replace(/&#?\w+;/g, (entity) => UNESCAPES[entity] ?? entity)
  return attributes
}

/** Writes `{: name="value" …}` in the order given. The values must be escaped already. */
export function formatAttributes(attributes: Attributes): string {
  return `{: ${Object.entries(attributes)
    .map(([name, value]) => `${name}="${value}"`)
    .join(' ')}}`
}

/** Like `formatAttributes`, in a fixed order. The kernel's own order changes from read to read. */
export function formatSorted(attributes: readonly [string, string][]): string {
  return `{: ${attributes
    .map(([name, value]) => `${name}="${value}"`)
    .sort()
    .join(' ')}}`
}

/** Returns the raw attributes of each block in the kramdown, by id, in the order in which they are written. */
export function attributesByBlock(kramdown: string): Map<string, Attributes> {
  const lists = (kramdown.match(ATTRIBUTE_LIST) ?? []).map((list) => parseAttributes(list, { raw: true }))
  return new Map(lists.flatMap((list) => (list.id === undefined ? [] : [[list.id, list]])))
}

/** Returns kramdown that stays the same for as long as the text, its formatting and its attributes do. */
export function stableKramdown(kramdown: string): string {
  return kramdown.replace(ATTRIBUTE_LIST, (list) =>
    formatSorted(
      Object.entries(parseAttributes(list, { raw: true })).filter(([name]) => !VOLATILE.includes(name)),
    ),
  )
}

/** Whether someone gave the block a name, a memo, a style or any attribute of their own. */
export function hasUserAttributes(attributes: Attributes = {}): boolean {
  return Object.keys(attributes).some(
    (name) => name !== 'id' && name !== 'colgroup' && !VOLATILE.includes(name),
  )
}

/** The kernel trims and escapes values, and drops some characters. It leaves base64url alone. */
export function encodeJson(value: object): string {
  return Buffer.from(JSON.stringify(value)).toString('base64url')
}

function decodeJson(value: string): unknown {
  try {
    return JSON.parse(Buffer.from(value, 'base64url').toString())
  } catch {
    return undefined
  }
}

export function eventAttributes(events: readonly MemoryEvent[]): Attributes {
  // The kernel takes few characters in a name, and a loaded event may have any id.
  const name = (id: string): string => EVENT_PREFIX + (/^[a-z0-9-]+$/.test(id) ? id : digest(id))
  return Object.fromEntries(events.map((event) => [name(event.id), encodeJson(event)]))
}

/** Returns the event, or a string that says why there is none, or the number of a newer format version. */
export function parseEvent(value: string): MemoryEvent | string | number {
  const event = decodeJson(value)
  return newerVersionOf(event) ?? eventFault(event) ?? (event as MemoryEvent)
}

/** What the store last wrote to a document. SiYuan rewrites markdown, so this leads back to the exact text. */
export interface Stamp {
  /** The document's id, which a duplicate does not share. */
  document: string
  /** The digest of the text as SiYuan gave it back. */
  shown: string
  /** The digest of the exact text, which is in one of the entry's events. */
  text: string
  topics: string[]
  related: string[]
  updatedAt: string
}

export function parseStamp(value: string | undefined): Stamp | undefined {
  const stamp = value && decodeJson(value)
  if (!isObject(stamp)) return undefined
  const { document, shown, text, updatedAt, topics, related } = stamp
  const isValid =
    Array.isArray(topics) &&
    Array.isArray(related) &&
    [document, shown, text, updatedAt, ...topics, ...related].every((field) => typeof field === 'string')
  return isValid ? (stamp as unknown as Stamp) : undefined
}

/** Returns the `tags` attribute for these topics. A tag that is among the `current` ones keeps its spelling. */
export function topicsToTags(topics: readonly string[], current?: string): string {
  const spelling = new Map((current ? current.split(',') : []).map((tag) => [normaliseTopic(tag), tag]))
  const tags = topics.map((topic) => spelling.get(topic) ?? topic.replace(/[,，<>&"'{}\p{C}]/gu, '-'))
  return [...new Set(tags)].join(',')
}

/** A tag cannot spell every topic, so this returns the `written` topics while the tags still stand for them. */
export function tagsToTopics(tags: string = '', written?: string[]): string[] {
  if (written && topicsToTags(written, tags) === tags) return written
  return [...new Set(tags.split(',').map(normaliseTopic).filter(Boolean))]
}
