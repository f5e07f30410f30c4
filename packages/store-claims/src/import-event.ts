// An event that was made elsewhere joins the graph inside an `import` event, which its loader signs.
import { eventFault, keysOf, type MemoryEvent } from '@mootbook/core'
import { createdKey, sortedJson } from '@mootbook/core/driver'
import { sha256 } from '@mootbook/node'
import type { SignedEvent } from './signing.js'

export type ImportEvent = SignedEvent & {
  type: 'import'
  /** The imported event, as it came. */
  event: MemoryEvent
  /** Set if the loader found the entry here already, and does not claim to be one of its loaders. */
  guest?: true
}

/** An imported event as it is folded and shown: out of its wrapper, and with a note of where it came from. */
export type Imported = MemoryEvent & {
  imported: {
    /** The id of the import event that holds it. */
    carrier: string
    /** The loader's public key, and the loader as an author. */
    signer: string
    by: string
    /** The keys of the entries that it makes its signer a loader of. */
    brings: string[]
    /** Why it changes nothing. */
    why?: string
    /** Set on a supersede that only proposes its replacement. */
    asContest?: true
    /** Set on the contests of an entry whose loaders disagree about its text. */
    disputed?: true
  }
}

/** Follows the id of an imported event in views, when another event has the same id. */
export const ID_SUFFIX: RegExp = /~[0-9a-f]{32}$/

export function isImportEvent(event: MemoryEvent): event is ImportEvent {
  return event.type === 'import' && !('entry' in event) && !eventFault((event as ImportEvent).event)
}

/** Every stored event has a `sig`, so no signer can pass one off as already judged. */
export function isImported(event: MemoryEvent): event is Imported {
  return !('sig' in event) && 'imported' in event
}

/** Returns the event inside an import event, and any other event as it is. */
export function unwrap(event: MemoryEvent): MemoryEvent {
  return isImportEvent(event) ? event.event : event
}

/** The key of the entry that an event would change. A supersede changes the old one. */
export function targetKey(event: MemoryEvent): string | undefined {
  return keysOf(event)[0]
}

/** The keys of the entries that an import event makes its signer a loader of. */
export function loadedKeys({ event, guest }: Pick<ImportEvent, 'event' | 'guest'>): string[] {
  // A redaction is all that is left of a purged foreign record.
  const loads = ['write', 'record', 'redact'].includes(event.type) || event.about !== undefined
  const replacement = event.type === 'supersede' ? createdKey(event) : undefined
  return [loads && !guest ? targetKey(event) : undefined, replacement].filter((key) => key !== undefined)
}

export function hashJson(value: object): string {
  return sha256(Buffer.from(sortedJson(value))).toString('hex', 0, 16)
}

/** Leaves out the author and the time, on which two people who import one source may differ. */
export function hashContent({ at: _at, author: _author, agent: _agent, ...rest }: MemoryEvent): string {
  return hashJson(rest)
}

/** Keeps an imported name from looking like a signed one. */
function disarmFingerprints(name: string): string {
  return name.replace(/\[([a-z]{16})\]/gi, '($1)')
}

/** `[unsigned]` comes first, so that no view can cut it off. A signed author always ends in `]`, and this never does. */
export function importedAuthor(name: string, loader: string): string {
  return `[unsigned] ${disarmFingerprints(name)} (imported by ${loader})`
}

/** Unwraps an import event for showing: never with a signature, and never under its author's name alone. */
export function toImported({ id, signer, author, event, guest }: ImportEvent): Imported {
  const { sig: _sig, signer: _signer, seq: _seq, prev: _prev, ...content } = event as SignedEvent
  return {
    ...content,
    author: importedAuthor(event.author, author),
    ...(event.agent !== undefined && { agent: disarmFingerprints(event.agent) }),
    imported: { carrier: id, signer, by: author, brings: loadedKeys({ event, guest }) },
  }
}
