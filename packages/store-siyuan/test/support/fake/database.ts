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
  const deletes = {}
  for (const [table, names] of Object.entries(TABLES)) {
    const columns = names.split(' ')
    db.exec(`CREATE TABLE ${table} (${columns}); CREATE INDEX ${table}_root ON ${table} (root_id)`)
    inserts[table] = db.prepare(`INSERT INTO ${table} VALUES (${columns.map((name) => `@${name}`)})`)
    deletes[table] = db.prepare(`DELETE FROM ${table} WHERE root_id = ?`)
  }
  db.exec('CREATE INDEX blocks_parent ON blocks (parent_id)')
  db.exec('CREATE INDEX blocks_id ON blocks (id); CREATE INDEX attributes_block ON attributes (block_id)')
  // The kernel has no such index. Here it keeps one test's notebook from slowing the next.
  db.exec('CREATE INDEX blocks_box ON blocks (box); CREATE INDEX attributes_box ON attributes (box)')
  const hashes = db.prepare('SELECT id, hash FROM blocks WHERE root_id = ?').raw()
  const deleteBlock = db.prepare('DELETE FROM blocks WHERE id = ? AND root_id = ?')
  const add = (rows: Rows) => {
    for (const [table, row] of rows) inserts[table].run(row)
  }
  return {
    db,
    add,
    remove(documentId: string) {
      for (const table in deletes) deletes[table].run(documentId)
    },
    /** Only blocks with a new hash are written again, so the order of rows is not that of the document. */
    update(documentId: string, rows: Rows) {
      const stale = new Map(hashes.all(documentId))
      const fresh = rows.filter(
        ([table, { id, hash }]) => !(table === 'blocks' && stale.get(id) === hash && stale.delete(id)),
      )
      for (const id of stale.keys()) deleteBlock.run(id, documentId)
      for (const table in deletes) if (table !== 'blocks') deletes[table].run(documentId)
      add(fresh)
    },
    /** After a document is renamed or moved, its rows change in place and keep their hashes. */
    relocate([[, root]]: Rows) {
      for (const table in TABLES)
        db.prepare(`UPDATE ${table} SET box = @box, path = @path WHERE root_id = @id`).run(root)
      db.prepare('UPDATE blocks SET hpath = @hpath WHERE root_id = @id').run(root)
      const title = 'content = @content, fcontent = @fcontent, ial = @ial, updated = @updated'
      db.prepare(`UPDATE blocks SET ${title} WHERE id = @id`).run(root)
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
    const parent_id = outlineParent(block)?.id ?? ''
    const row = {
      ...place,
      ...{ hpath, name, alias, memo, content, fcontent, markdown, updated },
      id: block.id,
      parent_id,
      hash: createHash('sha1')
        .update(JSON.stringify([box, path, hpath, parent_id, markdown, block.attrs]))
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
