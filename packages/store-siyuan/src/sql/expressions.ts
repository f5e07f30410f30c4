import { sqlText } from '../kernel/select.js'
import { fields, folded, type Node, pick, plainName, quoteName, refuse, spaced, variant } from './tree.js'

/** What an expression needs from the statement around it. */
export interface Context {
  query(node: Node): string
  /** Notes that a column of this name is used. */
  use(column: string): void
}

/** None of them reads a file or a table, or makes a value of any size that it is told. */
const FUNCTIONS: readonly string[] =
  `abs avg char coalesce concat concat_ws count cume_dist current_date current_time
  current_timestamp date datetime dense_rank first_value glob group_concat hex ifnull iif instr julianday lag last_value
  lead length like lower ltrim max min nth_value ntile nullif percent_rank random rank replace round row_number rtrim
  sign strftime string_agg substr sum time total trim typeof unicode unixepoch upper`.split(/\s+/)

const OPERATORS: Readonly<Record<string, string>> = {
  ...{ Plus: '+', Minus: '-', Multiply: '*', Divide: '/', Modulo: '%', StringConcat: '||' },
  ...{ Eq: '=', NotEq: '<>', Lt: '<', LtEq: '<=', Gt: '>', GtEq: '>=', Is: 'IS', IsNot: 'IS NOT' },
  ...{ And: 'AND', Or: 'OR', Not: 'NOT', Glob: 'GLOB', Regexp: 'REGEXP', BitwiseAnd: '&', BitwiseOr: '|' },
}
const TYPES: Readonly<Record<string, string>> = {
  ...{ Int: 'INTEGER', Integer: 'INTEGER', BigInt: 'INTEGER', Numeric: 'NUMERIC' },
  ...{ Real: 'REAL', Float: 'REAL', Double: 'REAL', Text: 'TEXT', Varchar: 'TEXT', Char: 'TEXT' },
}
const FRAME_UNITS: Readonly<Record<string, string>> = { Rows: 'ROWS', Range: 'RANGE', Groups: 'GROUPS' }

type Emit = (node: Node, context: Context) => string

export function list(nodes: Node[], context: Context): string {
  return nodes.map((node) => expression(node, context)).join(', ')
}

export function ordering(terms: Node[], context: Context): string {
  const term = (node: Node): string => {
    const { sort, nulls_first } = fields(fields(node, 'expr', 'options').options, 'sort', 'nulls_first')
    const nulls = typeof nulls_first === 'boolean' && `NULLS ${nulls_first ? 'FIRST' : 'LAST'}`
    return spaced(expression(node.expr, context), sort && pick({ Asc: 'ASC', Desc: 'DESC' }, sort), nulls)
  }
  return terms.length > 0 ? `ORDER BY ${terms.map(term).join(', ')}` : ''
}

export function window(node: Node, context: Context): string {
  const [kind, spec] = variant(node)
  if (kind === 'NamedWindow') return quoteName(spec.value)
  const { partition_by, window_frame: frame } = fields(spec, 'partition_by', 'order_by', 'window_frame')
  const bound = (edge: Node): string => {
    const [side, size] = variant(edge ?? 'CurrentRow')
    if (side === 'CurrentRow') return 'CURRENT ROW'
    const direction = pick({ Preceding: 'PRECEDING', Following: 'FOLLOWING' }, side)
    return `${size ? expression(size, context) : 'UNBOUNDED'} ${direction}`
  }
  if (frame) fields(frame, 'units', 'start_bound', 'end_bound')
  return `(${spaced(
    partition_by.length > 0 && `PARTITION BY ${list(partition_by, context)}`,
    ordering(spec.order_by, context),
    frame &&
      `${pick(FRAME_UNITS, frame.units)} BETWEEN ${bound(frame.start_bound)} AND ${bound(frame.end_bound)}`,
  )})`
}

function callArguments(node: Node, context: Context): string {
  const { args, duplicate_treatment, clauses } = fields(node, 'args', 'duplicate_treatment', 'clauses')
  const values = args.map((argument: Node) => {
    const { Unnamed: value } = fields(argument, 'Unnamed')
    return value === 'Wildcard' ? '*' : expression(fields(value, 'Expr').Expr, context)
  })
  return spaced(
    duplicate_treatment === 'Distinct' && 'DISTINCT',
    values.join(', '),
    ...clauses.map((clause: Node) => ordering(fields(clause, 'OrderBy').OrderBy, context)),
  )
}

function call(node: Node, context: Context): string {
  const { args, filter, over, parameters } = fields(node, 'name', 'args', 'filter', 'over', 'parameters')
  const name = folded(plainName(node.name, 'function'))
  if (!FUNCTIONS.includes(name))
    refuse(`The function ${JSON.stringify(name)} is not allowed. These are: ${FUNCTIONS.join(', ')}.`)
  pick({ None: true }, parameters)
  return spaced(
    args === 'None' ? name : `${name}(${callArguments(fields(args, 'List').List, context)})`,
    filter && `FILTER (WHERE ${expression(filter, context)})`,
    over && `OVER ${window(over, context)}`,
  )
}

