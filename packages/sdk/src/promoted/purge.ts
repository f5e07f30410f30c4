import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import {
  type Entry,
  eraseFrom,
  eventFault,
  type MemoryEvent,
  type MemoryStore,
  MootError,
  type RemoveRequest,
  type RemoveResult,
  type StoreContext,
} from '@mootbook/core'
import { isObject, wholeList } from '@mootbook/core/driver'
import { gnosisDigestIn, hasUnreadGnosis, markGnosisRead } from '@mootbook/log/files'
import type { JsonlOptions } from '@mootbook/store-jsonl'
import { DEFAULT_STORE, type Kb } from '../config/kb.js'
import { decodeText } from '../text.js'
import { gnosisIdOf } from '../transfer/export/gnosis.js'
import { isMarkdownExport } from '../transfer/export/markdown.js'
import type { Leftover } from '../transfer/promote/api.js'
import { findLeftLog, homeOf, logFolder, markLogRead, NO_OWN_LOG, scratchFolder } from './left-behind.js'
import { isPurged } from './markers.js'

const NOT_SEARCHED: readonly string[] = ['.git', 'node_modules']
/** The names of logs, exports and a static site's data, and of their backups. */
const MEMORY_FILE: RegExp = /\.(?:jsonl?|ndjson|md|markdown)\b|\bdata\.js\b/i
/** How the data of `moot view --out` begins. */
const SITE_START = 'var mootbook = '
const PROSE_FIELDS: readonly string[] = ['text', 'reason', 'note']
/** One line of a longer text counts as a copy from this many letters. Shorter ones occur by chance. */
const TELLING_LETTERS = 20
/** The escapes of JSON and Markdown, and all else that is no letter or digit. */
const GAP: RegExp = /(?:\\[nrt]|\\u[\da-f]{4}|&#?\w+;|[^\p{L}\p{N}])+/gu

function hasMemory(folder: string): boolean {
  return ['.moot', '.gnosis'].some((name) => existsSync(join(folder, name)))
}

/**
 * Ignored files are in the working tree too. Links are not followed. A worktree or clone inside this one is left
 * out if it has memory of its own, since a purge reaches that through git.
 */
function listFiles(root: string): string[] {
  // With a KB of the user's own, the root may be any folder, such as their home, and no working tree.
  if (!hasMemory(root) && !existsSync(join(root, '.git'))) return []
  const files: string[] = []
  const folders = ['']
  for (const folder of folders) {
    try {
      const items = readdirSync(join(root, folder), { withFileTypes: true })
      if (folder && items.some(({ name }) => name === '.git') && hasMemory(join(root, folder))) continue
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

/** Returns an empty string for a file that is binary or cannot be read. */
function readText(file: string): string {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file, 'r')
    const start = Buffer.alloc(512)
    const length = readSync(descriptor, start, 0, start.length, 0)
    // PowerShell redirects an export into UTF-16.
    if (/^(?:fffe|feff)/.test(start.toString('hex', 0, 2))) return decodeText(readFileSync(descriptor), file)
    return start.subarray(0, length).includes(0) ? '' : readFileSync(descriptor, 'utf8')
  } catch {
    return ''
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

function collectProse(value: unknown): string[] {
  if (!isObject(value)) return []
  return Object.entries(value).flatMap(([field, each]) =>
    typeof each === 'string' && each !== '' && PROSE_FIELDS.includes(field) ? each : collectProse(each),
  )
}

/** The prose that purging the entry `key` takes out of an event. */
export function purgeableText(event: MemoryEvent, key: string): string[] {
  const kept = collectProse(eraseFrom(event, key))
  return collectProse(event).filter((text) => !kept.includes(text))
}

/** Whether a line of a log, a Gnosis file or an export has text of this entry. */
function holdsEntry(line: string, { id, key }: Entry): boolean {
  let value: unknown
  try {
    value = JSON.parse(line)
  } catch {
    return false
  }
  if (!isObject(value)) return false
  if (!eventFault(value)) return purgeableText(value as unknown as MemoryEvent, key).length > 0
  if (Array.isArray(value.records)) return value.records.some((record) => record?.key === key)
  return (value.id === key || value.id === gnosisIdOf(id)) && 'topics' in value && Boolean(value.text)
}

/** Finds purged entries by their ids, since their text is no longer known. Gives the first line of each. */
function findEntries(text: string, purged: readonly Entry[]): { id: string; line: number }[] {
  const isSite = text.startsWith(SITE_START)
  let lines: string[] | undefined
  return purged.flatMap((entry) => {
    const { id } = entry
    const isNamed = (part: string): boolean => part.includes(id) || part.includes(gnosisIdOf(id))
    if (!isNamed(text)) return []
    lines ??= text.split('\n')
    // A site holds its entries as JSON inside a string.
    const inSite = JSON.stringify(`"key":${JSON.stringify(entry.key)}`).slice(1, -1)
    const at = isMarkdownExport(lines)
      ? lines.findIndex((line) => line.startsWith(`## ${id} (`))
      : lines.findIndex((line) => (isSite ? line.includes(inSite) : isNamed(line) && holdsEntry(line, entry)))
    return at < 0 ? [] : { id, line: at + 1 }
  })
}

/** Lists the logs and exports in the working tree that still hold a purged entry. */
export async function findPurgedCopies(store: MemoryStore, root: string): Promise<Leftover[]> {
  const purged = (await wholeList(store, { status: ['removed'] })).filter(isPurged)
  if (purged.length === 0) return []
  return listFiles(root)
    .filter((path) => MEMORY_FILE.test(path))
    .flatMap((path) =>
      findEntries(readText(join(root, path)), purged).map(({ id, line }) => {
        const isLog = /^\.(?:moot|gnosis)\//.test(path) && !path.includes('/claims/')
        const remedy = isLog ? `Run "moot rm --purge ${id}" again.` : 'Delete the file, or write it anew.'
        return { id, path, line, message: `The file holds text of ${id}, which was purged. ${remedy}` }
      }),
    )
}

function spaceWords(text: string): string {
  return ` ${text} `.replace(GAP, ' ')
}

/** Lists the files that hold one of the purged entries, or the words of one of their texts under any escaping. */
export function findText(root: string, purged: readonly Entry[], texts: readonly string[]): string[] {
  const lines = texts.flatMap((text) => text.split('\n')).map(spaceWords)
  const phrases = [...new Set([...texts.map(spaceWords), ...lines.filter(isTelling)])]
    .filter((phrase) => phrase.trim() !== '')
    .map((phrase) => ({ phrase, word: phrase.split(' ').reduce((a, b) => (b.length > a.length ? b : a)) }))
  return listFiles(root).filter((path) => {
    const text = readText(join(root, path))
    if (findEntries(text, purged).length > 0) return true
    // Looking for the longest word first spares most files the slower comparison.
    const likely = phrases.filter(({ word }) => text.includes(word))
    const words = likely.length > 0 ? spaceWords(text) : ''
    return likely.some(({ phrase }) => words.includes(phrase))
  })
}

function isTelling(phrase: string): boolean {
  return phrase.replaceAll(' ', '').length >= TELLING_LETTERS
}

interface Purging {
  store: MemoryStore
  kb: Kb
  context: StoreContext
  /** Updates promoted lines and records. */
  follow(): Promise<void>
}

function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof MootError)) throw error
}

/** The histories of entries, and their present texts, which for a foreign record are in no event. */
async function readWritten(
  store: MemoryStore,
  ids: unknown,
): Promise<{ events: MemoryEvent[]; texts: string[] }> {
  const events: MemoryEvent[] = []
  const texts: string[] = []
  // The purge itself refuses an id that is wrong.
  for (const id of Array.isArray(ids) ? ids : []) {
    events.push(...((await store.history({ id, removed: true }).catch(ignoreRefusal))?.events ?? []))
    texts.push((await store.get({ id }).catch(ignoreRefusal))?.entry.text ?? '')
  }
  return { events, texts }
}

/** A store that fails here keeps its copy, which the search of the working tree then names. */
async function purgeIn(options: JsonlOptions & StoreContext, keys: readonly string[]): Promise<void> {
  const { createJsonlStore } = await import('@mootbook/store-jsonl')
  const store = await Promise.resolve(options).then(createJsonlStore).catch(ignoreRefusal)
  const ids: string[] = []
  for (const id of keys) if (await store?.history({ id, removed: true }).catch(ignoreRefusal)) ids.push(id)
  if (ids.length > 0) await store?.remove({ ids, purge: true }).catch(ignoreRefusal)
  await store?.close()
}

/** A migration leaves the old log and the Gnosis files where they were. */
async function purgeLeftBehind({ kb, context }: Purging, keys: readonly string[]): Promise<void> {
  const home = homeOf(kb, context.root)
  const root = kb.owner === 'user' ? home : context.root
  const cacheDir = scratchFolder(context.root, kb)
  // The KB's own store has allowed this purge, so it is not judged again.
  const options = { ...context, agent: undefined, onWarning: () => {}, cacheDir }
  const left = findLeftLog(kb, context.root)
  try {
    const logDir = logFolder(kb)
    // A log that was deleted before any commit held it still has its safety copy.
    if (root && (left || existsSync(join(root, logDir))))
      await purgeIn({ ...options, root, layout: 'own', logDir }, keys)
    if (home && existsSync(join(home, '.gnosis'))) {
      const wasRead = !hasUnreadGnosis(home)
      await purgeIn({ ...options, root: home, layout: 'gnosis', logDir: NO_OWN_LOG }, keys)
      // Otherwise the erasure would pass for a new write by `gn`.
      const digest = wasRead && gnosisDigestIn(home)
      if (digest) markGnosisRead(home, digest)
    }
    if (left?.isUnread === false) markLogRead(kb, context.root, left.layout)
  } finally {
    rmSync(cacheDir, { recursive: true, force: true })
  }
}

/** Purges entries, erases the copies that Mootbook controls, and names the files that hold any other. */
export async function purgeEverywhere(purging: Purging, request: RemoveRequest): Promise<RemoveResult> {
  const { store, context, follow } = purging
  const { events, texts } = await readWritten(store, request.ids)
  // A store can record the purge and then fail to erase a copy.
  const result = await store.remove(request).finally(follow)
  const keys = result.entries.map(({ key }) => key)
  // The JSONL store erases its other layout itself.
  if (purging.kb.store !== DEFAULT_STORE) await purgeLeftBehind(purging, keys)
  texts.push(...events.flatMap((event) => keys.flatMap((key) => purgeableText(event, key))))
  const copies = findText(context.root, result.entries, texts)
  return copies.length > 0 ? { ...result, copies } : result
}
