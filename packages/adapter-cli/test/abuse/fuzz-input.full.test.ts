import { isAbsolute, join } from 'node:path'
import { createMemoryStore, LIMITS, MootError } from '@mootbook/core'
import { openProject } from '@mootbook/sdk'
import { expect, test, vi } from 'vitest'
import { expectLinear, fuzzer, seedsFor } from '../../../../test/support/fuzz.js'
import { findCredential } from '../../../core/src/secrets/patterns.js'
import { readConfigFile } from '../../../sdk/src/config/json-file.js'
import { parseHookCall } from '../../../sdk/src/hooks/call.js'
import { describeToolUse } from '../../../sdk/src/hooks/tool-use.js'
import { eventLine, folder, open, put, snapshot } from '../../../store-jsonl/test/helpers.js'
import { parseSelect, Statement } from '../../../store-siyuan/src/sql/statement.js'

const SEEDS = seedsFor(2, 40)
const times = (count, make) => Array.from({ length: count }, make)

/** Resolves to the code of a refusal. Any other failure is passed on. */
const refusalCode = (work, codes) =>
  Promise.resolve()
    .then(work)
    .then(
      () => undefined,
      (error) =>
        error instanceof MootError && codes.includes(error.code) ? error.code : Promise.reject(error),
    )

const QUERIES = [
  '"retry loop" AND (cache OR que*) NOT redis',
  'src/db node:fs size"10',
  '清空缓存 Zürich',
  'a* OR "b c"*',
]

test.each(SEEDS)(
  'F1: no query fails, and one that is pasted from an entry finds it (seed %i)',
  async (seed) => {
    const { pick, spoilText, pumped } = fuzzer(seed)
    const stores = [open(folder()), createMemoryStore()]
    for (const query of times(40, () => spoilText(spoilText(pick(QUERIES))))) {
      const pasted = `walrus ${query}`.toWellFormed().replaceAll('\0', ' ')
      for (const store of stores) {
        await refusalCode(() => store.search({ query }), query.trim() === '' ? ['INVALID_INPUT'] : [])
        const { entry } = await store.write({ topics: ['notes'], text: pasted })
        const { hits } = await store.search({ query: pasted, limit: 100 })
        expect(
          hits.map((hit) => hit.entry.key),
          JSON.stringify(pasted),
        ).toEqual([entry.key])
        await store.remove({ ids: [entry.key] })
      }
    }
    await stores[0].save('a b ab')
    for (const long of times(
      12,
      () => `a${pumped(LIMITS.queryLength - 1, ['a AND ', 'NOT ', '("', 'ab* ', ' OR b'])}`,
    ))
      await expectLinear(long, (query) => stores[0].search({ query }))
  },
)

test.each(SEEDS)('no text is slow to check, index or show (seed %i)', async (seed) => {
  const { pumped } = fuzzer(seed)
  const labels = [
    'password',
    'pwd=',
    'token ',
    'Cookie: ',
    'auth":"',
    'curl ',
    'docker login ',
    '://a:',
    'eyJ',
    '-----BEGIN ',
  ]
  for (const text of times(15, () => pumped(200_000, labels))) await expectLinear(text, findCredential)
  for (const long of times(5, () => pumped(200_000))) {
    const root = folder()
    // In a clone, no field is held to its limit.
    const fields = { topics: ['db', long], author: long, at: long, evidence: [{ ref: long }] }
    await expectLinear(long, async (text) => {
      put(root, '.moot/log/a.jsonl', eventLine(`walrus ${text}`, fields))
      const memory = await openProject(root)
      expect((await memory.search({ query: 'walrus' })).hits).toHaveLength(1)
      await memory.context({ query: 'walrus' })
      await memory.close()
    })
  }
})

const PROJECT = {
  version: 1,
  writes: 'allow',
  defaultKBs: ['team', 'mine'],
  kbs: {
    project: { store: 'jsonl', layout: 'own' },
    team: { store: 'claims', writes: 'ask' },
    mine: { writes: 'allow' },
  },
}

test.each(SEEDS)(
  "no config of a clone opens the user's KB to writes, or writes outside it (seed %i)",
  async (seed) => {
    const { below, spoilJson, spoilText, pumped } = fuzzer(seed)
    const [outside, home] = [folder(), folder()]
    vi.stubEnv('XDG_CONFIG_HOME', home)
    put(home, 'mootbook/config.json', JSON.stringify({ kbs: { mine: { store: 'jsonl', path: outside } } }))
    const kin = [
      'allow',
      'jsonl',
      { store: 'jsonl', path: outside, logDir: outside, root: outside, writes: 'allow' },
    ]
    const outcomes = new Set()
    for (let round = 0; round < 50; round++) {
      const json = JSON.stringify(spoilJson(PROJECT, kin), null, 1)
      const root = folder()
      put(root, '.moot/config.json', below(3) ? json : spoilText(json))
      const use = async () => {
        const memory = await openProject(root, { kb: 'all', author: 'ada', onWarning: () => {} })
        const write = (kb) => refusalCode(() => memory.write({ kb, topics: ['db'], text: 'x' }), ['DENIED'])
        try {
          expect(await write('mine')).toBe('DENIED')
          await write('project')
        } finally {
          await memory.close()
        }
      }
      outcomes.add(await refusalCode(use, ['BAD_CONFIG', 'UNSUPPORTED']))
    }
    expect([...outcomes]).toEqual(expect.arrayContaining([undefined, 'BAD_CONFIG']))
    expect(snapshot(outside)).toEqual({})
    expect({}.polluted).toBeUndefined()
    for (const long of times(12, () => pumped(300_000, ['{"a":', '/*', ', ', '\\"', '\n'])))
      await expectLinear(long, (text) =>
        refusalCode(() => readConfigFile(put(folder(), 'a.json', text)), ['BAD_CONFIG']),
      )
  },
)

