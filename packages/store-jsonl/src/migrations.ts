// This store's part in `moot migrate`, and in a purge of a KB that has left it.

import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { digest, type MemoryStore, type StoreContext } from '@mootbook/core'
import { ignoreRefusal, invalid, type KbLocation, type Migrations } from '@mootbook/core/driver'
import { dropScratchIndexes, SCRATCH_PREFIX } from '@mootbook/log/cache'
import { defaultCacheDir, statIfExists } from '@mootbook/node'
import { chooseLayout, GNOSIS_DIR, LAYOUTS, type LayoutName, logFolder } from './format.js'
import {
  describeUnreadGnosis,
  findLeftLog,
  hashGnosisFile,
  hasUnreadGnosis,
  keepGnosisRead,
  markGnosisRead,
  markLogRead,
  mayUseGnosis,
} from './left-behind.js'
import { createJsonlStore } from './store.js'

/** A folder that never exists. The Gnosis layout also reads `logDir`, so with this it reads only the Gnosis files. */
const NO_OWN_LOG = '.moot/no-log'

function findLayout(kb: KbLocation): LayoutName {
  return chooseLayout(
    kb.settings,
    (path) => mayUseGnosis(kb) && statIfExists(join(kb.root, path)) !== undefined,
  )
}

/**
 * Opens a layout with an index of its own, which closing deletes. Two layouts of one folder would otherwise share an
 * index, and each would undo the other's work in it.
 */
function openApart(
  kb: KbLocation,
  context: StoreContext,
  layout: LayoutName,
  logDir: string = logFolder(kb),
): MemoryStore {
  const cacheDir = join(defaultCacheDir(), SCRATCH_PREFIX + digest(`${kb.root} ${kb.kb} ${layout} ${logDir}`))
  const store = createJsonlStore({ ...context, root: kb.root, layout, logDir, cacheDir })
  return {
    ...store,
    close: () => store.close().finally(() => rmSync(cacheDir, { recursive: true, force: true })),
  }
}

/** A store that fails here keeps its copy, which the caller's search of the working tree then names. */
async function purgeIn(open: () => MemoryStore, keys: readonly string[]): Promise<void> {
  const store = await Promise.resolve().then(open).catch(ignoreRefusal)
  if (!store) return
  try {
    const ids: string[] = []
    for (const id of keys) if (await store.history({ id, removed: true }).catch(ignoreRefusal)) ids.push(id)
    if (ids.length > 0) await store.remove({ ids, purge: true }).catch(ignoreRefusal)
  } finally {
    await store.close()
  }
}

export const migrations: Migrations = {
  locate: (kb) => ({ layout: findLayout(kb) }),

  chooseTarget(kb, { layout = 'own' }) {
    if (!LAYOUTS.includes(layout as LayoutName))
      throw invalid(`layout must be one of: ${LAYOUTS.join(', ')}.`)
    if (layout === 'gnosis' && !mayUseGnosis(kb))
      throw invalid('Only the KB "project" can use the Gnosis layout.')
    return { layout }
  },

  openTarget(kb, context, from) {
    const layout = findLayout(kb)
    const store = from
      ? openApart(kb, context, layout)
      : createJsonlStore({ ...context, root: kb.root, layout, logDir: logFolder(kb) })
    if (layout === 'own') return { store }
    // `gn` must get a line for every entry, even one that the own log has already.
    return {
      store,
      openIntake: () => openApart(kb, context, layout, NO_OWN_LOG),
      pinsSource: from !== undefined,
    }
  },

  async finish(kb, from, copyRest) {
    const leavesGnosis = from.layout === 'gnosis' && kb.settings?.layout !== 'gnosis' && mayUseGnosis(kb)
    // Taken before the last copy, so that a line which `gn` writes during it counts as unread.
    const hash = leavesGnosis ? hashGnosisFile(kb.root) : undefined
    await copyRest()
    if (hash) markGnosisRead(kb.root, hash)
    markLogRead(kb, from.layout as LayoutName)
  },

  findUnread(kb) {
    const hasUnreadLines = (): unknown =>
      kb.settings ? findLayout(kb) === 'own' && hasUnreadGnosis(kb.root) : describeUnreadGnosis(kb.root)
    if (mayUseGnosis(kb) && hasUnreadLines()) return { layout: 'gnosis' }
    const left = findLeftLog(kb)
    return left?.isUnread ? { layout: left.layout } : undefined
  },

  openLeft: (kb, context, left) =>
    openApart(kb, context, left.layout as LayoutName, kb.settings ? NO_OWN_LOG : undefined),

  async purgeLeft(kb, context, keys) {
    // The KB's own store has allowed this purge, so it is not judged again.
    const quiet = { ...context, agent: undefined, onWarning: () => {} }
    const left = findLeftLog(kb)
    // A log that was deleted before any commit held it still has its safety copy.
    if (left || existsSync(join(kb.root, logFolder(kb))))
      await purgeIn(() => openApart(kb, quiet, 'own'), keys)
    if (mayUseGnosis(kb) && existsSync(join(kb.root, GNOSIS_DIR))) {
      const markRead = keepGnosisRead(kb.root)
      await purgeIn(() => openApart(kb, quiet, 'gnosis', NO_OWN_LOG), keys)
      markRead()
    }
    if (left?.isUnread === false) markLogRead(kb, left.layout)
    dropScratchIndexes(kb.root)
  },
}
