// The extension for a store whose entries are documents made of blocks.

import type { Attribution, Entry } from '../model/entry.js'
import type { Awaitable } from '../util.js'

export const DOCUMENT_MODES = [
  'create',
  'edit',
  'append',
  'replace-section',
  'delete-section',
  'delete',
  'move',
] as const

export type DocumentMode = (typeof DOCUMENT_MODES)[number]

export interface DocumentRef {
  id: string
  title: string
  /** The titles from the top of the KB down to this one, each after a slash. */
  path: string
}

export interface Block {
  id: string
  /** Such as `heading`, `paragraph`, `list`, `item` or `code`. */
  type: string
  /** Markdown, with all that the block holds. */
  text: string
}

export interface Heading {
  id: string
  /** 1 to 6. */
  level: number
  text: string
}

export interface DocumentView {
  document: DocumentRef
  /** What was read: the document, a heading with its section, or another block. */
  id: string
  /**
   * Opaque. Allows a change to what was read, or to a part of it. An outline's revision allows no change that
   * destroys text.
   */
  revision: string
  /** The headings of the whole document. */
  outline: Heading[]
  /** In order. Of a block that holds others, those that it holds. Empty when only the outline was asked for. */
  blocks: Block[]
  /** The documents directly under this one. Given when the document itself is read. */
  subdocuments: DocumentRef[]
  /** The entry that the document is, with its status and dissent. */
  entry: Entry | null
}

export interface CreateDocumentRequest extends Attribution {
  mode: 'create'
  title: string
  /** Markdown. */
  text?: string
  /** The document to put it under. */
  to?: string
  /** Creates it even if another has the same or a similar title. */
  confirm?: boolean
}

export interface ChangeDocumentRequest extends Attribution {
  mode: Exclude<DocumentMode, 'create'>
  /** An entry, a document or a block. */
  id: string
  /** From a read that showed it. */
  revision: string
  /** Markdown, for `edit`, `append` and `replace-section`. */
  text?: string
  /** For `move`: the document, heading or block to move it to. Without it, a document moves to the top. */
  to?: string
  /** For `append` and `move`: where in the document or section. `end` by default. */
  at?: 'start' | 'end'
  /** Lets `delete` take sub-documents, and `edit` replace inner blocks that have attributes or references. */
  confirm?: boolean
}

export type DocumentRequest = CreateDocumentRequest | ChangeDocumentRequest

/** A block as a change left it or last saw it. With the type `document`, it is a document and its title. */
export interface ChangedBlock extends Block {
  change: 'added' | 'edited' | 'moved' | 'removed'
  /** The ids of the inner blocks that are gone with it. */
  held?: string[]
}

export interface DocumentChange {
  document: DocumentRef
  /** Each was verified by reading it back. Empty when there was nothing to change. */
  blocks: ChangedBlock[]
  /** Blocks of this KB that refer to one that is gone. `from` is null for a block elsewhere. */
  brokenReferences: { from: string | null; to: string }[]
  /** Whether the store's own history kept the document as it was. */
  snapshot: boolean
  /** For the next change to what was read. Null when that is gone, or holds something that the caller has not seen. */
  revision: string | null
  entry: Entry | null
}

/** A KB whose entries are documents made of blocks. An id outside the KB is `NOT_FOUND`, like one that is nowhere. */
export interface Documents {
  read(request: { id: string; outline?: boolean }): Promise<DocumentView>
  /**
   * Rejects with `CONFLICT` and changes nothing when the content has moved since `revision` (`details.current`
   * is a `DocumentView`), or when `create` finds similar titles (`details.matches` are `DocumentRef`s). Rejects
   * with `REFUSED` when the lifecycle forbids it, and with `UNVERIFIED` when it may have landed in part
   * (`details.blocks` are the `ChangedBlock`s known to have). Repeating a change that landed makes no second one.
   */
  change(request: DocumentRequest): Promise<DocumentChange>
}

/** A result as a driver returns it, with the entry's key in place of the entry. */
export type Keyed<Result> = Omit<Result, 'entry'> & { key: string | null }

/** A change that a driver has prepared and not yet made. */
export interface DocumentPlan {
  /** The keys of the entries whose text it would change. */
  edits: string[]
  /** The keys of the entries that it would delete. */
  removes: string[]
  /**
   * Checks the revision, writes and reads back. Before it deletes, it calls `remove`, which removes those of
   * `removes` that have events as `MemoryStore.remove` does, so that their history is kept.
   */
  apply(remove: () => Promise<void>): Promise<Keyed<DocumentChange> | { stale: Keyed<DocumentView> }>
}

/** Knows nothing of the lifecycle. Each id that it is given is one of its own, or else an entry's key. */
export interface DocumentsDriver {
  /** Whether this has the form of the id of a document or a block. */
  isId(id: string): boolean
  read(request: { id: string; outline: boolean }): Awaitable<Keyed<DocumentView>>
  plan(request: DocumentRequest): Awaitable<DocumentPlan>
}
