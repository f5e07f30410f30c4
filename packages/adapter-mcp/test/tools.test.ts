import { fileURLToPath } from 'node:url'
import { ResultSchema } from '@modelcontextprotocol/sdk/types.js'
import { TOOL_INSTRUCTIONS } from '@mootbook/core'
import { planGuidance, reviewGuidance } from '@mootbook/core/view'
import { expect, test } from 'vitest'
import { toAgentName } from '../src/session.js'
import { eventually, folder, NOTE, project } from './support.js'

const READING = ['memory_search', 'memory_read', 'memory_list']

test('the tools have annotations and output that fits their schemas, and carry dissent', async () => {
  const repo = project()
  const { client, call, ok, refused } = await repo.connect()
  // From here on, the client checks each result against the tool's output schema.
  const { tools } = await client.listTools()
  expect(tools.map(({ name }) => name)).toEqual([...READING, 'memory_write', 'memory_contest'])
  for (const { name, annotations, outputSchema } of tools) {
    expect(Object.keys(annotations)).toHaveLength(4)
    expect(annotations.readOnlyHint).toBe(READING.includes(name))
    expect(outputSchema.type).toBe('object')
  }
  expect((await ok('memory_search', { query: 'sqlite' })).hits).toEqual([])
  expect(repo.files()).toEqual({})

  const { id } = (await ok('memory_write', NOTE)).entry
  await ok('memory_contest', { id, reason: 'It locks up on NFS.' })
  for (const [tool, args] of [
    ['memory_search', { query: 'why sqlite?' }],
    ['memory_read', { id }],
    ['memory_list'],
  ]) {
    const { text, data } = await call(tool, args)
    for (const shown of [text, JSON.stringify(data)]) expect(shown).toMatch(/contested.*It locks up on NFS/s)
  }
  expect(await refused('memory_write', { action: 'edit', id, text: 'Mine.' })).toMatch(/^REFUSED: /)
  expect(await refused('memory_read', { id: 'zzzzzz' })).toMatch(/^NOT_FOUND: /)
  await expect(call('memory_forget')).rejects.toThrow(/-32602.*The tools are: memory_search/)
})

test('by default a result is its fenced text alone, so that a host cannot show it twice or unfenced', async () => {
  const repo = project()
  await repo.add(NOTE.text)
  const { client } = await repo.connect({ server: { structured: undefined } })
  expect((await client.listTools()).tools.filter((tool) => 'outputSchema' in tool)).toEqual([])
  const result = await client.callTool({ name: 'memory_search', arguments: { query: 'sqlite' } })
  expect(result.content[0].text).toMatch(/<memory>\n.*\n\| We chose SQLite.*\n<\/memory>$/)
  expect(JSON.stringify(result).split(NOTE.text)).toHaveLength(2)
})

test('F21: topics as a JSON string or a bare word are read, and another shape is named', async () => {
  const { ok, refused } = await project().connect()
  expect((await ok('memory_write', { topics: '["db","ci"]', text: 'One.' })).entry.topics).toEqual([
    'db',
    'ci',
  ])
  expect((await ok('memory_write', { topics: 'db', text: 'Two.' })).entry.topics).toEqual(['db'])
  expect(await refused('memory_write', { topics: { a: 1 }, text: 'Three.' })).toMatch(
    /^INVALID_INPUT: .*topics/,
  )
})

test('arguments sent as null or as a JSON string reach the tool, and an unknown method is still unknown', async () => {
  const { client, ok, refused } = await project().connect()
  await ok('memory_write', JSON.stringify(NOTE))
  expect((await ok('memory_list', null)).entries).toMatchObject([NOTE])
  expect(await refused('memory_write', 7)).toMatch(/^INVALID_INPUT: /)
  await expect(client.request({ method: 'tools/other' }, ResultSchema)).rejects.toMatchObject({
    code: -32601,
  })
})

test('the instructions and the prompts are the shared guidance', async () => {
  const { client } = await project().connect()
  expect(client.getInstructions()).toBe(TOOL_INSTRUCTIONS)
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(['plan', 'review'])
  const textOf = async (name) => (await client.getPrompt({ name })).messages[0].content.text
  expect([await textOf('plan'), await textOf('review')]).toEqual([planGuidance(), reviewGuidance()])
  await expect(textOf('other')).rejects.toThrow(/The prompts are: plan, review/)
})

