import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { folder } from './support/cli.js'
import { hooked, notes, POOL, RETRIES, textOf } from './support/hook.js'

const { root, fill, raw, files } = hooked()
const file = join(root, 'src/pool.ts')
const prompt = 'Why do webhook retries stop?'
const patch = (header) =>
  `*** Begin Patch\r\n*** Add File: new.ts\r\n+x\r\n*** ${header}: src/pool.ts\r\n@@\r\n-a\r\n+b\r\n*** End Patch`
const tool = (tool_name, tool_input) => ({ tool_name, tool_input })
let sessions = 0
let before: unknown

beforeAll(async () => {
  await fill()
  before = files()
})

async function call(host, event, fields, shape = host) {
  const id = `session-${sessions++}`
  const common =
    shape === 'cursor'
      ? { conversation_id: id, session_id: id, workspace_roots: [root], cursor_version: '2.4.0' }
      : { session_id: id, cwd: root, transcript_path: '/none.jsonl' }
  const { status, out, err } = await raw(
    ['hook', host],
    JSON.stringify({ ...common, hook_event_name: event, ...fields }),
  )
  expect({ status, err }).toEqual({ status: 0, err: '' })
  expect(files()).toEqual(before)
  return out
}

test.each([
  ['claude', 'SessionStart', { source: 'startup' }, RETRIES],
  ['claude', 'UserPromptSubmit', { prompt }, RETRIES],
  ['claude', 'PreToolUse', tool('Edit', { file_path: file }), POOL],
  ['claude-code', 'PreToolUse', tool('Write', { file_path: file, content: '}'.repeat(300_000) }), POOL],
  ['codex', 'SessionStart', { source: 'startup' }, RETRIES],
  ['codex', 'UserPromptSubmit', { prompt }, RETRIES],
  ['codex', 'PreToolUse', tool('apply_patch', { command: patch('Update File') }), POOL],
  ['codex', 'PreToolUse', tool('apply_patch', { command: patch('Move to') }), POOL],
  ['gemini', 'SessionStart', { source: 'startup' }, RETRIES],
  ['gemini-cli', 'BeforeAgent', { prompt }, RETRIES],
  ['gemini', 'AfterTool', tool('replace', { file_path: 'src/pool.ts' }), POOL],
  ['vscode', 'SessionStart', { source: 'new' }, RETRIES],
  ['vs-code', 'UserPromptSubmit', { prompt }, RETRIES],
  ['vscode', 'PreToolUse', tool('replace_string_in_file', { filePath: file }), POOL],
  [
    'vscode',
    'PreToolUse',
    tool('multi_replace_string_in_file', { replacements: [{ filePath: file }] }),
    POOL,
  ],
  ['vscode-copilot', 'PostToolUse', tool('apply_patch', { input: patch('Delete File') }), POOL],
  ['vscode', 'PostToolUse', tool('read_file', { filePath: file }), POOL],
  ['vscode', 'PostToolUse', tool('run_in_terminal', { command: 'cat src/pool.ts' }), POOL],
  ['claude', 'PreToolUse', tool('Read', { file_path: file }), POOL],
  ['claude', 'PostToolUseFailure', tool('Bash', { command: 'cat src/pool.ts gone.ts' }), POOL],
  ['claude', 'SubagentStart', { agent_id: 'sub' }, RETRIES],
  ['gemini', 'AfterTool', tool('read_many_files', { include: ['src/pool.ts'] }), POOL],
])('%s gets context on %s, and nothing but context (%#)', async (host, event, fields, text) => {
  expect(JSON.parse(await call(host, event, fields))).toEqual({
    hookSpecificOutput: { hookEventName: event, additionalContext: expect.stringContaining(`| ${text}`) },
  })
})

test.each([
  ['cursor', 'sessionStart', {}, RETRIES],
  ['cursor', 'beforeSubmitPrompt', { prompt }, RETRIES],
  [
    'cursor',
    'preToolUse',
    { ...tool('Write', { file_path: file }), workspace_roots: [folder(), root] },
    POOL,
  ],
  ['cursor', 'postToolUse', tool('Read', { file_path: file }), POOL],
  [
    'cursor',
    'postToolUse',
    tool('Shell', { command: 'cat pool.ts', working_directory: join(root, 'src') }),
    POOL,
  ],
  ['claude', 'beforeSubmitPrompt', { prompt }, RETRIES],
])('Cursor gets its own shape from the hook for %s on %s', async (host, event, fields, text) => {
  expect(JSON.parse(await call(host, event, fields, 'cursor'))).toEqual({
    additional_context: expect.stringContaining(text),
  })
})

test.each([
  ['vscode', 'PostToolUse', tool('list_dir', { path: file })],
  ['gemini', 'BeforeTool', tool('replace', { file_path: file })],
  ['claude', 'PreToolUse', tool('Edit', { file_path: join(folder(), 'src/pool.ts') })],
  ['claude', 'PreToolUse', tool('Edit', null)],
  ['claude', 'UserPromptSubmit', { prompt: 'thanks, go on' }],
  ['claude', 'UserPromptSubmit', {}],
  ['claude', 'Stop', { prompt }],
])('%s gets nothing on a %s that memory has no part in (%#)', async (host, event, fields) => {
  expect(await call(host, event, fields)).toBe('')
})

test('Copilot CLI gets its own shape, and sends a patch as a bare string', async () => {
  expect(JSON.parse(await call('copilot', 'PostToolUse', tool('Edit', patch('Update File'))))).toEqual({
    additionalContext: expect.stringContaining(POOL),
  })
})

test('VS Code may use its older spelling, and leave out the folder and the session', async () => {
  const send = async () =>
    textOf(
      (
        await raw(
          ['-C', root, 'hook', 'vscode'],
          JSON.stringify({ hookEventName: 'UserPromptSubmit', prompt }),
        )
      ).out,
    )
  expect(await send()).toContain(RETRIES)
  expect(await send()).toBe('')
})

test('Codex gets no more than its limit in tokens, in any script', async () => {
  const { segment, ask } = hooked()
  segment(notes(9, (at) => `webhook ${at} ${'缓存'.repeat(400)}`))
  expect(Buffer.byteLength(await ask('webhook', { session_id: 'a' }))).toBeGreaterThan(10_000)
  const text = await ask('webhook', {}, 'codex')
  expect(text).toContain('缓存')
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(7500)
})
