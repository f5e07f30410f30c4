// The comments that tie a line, a record or an export to memory, and the entries that they name.
import { citationOf, type Entry, type Evidence, keysOf, type MemoryStore, MootError } from '@mootbook/core'
import { isUnknownId, listAll, percentDecoded } from '@mootbook/core/driver'
import type { Drafts } from '../files/drafts.js'

export const AGENTS_FILE = 'AGENTS.md'
/** Stands in the first lines of a Markdown export. */
export const EXPORT_MARKER = '<!-- moot:export -->'
const ENTRY_MARKER: RegExp = /<!-- moot:entry (\S+) -->/g

/** A place in the working tree that still says what memory no longer does. */
export interface Leftover {
  /** The entry's id. */
  id: string
  /** From the project's root. */
  path: string
  line?: number
  /** What is wrong there. It quotes nothing of the entry. */
  message: string
}

export function isMarkdownExport(lines: readonly string[]): boolean {
  return lines.slice(0, 5).some((line) => line.trimEnd() === EXPORT_MARKER)
}

/** Makes the comment that names the entry which a record or a line came from. */
export function formatMarker(key: string): string {
  // An imported key may hold anything, and two dashes would end the comment.
  return `<!-- moot:entry ${encodeURIComponent(key).replace(/-(?=-)/g, '%2D')} -->`
}

/** Lists the keys of the entries that were promoted into a text. */
export function parseMarkers(text: string): string[] {
  return [...text.matchAll(ENTRY_MARKER)].map(([, key = '']) => percentDecoded(key))
}

/** Returns an empty string for a file that cannot be read, so that it does not hold up all the others. */
export function readText(drafts: Drafts, path: string): string {
  try {
    return drafts.open(path).text ?? ''
  } catch (error) {
    if (error instanceof MootError) return ''
    throw error
  }
}

/** Lists the keys of the entries that were promoted into a file. */
export function readMarkers(drafts: Drafts, path: string): string[] {
  return parseMarkers(readText(drafts, path))
}

/** Changes a file's draft, unless it is read-only. The caller reports the file as out of date either way. */
export function rewriteIfPossible(drafts: Drafts, path: string, text: string): void {
  const draft = drafts.open(path)
  if (!draft.isReadOnly) draft.text = text
}

export function listEvidencePaths(evidence: readonly Evidence[]): string[] {
  return evidence.flatMap(
    ({ ref }) => citationOf({ ref: ref.replace(/#[a-z]+$/, ''), fingerprint: '' })?.path ?? [],
  )
}

/** Lists the files that an entry's evidence says it was promoted to. */
export function listPromotedPaths(evidence: readonly Evidence[]): string[] {
  return listEvidencePaths(evidence.filter(({ promoted }) => promoted === true))
}

export function isPurged({ status, text }: Entry): boolean {
  return status === 'removed' && text === ''
}

/** Looks up the entries that markers name. It lists the removed entries only once, so use it for one pass. */
export class MarkedEntries {
  private removed: Promise<Entry[]> | undefined

  constructor(private readonly store: MemoryStore) {}

  /** Finds removed entries too. Returns undefined for an entry of another KB or branch. */
  async find(id: string): Promise<Entry | undefined> {
    try {
      return (await this.store.get({ id })).entry
    } catch (error) {
      if (!isUnknownId(error) && !(error instanceof MootError && error.code === 'AMBIGUOUS_ID')) throw error
    }
    this.removed ??= listAll(this.store, { status: ['removed'] })
    return (await this.removed).find((entry) => entry.key === id || entry.id === id)
  }

  /** A marker holds a whole key. Anything shorter, as in an example, names no entry. */
  async findByKey(key: string | undefined): Promise<Entry | undefined> {
    const entry = key === undefined ? undefined : await this.find(key)
    return entry?.key === key ? entry : undefined
  }

  /** Lists the entry's replacements, the nearest first. */
  async listReplacements(entry: Entry): Promise<Entry[]> {
    const chain = new Map<string, Entry>()
    for (let last = entry; last.status === 'superseded' && last.supersededBy; ) {
      const next = await this.find(last.supersededBy)
      if (!next || chain.has(next.key)) break
      chain.set(next.key, next)
      last = next
    }
    return [...chain.values()]
  }

  /** Lists every other text that an entry has had. The entry must not be removed. */
  async listEarlierTexts({ key, text }: Entry): Promise<string[]> {
    const { events } = await this.store.history({ id: key })
    const texts = events.flatMap((event) => [
      ...(event.about?.key === key ? [event.about.text] : []),
      ...('text' in event && keysOf(event).at(-1) === key ? [event.text] : []),
    ])
    return [...new Set(texts)].filter((each) => each !== text && each !== '')
  }
}
