// The table of importers, and the options and report of an import. It loads none of the importers.
import type { Progress } from '@mootbook/core'
import type { Importer } from './importer.js'

/** `jsonl` is the lossless export, as in `EXPORT_FORMATS`. */
export type ImportFormat =
  'adr' | 'gnosis' | 'mcp-memory' | 'mulch' | 'rules' | 'agent-notes' | 'markdown' | 'jsonl'

/** An import runs them in this order. */
export const IMPORTERS: Readonly<Record<ImportFormat, () => Promise<{ importer: Importer }>>> = {
  adr: () => import('./adr.js'),
  gnosis: () => import('./gnosis.js'),
  'mcp-memory': () => import('./mcp-memory.js'),
  mulch: () => import('./mulch.js'),
  rules: () => import('./rules.js'),
  'agent-notes': () => import('./agent-notes.js'),
  markdown: () => import('./notes.js'),
  jsonl: () => import('./lossless.js'),
}

export const IMPORT_FORMATS = Object.keys(IMPORTERS) as readonly ImportFormat[]

export const DATE_ORDERS = ['dmy', 'mdy'] as const

/** Whether the day or the month comes first in a date such as 03/04/2021. */
export type DateOrder = (typeof DATE_ORDERS)[number]

export interface ImportOptions {
  /** A file or a folder. A relative path is from the working directory. */
  path: string
  /** By default, each file's content decides. */
  format?: ImportFormat
  /** Globs of files to leave out. Each may match from any folder, as in `drafts` or `*.de.md`. */
  exclude?: string[]
  /** Takes back the entries that earlier imports of the path brought. */
  undo?: boolean
  /** Gives the same report, and writes nothing. */
  dryRun?: boolean
  /** For decision records with dates such as 03/04/2021. */
  dateOrder?: DateOrder
  /** Takes items that look like they hold a credential. The project must have been opened with it too. */
  allowSecrets?: boolean
  /** Called with the number of bytes read so far. */
  onProgress?(progress: Progress): void
}

/** Codes are stable. Messages are for people and may be reworded. */
export type SkipCode =
  | 'TEMPLATE'
  | 'INDEX'
  | 'EXCLUDED'
  /** `moot promote` wrote it from an entry that is here. */
  | 'PROMOTED'
  /** An agent's note about its user. */
  | 'PERSONAL'
  /** Its source had put it away before it was first imported. */
  | 'ARCHIVED'
  | 'EMPTY'
  | 'DUPLICATE'
  /** Not in a format that is imported, or in a folder that is not searched. */
  | 'UNRECOGNISED'
  | 'OUTSIDE_LINK'
  | 'UNREADABLE'
  | 'MALFORMED'
  | 'AMBIGUOUS_DATE'
  | 'TOO_LARGE'
  | 'SECRET'
  /** The entry has changed here in a way that rules out the source's change. */
  | 'CHANGED_HERE'
  /** It would reword or settle an entry, or share a private note, and an agent runs the import. */
  | 'NEEDS_PERSON'

export interface SourcePlace {
  /** From the project's root, or for a file outside it, from above the folder that was given. */
  file: string
  line?: number
}

/** `gone` is an entry whose item is no longer in its source. It stays as it is. `removed` is one that was taken back. */
export type ImportOutcome = 'taken' | 'updated' | 'unchanged' | 'skipped' | 'gone' | 'removed'

export interface ImportedItem extends SourcePlace {
  outcome: ImportOutcome
  /** The entry's shortest id. Where two entries share it, the store shows a longer one. */
  id?: string
  /** The start of its text, unless it was skipped. */
  title?: string
  /** In a dry run, all of the text that would be stored. */
  text?: string
  code?: SkipCode
  /** Why it was skipped, or what was done to it. */
  message?: string
}

export interface ImportReport extends Record<ImportOutcome, number> {
  kb: string
  dryRun: boolean
  /** How many files were read in each format. */
  formats: Partial<Record<ImportFormat, number>>
  /** Each file, and each folder that was not searched. A file is `skipped` if all of its items were. */
  files: { file: string; outcome: ImportOutcome; format?: ImportFormat }[]
  /** Up to 1,000 of each outcome, and of each code among the skipped. The counts are of all. */
  items: ImportedItem[]
  /** Up to 1,000 remarks on how something doubtful was read. */
  notes: (SourcePlace & { message: string })[]
}
