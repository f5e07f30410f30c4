// How to run each host offline, and how its model calls its tools.
import { spawn } from 'node:child_process'
import { appendFileSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import type { Machine } from './machine.js'
import type { Step } from './model.js'

export const REPOSITORY = fileURLToPath(new URL('../../..', import.meta.url))

export const WHY_SKIPPED = process.env.MOOT_TEST_HOSTS
  ? process.env.MOOT_TEST_HOSTS_SKIP
  : 'run "npm run test:hosts"'

export interface Host {
  name: string
  title: string
  npm: string
  /** The name that its changes are recorded under. */
  agent: string
  /** Points it at the model, and answers its question whether to trust the folder. Resolves to its variables. */
  prepare(machine: Machine): Promise<Record<string, string>> | Record<string, string>
  /** One prompt in print mode. Edits and shell commands are allowed, and nothing else. */
  command(prompt: string, options: { resume?: boolean }): string[]
  /** For a host that loads no project settings in a sub-folder: the commands that install our plugin. */
  plugin?: { install: string[][]; flags?: string[] }
  read(path: string): Step
  shell(command: string): Step
  create(path: string, text: string): Step
  edit(path: string, before: string, after: string): Step
  memory(tool: string, args: object): Step
  /** The steps that run a subagent and wait for it, and how a subagent ends. */
  delegate?(task: string): Step[]
  endTask?: Step
  enterWorktree?: Step
  /** A conversation of this many tokens is compacted. */
  fullContext: number
  /** Where it does only the nearest thing to a scenario, by the scenario's name. The docs' table shows these. */
  notes: Record<string, string>
}

const STARTED_THERE = 'If started there'
const BEFORE_ANSWER = 'Before the answer'

const claude: Host = {
  name: 'claude',
  title: 'Claude Code',
  npm: '@anthropic-ai/claude-code',
  agent: 'claude-code',
  prepare({ put, home, root, url }) {
    put(join(home, '.claude.json'), {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ['made-up'] },
      projects: { [root]: { hasTrustDialogAccepted: true } },
    })
    return {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
      DISABLE_TELEMETRY: '1',
    }
  },
  command: (prompt, { resume }) => [
    ...['claude', '-p', prompt, '--permission-mode', 'acceptEdits', '--allowedTools=Bash'],
    ...(resume ? ['--continue'] : []),
  ],
  plugin: {
    install: [
      ['claude', 'plugin', 'marketplace', 'add', '<repository>'],
      ['claude', 'plugin', 'install', 'mootbook@mootbook'],
    ],
    flags: ['--allowedTools=mcp__mootbook'],
  },
  read: (file_path) => ({ tool: 'Read', args: { file_path } }),
  shell: (command) => ({ tool: 'Bash', args: { command } }),
  create: (file_path, content) => ({ tool: 'Write', args: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({
    tool: 'Edit',
    args: { file_path, old_string, new_string },
  }),
  memory: (tool, args) => ({ tool: `mcp__mootbook__${tool}`, args }),
  delegate: (prompt) => [{ tool: 'Agent', args: { description: 'Task', prompt, run_in_background: false } }],
  enterWorktree: { tool: 'EnterWorktree', args: { name: 'side' } },
  fullContext: 990_000,
  notes: {
    subfolder: 'With the plugin',
    pinned: 'At its top',
    question: 'After the answer; in print mode, before',
  },
}

/** Codex's present models call its tools from a script. */
const script = (tool: string, args: unknown): Step => ({
  tool: 'exec',
  args: `const result = await tools.${tool}(${JSON.stringify(args)}); text(result.output ?? result.content?.map((part) => part.text).join() ?? '')`,
})
const patch = (...lines: string[]) =>
  script('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'))
const signed = (sign: string, text: string) => text.trimEnd().replace(/^/gm, sign)

/** Stores what "Trust all" does in Codex's terminal interface. Codex itself gives each hook's key and hash. */
export async function trustCodexHooks({ home, root, env }: Machine) {
  const server = spawn('codex', ['app-server'], { cwd: root, env, stdio: ['pipe', 'pipe', 'ignore'] })
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`)
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } })
  send({ method: 'initialized' })
  send({ id: 2, method: 'hooks/list', params: { cwds: [root] } })
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result } = JSON.parse(line)
    if (id !== 2) continue
    for (const { key, currentHash } of result.data[0].hooks)
      appendFileSync(
        join(home, '.codex/config.toml'),
        `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
      )
    server.stdin.end()
  }
}

