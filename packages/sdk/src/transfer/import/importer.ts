// What an importer is: it turns files into items, and the planner decides what each item adds to the KB.
// To add one, write a file that exports an `importer` (mcp-memory.ts is the simplest), and give it a name and a row in api.ts.
import crypto from 'node:crypto'
import type { Awaitable, Content, Entry, Evidence, Stored } from '@mootbook/core'
import { ID_ALPHABET, normaliseTopic } from '@mootbook/core/driver'
import type { MarkedEntries } from '../../promoted/markers.js'
import type { DecisionRecord } from './adr-record.js'
import type { DateOrder, ImportFormat, SkipCode, SourcePlace } from './api.js'
import type { Planner } from './planner.js'

const ID_LENGTH = 26
const MAX_TOPIC_LENGTH = 60
/** The most topics that one format adds in one import, and that one entry gets. */
const MAX_TOPICS = 20
const MAX_ENTRY_TOPICS = 4

export interface Importer {
  /** In a folder, only files with such a name are opened. */
  fileName: RegExp
  /** Claims a file by its absolute path, with slashes, before its content is looked at. */
  owns?(path: string): boolean
  /** A folder in which Mootbook keeps its own log in this format, or beside it. It is never searched. */
  logFolder?: string
  /** For a format of JSON lines: whether a parsed line is one of its own. */
  matchesLine?(value: unknown): boolean
  /**
   * Reads the files that are in this format. `Stored` history is loaded as it is.
   * The result is iterated while the store is loading, so any reads of the store must come before it is returned.
   */
  read(files: readonly FoundFile[], context: ImportContext): Awaitable<Iterable<Item | Skip | Stored>>
}

export interface ImportContext {
  root: string
  dateOrder: DateOrder | undefined
  /** The agent that runs the import, if one does. */
  agent: string | undefined
  /** The other files in the folder of a file that was named alone, if it may be a decision record. */
  neighbours: readonly FoundFile[]
  marked: MarkedEntries
  planner: Planner
  /** Shows the listener the KB's whole history before any item is read. All importers share that one pass. */
  watchHistory(listener: (batch: Stored) => void): void
  /** Reports how much of a file is done, from 0 to 1. */
  onRead(file: SourceFile, share: number): void
}

export interface SourceFile {
  /** With links followed. */
  path: string
  /** As reports show it. */
  name: string
  /** Its path from the project's root, if it is in the project. */
  inProject?: string
  /** Names it in the log. It is the same from any clone or working directory, and holds no private path. */
  origin: string
  size: number
}

/** `numbered` and `index` are guesses, which the other files in the folder settle. */
export type MarkdownKind = 'record' | 'template' | 'notes' | 'numbered' | 'index'

/** A file whose format is known. The other fields are for notes and records. */
export interface FoundFile extends SourceFile {
  format: ImportFormat
  kind?: MarkdownKind
  record?: DecisionRecord
  tags?: string[]
  /** The keys that `moot promote` left in it, by the index of their line. */
  markers?: Map<number, string>
}

/** An item's status in its source. `by` is the key of its replacement's first entry, and `byNow` that of the latest. */
export type Fate =
  | { is: 'live' }
  | { is: 'accepted' | 'retracted'; note: string }
  | { is: 'superseded'; by: string; note: string; byNow?: string }

/** One thing in a source that becomes one entry. */
export interface Item {
  /** From `deriveId`: the same in every version of the item, and on every machine. It is the write event's id. */
  identity: string
  file: SourceFile
  line: number
  /** Its JSON is hashed to notice changes, so an importer must keep its fields in the same order in every release. */
  content: Content
  /** The few of the content's topics that the entry gets. They depend on other items, so they are not hashed. */
  topics?: string[]
  fate: Fate
  /** For an item that cites its file, git supplies the author and the date that are missing. */
  author?: string
  createdAt?: string
  updatedAt?: string
  /** The key that its entry is to have, for a source with ids of its own. */
  key?: string
  /** The key of the entry here that it was exported or promoted from. It never rewords that entry. */
  writtenFrom?: string
  /** For a source that cannot hold all of an entry: returns the content with what it lacks taken from the entry. */
  complete?(content: Content, entry: Entry): Content
  /** Its evidence: these lines, the whole file, or only the file's name, which is never stale. */
  cites?: { start: number; end: number } | 'file' | 'name'
  /** Further evidence, which its source gives. */
  evidence?: Evidence[]
  /** A hash of the cited text, which changes when the citation must be renewed. */
  cited?: string
  /** For an item that is identified by its file's path: a hash that it shares with itself in a moved or copied file. */
  likeness?: string
  /** Why it cannot become a new entry. An entry that it has already can still be updated. */
  doubt?: Skip
  /** What the user should know of how it was read. */
  notes?: string[]
}

export interface Skip extends SourcePlace {
  code: SkipCode
  message: string
}

export function skip({ name }: Pick<SourceFile, 'name'>, code: SkipCode, why: string, line?: number): Skip {
  return { file: name, ...(line !== undefined && { line }), code, message: why }
}

/** Node has the quicker `hash` from 20.12. */
function hashParts(parts: readonly unknown[], encoding: 'binary' | 'hex'): string {
  const json = JSON.stringify(parts)
  return crypto.hash?.('sha256', json, encoding) ?? crypto.createHash('sha256').update(json).digest(encoding)
}

/** Makes an id that looks like a random one, and follows from its parts alone. */
export function deriveId(...parts: unknown[]): string {
  const bytes = hashParts(parts, 'binary')
  const letters: number[] = []
  for (let at = 0; at < ID_LENGTH; at++)
    letters.push(ID_ALPHABET.charCodeAt(bytes.charCodeAt(at) % ID_ALPHABET.length))
  return String.fromCharCode(...letters)
}

/** Makes a hash that is long enough to tell one version of a text from another. */
export function shortHash(...parts: unknown[]): string {
  return hashParts(parts, 'hex').slice(0, 16)
}

/** Makes topics from names that were not meant as topics. A long one is cut at a word. */
export function makeTopics(names: readonly string[], fallback: string): string[] {
  const topics = names.map((name) => {
    const topic = normaliseTopic(name.slice(0, 4 * MAX_TOPIC_LENGTH).replace(/[^\p{L}\p{N}\p{M}]+/gu, ' '))
    const letters = [...topic]
    if (letters.length <= MAX_TOPIC_LENGTH) return topic
    const start = letters.slice(0, MAX_TOPIC_LENGTH + 1).join('')
    return start.replace(/-[^-]*$/, '')
  })
  const distinct = [...new Set(topics.filter(Boolean))]
  return distinct.length > 0 ? distinct : [fallback]
}

/**
 * Takes the topics that each item or file could have. Returns a function that keeps those of a list which are among
 * the most used, or gives undefined if none is.
 */
export function limitTopics(
  lists: Iterable<readonly string[]>,
): (topics: readonly string[]) => string[] | undefined {
  const uses = new Map<string, number>()
  for (const list of lists) for (const topic of new Set(list)) uses.set(topic, (uses.get(topic) ?? 0) + 1)
  const tooFew = [...uses.values()].sort((a, b) => b - a)[MAX_TOPICS] ?? 0
  return (topics) => {
    const kept = topics.filter((topic) => (uses.get(topic) ?? 0) > tooFew).slice(0, MAX_ENTRY_TOPICS)
    return kept.length > 0 ? kept : undefined
  }
}
