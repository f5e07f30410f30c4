import { type Amendment, LIMITS, MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'

type Field = readonly [fits: (value: unknown) => boolean, expected: string]
type Fields = ReadonlyMap<string, Field>

const ANY: Field = [() => true, '']
const LIST: Field = [Array.isArray, 'a list']
const NAME: Field = [
  (value) => typeof value === 'string' && value.length <= LIMITS.nameLength && !/\p{Cc}/u.test(value),
  `one line of at most ${LIMITS.nameLength} characters`,
]
const EVENT: Field = [
  (value) => value === null || (typeof value === 'string' && value !== ''),
  "an event's id or null",
]
const SETTINGS: Field = [(value) => value === null || isObject(value), 'an object or null']

function fieldsOf(fields: Record<string, Field>): Fields {
  return new Map(Object.entries(fields))
}

const COMMON: Record<string, Field> = { action: ANY, author: ANY, agent: ANY }
const REVIEW: Fields = fieldsOf({
  quorum: [Number.isInteger, 'a whole number'],
  share: LIST,
  advocates: LIST,
})
const ACTIONS: ReadonlyMap<unknown, Fields> = new Map([
  ['found', fieldsOf(COMMON)],
  ['admit', fieldsOf({ ...COMMON, member: ANY, name: NAME, rights: LIST, budget: ANY })],
  ['revoke', fieldsOf({ ...COMMON, member: ANY, last: EVENT })],
  ['set', fieldsOf({ ...COMMON, anyone: LIST, budget: ANY, review: SETTINGS })],
])

function checkFields(given: object, fields: Fields): void {
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue
    const field = fields.get(name)
    if (!field) {
      const known = [...fields.keys()].join(', ')
      throw new MootError('INVALID_INPUT', `Unknown field ${JSON.stringify(name)}. It may have: ${known}.`)
    }
    const [fits, expected] = field
    if (!fits(value)) throw new MootError('INVALID_INPUT', `${name} must be ${expected}.`)
  }
}

/** What is signed stays, so a misspelt or mistyped field is refused. The values are checked in the new policy. */
export function checkAmendment(change: Amendment): void {
  const fields = ACTIONS.get(change.action)
  if (!fields) throw new MootError('INVALID_INPUT', 'action must be found, admit, revoke or set.')
  checkFields(change, fields)
  if (change.action === 'set' && change.review) checkFields(change.review, REVIEW)
}
