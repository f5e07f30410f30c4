// Finds what keeps a host from using a set-up that is whole: hooks that are switched off, a folder or hook that this
// user has not trusted, and tools that wait for approval.
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import type { HealthCheck } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { findRepository, isWithin, sha256 } from '@mootbook/node'
import type { Drafts } from '../files/drafts.js'
import { fault, warning } from './checks.js'
import { planCopilotApproval } from './copilot.js'
import { type Host, hostHome, isInstalled, SERVER_NAME } from './hosts.js'
import { getField, readSetting, readUserFile, type Source, toList } from './settings-file.js'
import { findServer, mcpFile, missingApprovals } from './wiring.js'

/** One host's settings: those of the project by their path in it, and the user's by their name in the host's folder. */
interface Settings {
  drafts: Drafts
  host: Host
  inProject(name: string): Source
  ofUser(name: string): Source
  /** Whether a folder that the user has trusted holds the project, or the main checkout of its worktree. */
  covers(folder: unknown): boolean
}

interface Findings {
  /** The files that could turn hooks off, with the one that wins first. */
  files: Source[]
  /** The path of that setting, and the value that turns them off. */
  off: readonly [path: string[], value: boolean]
  isTrusted: boolean
  /** Set if it asks before it runs our tools: how to approve them. */
  approval?: string | false
  more?: HealthCheck[]
}

const DISABLE_ALL: Findings['off'] = [['disableAllHooks'], true]

function entriesOf(value: unknown): [string, unknown][] {
  return Object.entries(isObject(value) ? value : {})
}

function serverSetting({ drafts, host: { mcp } }: Settings, key: string): unknown {
  return mcp && getField(findServer(drafts.open(mcpFile(drafts, mcp)), mcp.section)?.settings, key)
}

