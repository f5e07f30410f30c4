// Moves memory in and out: import, export, migrate and promote.

export {
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportOptions,
  type ExportResult,
  exportMemory,
} from './export/index.js'
export * from './import/index.js'
export type * from './migrate/api.js'
export { migrateKb } from './migrate/index.js'
export * from './promote/index.js'
