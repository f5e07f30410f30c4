import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import {
  type MemoryEvent,
  type MemoryStore,
  MootError,
  type RemoveRequest,
  type RemoveResult,
  type StoreContext,
} from '@mootbook/core'
import { gnosisDigestIn, hasUnreadGnosis, markGnosisRead } from '@mootbook/log/files'
import type { JsonlOptions } from '@mootbook/store-jsonl'
import { DEFAULT_STORE, type Kb } from '../config/kb.js'
import {
  findLeftLog,
  homeOf,
  logFolder,
  markLogRead,
  NO_OWN_LOG,
  scratchFolder,
} from '../transfer/migrate/left-behind.js'
import { findText, purgeableText } from './copies.js'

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