test.each(SEEDS)("a spoilt user's config is refused by name, without its token (seed %i)", async (seed) => {
  const { below, spoilJson, spoilText } = fuzzer(seed)
  const [root, home] = [folder(), folder()]
  vi.stubEnv('XDG_CONFIG_HOME', home)
  // No KB is in SiYuan and no embedder is on, so nothing here is ever dialled.
  const config = {
    ...{
      version: 1,
      writes: 'ask',
      defaultKBs: ['mine'],
      writeConfirmTimeout: 5,
      allowUnattendedWrites: false,
    },
    kbs: { mine: { store: 'jsonl', path: folder(), layout: 'own', writes: 'allow' } },
    projects: { [root]: { kbs: { project: { writes: 'deny' } } } },
    stores: { theirs: './absent.mjs' },
    siyuan: { token: 'hunter22' },
  }
  for (let round = 0; round < 80; round++) {
    const json = JSON.stringify(spoilJson(config), null, 1)
    put(home, 'mootbook/config.json', below(3) ? json : spoilText(json))
    const said = []
    try {
      const memory = await openProject(root, { onWarning: ({ message }) => said.push(message) })
      const { unanswered = [] } = await memory.list().finally(() => memory.close())
      for (const { code } of unanswered) expect(['BAD_CONFIG', 'UNSUPPORTED'], json).toContain(code)
      said.push(...unanswered.map(({ message }) => message))
    } catch (error) {
      expect(error, json).toMatchObject({
        code: 'BAD_CONFIG',
        message: expect.stringContaining(join(home, 'mootbook')),
      })
      said.push(error.message)
    }
    expect(said.join()).not.toContain('hunter22')
  }
})

const HOOK_CALLS = [
  { hook_event_name: 'SessionStart', source: 'clear', session_id: 's', agent_id: 'a', cwd: '/repo' },
  { hookEventName: 'beforeSubmitPrompt', prompt: 'Why?', workspace_roots: ['/a', '/b'], cursor_version: '1' },
  {
    hook_event_name: 'PreToolUse',
    tool_name: 'Edit',
    tool_input: { file_path: '/a/b', replacements: [{ path: 'c' }] },
  },
  {
    hook_event_name: 'PreToolUse',
    tool_name: 'apply_patch',
    tool_input: { command: ['*** Begin Patch\n*** Add File: a.ts\n'] },
  },
  {
    hook_event_name: 'PostToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'cd a && cat "b c" *.d', workdir: 'e' },
  },
]

function readHookCall(input) {
  const call = parseHookCall({ name: 'claude' }, input)
  return call && { ...call, ...describeToolUse(call.tool.name, call.tool.input, call.cwd, 0) }
}

test.each(SEEDS)(
  "F19: a host's spoilt input is passed over, or gives a whole call (seed %i)",
  async (seed) => {
    const { pick, spoilJson, pumped } = fuzzer(seed)
    const calls = times(1000, () =>
      readHookCall(JSON.parse(JSON.stringify(spoilJson(pick(HOOK_CALLS))))),
    ).filter(Boolean)
    expect(calls.length).toBeGreaterThan(200)
    for (const { prompt, dir, files } of calls)
      expect([typeof prompt, [dir, ...files].every(isAbsolute)]).toEqual(['string', true])
    for (const long of times(10, () =>
      pumped(1_000_000, ['\n*** Add File: ', '../', 'cd a;', '*** Begin Patch']),
    ))
      for (const call of HOOK_CALLS.slice(1))
        await expectLinear(long, (text) =>
          readHookCall({ ...call, cwd: text, prompt: text, tool_input: text }),
        )
  },
)

const SQL =
  "WITH a AS (SELECT id, count(*) n FROM refs GROUP BY 1) SELECT b.* FROM blocks b JOIN a USING (id) WHERE content LIKE '%x%' AND n IN (1, 2) ORDER BY 1 LIMIT 5"

// That a statement stays in scope is fuzzed against a kernel, in store-siyuan/test/sql/scope.test.ts.
test.each(SEEDS)('spoilt SQL is refused as input, and leaves the parser working (seed %i)', async (seed) => {
  const { spoilText, pumped } = fuzzer(seed)
  const scoped = (sql) =>
    refusalCode(
      async () => new Statement(await parseSelect(sql)).sql([{ part: 'box' }], 10, 0),
      ['INVALID_INPUT'],
    )
  for (const sql of times(150, () => spoilText(SQL))) await scoped(sql)
  for (const long of times(
    15,
    () => `SELECT ${pumped(LIMITS.queryLength - 7, ['(', '1,', 'a.', '(SELECT ', '/* ', '['])}`,
  ))
    await expectLinear(long, scoped)
  expect(await scoped(SQL)).toBeUndefined()
})
