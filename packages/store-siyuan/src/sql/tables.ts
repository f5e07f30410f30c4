import { sqlList, sqlText } from '../kernel/select.js'
import { quoteName } from './tree.js'

/** A notebook, and the KB that it is. */
export interface Part {
  kb?: string
  part: string
}

/** Every one has `box`, the notebook. `kb` is ours. */
export const TABLES: Readonly<Record<string, readonly string[]>> = Object.fromEntries(
  Object.entries({
    blocks:
      'id parent_id root_id hash box path hpath name alias memo tag content fcontent markdown length type subtype ial sort created updated',
    refs: 'id def_block_id def_block_parent_id def_block_root_id def_block_path block_id root_id box path content markdown type',
    attributes: 'id name value type block_id root_id box path',
    spans: 'id block_id root_id box path content markdown type ial',
    assets: 'id block_id root_id box docpath path name title hash',
  }).map(([table, columns]) => [table, [...columns.split(' '), 'kb']]),
)

export const TABLES_IN_BRIEF =
  'blocks(id, parent_id, root_id, kb, hpath, type, content, markdown, tag, updated), refs(block_id, def_block_id), attributes(block_id, name, value), spans, assets. type: d document, h heading, p paragraph.'

function columnOf(table: string, column: string, parts: readonly Part[]): string {
  if (column === 'kb') {
    const names = parts.map(({ kb, part }) => `WHEN ${sqlText(part)} THEN ${kb ? sqlText(kb) : 'NULL'}`)
    return `CASE box ${names.join(' ')} END AS kb`
  }
  // The kernel indexes what an embed shows, and that may come from any notebook.
  if (table === 'blocks' && (column === 'content' || column === 'fcontent'))
    return `CASE type WHEN 'query_embed' THEN '' ELSE ${column} END AS ${column}`
  return column
}

/**
 * The part of a table that is in scope, as a CTE. MATERIALIZED does two jobs. SQLite then tries none of the
 * query's conditions on other rows, where an error could tell of them. And the kernel's own SQL parsers
 * cannot read the word, so it runs the statement as sent instead of rewriting it.
 */
export function scopedTable(
  name: string,
  table: string,
  wanted: (column: string) => boolean,
  parts: readonly Part[],
): string {
  const columns = (TABLES[table] ?? []).filter((column) => column === 'box' || wanted(column))
  const list = columns.map((column) => columnOf(table, column, parts)).join(', ')
  const boxes = sqlList(parts.map(({ part }) => part))
  return `${quoteName(name)} AS MATERIALIZED (SELECT ${list} FROM main.${table} WHERE box IN ${boxes})`
}
