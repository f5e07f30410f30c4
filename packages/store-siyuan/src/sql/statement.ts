import { type Context, expression, list, ordering, window } from './expressions.js'
import { type Part, scopedTable, TABLES } from './tables.js'
import { fields, folded, type Node, pick, plainName, quoteName, refuse, spaced, variant } from './tree.js'

/** The kernel cannot be told to give up on a query, so the costliest kinds are kept out. */
const MOST_TABLES = 16

export const ROW_MARK = 'moot row'

const JOINS: Readonly<Record<string, string>> = {
  ...{ Join: 'JOIN', Inner: 'JOIN', CrossJoin: 'CROSS JOIN', Left: 'LEFT JOIN', LeftOuter: 'LEFT JOIN' },
  ...{ Right: 'RIGHT JOIN', RightOuter: 'RIGHT JOIN', FullOuter: 'FULL JOIN' },
}
const SET_OPERATORS: Readonly<Record<string, string>> = {
  Union: 'UNION',
  Except: 'EXCEPT',
  Intersect: 'INTERSECT',
}

/** The caller's CTEs that are in sight, and the names that we gave them. */
type Ctes = ReadonlyMap<string, string>

/**
 * Writes a SELECT afresh from its tree. No name of the caller's is ever written where SQLite would look for a
 * table: each is looked up here and replaced by a name of ours, which is a CTE.
 */
export class Statement {
  /** The names of the result's columns that the query spells out, in order. `*` stands for the rest. */
  readonly order: string[] = []
  private readonly body: string
  private readonly tables: Set<string> = new Set()
  private readonly columns: Set<string> = new Set()
  private ctes: number = 0
  private references: number = 0

  constructor(query: Node) {
    this.body = this.query(query, new Map(), true)
  }

  /**
   * One page of the query, over these notebooks alone. The kernel reports an error in mid-query as the end of
   * the rows. So the page is made whole first, and an empty one gives a row without `ROW_MARK`.
   */
  sql(parts: readonly Part[], limit: number, offset: number): string {
    const wanted = (column: string): boolean => this.columns.has('*') || this.columns.has(column)
    const scoped = [...this.tables].map((table) => scopedTable(`scoped_${table}`, table, wanted, parts))
    const rows = `SELECT *, 1 AS ${quoteName(ROW_MARK)} FROM (${this.body}) LIMIT ${limit} OFFSET ${offset}`
    const ctes = [...scoped, `page AS MATERIALIZED (${rows})`]
    return `WITH ${ctes.join(', ')} SELECT page.* FROM (SELECT 1) LEFT JOIN page LIMIT ${limit}`
  }

  private context(ctes: Ctes): Context {
    return { query: (node) => this.query(node, ctes), use: (column) => this.columns.add(folded(column)) }
  }

  private query(node: Node, outer: Ctes, outermost: boolean = false): string {
    const { body, order_by, limit_clause } = fields(node, 'with', 'body', 'order_by', 'limit_clause')
    const ctes = new Map(outer)
    if (node.with?.recursive) refuse('WITH RECURSIVE is not allowed. Use root_id, or join on parent_id.')
    const defined = (node.with ? fields(node.with, 'cte_tables').cte_tables : []).map((cte: Node) => {
      const { alias, query } = fields(cte, 'alias', 'query', 'materialized')
      const columns = alias.columns.map((column: Node) => quoteName(column.name.value)).join(', ')
      const name = `cte_${this.ctes++}`
      const definition = `${name}${columns && `(${columns})`} AS (${this.query(query, ctes)})`
      ctes.set(folded(alias.name.value), name)
      return definition
    })
    const context = this.context(ctes)
    return spaced(
      defined.length > 0 && `WITH ${defined.join(', ')}`,
      this.rows(body, ctes, outermost),
      order_by && ordering(fields(fields(order_by, 'kind').kind, 'Expressions').Expressions, context),
      limit_clause && limiting(limit_clause, context),
    )
  }

  private rows(node: Node, ctes: Ctes, outermost: boolean): string {
    const [kind, body] = variant(node)
    const kinds: Record<string, () => string> = {
      Select: () => this.select(body, ctes, outermost),
      Query: () => `SELECT * FROM (${this.query(body, ctes, outermost)})`,
      Values: () => {
        const rows = fields(body, 'rows').rows.map(
          (row: Node) => `(${list(row.content, this.context(ctes))})`,
        )
        return `VALUES ${rows.join(', ')}`
      },
      SetOperation: () => {
        const { left, op, set_quantifier, right } = fields(body, 'left', 'op', 'set_quantifier', 'right')
        const all = pick({ All: 'ALL', None: '', Distinct: '' }, set_quantifier)
        return spaced(
          this.rows(left, ctes, outermost),
          pick(SET_OPERATORS, op),
          all,
          this.rows(right, ctes, false),
        )
      },
    }
    if (!Object.hasOwn(kinds, kind)) refuse('Only SELECT is allowed: SQL here is read-only.')
    return pick(kinds, kind)()
  }

