import { eventFault } from '@mootbook/core'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import projectSchema from '../../packages/sdk/schema/project.json' with { type: 'json' }
import userSchema from '../../packages/sdk/schema/user.json' with { type: 'json' }
import { blocksIn, PAGES } from './pages.js'

const ajv = new Ajv({ strict: true })
const SCHEMAS = { '.moot/config.json': projectSchema, '~/.config/mootbook/config.json': userSchema }
const CONFIG_FIELDS = Object.keys(userSchema.properties).filter(
  (name) => !['$schema', 'version'].includes(name),
)

/** A config must fit the schema that its title names, or either if it has none. Other JSON need only parse. */
function faultOf({ title, text }) {
  const value = JSON.parse(text)
  if (title === undefined && 'v' in value && 'type' in value) return eventFault(value)
  const isConfig = title === undefined ? CONFIG_FIELDS.some((name) => name in value) : title in SCHEMAS
  if (!isConfig) return undefined
  const schemas = title === undefined ? Object.values(SCHEMAS) : [SCHEMAS[title]]
  return schemas.some((schema) => ajv.validate(schema, value)) ? undefined : ajv.errorsText()
}

test.each(blocksIn(PAGES, 'json').map((block) => [block.place, block]))('%s is valid', (_, block) => {
  expect(faultOf(block)).toBeUndefined()
})

test.each([
  { text: '{ "kbs": { "a": { "writes": "maybe" } } }' },
  { text: '{ "stores": { "my-store": true } }', title: '.moot/config.json' },
  { text: '{ "v": 1, "type": "contest" }' },
])('$text is caught', (block) => {
  expect(faultOf(block)).toEqual(expect.any(String))
})