const codex: Host = {
  name: 'codex',
  title: 'Codex',
  npm: '@openai/codex',
  agent: 'codex-mcp-client',
  async prepare(machine) {
    machine.put(
      join(machine.home, '.codex/config.toml'),
      `model_provider = "scripted"
      allow_login_shell = false
      # On a busy machine it would send its first request before the server is up.
      mcp_optional_startup_grace_ms = 60000
      sandbox_mode = "workspace-write"
      # The home folder lies in /tmp, and must be read-only as a real one is.
      sandbox_workspace_write.exclude_slash_tmp = true
      analytics.enabled = false
      features.plugins = false
      [model_providers.scripted]
      name = "scripted"
      base_url = "${machine.url}/v1"
      env_key = "MODEL_KEY"
      wire_api = "responses"
      [projects."${machine.root}"]
      trust_level = "trusted"\n`,
    )
    await trustCodexHooks(machine)
    return { MODEL_KEY: 'made-up' }
  },
  command: (prompt, { resume }) => ['codex', 'exec', ...(resume ? ['resume', '--last'] : []), prompt],
  read: (path) => script('exec_command', { cmd: `sed -n '1,200p' ${path}` }),
  shell: (cmd) => script('exec_command', { cmd, yield_time_ms: 30_000 }),
  create: (path, text) => patch(`*** Add File: ${path}`, signed('+', text)),
  edit: (path, before, after) =>
    patch(`*** Update File: ${path}`, '@@', signed('-', before), signed('+', after)),
  memory: (tool, args) => script(`mcp__mootbook__${tool}`, args),
  delegate: (message) => [
    {
      tool: 'spawn_agent',
      namespace: 'collaboration',
      args: { task_name: 'task', message, fork_turns: 'none' },
    },
    { tool: 'wait_agent', namespace: 'collaboration', args: {} },
  ],
  fullContext: 990_000,
  notes: { worktree: STARTED_THERE, question: BEFORE_ANSWER },
}

