import { createMemory, createMemoryStore, createTools, MootError } from '@mootbook/core'
import { expect, test } from 'vitest'
import { NOTE } from './support/memory.js'

const storeWith = (capabilities = {}, extensions = {}) => {
  const store = createMemoryStore({ author: 'ann' })
  return { ...store, ...extensions, capabilities: { ...store.capabilities, ...capabilities } }
}
const plain = { open: () => storeWith() }
const notebook = { open: () => storeWith({}, { documents: {} }) }
const signed = { open: () => storeWith({ edit: false, remove: false, erase: false }) }
const history = { open: () => storeWith({ readOnly: true }) }
const broken = { open: () => Promise.reject(new MootError('UNREACHABLE', 'It is down.')) }

async function toolsOf(kbs, options = {}) {
  const definitions = kbs.map((kb, at) => ({ name: `kb${at}`, store: 'memory', writes: 'allow', ...kb }))
  return createTools(await createMemory({ kbs: definitions, scope: ['all'], agent: 'bot', ...options }))
}

/** Each argument and each choice, as in `write.action` and `write.action=edit`. */
const offersOf = (tools) =>
  tools.flatMap(({ name, inputSchema }) =>
    Object.entries(inputSchema.properties).flatMap(([field, { enum: choices = [] }]) =>
      ['', ...choices.map((choice) => `=${choice}`)].map((end) => `${name.slice(7)}.${field}${end}`),
    ),
  )
const everything = () => createTools(() => Promise.reject(new MootError('BAD_CONFIG', 'Line 3 is bad.')))

const READ_KB = ['search.kb', 'read.kb', 'list.kb']
const WRITE_KB = ['write.kb', 'contest.kb']
const CHANGE_DOCUMENTS = ['write.mode', 'write.title', 'write.to', 'write.at', 'write.confirm']
const DOCUMENTS = ['read.view', ...CHANGE_DOCUMENTS]
const REDACT = 'write.action=redact'
const DECIDE = ['write.pinned', 'write.verdict=accept', 'write.verdict=take', 'write.verdict=decline', REDACT]
const ONE_KB = [...READ_KB, ...WRITE_KB]
const USUAL = [...ONE_KB, ...DOCUMENTS, ...DECIDE]
const TRUSTED = { trustedAgents: ['bot'] }

test.each([
  ['one plain KB', [plain], {}, USUAL],
  ['a KB that is off', [plain, notebook], { scope: ['kb0'] }, USUAL],
  ['a KB whose writes are denied', [{ ...plain, writes: 'deny' }], {}, USUAL],
  ['trust in another agent', [plain], { trustedAgents: ['other'] }, USUAL],
  ['a trusted agent', [plain], TRUSTED, [...ONE_KB, ...DOCUMENTS]],
  ['a read-only KB beside it', [plain, history], {}, [...WRITE_KB, ...DOCUMENTS, ...DECIDE]],
  ['documents', [notebook], {}, [...ONE_KB, ...DECIDE]],
  [
    'documents to read only',
    [plain, { ...notebook, writes: 'deny' }],
    {},
    [...WRITE_KB, ...CHANGE_DOCUMENTS, ...DECIDE],
  ],
  [
    'a signed KB',
    [signed],
    TRUSTED,
    [...ONE_KB, ...DOCUMENTS, 'write.action=edit', 'write.action=remove', REDACT],
  ],
  ['a signed KB and a plain one', [signed, plain], TRUSTED, DOCUMENTS],
  ['a KB that cannot be opened', [signed, broken], {}, DECIDE],
])('with %s, the tools leave out only what could not be used', async (_, kbs, options, absent) => {
  const all = offersOf(await everything())
  expect(all).toEqual(expect.arrayContaining(absent))
  const expected = all.filter((offer) => !absent.includes(offer) && !absent.includes(offer.split('=')[0]))
  expect(offersOf(await toolsOf(kbs, options))).toEqual(expected)
})

test('the description names the actions that are offered, and no others', async () => {
  for (const tools of [await toolsOf([signed]), await toolsOf([plain]), await toolsOf([plain], TRUSTED)]) {
    const { description, inputSchema } = tools[3]
    for (const action of ['edit', 'remove', 'redact'])
      expect(description.includes(action)).toBe(inputSchema.properties.action.enum.includes(action))
  }
})

test('what is not offered is still read, and an error suggests only what is', async () => {
  const write = (await toolsOf([plain]))[3]
  const { entry } = (await write.execute({ ...NOTE, kb: 'kb0', pinned: false })).data
  const redact = { action: 'redact', id: entry.id }
  expect((await write.execute(redact)).text).toMatch(/^DENIED: .*person/)
  // A host would check the result of `parse` against the schema.
  expect(() => write.parse(redact)).toThrow(/action must be one of/)
  for (const args of [{ colour: 'red' }, { action: 'paint' }])
    expect((await write.execute(args)).text).not.toMatch(/redact|mode|pinned/)
})

test('the schemas take under 4,000 characters for one plain KB, and under 6,000 with everything', async () => {
  const sizeOf = (tools) =>
    JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })))
      .length
  expect(sizeOf(await toolsOf([plain]))).toBeLessThan(4_000)
  expect(sizeOf(await everything())).toBeLessThan(6_000)
})
