import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { ID_ALPHABET } from '@mootbook/core/driver'

const ALIAS_LENGTH = 6
const FLUSH_LENGTH = 1_000_000

export interface Note {
  topics: string[]
  text: string
}

/** The time is that of the call alone, as its user waits for it. */
export interface Timed<Value> {
  ms: number
  value: Value
}

/** A memory that has been given some notes. The one at `index` has the id `idAt(index)`. */
export interface Peer {
  /** The ids found, best first. It throws when the query is refused. */
  search(query: string, limit: number): Promise<Timed<string[]>>
  /** Returns the new entry's id. */
  write(note: Note): Promise<Timed<string>>
  /** Peak resident megabytes, of a search or of a server's life so far. NaN where the system does not tell. */
  peak(query: string): number
  close(): Promise<void>
}

/** Six letters that no other index has. Neighbours differ in the first, as random ids do. */
export function idAt(index: number): string {
  const base = ID_ALPHABET.length
  const scattered = (index * 91_490_003) % base ** ALIAS_LENGTH
  let id = ''
  for (let place = 0; place < ALIAS_LENGTH; place++)
    id += ID_ALPHABET[Math.floor(scattered / base ** place) % base]
  return id
}

export function timeAt(index: number): string {
  return new Date(Date.UTC(2024, 0, 1) + index * 30_000).toISOString()
}

/** Adds a JSON line for each item to a file, without holding them all. */
export function appendLines<Item>(
  file: string,
  items: Iterable<Item>,
  toValue: (item: Item, index: number) => object,
): void {
  mkdirSync(dirname(file), { recursive: true })
  const descriptor = openSync(file, 'a')
  let pending = ''
  let index = 0
  for (const item of items) {
    pending += `${JSON.stringify(toValue(item, index++))}\n`
    if (pending.length < FLUSH_LENGTH) continue
    writeFileSync(descriptor, pending)
    pending = ''
  }
  writeFileSync(descriptor, pending)
  closeSync(descriptor)
}
