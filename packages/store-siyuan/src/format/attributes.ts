import { digest, eventFault, type MemoryEvent, newerVersionOf } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import type { Attributes } from '../kernel/endpoints.js'

/** Followed by the event's id. */
export const EVENT_PREFIX = 'custom-moot-event-'
/** On the document of an entry: its `Stamp`. */
export const STAMP_ATTRIBUTE = 'custom-moot-record'
/** On the first block of a log: the ids of its document and of its entry. */
export const LOG_ATTRIBUTE = 'custom-moot-log'

const PAIR: RegExp = /([\w-]+)="([^"]*)"/g
const ENTITY: RegExp = /&(quot|lt|gt|amp|#123|#125|#39);/g
const ENTITIES: Record<string, string> = {
  quot: '"',
  lt: '<',
  gt: '>',
  amp: '&',
  '#123': '{',
  '#125': '}',
  '#39': "'",
}

/** What we last wrote to a document. SiYuan rewrites markdown, so this leads back to the exact text. */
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

/** Reads `{: name="value" …}`. */
export function parseAttributes(list: string): Attributes {
  const attributes: Attributes = {}
  for (const [, name = '', value = ''] of list.matchAll(PAIR))
    attributes[name] = value.replace(ENTITY, (_, entity: string) => ENTITIES[entity] ?? '')
  return attributes
}

/** One block of markdown with these attributes, whose values need no escaping. */
export function withAttributes(block: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`)
  return `${block}\n{: ${pairs.join(' ')}}`
}

/** The kernel trims and escapes values, and drops some characters. It leaves base64url alone. */
export function encode(value: object): string {
  return Buffer.from(JSON.stringify(value)).toString('base64url')
}

function decode(value: string): unknown {
  try {
    return JSON.parse(Buffer.from(value, 'base64url').toString())
  } catch {
    return undefined
  }
}

/** The kernel takes few characters in a name, and a loaded event may have any id. */
export function attributeOf({ id }: MemoryEvent): string {
  return EVENT_PREFIX + (/^[a-z0-9-]+$/.test(id) ? id : digest(id))
}

export function eventAttributes(events: readonly MemoryEvent[]): Attributes {
  return Object.fromEntries(events.map((event) => [attributeOf(event), encode(event)]))
}

/** The event in an attribute's value, or why there is none, or its format version if that is a later one. */
export function readEvent(value: string): MemoryEvent | string | number {
  const event = decode(value)
  return newerVersionOf(event) ?? eventFault(event) ?? (event as MemoryEvent)
}

export function readStamp(value: string | undefined): Stamp | undefined {
  const stamp = value === undefined ? undefined : decode(value)
  if (!isObject(stamp)) return undefined
  const { document, shown, text, updatedAt, topics, related } = stamp
  const sound =
    Array.isArray(topics) &&
    Array.isArray(related) &&
    [document, shown, text, updatedAt, ...topics, ...related].every((field) => typeof field === 'string')
  return sound ? (stamp as unknown as Stamp) : undefined
}
