import type { Status } from '@mootbook/core'
import type { Verb } from './verbs.js'

// The two tables of the lifecycle, written out here so that they do not depend on the code under test.

const STATUS_BY_VERB: string = `
  .          edit     remove  support   contest   evidence  supersede  accept   retract   upkeep     purge
  proposed   proposed removed supported contested proposed  superseded accepted retracted proposed   removed
  supported  proposed removed supported contested supported superseded accepted retracted supported  removed
  contested  -        -       contested contested contested superseded accepted retracted contested  removed
  accepted   -        -       -         contested -         superseded -        retracted accepted   removed
  retracted  -        -       -         -         -         -          -        -         retracted  removed
  superseded -        -       -         -         -         -          -        -         superseded removed
  removed    -        -       -         -         -         -          -        -         -          removed`

/** Symmetric, so only one half is given. */
const CONCURRENT_PAIRS: string = `
  .         edit      remove     support    contest    evidence   supersede  accept   retract   purge
  edit      conflict
  remove    conflict  removed
  support   proposed  removed    supported
  contest   contested conflict   contested  contested
  evidence  proposed  removed    supported  contested  proposed
  supersede conflict  superseded superseded superseded superseded conflict
  accept    conflict  conflict   accepted   contested  accepted   superseded accepted
  retract   conflict  retracted  retracted  contested  retracted  superseded conflict retracted
  purge     removed   removed    removed    removed    removed    removed    removed  removed   removed`

type Table<Row, Cell> = ReadonlyMap<Row, ReadonlyMap<Verb, Cell>>

function parse<Row, Cell>(table: string): Table<Row, Cell> {
  const [header = [], ...rows] = table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ +/))
  return new Map(
    rows.map(([row, ...cells]) => [
      row as Row,
      new Map(cells.map((cell, index) => [header[index + 1] as Verb, cell as Cell])),
    ]),
  )
}

const AFTER: Table<Status, Status | '-'> = parse(STATUS_BY_VERB)

export const VERBS: readonly Verb[] = [...(AFTER.get('proposed')?.keys() ?? [])]

export type Outcome = Status | 'conflict'

export const CONCURRENT: Table<Verb, Outcome> = parse(CONCURRENT_PAIRS)

/** Null for a refusal. */
export function statusAfter(status: Status, verb: Verb): Status | null {
  const cell = AFTER.get(status)?.get(verb)
  return cell === undefined || cell === '-' ? null : cell
}
