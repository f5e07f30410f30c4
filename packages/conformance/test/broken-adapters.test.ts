import { createMemory, createMemoryStore, createTools } from '@mootbook/core'
import { expect, test } from 'vitest'
import { testAdapter, toolCallOf, toolReplyOf } from '../src/index.js'

/** The plain tools, as a custom agent has them, with one fault. */
const embedded =
  ({ settings = {}, call: alter = (call) => call, reply: spoil = (reply) => reply } = {}) =>
  async ({ store, writes }, { approves }) => {
    const memory = await createMemory({
      kbs: [{ name: 'project', store: 'memory', writes: settings.writes ?? writes, open: () => store }],
      agent: 'custom',
      approve: approves === undefined ? undefined : () => approves,
      ...settings,
    })
    const tools = await createTools(memory)
    return {
      agent: 'custom',
      close() {},
      async call(call) {
        const { name, args } = toolCallOf(alter(call))
        return spoil(toolReplyOf(await tools.find((tool) => tool.name === name).execute(args)))
      },
    }
  }

const suite = (connect, register) =>
  testAdapter({
    name: 'embedded',
    create: ({ writes }) => ({ store: createMemoryStore({ author: 'ann' }), writes }),
    connect,
    peers: { itself: embedded() },
    test: register,
  })

suite(embedded(), test)

test.each([
  ['records no agent', { settings: { agent: undefined } }, 'a write is stored'],
  ['drops a field', { call: ({ kind: _, ...call }) => call }, 'a write is stored'],
  ['changes spacing', { call: (call) => ({ ...call, text: call.text?.replace('\t', ' ') }) }, 'text stays'],
  [
    'prints no contests',
    { reply: (reply) => ({ ...reply, text: reply.text.replace(/OPEN CONTEST.*/s, '') }) },
    'a contest shows',
  ],
  [
    'returns no contests',
    { reply: (reply) => ({ ...reply, entries: reply.entries.map((entry) => ({ ...entry, contests: [] })) }) },
    'through itself',
  ],
  ['swallows errors', { reply: (reply) => ({ ...reply, error: undefined }) }, 'bad input'],
  [
    'erases when asked to remove',
    { call: (call) => (call.verb === 'remove' ? { ...call, verb: 'redact' } : call) },
    'edit, remove and redact',
  ],
  ['ignores deny', { settings: { writes: 'allow' } }, 'deny stops'],
  ['writes unattended', { settings: { allowUnattendedWrites: true } }, 'nobody to ask'],
  ['takes no for yes', { settings: { approve: () => true } }, 'says no'],
  ['never asks', { settings: { approve: undefined } }, 'the user approves'],
])('an adapter that %s fails the scenario meant for it', async (_, fault, title) => {
  const bodies = []
  suite(embedded(fault), (each, body) => each.includes(title) && bodies.push(body))
  expect(bodies).toHaveLength(1)
  await expect(bodies[0]()).rejects.toMatchObject({ code: 'ERR_ASSERTION' })
})
