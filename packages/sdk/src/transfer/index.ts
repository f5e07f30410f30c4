// `@mootbook/sdk/transfer`: moves memory in and out. Each function loads its code when it is first called.
import type * as follow from '../promoted/follow.js'
import type * as exporting from './export/export.js'
import type * as importing from './import/import.js'
import type * as migrating from './migrate/migrate.js'
import type * as promoting from './promote/promote.js'

export type { KbPlace } from '../config/built-in.js'
export type { SyncPromotionsResult } from '../promoted/follow.js'
export type { Leftover } from '../promoted/markers.js'
export type { ExportFormat, ExportOptions, ExportResult } from './export/export.js'
export type {
  DateOrder,
  ImportedItem,
  ImportFormat,
  ImportOptions,
  ImportOutcome,
  ImportReport,
  SkipCode,
  SourcePlace,
} from './import/api.js'
export { DATE_ORDERS, IMPORT_FORMATS } from './import/api.js'
export type { MigrateOptions, MigrationLoss, MigrationPlan, MigrationResult } from './migrate/migrate.js'
export type { PromoteRequest, PromoteResult, PromotionTarget } from './promote/promote.js'

export const EXPORT_FORMATS = ['jsonl', 'gnosis', 'markdown'] as const satisfies exporting.ExportFormat[]
export const PROMOTION_TARGETS = ['adr', 'agents'] as const satisfies promoting.PromotionTarget[]

/**
 * Brings a file or a folder into the project's home KB. Importing twice adds nothing, and importing a changed source
 * updates its entries. A bad item is skipped and reported. Rejects if nothing at the path is in a known format.
 */
export const importMemory: typeof importing.importMemory = async (project, options) =>
  (await import('./import/import.js')).importMemory(project, options)

/** Streams out one store, or the KB of a `Memory` that a write would go to. */
export const exportMemory: typeof exporting.exportMemory = async (memory, options) =>
  (await import('./export/export.js')).exportMemory(memory, options)

/** Exports to a file, which is replaced whole or not at all. Rejects with `REFUSED` for one of the memory's own files. */
export const exportToFile: typeof exporting.exportToFile = async (project, file, format) =>
  (await import('./export/export.js')).exportToFile(project, file, format)

/**
 * Moves one KB to another store or layout with its whole history, verifies the copy, and only then changes the
 * config. The source is only read. After a failure or a kill, calling it again goes on where it stopped.
 */
export const migrateKb: typeof migrating.migrateKb = async (dir = process.cwd(), options = {}) =>
  (await import('./migrate/migrate.js')).migrateKb(dir, options)

/**
 * Writes a settled entry into the repository, as a decision record or a line of AGENTS.md, and links the two.
 * Rejects with `REFUSED` for one that is contested, retracted or superseded. Repeating it makes no second copy.
 */
export const promoteEntry: typeof promoting.promoteEntry = async (memory, request) =>
  (await import('./promote/promote.js')).promoteEntry(memory, request)

/** Brings promoted lines and records up to date with their entries, as after a merge. It changes no entry. */
export const syncPromotions: typeof follow.syncPromotions = async (memory, request) =>
  (await import('../promoted/follow.js')).syncPromotions(memory, request)
