import { escapeHtml, parseAttributes } from '../attributes.js'
import { type Body, type Endpoints, isId } from '../request.js'
import type { Workspace } from '../workspace.js'
import { runSql } from './query.js'

type Row = Body

/** The types that a search sees by default. */
const TYPES: Record<string, string> = {
  d: 'NodeDocument',
  h: 'NodeHeading',
  p: 'NodeParagraph',
  c: 'NodeCodeBlock',
  m: 'NodeMathBlock',
  t: 'NodeTable',
  html: 'NodeHTMLBlock',
}

const textOf = (row: Row): string =>
  [row.content, row.name, row.alias, row.memo, row.tag].join('\n').toLowerCase()

/** An entry of `paths` that is not well formed is dropped; with none left, every notebook is searched. */
function rowsInScope(workspace: Workspace, paths: string[]): Row[] {
  const wellFormed = paths.filter((path) => path.replace(/\.sy$/, '').split('/').every(isId))
  const rows: Row[] = workspace.index.db.prepare('SELECT * FROM blocks ORDER BY sort, updated DESC').all()
  const inScope = (row: Row) => wellFormed.some((path) => (row.box + row.path).startsWith(path))
  return rows.filter((row) => row.type in TYPES && (!wellFormed.length || inScope(row)))
}

/** One word matches any part of a block. Several match whole documents, and are counted and paged by document. */
function matchGroups(rows: Row[], words: string[]): Row[][] {
  const matches = (text: string) => words.every((word) => text.includes(word.toLowerCase()))
  if (words.length === 1) return rows.filter((row) => matches(textOf(row))).map((row) => [row])
  const documents = new Map<string, Row[]>()
  for (const row of rows) documents.set(row.root_id, [...(documents.get(row.root_id) ?? []), row])
  return [...documents.values()]
    .filter((blocks) => matches(blocks.map(textOf).join('\n')))
    .map((blocks) => blocks.filter((row) => row.type === 'd' || matches(textOf(row))))
}

function hit(row: Row, words: string[]) {
  const pattern = words.map((word) => escapeHtml(word).replace(/[^\p{L}\p{N}\s]/gu, '\\$&')).join('|')
  const content = escapeHtml(row.content)
  return {
    id: row.id,
    rootID: row.root_id,
    parentID: row.parent_id,
    box: row.box,
    path: row.path,
    hPath: escapeHtml(row.type === 'd' ? row.hpath.replace(/[^/]*$/, '') : row.hpath),
    type: TYPES[row.type],
    subType: row.subtype,
    content: pattern ? content.replace(new RegExp(pattern, 'gi'), '<mark>$&</mark>') : content,
    markdown: row.markdown,
    tag: row.tag,
    ial: parseAttributes(row.ial),
  }
}

export const search: Endpoints = {
  'search/fullTextSearchBlock'({ query = '', paths = [], method = 0, page = 1, pageSize = 32 }, workspace) {
    if (method !== 0 && method !== 2) throw new Error(`The fake has no search method ${method}.`)
    const sql = method === 2 ? query : isId(query) && `SELECT * FROM blocks WHERE id = '${query}'`
    const words: string[] = sql ? [] : query.split(' ').filter(Boolean)
    const groups = sql
      ? (runSql(workspace, sql, false) ?? []).map((row) => [row])
      : matchGroups(words.length > 0 ? rowsInScope(workspace, paths) : [], words)
    const shown = groups.slice((page - 1) * pageSize, page * pageSize).flat()
    return {
      blocks: shown.map((row) => hit(row, words)),
      docMode: words.length > 1,
      matchedBlockCount: groups.length,
      matchedRootCount: new Set(groups.flat().map((row) => row.root_id)).size,
      pageCount: Math.ceil(groups.length / pageSize),
    }
  },
}
