// Writes SQL expressions afresh from the parser's tree. Whatever is not listed here is refused.
import { invalid } from '@mootbook/core/driver'
import { sqlText } from '../kernel/api.js'

/** A node of the parser's tree, whose own typings do not match what it returns. Check one with `allowFields`. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type Node = any

export function refuse(message: string): never {
  throw invalid(message)
}

function unsupported(what: string): never {
  const name = what.replace(/([a-z])([A-Z])/g, '$1 $2').replaceAll('_', ' ')
  return refuse(`This SQL uses something that is not allowed here (${name}). Write it as a plain SELECT.`)
}

/** Returns the kind and the content of a node that is one of several kinds. */
export function variant(node: Node): [string, Node] {
  return typeof node === 'string' ? [node, undefined] : (Object.entries(node)[0] as [string, Node])
}

function isBlank(value: unknown): boolean {
  return Array.isArray(value) ? value.length === 0 : (value ?? false) === false
}

/** Returns the node, or refuses it if it has any other field, so that no clause is dropped in silence. */
export function allowFields(node: Node, ...known: string[]): Node {
  for (const [field, value] of Object.entries(node)) {
    if (!known.includes(field) && !isBlank(value) && !/^span$|token$/.test(field)) unsupported(field)
  }
  return node
}

/** Refuses a kind that is not in the table. */
export function lookUp<Value>(table: Readonly<Record<string, Value>>, kind: unknown): Value {
  if (typeof kind === 'string' && Object.hasOwn(table, kind)) return table[kind] as Value
  return unsupported(variant(kind)[0])
}

/** Refuses a name of several parts, such as `main.blocks`. */
export function plainName(parts: Node[], what: string): string {
  const names = parts.map((part) => String(allowFields(part, 'Identifier').Identifier.value))
  if (names.length !== 1) refuse(`Name the ${what} without a schema: ${JSON.stringify(names.at(-1))}.`)
  return names[0] as string
}

/** Uses backticks, because SQLite would take a misspelt name in double quotes for text. */
export function quoteName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``
}

/** SQLite folds the case of ASCII letters only. */
export function lowerCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => letter.toLowerCase())
}

/** Joins the parts that are present with spaces. */
export function words(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ')
}

/** What an expression needs from the statement around it. */
export interface Context {
  query(node: Node): string
  /** Notes that a column of this name is used. */
  use(column: string): void
}

/** None of them reads a file or a table, or makes a value of a size that the caller chooses. */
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
    const { sort, nulls_first } = allowFields(
      allowFields(node, 'expr', 'options').options,
      'sort',
      'nulls_first',
    )
    const nulls = typeof nulls_first === 'boolean' && `NULLS ${nulls_first ? 'FIRST' : 'LAST'}`
    return words(expression(node.expr, context), sort && lookUp({ Asc: 'ASC', Desc: 'DESC' }, sort), nulls)
  }
  return terms.length > 0 ? `ORDER BY ${terms.map(term).join(', ')}` : ''
}

export function window(node: Node, context: Context): string {
  const [kind, spec] = variant(node)
  if (kind === 'NamedWindow') return quoteName(spec.value)
  const { partition_by, window_frame: frame } = allowFields(spec, 'partition_by', 'order_by', 'window_frame')
  const bound = (edge: Node): string => {
    const [side, size] = variant(edge ?? 'CurrentRow')
    if (side === 'CurrentRow') return 'CURRENT ROW'
    const direction = lookUp({ Preceding: 'PRECEDING', Following: 'FOLLOWING' }, side)
    return `${size ? expression(size, context) : 'UNBOUNDED'} ${direction}`
  }
  if (frame) allowFields(frame, 'units', 'start_bound', 'end_bound')
  return `(${words(
    partition_by.length > 0 && `PARTITION BY ${list(partition_by, context)}`,
    ordering(spec.order_by, context),
    frame &&
      `${lookUp(FRAME_UNITS, frame.units)} BETWEEN ${bound(frame.start_bound)} AND ${bound(frame.end_bound)}`,
  )})`
}

function callArguments(node: Node, context: Context): string {
  const { args, duplicate_treatment, clauses } = allowFields(node, 'args', 'duplicate_treatment', 'clauses')
  const values = args.map((argument: Node) => {
    const { Unnamed: value } = allowFields(argument, 'Unnamed')
    return value === 'Wildcard' ? '*' : expression(allowFields(value, 'Expr').Expr, context)
  })
  return words(
    duplicate_treatment === 'Distinct' && 'DISTINCT',
    values.join(', '),
    ...clauses.map((clause: Node) => ordering(allowFields(clause, 'OrderBy').OrderBy, context)),
  )
}

function call(node: Node, context: Context): string {
  const { args, filter, over, parameters } = allowFields(node, 'name', 'args', 'filter', 'over', 'parameters')
  const name = lowerCase(plainName(node.name, 'function'))
  if (!FUNCTIONS.includes(name))
    refuse(`The function ${JSON.stringify(name)} is not allowed. These are: ${FUNCTIONS.join(', ')}.`)
  lookUp({ None: true }, parameters)
  return words(
    args === 'None' ? name : `${name}(${callArguments(allowFields(args, 'List').List, context)})`,
    filter && `FILTER (WHERE ${expression(filter, context)})`,
    over && `OVER ${window(over, context)}`,
  )
}