const gemini: Host = {
  name: 'gemini',
  title: 'Gemini CLI',
  npm: '@google/gemini-cli',
  agent: 'gemini-cli-mcp-client',
  prepare({ put, home, root, url }) {
    put(join(home, '.gemini/settings.json'), {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
    })
    put(join(home, '.gemini/trustedFolders.json'), { [root]: 'TRUST_PARENT' })
    return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'made-up', GEMINI_CLI_NO_RELAUNCH: 'true' }
  },
  command: (prompt, { resume }) => [
    ...['gemini', '-p', prompt, '-m', 'gemini-2.5-pro', '--approval-mode', 'auto_edit'],
    ...['--allowed-tools=run_shell_command', ...(resume ? ['--resume', 'latest'] : [])],
  ],
  plugin: {
    install: [['gemini', 'extensions', 'install', '<repository>', '--consent']],
    flags: ['--allowed-tools=mcp_mootbook_memory_write'],
  },
  read: (file_path) => ({ tool: 'read_file', args: { file_path } }),
  shell: (command) => ({ tool: 'run_shell_command', args: { command } }),
  create: (file_path, content) => ({ tool: 'write_file', args: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({
    tool: 'replace',
    args: { file_path, old_string, new_string, instruction: 'Change it.' },
  }),
  memory: (tool, args) => ({ tool: `mcp_mootbook_${tool}`, args }),
  delegate: (prompt) => [{ tool: 'invoke_agent', args: { agent_name: 'generalist', prompt } }],
  endTask: { tool: 'complete_task', args: { result: { response: 'Done.' } } },
  fullContext: 900_000,
  notes: {
    compaction: 'One request later',
    subfolder: 'With the extension',
    pinned: 'At its top',
    worktree: STARTED_THERE,
    question: BEFORE_ANSWER,
  },
}

const copilot: Host = {
  name: 'copilot',
  title: 'Copilot CLI',
  npm: '@github/copilot',
  agent: 'copilot-cli',
  prepare({ put, home, root, url }) {
    put(join(home, '.copilot/config.json'), { trustedFolders: [join(root, '..')] })
    // It unpacks itself there on its first run, which is slow.
    const unpacked = join(process.env.MOOT_TEST_HOSTS, 'copilot-cache')
    for (const folder of [unpacked, join(home, '.cache')]) mkdirSync(folder, { recursive: true })
    symlinkSync(unpacked, join(home, '.cache/copilot'))
    return {
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'made-up',
      COPILOT_MODEL: 'scripted',
      COPILOT_OFFLINE: 'true',
    }
  },
  command: (prompt, { resume }) => [
    ...['copilot', '-p', prompt, '--silent', '--allow-tool=write', '--allow-tool=shell'],
    ...(resume ? ['--continue'] : []),
  ],
  read: (path) => ({ tool: 'view', args: { path } }),
  shell: (command) => ({ tool: 'bash', args: { command, description: 'Run' } }),
  create: (path, file_text) => ({ tool: 'create', args: { path, file_text } }),
  edit: (path, old_str, new_str) => ({ tool: 'edit', args: { path, old_str, new_str } }),
  memory: (tool, args) => ({ tool: `mootbook-${tool}`, args }),
  delegate: (prompt) => [
    {
      tool: 'task',
      args: { name: 'task', description: 'Task', prompt, agent_type: 'general-purpose', mode: 'sync' },
    },
  ],
  fullContext: 990_000,
  notes: { compaction: 'One request later', worktree: STARTED_THERE, question: BEFORE_ANSWER },
}

const opencode: Host = {
  name: 'opencode',
  title: 'opencode',
  npm: 'opencode-ai',
  agent: 'opencode',
  prepare({ put, home, url }) {
    const scripted = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: 'made-up' },
      models: { m: { limit: { context: 100_000, output: 1000 } } },
    }
    put(join(home, '.config/opencode/opencode.json'), { model: 'scripted/m', provider: { scripted } })
    const off = ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD']
    // It would otherwise wait for the registry, to install the types for plugins.
    return {
      ...Object.fromEntries(off.map((each) => [`OPENCODE_DISABLE_${each}`, '1'])),
      npm_config_offline: 'true',
    }
  },
  command: (prompt, { resume }) => [
    'opencode',
    'run',
    ...(resume ? ['--continue'] : []),
    ...prompt.split(' '),
  ],
  read: (filePath) => ({ tool: 'read', args: { filePath } }),
  shell: (command) => ({ tool: 'bash', args: { command, description: 'Run' } }),
  create: (filePath, content) => ({ tool: 'write', args: { filePath, content } }),
  edit: (filePath, oldString, newString) => ({ tool: 'edit', args: { filePath, oldString, newString } }),
  memory: (tool, args) => ({ tool: `mootbook_${tool}`, args }),
  delegate: (prompt) => [{ tool: 'task', args: { description: 'Task', prompt, subagent_type: 'general' } }],
  fullContext: 99_999,
  notes: { worktree: STARTED_THERE, question: BEFORE_ANSWER },
}

const PI_ADAPTER = join(REPOSITORY, 'packages/adapter-pi')
const PI = ['node', join(PI_ADAPTER, 'node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js')]

const pi: Host = {
  name: 'pi',
  title: 'pi',
  npm: '@earendil-works/pi-coding-agent',
  agent: 'pi',
  prepare({ put, home, url }) {
    const scripted = {
      baseUrl: `${url}/v1`,
      api: 'openai-completions',
      apiKey: 'made-up',
      models: [{ id: 'm' }],
    }
    put(join(home, '.pi/agent/models.json'), { providers: { scripted } })
    // `packages` is what the `pi install` that init prints would write.
    put(join(home, '.pi/agent/settings.json'), {
      packages: [PI_ADAPTER],
      compaction: { keepRecentTokens: 1 },
    })
    return { PI_OFFLINE: '1' }
  },
  command: (prompt, { resume }) => [
    ...PI,
    '--model',
    'scripted/m',
    ...(resume ? ['--continue'] : []),
    '-p',
    prompt,
  ],
  read: (path) => ({ tool: 'read', args: { path } }),
  shell: (command) => ({ tool: 'bash', args: { command } }),
  create: (path, content) => ({ tool: 'write', args: { path, content } }),
  edit: (path, oldText, newText) => ({ tool: 'edit', args: { path, edits: [{ oldText, newText }] } }),
  memory: (tool, args) => ({ tool, args }),
  fullContext: 125_000,
  notes: { subagent: 'Has none', pinned: 'Has an adapter', worktree: STARTED_THERE, question: BEFORE_ANSWER },
}

export const HOSTS: readonly Host[] = [claude, codex, gemini, copilot, opencode, pi]
