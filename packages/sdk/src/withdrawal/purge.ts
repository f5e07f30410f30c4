import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import {
  keysOf,
  type MemoryStore,
  MootError,
  type RemoveRequest,
  type RemoveResult,
  type StoreContext,
} from '@mootbook/core'
import type { JsonlOptions } from '@mootbook/store-jsonl'
import { gnosisDigestIn, hasUnreadGnosis, markGnosisRead } from '@mootbook/store-jsonl/internal/system'
import { DEFAULT_STORE, type Kb } from '../config/kb.js'
import { homeOf, logFolder, NO_OWN_LOG, scratchFolder } from '../migrate/left-behind.js'
import { findText, purgeableText } from './copies.js'

interface Purging {
  store: MemoryStore
  kb: Kb
  context: StoreContext
  /** Updates promoted lines and records. */
  follow(): Promise<void>
}

/** All that was written in or about the entries whose keys begin with these ids, by key. */
async function readTexts(store: MemoryStore, ids: unknown): Promise<[key: string, text: string][]> {
  const prefixes = Array.isArray(ids) ? ids.map((id) => String(id).trim().toLowerCase()) : []
  const isNamed = (key: string): boolean => prefixes.some((prefix) => key.toLowerCase().startsWith(prefix))
  const texts: [string, string][] = []
  for await (const { events, records = [] } of store.dump()) {
    for (const event of events)
      for (const key of keysOf(event).filter(isNamed))
        for (const text of purgeableText(event, key)) texts.push([key, text])
    for (const { key, text } of records) if (isNamed(key)) texts.push([key, text])
  }
  return texts
}

/** A store that fails here keeps its copy, which the search of the working tree then names. */
async function purgeIn(options: JsonlOptions & StoreContext, keys: readonly string[]): Promise<void> {
  const ignore = (error: unknown): undefined => {
    if (!(error instanceof MootError)) throw error
  }
  const { createJsonlStore } = await import('@mootbook/store-jsonl')
  const store = await Promise.resolve(options).then(createJsonlStore).catch(ignore)
  for (const key of keys) await store?.remove({ ids: [key], purge: true }).catch(ignore)
  await store?.close()
}

/** A migration leaves the old log and the Gnosis files where they were. */
async function purgeLeftBehind({ kb, context }: Purging, keys: readonly string[]): Promise<void> {
  const home = homeOf(kb, context.root)
  const root = kb.owner === 'user' ? home : context.root
  const cacheDir = scratchFolder(context.root, kb)
  // The KB's own store has allowed this purge, so it is not judged again.
  const options = { ...context, agent: undefined, onWarning: () => {}, cacheDir }
  try {
    const logDir = logFolder(kb)
    if (root && existsSync(join(root, logDir)))
      await purgeIn({ ...options, root, layout: 'own', logDir }, keys)
    if (home && existsSync(join(home, '.gnosis'))) {
      const wasRead = !hasUnreadGnosis(home)
      await purgeIn({ ...options, root: home, layout: 'gnosis', logDir: NO_OWN_LOG }, keys)
      // Otherwise the erasure would pass for a new write by `gn`.
      const digest = wasRead && gnosisDigestIn(home)
      if (digest) markGnosisRead(home, digest)
    }
  } finally {
    rmSync(cacheDir, { recursive: true, force: true })
  }
}

/** Purges entries, erases the copies that Mootbook controls, and names the files that hold any other. */
export async function purgeEverywhere(
  purging: Purging,
  request: RemoveRequest,
): Promise<RemoveResult & { copies?: string[] }> {
  const { store, context, follow } = purging
  const written = await readTexts(store, request.ids)
  // A store can record the purge and then fail to erase a copy.
  const result = await store.remove(request).finally(follow)
  const keys = result.entries.map(({ key }) => key)
  // The JSONL store erases its other layout itself.
  if (purging.kb.store !== DEFAULT_STORE) await purgeLeftBehind(purging, keys)
  const texts = written.filter(([key]) => keys.includes(key)).map(([, text]) => text)
  const copies = findText(context.root, result.entries, texts)
  return copies.length > 0 ? { ...result, copies } : result
}