function inspectClaude({ drafts, host, inProject, ofUser, covers }: Settings): Findings {
  const state = readUserFile(join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'))
  const files = [
    inProject('.claude/settings.local.json'),
    inProject('.claude/settings.json'),
    ofUser('settings.json'),
  ]
  return {
    files,
    off: DISABLE_ALL,
    isTrusted: entriesOf(readSetting(state, 'projects')).some(
      ([folder, project]) => covers(folder) && getField(project, 'hasTrustDialogAccepted'),
    ),
    approval: missingApprovals(drafts, host).length > 0 && 'Run: moot init --host claude',
    more: files
      .filter((file) => toList(readSetting(file, 'disabledMcpjsonServers')).includes(SERVER_NAME))
      .map(({ name }) =>
        fault(`${name} turns Mootbook's server off.`, 'Take it out of "disabledMcpjsonServers".'),
      ),
  }
}

/** What Codex stores when the user trusts a hook. A hook that has changed since has another hash, and does not run. */
function hashCodexHook(event_name: string, group: unknown, hook: unknown): string {
  const command =
    (process.platform === 'win32' && getField(hook, 'commandWindows')) || getField(hook, 'command')
  const hooks = [{ async: false, command, timeout: getField(hook, 'timeout') ?? 600, type: 'command' }]
  const json = JSON.stringify({ event_name, hooks, matcher: getField(group, 'matcher') })
  return `sha256:${sha256(Buffer.from(json)).toString('hex')}`
}

/** Codex keeps the state of each hook under its file, its event and its place. */
function checkCodexHooks({ inProject, ofUser, covers }: Settings): HealthCheck[] {
  const states = entriesOf(readSetting(ofUser('config.toml'), 'hooks', 'state'))
  const ours = entriesOf(readSetting(inProject('.codex/hooks.json'), 'hooks')).flatMap(([event, groups]) =>
    toList(groups).flatMap((group, at) => {
      const hooks = toList(getField(group, 'hooks'))
      const index = hooks.findIndex((hook) => /hook codex/.test(JSON.stringify(hook)))
      const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase()
      const state = states.find(
        ([key]) => key.endsWith(`hooks.json:${name}:${at}:${index}`) && covers(dirname(dirname(key))),
      )?.[1]
      const isTrusted = getField(state, 'trusted_hash') === hashCodexHook(name, group, hooks[index])
      return index < 0 ? [] : { event, isTrusted, isOff: getField(state, 'enabled') === false }
    }),
  )
  const off = ours.flatMap(({ event, isOff }) => (isOff ? event : [])).join(', ')
  const untrusted = ours.flatMap(({ event, isTrusted }) => (isTrusted ? [] : event)).join(', ')
  if (off) return [fault(`Its hooks for ${off} are switched off.`, 'In Codex, turn them on in /hooks.')]
  const fix = 'Start Codex here, and trust them when it asks, or in /hooks.'
  return untrusted
    ? [warning(`Its hooks for ${untrusted} are not yet trusted, so they do not run.`, fix)]
    : []
}

function inspectCodex(settings: Settings): Findings {
  const { host, inProject, ofUser, covers } = settings
  return {
    files: [inProject('.codex/config.toml'), ofUser('config.toml')],
    off: [['features', 'hooks'], false],
    isTrusted: entriesOf(readSetting(ofUser('config.toml'), 'projects')).some(
      ([folder, project]) => covers(folder) && getField(project, 'trust_level') === 'trusted',
    ),
    approval:
      serverSetting(settings, 'default_tools_approval_mode') !== 'approve' &&
      'Give the server: default_tools_approval_mode = "approve"',
    more: isInstalled(host) ? checkCodexHooks(settings) : [],
  }
}

function inspectGemini(settings: Settings): Findings {
  const { inProject, ofUser, covers } = settings
  const user = ofUser('settings.json')
  const files = [inProject('.gemini/settings.json'), user]
  const [, level] =
    entriesOf(readSetting(ofUser('trustedFolders.json')))
      .filter(([folder, level]) => covers(level === 'TRUST_PARENT' ? dirname(folder) : folder))
      .sort(([a], [b]) => b.length - a.length)[0] ?? []
  return {
    files,
    off: [['hooksConfig', 'enabled'], false],
    isTrusted:
      process.env.GEMINI_CLI_TRUST_WORKSPACE === 'true' ||
      readSetting(user, 'security', 'folderTrust', 'enabled') === false ||
      String(level).startsWith('TRUST'),
    approval: serverSetting(settings, 'trust') !== true && 'Give the server: "trust": true',
    more: files
      .filter((file) => /hook gemini/.test(String(readSetting(file, 'hooksConfig', 'disabled'))))
      .map(({ name }) =>
        fault(`${name} switches Mootbook's hooks off.`, 'Take them out of "hooksConfig.disabled".'),
      ),
  }
}

function inspectCopilot({ drafts, host, inProject, ofUser, covers }: Settings): Findings {
  const own = [ofUser('settings.json'), ofUser('config.json')]
  return {
    files: [
      inProject('.github/copilot/settings.local.json'),
      inProject('.github/copilot/settings.json'),
      ...own,
    ],
    off: DISABLE_ALL,
    isTrusted: own.some((file) => toList(readSetting(file, 'trustedFolders')).some(covers)),
    approval:
      isInstalled(host) && planCopilotApproval(drafts.root, host, 'add') && 'Run: moot init --host copilot',
  }
}

const INSPECTORS: Readonly<Record<string, (settings: Settings) => Findings>> = {
  claude: inspectClaude,
  codex: inspectCodex,
  gemini: inspectGemini,
  copilot: inspectCopilot,
}

export function checkSwitches(drafts: Drafts, host: Host): HealthCheck[] {
  const checkouts = [
    drafts.root,
    dirname(findRepository(drafts.root)?.commonDir ?? join(drafts.root, '.git')),
  ]
  const findings = INSPECTORS[host.name]?.({
    drafts,
    host,
    inProject: (name) => drafts.open(name),
    ofUser: (name) => readUserFile(join(hostHome(host), name)),
    covers: (folder) =>
      typeof folder === 'string' && checkouts.some((checkout) => isWithin(folder, checkout)),
  })
  if (!findings) return []
  const { files, off, isTrusted, approval, more = [] } = findings
  const [path, value] = off
  const decisive = files.find((file) => readSetting(file, ...path) !== undefined)
  const checks: HealthCheck[] = []
  if (decisive && readSetting(decisive, ...path) === value)
    checks.push(fault(`${decisive.name} turns all hooks off.`, `Take "${path.join('.')}" out.`))
  // A teammate's host is no concern of this user's.
  if (!isTrusted && isInstalled(host))
    checks.push(
      warning(
        'It does not trust this folder yet, so it may ignore the set-up.',
        `Start ${host.title} here, and trust the folder.`,
      ),
    )
  if (approval) checks.push(warning("It asks before it runs Mootbook's tools.", approval))
  return [...checks, ...more]
}
