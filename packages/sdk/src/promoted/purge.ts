// What a purge does beyond its own store: it erases what a migration left behind, and names every other copy.

import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs'
import { join } from 'node:path'
import {
  digest,
  type Entry,
  eraseFrom,
  eventFault,
  type MemoryEvent,
  type MemoryStore,
  type RemoveRequest,
  type RemoveResult,
} from '@mootbook/core'
import { ignoreRefusal, isObject, listAll } from '@mootbook/core/driver'
import { decode } from '@mootbook/node'
import { FILE_STORES, MEMORY_FOLDERS } from '../config/built-in.js'
import { type Kb, locateKb } from '../config/kbs.js'
import { loadFiles, type ProjectContext } from '../config/stores.js'
import { isMarkdownExport, isPurged, type Leftover } from './markers.js'

const NOT_SEARCHED: readonly string[] = ['.git', 'node_modules']
/** The names of logs, exports and a static site's data, and of their backups. */
const MEMORY_FILE: RegExp = /\.(?:jsonl?|ndjson|md|markdown)\b|\bdata\.js\b/i
/** How the data of `moot view --out` begins. */
const SITE_START = 'var mootbook = '
const PROSE_FIELDS: readonly string[] = ['text', 'reason', 'note']
/** One line of a longer text counts as a copy if it has this many letters. Shorter ones occur by chance. */
const MIN_LINE_LETTERS = 20
/** What stands between words: the escapes of JSON and Markdown, and all else that is no letter or digit. */
const GAP: RegExp = /(?:\\[nrt]|\\u[\da-f]{4}|&#?\w+;|[^\p{L}\p{N}])+/gu

/** Purges entries through `erase`, erases the copies that Mootbook controls, and names the files that hold any other. */
export async function purgeEverywhere(
  store: MemoryStore,
  kb: Kb,
  context: ProjectContext,
  request: RemoveRequest,
  erase: () => Promise<RemoveResult>,
): Promise<RemoveResult> {
  const events: MemoryEvent[] = []
  const texts: string[] = []
  // Wrong ids are left for the store to refuse.
  for (const id of Array.isArray(request.ids) ? request.ids : []) {
    events.push(...((await store.history({ id, removed: true }).catch(ignoreRefusal))?.events ?? []))
    // A foreign record's present text is in no event.
    texts.push((await store.get({ id }).catch(ignoreRefusal))?.entry.text ?? '')
  }
  const result = await erase()
  const keys = result.entries.map(({ key }) => key)
  await purgeFormerStores(kb, context, keys)
  texts.push(...events.flatMap((event) => keys.flatMap((key) => listPurgeableText(event, key))))
  const copies = findCopies(context.root, result.entries, texts)
  return copies.length > 0 ? { ...result, copies } : result
}

/** Lists the logs and exports in the working tree that still hold a purged entry. */
export async function findPurgedCopies(store: MemoryStore, root: string): Promise<Leftover[]> {
  const purged = (await listAll(store, { status: ['removed'] })).filter(isPurged)
  if (purged.length === 0) return []
  return listFiles(root)
    .filter((path) => MEMORY_FILE.test(path))
    .flatMap((path) =>
      findEntries(readLoosely(join(root, path)), purged).map(({ id, line }) => {
        const remedy = MEMORY_FOLDERS.some((folder) => path.startsWith(`${folder}/`))
          ? `Run "moot rm --purge ${id}" again. If that still names the file, delete it.`
          : 'Delete the file, or write it again.'
        return { id, path, line, message: `The file holds text of ${id}, which was purged. ${remedy}` }
      }),
    )
}

/** A migration leaves the old store's files where they were, and other clones keep their indexes of them. */
async function purgeFormerStores(kb: Kb, context: ProjectContext, keys: readonly string[]): Promise<void> {
  for (const store of FILE_STORES.filter((name) => name !== kb.store)) {
    const location = locateKb(kb, context.root, store)
    const files = location && (await loadFiles(store))
    if (!location || !files) continue
    await (await files.migrations?.())?.purgeLeft(location, { ...context, kb: kb.name, settings: {} }, keys)
    files.dropIndex(location)
  }
}

/** Lists the files that hold one of the purged entries, or the words of one of their texts under any escaping. */
function findCopies(root: string, purged: readonly Entry[], texts: readonly string[]): string[] {
  const wordsOnly = (text: string): string => ` ${text} `.replace(GAP, ' ')
  const longLines = texts
    .flatMap((text) => text.split('\n').map(wordsOnly))
    .filter((line) => line.replaceAll(' ', '').length >= MIN_LINE_LETTERS)
  const phrases = [...new Set([...texts.map(wordsOnly), ...longLines])]
    .filter((phrase) => phrase.trim() !== '')
    .map((phrase) => ({ phrase, longest: phrase.split(' ').reduce((a, b) => (b.length > a.length ? b : a)) }))
  return listFiles(root).filter((path) => {
    const text = readLoosely(join(root, path))
    if (findEntries(text, purged).length > 0) return true
    // Looking for the longest word first spares most files the slower comparison.
    const likely = phrases.filter(({ longest }) => text.includes(longest))
    const words = likely.length > 0 ? wordsOnly(text) : ''
    return likely.some(({ phrase }) => words.includes(phrase))
  })
}

/** Finds the first line of each purged entry in a log, an export or a site. It goes by ids, since the text is gone. */
function findEntries(text: string, purged: readonly Entry[]): { id: string; line: number }[] {
  let lines: string[] | undefined
  return purged.flatMap(({ id, key }) => {
    // An export for a program that cannot look up an id has its digest instead.
    const names = [id, digest(id)]
    const isNamed = (part: string): boolean => names.some((name) => part.includes(name))
    if (!isNamed(text)) return []
    lines ??= text.split('\n')
    let holdsEntry = (line: string): boolean => isNamed(line) && holdsText(line, key, names)
    if (isMarkdownExport(lines)) holdsEntry = (line) => line.startsWith(`## ${id} (`)
    else if (text.startsWith(SITE_START)) {
      // A site holds its entries as JSON inside a string.
      const field = JSON.stringify(`"key":${JSON.stringify(key)}`).slice(1, -1)
      holdsEntry = (line) => line.includes(field)
    }
    const at = lines.findIndex(holdsEntry)
    return at < 0 ? [] : { id, line: at + 1 }
  })
}

/** Whether a line of JSON is an event, an export's record or another program's entry with text of this entry. */
function holdsText(line: string, key: string, names: readonly unknown[]): boolean {
  let value: unknown
  try {
    value = JSON.parse(line)
  } catch {
    return false
  }
  if (!isObject(value)) return false
  if (!eventFault(value)) return listPurgeableText(value as unknown as MemoryEvent, key).length > 0
  if (Array.isArray(value.records)) return value.records.some((record) => record?.key === key)
  return [key, ...names].includes(value.id) && 'topics' in value && Boolean(value.text)
}

/** Lists the prose that purging the entry `key` takes out of an event. */
function listPurgeableText(event: MemoryEvent, key: string): string[] {
  const kept = listProse(eraseFrom(event, key))
  return listProse(event).filter((text) => !kept.includes(text))
}

function listProse(value: unknown): string[] {
  if (!isObject(value)) return []
  return Object.entries(value).flatMap(([field, each]) =>
    typeof each === 'string' && each !== '' && PROSE_FIELDS.includes(field) ? each : listProse(each),
  )
}

/**
 * Lists the working tree's files, ignored ones too. Links are not followed. A worktree or clone inside this one is
 * left out if it has memory of its own, since a purge reaches that through git.
 */
function listFiles(root: string): string[] {
  const hasMemory = (folder: string): boolean =>
    MEMORY_FOLDERS.some((name) => existsSync(join(root, folder, name)))
  // With a KB of the user's own, the root may be any folder, such as their home, and no working tree.
  if (!hasMemory('') && !existsSync(join(root, '.git'))) return []
  const files: string[] = []
  const folders = ['']
  for (const folder of folders) {
    try {
      const items = readdirSync(join(root, folder), { withFileTypes: true })
      if (folder && items.some(({ name }) => name === '.git') && hasMemory(folder)) continue
      for (const item of items) {
        if (item.isFile()) files.push(folder + item.name)
        else if (item.isDirectory() && !NOT_SEARCHED.includes(item.name))
          folders.push(`${folder}${item.name}/`)
      }
    } catch {
      // Mootbook has written nothing to a folder that this user cannot read.
    }
  }
  return files.sort()
}

/** Reads a file past any bytes that are not valid. Returns an empty string if it is binary or cannot be read. */
function readLoosely(file: string): string {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file, 'r')
    const start = Buffer.alloc(512)
    const length = readSync(descriptor, start, 0, start.length, 0)
    if (decode(start.subarray(0, length), { fatal: false }).includes('\0')) return ''
    return decode(readFileSync(descriptor), { fatal: false })
  } catch {
    return ''
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}
