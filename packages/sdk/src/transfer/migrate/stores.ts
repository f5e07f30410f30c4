import { rmSync } from 'node:fs'
import { createMemory, type MemoryStore, type StoreContext, type Warning } from '@mootbook/core'
import type { JsonlOptions, LayoutName } from '@mootbook/store-jsonl'
import { gitAuthor } from '../../author.js'
import { DEFAULT_STORE, type Kb } from '../../config/kb.js'
import { adviceOn } from '../../open-project.js'
import { NO_OWN_LOG, scratchFolder } from '../../promoted/left-behind.js'
import { openStore } from '../../stores.js'
import type { MigrateOptions } from './api.js'
import { gnosisHomeOf, type Route } from './route.js'

/** Each store is opened with the other's settings still in the configs, and with the other's files beside it. */
const EXPECTED: readonly string[] = ['IGNORED_SETTING', 'GNOSIS_UNREAD']

type Extras = Pick<JsonlOptions, 'cacheDir' | 'logDir'>

/** The stores at the two ends of a migration. */
export class Ends {
  readonly agent: string | undefined
  private readonly route: Route
  private readonly options: MigrateOptions
  private readonly warn: (warning: Warning) => void
  private readonly opened: MemoryStore[] = []
  private readonly scratch: string
  /** Two layouts of one folder would share an index, and each would undo the other's work in it. */
  private readonly apart: Extras

  constructor(route: Route, options: MigrateOptions, warn: (warning: Warning) => void) {
    const { root, source, target } = route
    this.route = route
    this.options = options
    this.agent = options.agent ?? (process.env.MOOT_AGENT?.trim() || undefined)
    this.warn = (warning) => EXPECTED.includes(warning.code) || warn(warning)
    this.scratch = scratchFolder(root, source)
    const home = gnosisHomeOf(source, root)
    this.apart = home !== undefined && home === gnosisHomeOf(target, root) ? { cacheDir: this.scratch } : {}
  }

  source(): Promise<MemoryStore> {
    return this.open(this.route.source)
  }

  /** What the files of a layout hold, for a KB that has left it already. */
  leftIn(layout: LayoutName): Promise<MemoryStore> {
    const { source } = this.route
    const kb = { ...source, store: DEFAULT_STORE, settings: { ...source.settings, layout } }
    return this.open(kb, {
      cacheDir: this.scratch,
      ...(source.store === DEFAULT_STORE && { logDir: NO_OWN_LOG }),
    })
  }

  /** As it will be read after the switch. */
  target(): Promise<MemoryStore> {
    return this.open(this.route.target, this.apart)
  }

  /** The target behind the write gate. `gn` must get every entry, also those that the own log has. */
  async intake(target: MemoryStore): Promise<MemoryStore> {
    const { target: kb, to, user } = this.route
    const store =
      to.layout === 'gnosis' ? await this.open(kb, { cacheDir: this.scratch, logDir: NO_OWN_LOG }) : target
    return createMemory({
      kbs: [{ name: kb.name, store: kb.store, writes: kb.writes, advice: adviceOn(kb), open: () => store }],
      agent: this.agent,
      approve: this.options.approve,
      allowSecrets: this.options.allowSecrets === true,
      allowUnattendedWrites: user.allowUnattendedWrites,
      writeConfirmTimeout: user.writeConfirmTimeout,
    })
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.opened.map((store) => store.close()))
    rmSync(this.scratch, { recursive: true, force: true })
  }

  private async open(kb: Kb, extras: Extras = {}): Promise<MemoryStore> {
    const { root, user } = this.route
    const { agent, warn: onWarning, options } = this
    const author = options.author ?? (process.env.MOOT_AUTHOR?.trim() || (() => gitAuthor(root, onWarning)))
    const { settings, name } = kb
    const context: StoreContext = {
      root,
      kb: name,
      settings,
      author,
      agent,
      onWarning,
      onProgress: options.onProgress,
    }
    const store = await openStore(kb, user, { ...context, ...extras })
    this.opened.push(store)
    return store
  }
}