function literal(node: Node): string {
  const [kind, value] = variant(node.value)
  if (kind === 'SingleQuotedString') return sqlText(value)
  if (kind === 'Number' && /^[\d.]+(e[+-]?\d+)?$/i.test(value[0])) return value[0]
  if (kind === 'Placeholder') refuse('There are no parameters here. Write each value into the SQL.')
  return pick({ Null: 'NULL', Boolean: value ? 'TRUE' : 'FALSE' }, kind)
}

function name({ value, quote_style }: Node, context: Context): string {
  context.use(value)
  // As in SQLite itself, a word in double quotes that names no column is text.
  return quote_style === '"' ? `"${value.replaceAll('"', '""')}"` : quoteName(value)
}

const suffix =
  (words: string): Emit =>
  (node, context) =>
    `${expression(node, context)} ${words}`

const between =
  (words: string): Emit =>
  ([left, right], context) =>
    `${expression(left, context)} ${words} ${expression(right, context)}`

const matching =
  (word: string): Emit =>
  (node, context) => {
    const { expr, negated, pattern, escape_char } = fields(
      node,
      'expr',
      'negated',
      'pattern',
      'escape_char',
      'regexp',
    )
    const escaping = escape_char && `ESCAPE ${expression(escape_char, context)}`
    return spaced(expression(expr, context), negated && 'NOT', word, expression(pattern, context), escaping)
  }

/** Brackets are kept and none are added, so precedence is SQLite's own. */
const EXPRESSIONS: Readonly<Record<string, Emit>> = {
  Value: literal,
  Identifier: name,
  CompoundIdentifier(parts, context) {
    if (parts.length !== 2) refuse('Name a column as table.column, without a schema.')
    context.use(parts[1].value)
    return `${quoteName(parts[0].value)}.${quoteName(parts[1].value)}`
  },
  Nested: (node, context) => `(${expression(node, context)})`,
  Tuple: (nodes, context) => `(${list(nodes, context)})`,
  Subquery: (node, context) => `(${context.query(node)})`,
  Exists: (node, context) =>
    spaced(fields(node, 'subquery', 'negated').negated && 'NOT', `EXISTS (${context.query(node.subquery)})`),
  UnaryOp: (node, context) =>
    `${pick(OPERATORS, fields(node, 'op', 'expr').op)} ${expression(node.expr, context)}`,
  BinaryOp: (node, context) =>
    between(pick(OPERATORS, fields(node, 'left', 'op', 'right').op))([node.left, node.right], context),
  IsNull: suffix('IS NULL'),
  IsNotNull: suffix('IS NOT NULL'),
  IsTrue: suffix('IS TRUE'),
  IsNotTrue: suffix('IS NOT TRUE'),
  IsFalse: suffix('IS FALSE'),
  IsNotFalse: suffix('IS NOT FALSE'),
  IsDistinctFrom: between('IS NOT'),
  IsNotDistinctFrom: between('IS'),
  Like: matching('LIKE'),
  RLike: matching('REGEXP'),
  In(node, context) {
    const [kind, target] = variant(fields(node, 'expr', 'target', 'negated').target)
    if (kind !== 'List' && kind !== 'Subquery') refuse('After IN, put a list or a SELECT in brackets.')
    const inside = kind === 'List' ? list(target, context) : context.query(target)
    return spaced(expression(node.expr, context), node.negated && 'NOT', `IN (${inside})`)
  },
  Between(node, context) {
    const { expr, negated, low, high } = fields(node, 'expr', 'negated', 'low', 'high')
    return spaced(
      expression(expr, context),
      negated && 'NOT',
      'BETWEEN',
      between('AND')([low, high], context),
    )
  },
  Case(node, context) {
    const { operand, conditions, else_result } = fields(node, 'operand', 'conditions', 'else_result')
    return spaced(
      'CASE',
      operand && expression(operand, context),
      ...conditions.map((when: Node) => `WHEN ${between('THEN')([when.condition, when.result], context)}`),
      else_result && `ELSE ${expression(else_result, context)}`,
      'END',
    )
  },
  Cast(node, context) {
    const { kind, expr, data_type } = fields(node, 'kind', 'expr', 'data_type')
    return `${pick({ Cast: 'CAST' }, kind)}(${expression(expr, context)} AS ${pick(TYPES, variant(data_type)[0])})`
  },
  Collate(node, context) {
    const collation = folded(plainName(fields(node, 'expr', 'collation').collation, 'collation'))
    return suffix(`COLLATE ${pick({ nocase: 'NOCASE', binary: 'BINARY', rtrim: 'RTRIM' }, collation)}`)(
      node.expr,
      context,
    )
  },
  Substring(node, context) {
    fields(node, 'expr', 'substring_from', 'substring_for', 'special', 'shorthand')
    if (!node.substring_from) refuse('Write substr(text, start) or substr(text, start, length).')
    return `substr(${list([node.expr, node.substring_from, node.substring_for].filter(Boolean), context)})`
  },
  Trim: (node, context) =>
    `trim(${list([fields(node, 'expr', 'trim_characters').expr, ...(node.trim_characters ?? [])], context)})`,
  Function: call,
}

/** Written afresh from the tree: no text of the caller's gets through, but as a quoted name or value. */
export function expression(node: Node, context: Context): string {
  const [kind, content] = variant(node)
  return pick(EXPRESSIONS, kind)(content, context)
}
