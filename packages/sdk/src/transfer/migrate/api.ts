import type { LayoutName } from '@mootbook/store-jsonl'
import type { ProjectOptions } from '../../open-project.js'

/** Where a KB is kept. */
export interface KbPlace {
  store: string
  /** For `jsonl`. */
  layout?: LayoutName
  /** For `siyuan`: a notebook's id or name. */
  notebook?: string
  /** For `postgres`: the KB's name in the database. */
  sharedName?: string
  /** For a KB of the user's own that is kept in files: its folder. */
  path?: string
}

export interface MigrateOptions
  extends Pick<
    ProjectOptions,
    'kb' | 'author' | 'agent' | 'approve' | 'allowSecrets' | 'onWarning' | 'onProgress'
  > {
  /** By default, from the Gnosis layout to the own layout. */
  to?: Partial<KbPlace>
  /** Looks at both stores, and changes nothing. */
  dryRun?: boolean
  /** Goes on although the target has history that the source lacks. The KB is then the union of both. */
  merge?: boolean
  /** Switches although some entries read otherwise in the target. Their events must still all be there. */
  allowDifferences?: boolean
  /** Called before anything is copied, and awaited. */
  onPlan?(plan: MigrationPlan): unknown
}

/** Something that the target cannot keep or do. */
export interface MigrationLoss {
  /** What the target lacks; `UNSIGNED` for history that a signed target marks as imported; or bad data that is not copied. */
  code:
    | 'EDIT'
    | 'REMOVE'
    | 'ERASE'
    | 'CONDITIONAL_APPEND'
    | 'RANKING'
    | 'SIGNATURES'
    | 'DOCUMENTS'
    | 'SQL'
    | 'UNSIGNED'
    | 'BAD_LINE'
    | 'BAD_FILE'
    | 'BAD_EVENT'
  message: string
}

export interface MigrationPlan {
  kb: string
  from: KbPlace
  to: KbPlace
  /** In the source, removed ones too. */
  entries: number
  /** In the source: events and foreign records. */
  history: number
  /** How many entries have history in the target that the source lacks. */
  onlyInTarget: number
  losses: MigrationLoss[]
}

export interface MigrationResult extends MigrationPlan {
  /** `unneeded` when the KB is there already. */
  outcome: 'migrated' | 'dry-run' | 'unneeded'
  /** Events and records that this run added to the target. */
  added: number
  /** With `allowDifferences`: the keys of the entries that read otherwise, and the ids of events of no entry that were not kept. */
  differences: string[]
  /** The configs that were changed. */
  files: string[]
}
