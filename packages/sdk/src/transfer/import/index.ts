import type { Project } from '../../open-project.js'
import type { ImportOptions, ImportReport } from './api.js'

export type {
  DateOrder,
  ImportedItem,
  ImportFormat,
  ImportOptions,
  ImportOutcome,
  ImportReport,
  SkipCode,
  SourcePlace,
} from './api.js'
export { DATE_ORDERS, IMPORT_FORMATS } from './api.js'

/**
 * Brings a file or a folder into the project's home KB. Importing twice adds nothing, and importing a changed source
 * updates its entries. A bad item is skipped and reported. Rejects when nothing at the path is in a known format.
 */
export async function importMemory(project: Project, options: ImportOptions): Promise<ImportReport> {
  return (await import('./import.js')).importMemory(project, options)
}
