import { createHash } from 'node:crypto'
import Database from 'better-sqlite3'
import { newId } from '../kernel.js'
import { attributeList, contentOf, markdownOf } from './print.js'
import { type Block, isContainer, outlineParent, rootOf, walk } from './tree.js'
import type { Workspace } from './workspace.js'

const TABLES = {
  blocks:
    'id parent_id root_id hash box path hpath name alias memo tag content fcontent markdown length type subtype ial sort created updated',
  attributes: 'id name value type block_id root_id box path',
  refs: 'id def_block_id def_block_parent_id def_block_root_id def_block_path block_id root_id box path content markdown type',
  spans: 'id block_id root_id box path content markdown type ial',
  assets: 'id block_id root_id box docpath path name title hash',
}
type Table = keyof typeof TABLES
export type Rows = [Table, Record<string, string | number>][]

const INDEXED_ATTRIBUTE = /^custom-|^(name|alias|memo|bookmark|fold|heading-fold|style)$/
const SORT: Record<string, number> = {
  d: 0,
  h: 5,
  l: 20,
  i: 20,
  b: 20,
  callout: 20,
  s: 30,
  tb: 100,
  query_embed: 100,
}

/** The kernel's SQLite index, with its tables and columns. */
export function openDatabase() {
  const db = new Database(':memory:')
  db.function('regexp', (pattern, text) => Number(new RegExp(pattern).test(text)))
  const inserts = {}
  const deletes = Object.entries(TABLES).map(([table, names]) => {
    const columns = names.split(' ')
    db.exec(`CREATE TABLE ${table} (${columns}); CREATE INDEX ${table}_root ON ${table} (root_id)`)
    inserts[table] = db.prepare(`INSERT INTO ${table} VALUES (${columns.map((name) => `@${name}`)})`)
    return db.prepare(`DELETE FROM ${table} WHERE root_id = ?`)
  })
  db.exec('CREATE INDEX blocks_id ON blocks (id); CREATE INDEX attributes_block ON attributes (block_id)')
  return {
    db,
    add(rows: Rows) {
      for (const [table, row] of rows) inserts[table].run(row)
    },
    remove(documentId: string) {
      for (const statement of deletes) statement.run(documentId)
    },
  }
}

/** What the index holds about one document. */
export function rowsOf(workspace: Workspace, root: Block): Rows {
  const { box, path, hpath } = workspace.locate(root)
  return walk(root).flatMap((block): Rows => {
    const place = { root_id: root.id, box, path }
    const within = { ...place, block_id: block.id }
    const { name = '', alias = '', memo = '', tags, updated } = block.attrs
    const markdown = markdownOf(block)
    const content = contentOf(block)
    const firstLeaf = walk(block).find((inner) => !isContainer(inner))
    const fcontent = block === root ? content : (firstLeaf !== block && firstLeaf?.text.content) || ''
    const tagged = block === root ? tags?.split(',').map((tag) => `#${tag}#`) : block.text.tags
    const row = {
      ...place,
      ...{ hpath, name, alias, memo, content, fcontent, markdown, updated },
      id: block.id,
      parent_id: outlineParent(block)?.id ?? '',
      hash: createHash('sha1')
        .update(JSON.stringify([hpath, markdown, block.attrs]))
        .digest('hex')
        .slice(0, 7),
      tag: tagged?.join(' ') ?? '',
      length: [...(isContainer(block) ? fcontent : content)].length,
      type: block.type,
      subtype: block.subtype,
      ial: attributeList(block),
      sort: SORT[block.type] ?? 10,
      created: block.id.slice(0, 14),
    }
    const rows: Rows = [['blocks', row]]
    for (const [name, value] of Object.entries(block.attrs)) {
      if (INDEXED_ATTRIBUTE.test(name))
        rows.push(['attributes', { ...within, id: newId(), name, value, type: 'b' }])
    }
    for (const tag of tagged ?? []) {
      const type = block === root ? 'tag' : 'textmark tag'
      rows.push([
        'spans',
        { ...within, id: newId(), content: tag.slice(1, -1), markdown: tag, type, ial: '' },
      ])
    }
    for (const { id, content, markdown } of block.text.refs) {
      const target = workspace.find(id)
      const definition = {
        def_block_id: id,
        def_block_parent_id: target?.parent?.id ?? '',
        def_block_root_id: target ? rootOf(target).id : '',
        def_block_path: target ? workspace.locate(target).path : '',
      }
      const link = { ...within, id: newId(), content, markdown }
      rows.push(['refs', { ...link, ...definition, type: 'textmark' }])
      rows.push(['spans', { ...link, type: 'textmark block-ref', ial: '' }])
    }
    return rows
  })
}