  private select(node: Node, ctes: Ctes, outermost: boolean): string {
    const clauses = ['distinct', 'projection', 'from', 'selection', 'group_by', 'having', 'named_window']
    const { distinct, projection, from, selection, having } = fields(
      node,
      ...clauses,
      'flavor',
      'window_before_qualify',
    )
    const context = this.context(ctes)
    const [groups, modifiers] = fields(node.group_by, 'Expressions').Expressions
    fields({ group_modifiers: modifiers })
    const windows = node.named_window.map(
      ([name, spec]: Node) => `${quoteName(name.value)} AS ${window(spec, context)}`,
    )
    return spaced(
      pick({ Standard: 'SELECT' }, node.flavor),
      distinct && pick({ Distinct: 'DISTINCT', All: '' }, distinct),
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
    const named = (name: string, sql: string): string => {
      if (outermost) this.order.push(name)
      return sql
    }
    if (kind === 'Wildcard' || kind === 'QualifiedWildcard') {
      const [table, options] = kind === 'Wildcard' ? [undefined, item] : item
      fields(options)
      context.use('*')
      return named(
        '*',
        table ? `${quoteName(plainName(fields(table, 'ObjectName').ObjectName, 'table'))}.*` : '*',
      )
    }
    const aliased = pick({ ExprWithAlias: true, UnnamedExpr: false }, kind)
    const sql = expression(aliased ? item.expr : item, context)
    const name = aliased ? item.alias.value : (item.Identifier ?? item.CompoundIdentifier?.[1])?.value
    const shown = name ?? sql.replaceAll('`', '')
    if (folded(shown) === ROW_MARK) refuse(`Give the column "${ROW_MARK}" another name.`)
    return named(shown, aliased || name === undefined ? `${sql} AS ${quoteName(shown)}` : sql)
  }

  private joined(node: Node, ctes: Ctes): string {
    const context = this.context(ctes)
    const first = this.table(fields(node, 'relation', 'joins').relation, ctes)
    const joins = node.joins.map((join: Node) => {
      const [operator, constraint] = variant(fields(join, 'relation', 'join_operator').join_operator)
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
      const joining = spaced(kind === 'Natural' && 'NATURAL', pick(JOINS, operator))
      return spaced(joining, this.table(join.relation, ctes), pick(conditions, kind)())
    })
    return spaced(first, ...joins)
  }

  private table(node: Node, ctes: Ctes): string {
    if (++this.references > MOST_TABLES)
      refuse(`This SQL has over ${MOST_TABLES} tables and subqueries in FROM. Split it.`)
    const [kind, table] = variant(node)
    const alias = table?.alias && `AS ${quoteName(fields(table.alias, 'name', 'explicit').name.value)}`
    if (kind === 'Derived')
      return spaced(`(${this.query(fields(table, 'subquery', 'alias').subquery, ctes)})`, alias)
    if (kind === 'NestedJoin')
      return spaced(
        `(${this.joined(fields(table, 'table_with_joins', 'alias').table_with_joins, ctes)})`,
        alias,
      )
    if (kind !== 'Table' || table.args) refuse(`A function cannot be a table here. ${tableAdvice()}`)
    const name = plainName(fields(table, 'name', 'alias').name, 'table')
    return `${ctes.get(folded(name)) ?? this.scoped(folded(name))} ${alias || `AS ${quoteName(name)}`}`
  }

  private scoped(table: string): string {
    if (!Object.hasOwn(TABLES, table))
      refuse(`There is no table ${JSON.stringify(table)} here. ${tableAdvice()}`)
    this.tables.add(table)
    return `scoped_${table}`
  }
}

function tableAdvice(): string {
  return `The tables are ${Object.keys(TABLES).join(', ')}.`
}

function limiting(node: Node, context: Context): string {
  const [kind, clause] = variant(node)
  const { limit, offset } = fields(clause, 'limit', 'offset')
  const skipped = kind === 'OffsetCommaLimit' ? offset : offset?.value
  return spaced(
    `LIMIT ${limit ? expression(limit, context) : -1}`,
    skipped && `OFFSET ${expression(skipped, context)}`,
  )
}
