// The contract between the sdk and a store's module. Built-in and third-party stores are opened through it alike.
import type { Progress, Warning } from './errors.js'
import type { RepositoryFiles } from './repository.js'
import type { MemoryStore, StoreOptions } from './store/api.js'
import type { Awaitable } from './util.js'

/** What a store's `openStore` is given. Pass it on to `defineStore` as the options. */
export interface StoreContext<Settings = Record<string, unknown>> extends StoreOptions {
  /** The project's folder. What is in it came with the clone, and is not trusted. */
  root: string
  /** The KB's name: letters, digits, `-` and `_`. Every project has one named `project`. */
  kb: string
  /** The KB's further fields in the user's config. They are checked only if the module has a `settingsSchema`. */
  settings: Settings
  /** For a built-in store, the section of the user's config that all of its KBs share. */
  sharedSettings?: Settings
  /** Whose config defines the KB. A KB of the user's is the same in every project. */
  owner?: 'project' | 'user'
  /** The config to name in a message about the settings. */
  configFile?: string
  /**
   * Where a store on a server may keep a copy of the KB: a folder in the user's cache, which need not exist yet.
   * It is erased when the user's config no longer gives these settings.
   */
  copyDir?: string
  /** For what the user should know. A store never prints: standard output may be carrying JSON or MCP. */
  onWarning(warning: Warning): void
  /** For long work, such as building an index. */
  onProgress?(progress: Progress): void
}

/** The rule for one setting. Every setting is optional, and `null` counts as absent. */
export interface SettingRule {
  /** A synchronous Standard Schema, as valibot and zod make. The store gets its output. */
  schema: { '~standard': { validate(value: unknown): Awaitable<{ value?: unknown; issues?: unknown }> } }
  /** Completes the sentence "The setting must be …". The schema's own messages may quote a secret, so they are not shown. */
  expected: string
}

export interface StoreSetupContext<Settings = Record<string, unknown>> extends StoreContext<Settings> {
  /** The settings that the user gave with this command. `settings` has those that the config holds already. */
  given: Partial<Record<string, string>>
  /** Nothing may be created or changed. */
  dryRun: boolean
  /** Asks the user to pick one of `choices`. Resolves to its index, or to what they typed. Absent if nobody can be asked. */
  choose?(question: string, choices: readonly string[]): Promise<number | string | undefined>
}

export interface StoreSetupResult {
  /** The settings that say where the KB is. They are saved in the user's config, for this project alone. */
  settings: Record<string, string>
  /** Shown beside those settings, such as the name that goes with an id. */
  label?: string
  /** What the user should know or do next. */
  notes?: string[]
}

/** One finding of `moot doctor`. */
export interface HealthCheck {
  /** Only a fault fails the run. */
  status: 'ok' | 'warning' | 'fault'
  message: string
  /** How to mend it, unless the message says so. */
  fix?: string
}

/** What a store's module exports. Only `openStore` is required. */
export interface StoreModule {
  /** Opens the KB that the context names, or a new and empty one. The same context gives the same data. */
  openStore(context: StoreContext): Awaitable<MemoryStore>
  /** The settings that the store takes. A bad one is refused with `BAD_CONFIG`, and any other is ignored with a warning. */
  settingsSchema?: Record<string, SettingRule>
  /** Prepares a project's KB for `moot init` and `moot migrate`, such as by creating tables. It may run many times. */
  setUp?(context: StoreSetupContext): Awaitable<StoreSetupResult>
  /** Findings for `moot doctor`, beyond what the store's `probe` and warnings say. */
  checkHealth?(context: StoreContext): Awaitable<HealthCheck[]>
  /** Deletes a KB from a server. Only `moot conformance` calls it, on the KBs that it made. */
  dropStore?(context: StoreContext): Awaitable<void>
  /** For a built-in store: throws unless `moot conformance` may make throwaway KBs with these settings. */
  checkScratch?(settings: Record<string, unknown>): void
  /** For a built-in store that keeps its KBs in the repository: what review, restore and migration need from it. */
  files?: RepositoryFiles
}