function literal(node: Node): string {
  const [kind, value] = variant(node.value)
  if (kind === 'SingleQuotedString') return sqlText(value)
  if (kind === 'Number' && /^[\d.]+(e[+-]?\d+)?$/i.test(value[0])) return value[0]
  if (kind === 'Placeholder') refuse('There are no parameters here. Write each value into the SQL.')
  return lookUp({ Null: 'NULL', Boolean: value ? 'TRUE' : 'FALSE' }, kind)
}

function name({ value, quote_style }: Node, context: Context): string {
  context.use(value)
  // As in SQLite itself, a word in double quotes that names no column is text.
  return quote_style === '"' ? `"${value.replaceAll('"', '""')}"` : quoteName(value)
}

const suffix =
  (operator: string): Emit =>
  (node, context) =>
    `${expression(node, context)} ${operator}`

const infix =
  (operator: string): Emit =>
  ([left, right], context) =>
    `${expression(left, context)} ${operator} ${expression(right, context)}`

const matching =
  (word: string): Emit =>
  (node, context) => {
    allowFields(node, 'expr', 'negated', 'pattern', 'escape_char', 'regexp')
    const { expr, negated, pattern, escape_char } = node
    const escaping = escape_char && `ESCAPE ${expression(escape_char, context)}`
    return words(expression(expr, context), negated && 'NOT', word, expression(pattern, context), escaping)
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
    words(
      allowFields(node, 'subquery', 'negated').negated && 'NOT',
      `EXISTS (${context.query(node.subquery)})`,
    ),
  UnaryOp: (node, context) =>
    `${lookUp(OPERATORS, allowFields(node, 'op', 'expr').op)} ${expression(node.expr, context)}`,
  BinaryOp: (node, context) =>
    infix(lookUp(OPERATORS, allowFields(node, 'left', 'op', 'right').op))([node.left, node.right], context),
  IsNull: suffix('IS NULL'),
  IsNotNull: suffix('IS NOT NULL'),
  IsTrue: suffix('IS TRUE'),
  IsNotTrue: suffix('IS NOT TRUE'),
  IsFalse: suffix('IS FALSE'),
  IsNotFalse: suffix('IS NOT FALSE'),
  IsDistinctFrom: infix('IS NOT'),
  IsNotDistinctFrom: infix('IS'),
  Like: matching('LIKE'),
  RLike: matching('REGEXP'),
  In(node, context) {
    const [kind, target] = variant(allowFields(node, 'expr', 'target', 'negated').target)
    if (kind !== 'List' && kind !== 'Subquery') refuse('After IN, put a list or a SELECT in brackets.')
    const inside = kind === 'List' ? list(target, context) : context.query(target)
    return words(expression(node.expr, context), node.negated && 'NOT', `IN (${inside})`)
  },
  Between(node, context) {
    const { expr, negated, low, high } = allowFields(node, 'expr', 'negated', 'low', 'high')
    return words(expression(expr, context), negated && 'NOT', 'BETWEEN', infix('AND')([low, high], context))
  },
  Case(node, context) {
    const { operand, conditions, else_result } = allowFields(node, 'operand', 'conditions', 'else_result')
    return words(
      'CASE',
      operand && expression(operand, context),
      ...conditions.map((when: Node) => `WHEN ${infix('THEN')([when.condition, when.result], context)}`),
      else_result && `ELSE ${expression(else_result, context)}`,
      'END',
    )
  },
  Cast(node, context) {
    const { kind, expr, data_type } = allowFields(node, 'kind', 'expr', 'data_type')
    return `${lookUp({ Cast: 'CAST' }, kind)}(${expression(expr, context)} AS ${lookUp(TYPES, variant(data_type)[0])})`
  },
  Collate(node, context) {
    const collation = lowerCase(plainName(allowFields(node, 'expr', 'collation').collation, 'collation'))
    const keyword = lookUp({ nocase: 'NOCASE', binary: 'BINARY', rtrim: 'RTRIM' }, collation)
    return `${expression(node.expr, context)} COLLATE ${keyword}`
  },
  Substring(node, context) {
    allowFields(node, 'expr', 'substring_from', 'substring_for', 'special', 'shorthand')
    if (!node.substring_from) refuse('Write substr(text, start) or substr(text, start, length).')
    return `substr(${list([node.expr, node.substring_from, node.substring_for].filter(Boolean), context)})`
  },
  Trim: (node, context) =>
    `trim(${list([allowFields(node, 'expr', 'trim_characters').expr, ...(node.trim_characters ?? [])], context)})`,
  Function: call,
}

/** The caller's text gets through only as a quoted name or value. */
export function expression(node: Node, context: Context): string {
  const [kind, content] = variant(node)
  return lookUp(EXPRESSIONS, kind)(content, context)
}
