import type { MemoryEvent } from '@mootbook/core'
import { type Carrier, keysBroughtBy } from './carrier.js'

/** What the store says of an event that it shows on a loader's word. */
export interface Provenance {
  /** The id of the `import` event that holds it. */
  carrier: string
  /** The loader's public key, and the loader as an author. */
  signer: string
  by: string
  /** The keys of the entries that it brings in for its loader. */
  brings: string[]
  /** Why it changes nothing. */
  why?: string
  /** Set on a supersede that only proposes its replacement. */
  asContest?: true
  /** Set on the contests of an entry whose loaders disagree about what it says. */
  disputed?: true
}

export type Imported = MemoryEvent & { imported: Provenance }

const FINGERPRINT: RegExp = /\[([a-z]{16})\]/gi

/** Every event of the graph has a `sig`, so no signer can pass one off as the store's own finding. */
export function isImported(event: MemoryEvent): event is Imported {
  return !('sig' in event) && 'imported' in event
}

function withoutFingerprint(name: string): string {
  return name.replace(FINGERPRINT, '($1)')
}

/** The mark comes first, so that no view can cut it off. No signed author ends as this does. */
export function importedAuthor(name: string, loader: string): string {
  return `[unsigned] ${withoutFingerprint(name)} (imported by ${loader})`
}

/** The carried event as views show it: never with a signature, and never under its author's name alone. */
export function attributed({ id, signer, author, event, guest }: Carrier): Imported {
  const { sig: _sig, signer: _signer, seq: _seq, prev: _prev, ...said } = event as Carrier
  return {
    ...said,
    author: importedAuthor(event.author, author),
    ...(event.agent !== undefined && { agent: withoutFingerprint(event.agent) }),
    imported: { carrier: id, signer, by: author, brings: keysBroughtBy({ event, guest }) },
  }
}
