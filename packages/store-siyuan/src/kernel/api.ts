// The parts of SiYuan's HTTP API that the store uses.

type Nothing = Record<string, never>
type ById = { id: string }
type Markdown = { dataType: 'markdown'; data: string }

export type Attributes = Record<string, string>
export type Row = Record<string, string | number | null>

export interface DocumentNode {
  id: string
  children?: DocumentNode[]
}

/** The request body and the reply's `data` of each endpoint under `/api/`. A handler that panics gives null. */
export interface Endpoints {
  'system/version': [Nothing, string]
  'notebook/lsNotebooks': [
    Nothing,
    { notebooks: { id: string; name: string; closed: boolean; encrypted?: boolean }[] | null } | null,
  ]
  'notebook/getNotebookConf': [
    { notebook: string },
    { documentCapabilities?: { structuredPaths?: boolean } } | null,
  ]
  /** Only where the capabilities have `structuredPaths`, which is from 3.8.9. */
  'filetree/createDocByParent': [
    ById & {
      notebook: string
      parentID: string | null
      title: { format: 'plain'; text: string }
      markdown: string
    },
    unknown,
  ]
  /** `path` is the new file's: the ids of the documents above it, and its own. */
  'filetree/createDoc': [{ notebook: string; path: string; title: string; md: string }, unknown]
  'filetree/renameDocByID': [ById & { title: string }, null]
  'filetree/getHPathByID': [ById, string | null]
  'file/readDir': [{ path: string }, { name: string }[] | null]
  'filetree/listDocTree': [{ notebook: string; path: string }, { tree: DocumentNode[] | null } | null]
  'filetree/removeDocByID': [ById, null]
  'filetree/moveDocsByID': [{ fromIDs: string[]; toID: string }, null]
  'block/insertBlock': [Markdown & ({ nextID: string } | { parentID: string }), unknown]
  'block/appendBlock': [Markdown & { parentID: string }, unknown]
  'block/updateBlock': [Markdown & ById, unknown]
  'block/deleteBlock': [ById, unknown]
  'block/moveBlock': [ById & ({ previousID: string } | { parentID: string }), null]
  'block/getBlockKramdown': [ById, { kramdown: string } | null]
  'block/getBlockKramdowns': [{ ids: string[] }, Record<string, string> | null]
  'block/checkBlockExist': [ById, boolean | null]
  'block/getChildBlocks': [ById, { id: string; type: string; subType?: string; markdown?: string }[] | null]
  'block/getBlockInfo': [ById, { box: string; rootID: string; rootTitle: string; path: string } | null]
  'attr/setBlockAttrs': [ById & { attrs: Record<string, string | null> }, null]
  'query/sql': [{ stmt: string; mode: 'readonly' }, Row[] | null]
  'sqlite/flushTransaction': [Nothing, null]
  'history/createDocHistory': [ById, null]
}

export type Endpoint = keyof Endpoints

/** An endpoint and its body, to be sent later. */
export type Request = { [Name in Endpoint]: [Name, Endpoints[Name][0]] }[Endpoint]

/** The kernel keeps only the first block of `data`, and drops the attributes that `data` does not repeat. */
export function updateBlock(id: string, data: string): Request {
  return ['block/updateBlock', { id, dataType: 'markdown', data }]
}

/** Inserts before `nextID`, or without it at the end. An insert *after* a folded heading would skip its section. */
export function insertBlocks(data: string, parentID: string, nextID?: string): Request {
  return nextID
    ? ['block/insertBlock', { dataType: 'markdown', data, nextID }]
    : ['block/appendBlock', { dataType: 'markdown', data, parentID }]
}

/** The types of block that hold no others. */
export const LEAF_TYPES: readonly string[] =
  'h p c m t tb av query_embed html iframe widget video audio'.split(' ')
/** The types of block that the store can write again from their Markdown. Any other, such as tabs, may hold anything. */
export const KNOWN_TYPES: readonly string[] = [...LEAF_TYPES, 'd', 'l', 'i', 'b', 's', 'callout']

/** Turns the path of a document's file into the ids of the documents from the top of the notebook down to it. */
export function toIdPath(path: string): string[] {
  return path.replace(/\.sy$/, '').split('/').filter(Boolean)
}

/** Blocks, documents and notebooks all have ids of this form. */
export function isBlockId(value: unknown): value is string {
  return typeof value === 'string' && /^\d{14}-[0-9a-z]{7}$/.test(value)
}

/** SiYuan reads a block's creation time from its id, in local time. */
export function newBlockId(): string {
  const now = new Date()
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000)
  const letters = Array.from(crypto.getRandomValues(new Uint32Array(7)), (word) => (word % 36).toString(36))
  return `${local.toISOString().replace(/\D/g, '').slice(0, 14)}-${letters.join('')}`
}

/** Quotes a value, since the kernel has no bound parameters. SQLite would end the statement at a NUL. */
export function sqlText(value: string): string {
  return `'${value.replaceAll('\0', '').replaceAll("'", "''")}'`
}

export function sqlList(values: readonly string[]): string {
  return `(${values.map(sqlText).join(', ')})`
}
