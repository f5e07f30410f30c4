// What the sdk needs to know of a signed KB's files. The git hook loads this entry, so it loads the store lazily.
import { posix } from 'node:path'
import { eventFault, type MemoryEvent } from '@mootbook/core'
import type { KbLocation, KbLog, LogItem, RepositoryFiles } from '@mootbook/core/driver'
import type { LogOptions } from '@mootbook/log'
import { dropIndex } from '@mootbook/log/cache'
import { type LogLine, linesIn } from '@mootbook/log/lines'
import { toUtf8 } from '@mootbook/node'
import { isImportEvent, toImported, unwrap } from './import-event.js'
import { signatureFault } from './signing.js'

export const CLAIMS_FOLDER = '.moot/claims'

/** The folder of a KB's segments. */
export function claimsFolder({ kb, owner }: { kb: string; owner?: KbLocation['owner'] }): string {
  return owner === 'user' || kb === 'project' ? CLAIMS_FOLDER : `.moot/kbs/${kb}/claims`
}

function toItems(line: LogLine): { file: string; event: MemoryEvent }[] {
  return 'value' in line && !eventFault(line.value)
    ? [{ file: line.file, event: line.value as MemoryEvent }]
    : []
}

function toEvents(items: readonly LogItem[]): MemoryEvent[] {
  return items.flatMap((item) => ('event' in item ? [item.event] : []))
}

async function openKbLog(options: LogOptions): Promise<KbLog> {
  const signed = new (await import('./signed-log.js')).SignedLog(options)
  const { log, index } = signed
  return {
    driver: log.driver,
    findItems: log.findItems,
    prepare: (items) =>
      log.read((tables) => {
        const events = index.present(tables, toEvents(items))
        return { events, rule: index.rule(tables, events) }
      }),
    findUnverified(ids) {
      const items: LogItem[] = []
      log.eachLine((line) => items.push(...toItems(line).filter(({ event }) => ids.has(event.id))))
      return items
    },
    restore: (events) => signed.append(events),
  }
}

export const files: RepositoryFiles = {
  locate({ kb }) {
    const logDir = claimsFolder({ kb })
    return {
      logFolder: logDir,
      paths: [logDir],
      holds: (file) => posix.dirname(file) === logDir && /^[^.].*\.jsonl$/s.test(posix.basename(file)),
      parse: (file, bytes) => [...linesIn(file, toUtf8(Buffer.from(bytes)))].flatMap(toItems),
      verify: (event) => signatureFault(event) === undefined,
      unwrap,
      prepare: (items) => ({
        events: toEvents(items).map((event) => (isImportEvent(event) ? toImported(event) : event)),
      }),
      open: (context) => openKbLog({ ...context, logDir }),
    }
  },
  dropIndex: (kb) => dropIndex(kb.root, claimsFolder(kb)),
}
