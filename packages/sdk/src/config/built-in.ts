// The table of built-in stores. It holds only what must be known before a store is loaded;
// everything else comes from the store's module. No other file of the sdk or the adapters names a store.
import type { StoreModule } from '@mootbook/core'

/** The setting that says where in a store a KB is kept, with the option that `init`, `kb add` and `migrate` take for it. */
export interface StoreOption {
  store: string
  field: keyof StorePlace
  flag: string
  help: string
  choices?: readonly string[]
  /** It names a place on a server, so only the user's config can give it. A project's config may give any other. */
  isOnServer?: true
  /** The message for a KB that lacks the setting, if the store has no default for it. */
  required?: string
}

export type LayoutName = 'own' | 'gnosis'

export interface ServerPlace {
  /** For `siyuan`: a notebook's id or name. */
  notebook?: string
  /** For `postgres`: the KB's name in the database. */
  sharedName?: string
}

export interface StorePlace extends ServerPlace {
  /** For `jsonl`. */
  layout?: LayoutName
}

interface BuiltInStore {
  load(): Promise<StoreModule>
  /** Loads the module's `files` alone, for work that does not open the store. */
  loadFiles?(): Promise<Pick<StoreModule, 'files'>>
  /** Given by a store that keeps its KBs as files: the folders that it uses in a project. */
  folders?: readonly string[]
  /** For the git hook: the pathspecs that a commit takes, and the files that can lose single lines to git. */
  git?: { paths: readonly string[]; editedInPlace?: readonly string[] }
  /** The fields of the section that has the store's name in the user's config. */
  sharedFields?: readonly string[]
  option?: Omit<StoreOption, 'store'>
  /** It keeps a copy of each KB in its `copyDir`. The KB's vectors go there too, to be erased with it. */
  keepsCopy?: true
  /** It only reads what the repository holds, so a project's config may define its KB, which then starts on. */
  readOnly?: true
}

export const DEFAULT_STORE = 'jsonl'
/** The store to suggest to a user who wants signed memory. */
export const SIGNED_STORE = 'claims'
/** The store of commit messages, and the name that `moot init` gives its KB. */
export const HISTORY_STORE = 'git'
export const HISTORY_KB = 'history'

export const BUILT_IN: ReadonlyMap<string, BuiltInStore> = new Map(
  Object.entries<BuiltInStore>({
    jsonl: {
      load: () => import('@mootbook/store-jsonl'),
      loadFiles: () => import('@mootbook/store-jsonl/files'),
      folders: ['.moot', '.gnosis'],
      git: {
        paths: ['.moot/*/*.jsonl', '.gnosis/*.jsonl', '.moot/*.left-*', '.moot/migrated-from-gnosis'],
        editedInPlace: ['.gnosis/entries'],
      },
      option: {
        field: 'layout',
        flag: '--layout <name>',
        help: 'the layout of a jsonl KB (own by default)',
        choices: ['own', 'gnosis'],
      },
    },
    claims: {
      load: () => import('@mootbook/store-claims'),
      loadFiles: () => import('@mootbook/store-claims/files'),
      folders: ['.moot'],
      git: { paths: ['.moot/*/*.jsonl'] },
    },
    git: { load: () => import('@mootbook/store-git'), readOnly: true },
    siyuan: {
      load: () => import('@mootbook/store-siyuan'),
      sharedFields: ['url', 'token', 'timeoutSeconds'],
      keepsCopy: true,
      option: {
        field: 'notebook',
        flag: '--notebook <id|name>',
        help: 'the SiYuan notebook that holds the KB',
        isOnServer: true,
        required: 'A siyuan KB needs a notebook, by its id or name.',
      },
    },
    postgres: {
      load: () => import('@mootbook/store-postgres'),
      sharedFields: ['url', 'timeoutSeconds', 'poolSize'],
      option: {
        field: 'sharedName',
        flag: '--shared-name <name>',
        help: "the KB's name in PostgreSQL (a project's is from the git remote by default)",
        isOnServer: true,
      },
    },
  }),
)

/** Where a KB is kept. */
export interface KbPlace extends StorePlace {
  store: string
  /** For a KB of the user's own that is kept in files: its folder. */
  path?: string
}

type PlaceField = Exclude<keyof KbPlace, 'store'>

export function isReadOnly(store: string): boolean {
  return BUILT_IN.get(store)?.readOnly === true
}

/** The built-in stores that can be written to. */
export const BUILT_IN_STORES: readonly string[] = [...BUILT_IN.keys()].filter((name) => !isReadOnly(name))
/** A project's KB in one of these stores is files in the repository. */
export const FILE_STORES: readonly string[] = BUILT_IN_STORES.filter((name) => BUILT_IN.get(name)?.folders)
/** The folders at a project's root that can hold memory. */
export const MEMORY_FOLDERS: readonly string[] = [
  ...new Set([...BUILT_IN.values()].flatMap(({ folders = [] }) => folders)),
]
export const STORE_OPTIONS: readonly StoreOption[] = [...BUILT_IN].flatMap(([store, { option }]) =>
  option ? { ...option, store } : [],
)
export const PLACE_FIELDS: readonly PlaceField[] = [...STORE_OPTIONS.map(({ field }) => field), 'path']
export const SERVER_FIELDS: readonly PlaceField[] = STORE_OPTIONS.flatMap(({ field, isOnServer }) =>
  isOnServer ? field : [],
)

export function takesSetting(store: string, field: PlaceField): boolean {
  if (field === 'path') return FILE_STORES.includes(store) || !BUILT_IN.has(store)
  return BUILT_IN.get(store)?.option?.field === field
}

/** The store that is meant when these settings are given and no store is named. */
export function impliedStore(given: StorePlace): string | undefined {
  return STORE_OPTIONS.find(({ field }) => given[field] !== undefined)?.store
}