test('--read-only lists the tools that read, and refuses the others', async () => {
  const repo = project()
  const id = await repo.add(NOTE.text)
  const before = repo.files()
  const { client, refused, texts } = await repo.stdio({ args: ['--read-only'] })
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(READING)
  expect(await texts()).toEqual([NOTE.text])
  expect(await refused('memory_write', NOTE)).toMatch(/^DENIED: /)
  expect(await refused('memory_contest', { id, reason: 'No.' })).toMatch(/^DENIED: /)
  expect(repo.files()).toEqual(before)
})

test.each([
  ['--agent', { args: ['--agent', 'flag', '--author', 'bo'], env: { MOOT_AGENT: 'env' } }, 'flag', 'bo'],
  ['MOOT_AGENT', { env: { MOOT_AGENT: 'env' } }, 'env', 'ann'],
  ["the client's name", { name: ' Some\n\x1bHost ' }, 'Some Host', 'ann'],
])('the agent recorded comes from %s', async (_, options, agent, author) => {
  const repo = project()
  await (await (options.args ? repo.stdio(options) : repo.connect(options))).ok('memory_write', NOTE)
  expect(await repo.stored()).toMatchObject([{ agent, author }])
})

test("any client's name becomes a valid name", () => {
  for (const blank of [undefined, '', ' \u200b\0', '\ud800']) expect(toAgentName(blank)).toBe('mcp-client')
  expect(toAgentName(`a${'😀'.repeat(200)}`)).toBe(`a${'😀'.repeat(127)}`)
})

test('--kb picks the KB that is written to', async () => {
  const repo = project()
  repo.userConfig({ kbs: { notes: { store: 'jsonl', path: folder(), writes: 'allow' } } })
  const { ok } = await repo.stdio({ args: ['--kb', 'notes'] })
  expect((await ok('memory_write', NOTE)).entry.kb).toBe('notes')
  expect(repo.files()).toEqual({})
})

test('a broken config is reported by each call, and calls work once it is mended', async () => {
  const repo = project()
  repo.put('.moot/config.json', '{ "writes": ')
  const { client, ok, refused, notices } = await repo.connect()
  expect((await client.listTools()).tools).toHaveLength(5)
  expect(await refused('memory_list')).toMatch(/^BAD_CONFIG: .*config\.json/)
  await expect(client.listResources()).rejects.toThrow(/config\.json/)

  repo.put('.moot/config.json', { kbs: { project: { store: 'unheard-of' } } })
  for (const tool of ['memory_list', 'memory_list']) expect(await refused(tool)).toContain('unheard-of')
  // A client that lists again at each notice would otherwise never stop.
  expect(notices).toEqual([])

  repo.put('.moot/config.json', {})
  await ok('memory_write', NOTE)
  await eventually(() => notices.map(({ method }) => method)).toContain('notifications/tools/list_changed')
})

test('a change to either config counts from the next call', async () => {
  const repo = project()
  const { ok, refused } = await repo.connect()
  await ok('memory_write', NOTE)
  repo.put('.moot/config.json', { writes: 'deny' })
  expect(await refused('memory_write', NOTE)).toMatch(/^DENIED: /)
  repo.put('.moot/config.json', {})
  await ok('memory_write', { ...NOTE, text: 'Again.' })
  repo.userConfig({ writes: 'deny' })
  expect(await refused('memory_write', NOTE)).toMatch(/^DENIED: /)
})

test("the tool list follows the store's capabilities", async () => {
  const repo = project()
  repo.userConfig({ stores: { echo: fileURLToPath(new URL('sql-store.mjs', import.meta.url)) } })
  const { client, call, texts, notices } = await repo.connect({ server: { readOnly: true } })
  const names = async () => (await client.listTools()).tools.map(({ name }) => name)
  expect(await names()).toEqual(READING)
  repo.put('.moot/config.json', { kbs: { project: { store: 'echo' } } })
  await texts()
  expect(notices.map(({ method }) => method)).toContain('notifications/tools/list_changed')
  expect(await names()).toEqual([...READING, 'memory_sql'])
  expect(await call('memory_sql', { sql: 'SELECT 7' })).toMatchObject({
    isError: false,
    text: expect.stringContaining('SELECT 7'),
  })
})
