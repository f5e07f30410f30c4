import crypto from 'node:crypto'
import type { Content } from '@mootbook/core'
import { ID_ALPHABET, normaliseTopic } from '@mootbook/core/driver'
import type { SkipCode, SourcePlace } from './api.js'
import type { SourceFile } from './sources.js'

const ID_LENGTH = 26
const MAX_TOPIC_LENGTH = 60

/** Where its source leaves an item. `by` is another item's identity, and `byNow` its latest entry if known. */
export type Fate =
  | { is: 'live' }
  | { is: 'accepted' | 'retracted'; note: string }
  | { is: 'superseded'; by: string; note: string; byNow?: string }

/** One thing in a source that becomes one entry. */
export interface Item {
  /** The same in every version of the item, and on every machine. It is the id of the write event. */
  identity: string
  file: SourceFile
  line: number
  /** `related` holds the identities of other items, or for a source with ids of its own, those. */
  content: Content
  fate: Fate
  author?: string
  createdAt?: string
  updatedAt?: string
  /** The id that it has in its source, and keeps. */
  key?: string
  /** The key of the entry here that it was written out from. It never becomes an entry, nor rewords that one. */
  writtenFrom?: string
  /** What cites it: these lines, the whole file, or only the file's name, which is never stale. */
  cites?: { start: number; end: number } | 'file' | 'name'
  /** A hash of the cited text, which changes when the citation must be renewed. */
  cited?: string
  /** For an item that is known by its file's path: what a copy or a moved file would have in common with it. */
  likeness?: string
  /** Why it cannot be given a first entry. One that it has already can still be updated. */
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
function sha256Of(parts: readonly unknown[], encoding: 'binary' | 'hex'): string {
  const json = JSON.stringify(parts)
  return crypto.hash?.('sha256', json, encoding) ?? crypto.createHash('sha256').update(json).digest(encoding)
}

/** An id that looks like a random one, and follows from its parts alone. */
export function derivedId(...parts: unknown[]): string {
  const bytes = sha256Of(parts, 'binary')
  const letters: number[] = []
  for (let at = 0; at < ID_LENGTH; at++)
    letters.push(ID_ALPHABET.charCodeAt(bytes.charCodeAt(at) % ID_ALPHABET.length))
  return String.fromCharCode(...letters)
}

/** Enough to tell one version of a text from another. */
export function shortHash(...parts: unknown[]): string {
  return sha256Of(parts, 'hex').slice(0, 16)
}

/** Topics from names that were not meant as topics. A long one ends at a word: the text has all of it. */
export function topicsFrom(names: readonly string[], fallback: string): string[] {
  const topics = names.map((name) => {
    const topic = normaliseTopic(name.slice(0, 4 * MAX_TOPIC_LENGTH).replace(/[^\p{L}\p{N}\p{M}]+/gu, ' '))
    const letters = [...topic]
    if (letters.length <= MAX_TOPIC_LENGTH) return topic
    return letters
      .slice(0, MAX_TOPIC_LENGTH + 1)
      .join('')
      .replace(/-[^-]*$/, '')
  })
  const distinct = [...new Set(topics.filter(Boolean))]
  return distinct.length > 0 ? distinct : [fallback]
}

/** A list of tags has commas between them, or else spaces. */
export function tagsIn(values: readonly string[] = []): string[] {
  return values.flatMap((value) => value.split(values.length > 1 || value.includes(',') ? ',' : ' '))
}
