// What the sdk needs to know of this store's files. Every open of any KB loads this entry, so it loads the store lazily.
import { rmSync } from 'node:fs'
import { posix } from 'node:path'
import { eventFault, type MemoryEvent, type Warning } from '@mootbook/core'
import type { KbFiles, KbLocation, LogItem, RepositoryFiles } from '@mootbook/core/driver'
import { dropIndex, findIndexDir } from '@mootbook/log/cache'
import { parseLogLine } from '@mootbook/log/lines'
import { splitLines, toUtf8, tryFiles } from '@mootbook/node'
import { chooseLayout, fromGnosis, GNOSIS_FILE, GNOSIS_LOG, logFolder } from './format.js'
import { describeUnreadGnosis, findLeftLog, mayUseGnosis } from './left-behind.js'

function parseItems(file: string, bytes: Buffer): LogItem[] {
  return [...splitLines(toUtf8(bytes))].flatMap((text): LogItem[] => {
    const line = parseLogLine(text)
    if (!line || 'fault' in line) return []
    if (file !== GNOSIS_FILE)
      return eventFault(line.value) ? [] : [{ file, event: line.value as MemoryEvent }]
    const record = fromGnosis(line.value)
    return 'fault' in record ? [] : [{ file, record }]
  })
}

function locate(...[kb, exists]: Parameters<RepositoryFiles['locate']>): KbFiles {
  const logDir = logFolder(kb)
  const layout = mayUseGnosis(kb) ? chooseLayout(kb.settings, exists) : 'own'
  const isGnosis = layout === 'gnosis'
  return {
    logFolder: logDir,
    paths: isGnosis ? [GNOSIS_FILE, GNOSIS_LOG] : [logDir],
    marker: isGnosis ? GNOSIS_LOG : undefined,
    holds(file) {
      const { dir, base, ext } = posix.parse(file)
      if (ext !== '.jsonl' || base.startsWith('.')) return false
      return dir === logDir || (isGnosis && (file === GNOSIS_FILE || dir === GNOSIS_LOG))
    },
    parse: parseItems,
    prepare: (items) => ({
      events: items.flatMap((item) => ('event' in item ? [item.event] : [])),
      ...(isGnosis && { records: items.flatMap((item) => ('record' in item ? [item.record] : [])) }),
    }),
    async open({ root, onWarning, onProgress }) {
      return (await import('./store.js')).openJsonlLog({ root, logDir, layout, onWarning, onProgress })
    },
  }
}

function checkLeft(kb: KbLocation): Warning | undefined {
  const left = findLeftLog(kb)
  // A clone that has pulled a migration still has its index of the old log, which no later purge would reach.
  if (left && !kb.settings)
    tryFiles(() =>
      rmSync(findIndexDir({ root: kb.root, logDir: logFolder(kb) }), { recursive: true, force: true }),
    )
  if (left?.isUnread) {
    const command = `moot migrate${kb.kb === 'project' ? '' : ` --kb ${kb.kb}`}`
    const message = `The log that the KB "${kb.kb}" was migrated from has new events, as after a merge, and is no longer read. Run "${command}" to bring them in.`
    return { code: 'LOG_UNREAD', message }
  }
  // While this store keeps the KB, it looks at the Gnosis file itself, on each call.
  const message = !kb.settings && mayUseGnosis(kb) && describeUnreadGnosis(kb.root)
  return message ? { code: 'GNOSIS_UNREAD', message } : undefined
}

export const files: RepositoryFiles = {
  locate,
  checkLeft,
  dropIndex: (kb) => dropIndex(kb.root, logFolder(kb)),
  migrations: async () => (await import('./migrations.js')).migrations,
  restoreCopies: async (dir, isInUse) => (await import('./restore.js')).restoreCopies(dir, isInUse),
}
