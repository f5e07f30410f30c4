import { expect, test } from 'vitest'
import { hostAgent } from '../src/project/host-agent.js'

test.each([
  ['claude-code', { CLAUDECODE: '1', CLAUDE_CODE_CHILD_SESSION: '1' }],
  ['codex-mcp-client', { CODEX_THREAD_ID: '019a-77' }],
  ['gemini-cli-mcp-client', { GEMINI_CLI: '1' }],
  ['copilot-cli', { COPILOT_CLI: '1' }],
  ['pi', { AI_AGENT: 'pi', PI_CODING_AGENT: 'true', PI_SESSION_ID: 'a1' }],
  ['opencode', { OPENCODE: '1', AGENT: '1' }],
  ['cursor-vscode', { CURSOR_AGENT: '1', CURSOR_TRACE_ID: 'a1' }],
  ['Visual Studio Code', { COPILOT_AGENT: '1', AI_AGENT: 'github_copilot_vscode_agent' }],
  ['devin', { AI_AGENT: 'devin@2.0' }],
  ['codex-mcp-client', { OPENCODE: '1', OPENCODE_TERMINAL: '1', CODEX_THREAD_ID: '019a-77' }],
])('the shell of %s is known by %j', (agent, env) => {
  expect(hostAgent(env)).toBe(agent)
})

test.each([
  ["an editor with Claude Code's extension", { CLAUDECODE: '1', CLAUDE_CODE_SSE_PORT: '4000' }],
  ["Cursor's terminal", { CURSOR_TRACE_ID: 'a1', TERM_PROGRAM: 'vscode' }],
  ["opencode's terminal", { OPENCODE: '1', AGENT: '1', OPENCODE_TERMINAL: '1' }],
  ['a ! command in pi', { AI_AGENT: 'pi', PI_CODING_AGENT: 'true' }],
  ['a shell that holds settings for agents', { CODEX_HOME: '/c', COPILOT_MODEL: 'm', GEMINI_API_KEY: 'k' }],
  ['a shell with emptied markers', { GEMINI_CLI: '', AI_AGENT: ' ' }],
])('%s is a person', (_, env) => {
  expect(hostAgent(env)).toBeUndefined()
})

test('tests run as a person, even when an agent starts them', () => {
  expect(hostAgent(process.env)).toBeUndefined()
})
