// Rewrites a user's SELECT so that it can see only the notebooks in scope.
import { messageOf } from '@mootbook/core'
import { sqlList, sqlText } from '../kernel/api.js'
import {
  allowFields,
  type Context,
  expression,
  list,
  lookUp,
  lowerCase,
  type Node,
  ordering,
  plainName,
  quoteName,
  refuse,
  variant,
  window,
  words,
} from './expressions.js'

/** A notebook's id, and the name of its KB. */
interface Part {
  kb?: string
  part: string
}

/** Each table has `box`, the notebook. The store adds `kb`. */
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

const TABLE_ADVICE = `The tables are ${Object.keys(TABLES).join(', ')}.`
export const TABLES_SUMMARY =
  'blocks(id, parent_id, root_id, kb, hpath, type, content, markdown, tag, updated), refs(block_id, def_block_id), attributes(block_id, name, value), spans, assets. type: d document, h heading, p paragraph.'

function scopedColumn(table: string, column: string, parts: readonly Part[]): string {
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
 * Returns the rows of a table that are in scope, as a CTE. MATERIALIZED does two jobs. SQLite then tries none of the
 * query's conditions on other rows, where an error could tell of them. And the kernel's own SQL parsers
 * cannot read the word, so it runs the statement as sent instead of rewriting it.
 */
function scopedTable(table: string, used: ReadonlySet<string>, parts: readonly Part[]): string {
  const columns = (TABLES[table] ?? []).filter(
    (column) => column === 'box' || used.has('*') || used.has(column),
  )
  const selected = columns.map((column) => scopedColumn(table, column, parts)).join(', ')
  const boxes = sqlList(parts.map(({ part }) => part))
  return `${quoteName(`scoped_${table}`)} AS MATERIALIZED (SELECT ${selected} FROM main.${table} WHERE box IN ${boxes})`
}

/** A chain of over 700 operators overflows the parser's stack, and it stays broken afterwards. */
const MAX_TERMS = 600
/** Comments and quoted text. One that never ends matches too, so that no text is scanned twice. */
const QUOTED: RegExp = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?/g
/** Every operator is a word or a symbol, so a list of values may be long. */
const TERM: RegExp = /[^\s\w(),.]|[a-z_]\w*/gi

/** Returns the tree of one SELECT, and refuses anything else. */
export async function parseSelect(sql: string): Promise<Node> {
  if ((sql.replace(QUOTED, ' ').match(TERM) ?? []).length > MAX_TERMS)
    refuse(`This SQL has over ${MAX_TERMS} words and operators. Split it, or use IN in place of many ORs.`)
  const { init, parse } = await import('@guanmingchiu/sqlparser-ts')
  await init()
  let statements: Node[]
  try {
    statements = parse(sql, 'sqlite')
  } catch (error) {
    const reason = messageOf(error).replace(/^sql parser error: /, '')
    refuse(`This SQL does not parse: ${reason.slice(0, 300)}.`)
  }
  if (statements.length !== 1) refuse('Give exactly one SELECT statement.')
  const [kind, query] = variant(statements[0])
  if (kind !== 'Query') refuse('Only SELECT is allowed: SQL here is read-only.')
  return query
}

/** The kernel cannot be told to give up on a query, so the costliest kinds are kept out. */
const MAX_TABLES = 16

/** The name of a column that every real row of a result has. */
export const ROW_MARK = 'moot row'

const JOINS: Readonly<Record<string, string>> = {
  ...{ Join: 'JOIN', Inner: 'JOIN', CrossJoin: 'CROSS JOIN', Left: 'LEFT JOIN', LeftOuter: 'LEFT JOIN' },
  ...{ Right: 'RIGHT JOIN', RightOuter: 'RIGHT JOIN', FullOuter: 'FULL JOIN' },
}

/** Maps each of the caller's CTEs that is in scope to the name that it is given here. */
type Ctes = ReadonlyMap<string, string>

/**
 * Writes a SELECT afresh from its tree. No name from the caller is ever written where SQLite would look for a
 * table: each is looked up here and replaced by the name of a generated CTE.
 */
export class Statement {
  /** The names of the result's columns that the query spells out, in order. `*` stands for the rest. */
  readonly order: string[] = []
  private readonly body: string
  private readonly tables: Set<string> = new Set()
  private readonly columns: Set<string> = new Set()
  private ctes = 0
  private references = 0

  constructor(query: Node) {
    this.body = this.query(query, new Map(), true)
  }

  /**
   * Returns one page of the query, over these notebooks alone. The kernel reports an error in mid-query as the end of
   * the rows. So the page is made whole first, and an empty one gives a row without `ROW_MARK`.
   */
  sql(parts: readonly Part[], limit: number, offset: number): string {
    const scoped = [...this.tables].map((table) => scopedTable(table, this.columns, parts))
    const rows = `SELECT *, 1 AS ${quoteName(ROW_MARK)} FROM (${this.body}) LIMIT ${limit} OFFSET ${offset}`
    const ctes = [...scoped, `page AS MATERIALIZED (${rows})`]
    return `WITH ${ctes.join(', ')} SELECT page.* FROM (SELECT 1) LEFT JOIN page LIMIT ${limit}`
  }

  private context(ctes: Ctes): Context {
    return { query: (node) => this.query(node, ctes), use: (column) => this.columns.add(lowerCase(column)) }
  }

  private query(node: Node, outer: Ctes, outermost: boolean = false): string {
    const { body, order_by, limit_clause } = allowFields(node, 'with', 'body', 'order_by', 'limit_clause')
    const ctes = new Map(outer)
    if (node.with?.recursive) refuse('WITH RECURSIVE is not allowed. Use root_id, or join on parent_id.')
    const defined = (node.with ? allowFields(node.with, 'cte_tables').cte_tables : []).map((cte: Node) => {
      const { alias, query } = allowFields(cte, 'alias', 'query', 'materialized')
      const columns = alias.columns.map((column: Node) => quoteName(column.name.value)).join(', ')
      const name = `cte_${this.ctes++}`
      const definition = `${name}${columns && `(${columns})`} AS (${this.query(query, ctes)})`
      ctes.set(lowerCase(alias.name.value), name)
      return definition
    })
    const context = this.context(ctes)
    return words(
      defined.length > 0 && `WITH ${defined.join(', ')}`,
      this.rows(body, ctes, outermost),
      order_by &&
        ordering(allowFields(allowFields(order_by, 'kind').kind, 'Expressions').Expressions, context),
      limit_clause && limitClause(limit_clause, context),
    )
  }

  private rows(node: Node, ctes: Ctes, outermost: boolean): string {
    const [kind, body] = variant(node)
    if (kind === 'Select') return this.select(body, ctes, outermost)
    if (kind === 'Query') return `SELECT * FROM (${this.query(body, ctes, outermost)})`
    if (kind === 'Values') {
      const { rows } = allowFields(body, 'rows')
      return `VALUES ${rows.map((row: Node) => `(${list(row.content, this.context(ctes))})`).join(', ')}`
    }
    if (kind !== 'SetOperation') refuse('Only SELECT is allowed: SQL here is read-only.')
    const { left, op, set_quantifier, right } = allowFields(body, 'left', 'op', 'set_quantifier', 'right')
    const all = lookUp({ All: 'ALL', None: '', Distinct: '' }, set_quantifier)
    const operator = lookUp({ Union: 'UNION', Except: 'EXCEPT', Intersect: 'INTERSECT' }, op)
    return words(this.rows(left, ctes, outermost), operator, all, this.rows(right, ctes, false))
  }

  private select(node: Node, ctes: Ctes, outermost: boolean): string {
    const clauses = ['distinct', 'projection', 'from', 'selection', 'group_by', 'having', 'named_window']
    allowFields(node, ...clauses, 'flavor', 'window_before_qualify')
    const { distinct, projection, from, selection, having } = node
    const context = this.context(ctes)
    const [groups, modifiers] = allowFields(node.group_by, 'Expressions').Expressions
    allowFields({ group_modifiers: modifiers })
    const windows = node.named_window.map(
      ([name, spec]: Node) => `${quoteName(name.value)} AS ${window(spec, context)}`,
    )
    return words(
      lookUp({ Standard: 'SELECT' }, node.flavor),
      distinct && lookUp({ Distinct: 'DISTINCT', All: '' }, distinct),
      projection.map((item: Node) => this.column(item, context, outermost)).join(', '),
      from.length > 0 && `FROM ${from.map((table: Node) => this.joined(table, ctes)).join(', ')}`,
      selection && `WHERE ${expression(selection, context)}`,
      groups.length > 0 && `GROUP BY ${list(groups, context)}`,
      having && `HAVING ${expression(having, context)}`,
      windows.length > 0 && `WINDOW ${windows.join(', ')}`,
    )
  }

  private column(node: Node, context: Context, outermost: boolean): string {
    const [kind, item] = variant(node)
    if (kind === 'Wildcard' || kind === 'QualifiedWildcard') {
      const [table, options] = kind === 'Wildcard' ? [undefined, item] : item
      allowFields(options)
      context.use('*')
      if (outermost) this.order.push('*')
      return table ? `${quoteName(plainName(allowFields(table, 'ObjectName').ObjectName, 'table'))}.*` : '*'
    }
    const aliased = lookUp({ ExprWithAlias: true, UnnamedExpr: false }, kind)
    const sql = expression(aliased ? item.expr : item, context)
    const name = aliased ? item.alias.value : (item.Identifier ?? item.CompoundIdentifier?.[1])?.value
    const shown = name ?? sql.replaceAll('`', '')
    if (lowerCase(shown) === ROW_MARK) refuse(`Give the column "${ROW_MARK}" another name.`)
    if (outermost) this.order.push(shown)
    return aliased || name === undefined ? `${sql} AS ${quoteName(shown)}` : sql
  }

  private joined(node: Node, ctes: Ctes): string {
    const context = this.context(ctes)
    const first = this.table(allowFields(node, 'relation', 'joins').relation, ctes)
    const joins = node.joins.map((join: Node) => {
      const [operator, constraint] = variant(allowFields(join, 'relation', 'join_operator').join_operator)
      const [kind, condition] = variant(constraint ?? 'None')
      const conditions: Record<string, () => string> = {
        On: () => `ON ${expression(condition, context)}`,
        Using: () => {
          const names: string[] = condition.map((name: Node) => plainName(name, 'column'))
          for (const name of names) context.use(name)
          return `USING (${names.map(quoteName).join(', ')})`
        },
        Natural: () => '',
        None: () => '',
      }
      if (kind === 'Natural') context.use('*')
      const joining = words(kind === 'Natural' && 'NATURAL', lookUp(JOINS, operator))
      return words(joining, this.table(join.relation, ctes), lookUp(conditions, kind)())
    })
    return words(first, ...joins)
  }

  private table(node: Node, ctes: Ctes): string {
    if (++this.references > MAX_TABLES)
      refuse(`This SQL has over ${MAX_TABLES} tables and subqueries in FROM. Split it.`)
    const [kind, table] = variant(node)
    const alias = table?.alias && `AS ${quoteName(allowFields(table.alias, 'name', 'explicit').name.value)}`
    if (kind === 'Derived')
      return words(`(${this.query(allowFields(table, 'subquery', 'alias').subquery, ctes)})`, alias)
    if (kind === 'NestedJoin') {
      const { table_with_joins: joins } = allowFields(table, 'table_with_joins', 'alias')
      return words(`(${this.joined(joins, ctes)})`, alias)
    }
    if (kind !== 'Table' || table.args) refuse(`A function cannot be a table here. ${TABLE_ADVICE}`)
    const name = plainName(allowFields(table, 'name', 'alias').name, 'table')
    return `${ctes.get(lowerCase(name)) ?? this.scoped(lowerCase(name))} ${alias || `AS ${quoteName(name)}`}`
  }

  private scoped(table: string): string {
    if (!Object.hasOwn(TABLES, table))
      refuse(`There is no table ${JSON.stringify(table)} here. ${TABLE_ADVICE}`)
    this.tables.add(table)
    return `scoped_${table}`
  }
}

function limitClause(node: Node, context: Context): string {
  const [kind, clause] = variant(node)
  const { limit, offset } = allowFields(clause, 'limit', 'offset')
  const skipped = kind === 'OffsetCommaLimit' ? offset : offset?.value
  return words(
    `LIMIT ${limit ? expression(limit, context) : -1}`,
    skipped && `OFFSET ${expression(skipped, context)}`,
  )
}
