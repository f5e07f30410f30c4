type Nothing = Record<string, never>
type ById = { id: string }
type Markdown = { dataType: 'markdown' | 'dom'; data: string }

export type Attributes = Record<string, string>
export type Row = Record<string, string | number | null>
/** After an insert, `id` names the first new block only. */
export type Transactions = { doOperations: { action: string; id: string; data?: unknown }[] }[] | null

export interface ChildBlock {
  id: string
  type: string
  subType?: string
  content?: string
  markdown?: string
}

export interface DocumentNode {
  id: string
  children?: DocumentNode[]
}

/** The request and the `data` of each endpoint under `/api/`. Null is also what a handler that panicked gives. */
export interface Endpoints {
  'system/version': [Nothing, string]
  'notebook/lsNotebooks': [
    Nothing,
    { notebooks: { id: string; name: string; closed: boolean; encrypted?: boolean }[] | null } | null,
  ]
  'filetree/createDocWithMd': [
    { notebook: string; path: string; markdown: string; id?: string; parentID?: string; tags?: string },
    string | null,
  ]
  'filetree/getIDsByHPath': [{ notebook: string; path: string }, string[] | null]
  'filetree/renameDocByID': [ById & { title: string }, null]
  'filetree/getHPathByID': [ById, string | null]
  'filetree/listDocTree': [{ notebook: string; path: string }, { tree: DocumentNode[] | null } | null]
  'filetree/removeDocByID': [ById, null]
  'filetree/moveDocsByID': [{ fromIDs: string[]; toID: string }, null]
  'block/insertBlock': [Markdown & { nextID?: string; previousID?: string; parentID?: string }, Transactions]
  'block/appendBlock': [Markdown & { parentID: string }, Transactions]
  'block/updateBlock': [Markdown & ById, Transactions]
  'block/deleteBlock': [ById, Transactions]
  'block/moveBlock': [ById & { previousID?: string; parentID?: string }, null]
  'block/getBlockKramdown': [ById, { id: string; kramdown: string } | null]
  'block/getBlockKramdowns': [{ ids: string[] }, Record<string, string> | null]
  'block/checkBlockExist': [ById, boolean | null]
  'block/getChildBlocks': [ById, ChildBlock[] | null]
  'block/getBlockInfo': [ById, { box: string; rootID: string; rootTitle: string; path: string } | null]
  'attr/getBlockAttrs': [ById, Attributes | null]
  'attr/setBlockAttrs': [ById & { attrs: Record<string, string | null> }, null]
  'query/sql': [{ stmt: string; mode: 'readonly' }, Row[] | null]
  'sqlite/flushTransaction': [Nothing, null]
  'history/createDocHistory': [ById, null]
}

export type Endpoint = keyof Endpoints
export type RequestOf<Name extends Endpoint> = Endpoints[Name][0]
export type DataOf<Name extends Endpoint> = Endpoints[Name][1]
