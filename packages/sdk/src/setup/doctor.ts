// `moot doctor`: checks the configs, each KB, git, and all that init sets up for the hosts.
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { type HealthCheck, MootError, messageOf, type Warning } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { CONFIG_FILE, gitLine, gitList, listNotCheckedOut } from '@mootbook/node'
import { MEMORY_FOLDERS } from '../config/built-in.js'
import { findKb, type Kb, kbNamesIn, resolveKbs } from '../config/kbs.js'
import { readProjectConfig, readUserConfig, type UserConfig, type Warn } from '../config/read.js'
import { findRoot } from '../config/root.js'
import { contextFor, loadStore } from '../config/stores.js'
import { findStoreModule } from '../config/third-party.js'
import type { Drafts } from '../files/drafts.js'
import { openProject } from '../project/open.js'
import { adviceOnMissing, DEFAULT_COMMAND, fetchesPackage, findMissingPart, shellLine } from './command.js'
import { adviceOnGitHook } from './git-hook.js'
import { AGENTS_FILE, HOSTS, type Host, hostFiles, isInstalled, isUsedIn, SERVER_NAME } from './hosts.js'
import { JOURNAL_FILE, Journal, KNOWN_FILES, openDrafts } from './journal.js'
import { getField, readSetting } from './settings-file.js'
import {
  addedCommands,
  findHook,
  findServer,
  HOOK_TIMEOUT_SECONDS,
  inspectPi,
  isBareHook,
  mcpFile,
  missingInstructions,
  seesInstructions,
  type Wired,
} from './wiring.js'

export interface DiagnoseOptions {
  /** The KBs to probe: a name, or names with commas between them. All by default. */
  kb?: string
  /** The path of the `moot` script, for advice on how to install it. */
  program?: string
}

export interface Check extends HealthCheck {
  subject: string
}

export interface Diagnosis {
  /** False if any check is a fault. */
  ok: boolean
  root: string
  checks: Check[]
}

/** The warnings with which all of the memory is still read. Any other is a fault. */
const MILD_WARNINGS: readonly string[] = [
  'IGNORED_SETTING',
  'NO_CACHE',
  'NO_PIN',
  'NO_AUTHOR',
  'NEW_KEY',
  'GNOSIS_UNREAD',
]
const FIXES: Readonly<Record<string, string>> = {
  BAD_LINE: 'Mend that line, restore it from git, or delete it.',
  BAD_FILE: 'Put the real file there, or delete it.',
}
const MAX_WARNINGS = 20
const READABLE_BY_OTHERS = 0o044

const ok = (message: string): HealthCheck => ({ status: 'ok', message })
const warning = (message: string, fix?: string): HealthCheck => ({ status: 'warning', message, fix })
const fault = (message: string, fix?: string): HealthCheck => ({ status: 'fault', message, fix })

/** Runs the checks of one subject. If they throw, that is a fault, and stops no other subject. */
async function about(subject: string, work: () => HealthCheck[] | Promise<HealthCheck[]>): Promise<Check[]> {
  try {
    return (await work()).map((check) => ({ subject, ...check }))
  } catch (error) {
    return [{ subject, ...fault(messageOf(error)) }]
  }
}

/** A link out of the repository may well be meant, as into a folder of dotfiles, so it is only a warning. */
function unlessLinkedOut(work: () => HealthCheck[]): HealthCheck[] {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof MootError && error.code === 'UNTRUSTED')) throw error
    return [warning(`Not checked. ${error.message}`)]
  }
}

export async function diagnose(dir: string, { kb = 'all', program }: DiagnoseOptions): Promise<Diagnosis> {
  const root = findRoot(dir)
  const absent = listNotCheckedOut(root, [...MEMORY_FOLDERS, ...KNOWN_FILES])
  if (absent.length > 0) {
    // The other checks would take each of those files for missing.
    const message = `This sparse checkout leaves out ${absent.join(', ')}, so nothing else was checked.`
    const fix = `In the project's folder, run: git sparse-checkout add ${absent.join(' ')}`
    return { ok: false, root, checks: [{ subject: 'git', ...fault(message, fix) }] }
  }
  const parts = [checkMemory(root, kb), about('git', () => checkGit(root)), checkHosts(root, program)]
  const checks = (await Promise.all(parts)).flat()
  return { ok: checks.every(({ status }) => status !== 'fault'), root, checks }
}

// The configs and the KBs

async function checkMemory(root: string, asked: string): Promise<Check[]> {
  const checks: Check[] = []
  const reported: Warning[] = []
  async function checkConfig<Config extends { file: string }>(
    subject: string,
    read: (warn: Warn) => Config,
  ): Promise<Config | undefined> {
    let config: Config | undefined
    const found = await about(subject, () => {
      const warnings: Warning[] = []
      config = read((each) => warnings.push(each))
      reported.push(...warnings)
      if (warnings.length > 0) return warningsAsChecks(warnings)
      return [ok(existsSync(config.file) ? config.file : 'none, so the defaults apply')]
    })
    checks.push(...found)
    return config
  }
  const project = await checkConfig('project config', (warn) => readProjectConfig(root, warn))
  const user = await checkConfig('user config', readUserConfig)
  if (user) {
    checks.push(...(await about('user config', () => checkPrivacy(user))))
    for (const name of user.stores.keys())
      checks.push({ subject: `store ${name}`, ...checkAllowedStore(name, user, root) })
  }
  if (!project || !user)
    return [...checks, { subject: 'KBs', ...warning('Not checked.', 'Mend the config, and run this again.') }]

  const all = resolveKbs(root, project, user)
  const wanted = kbNamesIn(asked).flatMap((name) => (name === 'all' ? all : findKb(all, name)))
  const probed = all
    .filter((kb) => wanted.includes(kb))
    .map((kb) => about(`KB ${kb.name}`, () => checkKb(root, kb, user, reported)))
  return [...checks, ...(await Promise.all(probed)).flat()]
}

function warningsAsChecks(warnings: readonly Warning[]): HealthCheck[] {
  const checks = warnings.map(({ code, message }) =>
    (MILD_WARNINGS.includes(code) ? warning : fault)(message, FIXES[code]),
  )
  const rest = checks.splice(MAX_WARNINGS)
  if (rest.length === 0) return checks
  const kind = rest.some(({ status }) => status === 'fault') ? fault : warning
  return [...checks, kind(`${rest.length} more.`, 'Mend those above, and run this again.')]
}

function checkPrivacy({ file, raw }: UserConfig): HealthCheck[] {
  if (process.platform === 'win32' || !holdsSecret(raw) || !(statSync(file).mode & READABLE_BY_OTHERS))
    return []
  return [
    fault(
      `${file} holds a token or password, and others can read it.`,
      `Run: chmod 600 ${shellLine([file])}`,
    ),
  ]
}

function holdsSecret(value: unknown, name: string = ''): boolean {
  if (isObject(value)) return Object.entries(value).some(([key, inner]) => holdsSecret(inner, key))
  if (typeof value !== 'string') return false
  return /token|password|secret/i.test(name) || /:\/\/[^/@]*:[^/@]+@|[?&]password=/.test(value)
}

/** Says which code an allowed name would run, and runs none. A missing module is a fault only for a KB that needs it. */
function checkAllowedStore(name: string, user: UserConfig, root: string): HealthCheck {
  try {
    const file = findStoreModule(name, user, root)
    return file
      ? ok(file)
      : warning('A built-in store has this name, so yours is never used.', 'Give it another.')
  } catch (error) {
    return warning(messageOf(error))
  }
}

async function checkKb(
  root: string,
  kb: Kb,
  user: UserConfig,
  reported: readonly Warning[],
): Promise<HealthCheck[]> {
  const warnings: Warning[] = []
  const onWarning = (each: Warning): void => {
    const known = [...reported, ...warnings.slice(0, MAX_WARNINGS)]
    if (!known.some(({ message }) => message === each.message)) warnings.push(each)
  }
  const memory = await openProject(root, { kb: kb.name, onWarning })
  try {
    const { state, message } = await memory.probe()
    const module = await loadStore(kb.store, user, root)
    const own = await module.checkHealth?.(await contextFor(module, kb, user, { root, onWarning }))
    return [
      state === 'ready'
        ? ok(`store ${kb.store}, writes ${kb.writes}${message ? `, ${message}` : ''}`)
        : fault(message ?? `Its store says "${state}".`),
      ...warningsAsChecks(warnings.filter((each) => each.message !== message)),
      ...(own ?? []),
    ]
  } finally {
    await memory.close()
  }
}

// Git

async function checkGit(root: string): Promise<HealthCheck[]> {
  if (!(await gitLine(root, 'rev-parse', '--git-dir')))
    return [
      warning(
        'This is not a repository that git can read, so memory is not shared.',
        'Run "git status" to see why.',
      ),
    ]
  const isLog = (path: string): boolean => path.endsWith('.jsonl')
  const listOthers = async (...flags: string[]): Promise<string[]> => {
    const args = ['ls-files', '-z', '--others', '--exclude-standard', ...flags, '--', ...MEMORY_FOLDERS]
    const paths = (await gitList(root, ...args)) ?? []
    return paths.filter((path) => isLog(path) || [CONFIG_FILE, JOURNAL_FILE].includes(path))
  }
  const folder = MEMORY_FOLDERS.findLast((each) => existsSync(join(root, each))) ?? MEMORY_FOLDERS[0]
  const [untracked, ignored, ignoredNext, hookAdvice] = await Promise.all([
    listOthers(),
    listOthers('--ignored'),
    // This path stands for the file that the next write makes.
    gitLine(root, '--no-literal-pathspecs', 'check-ignore', '--', `${folder}/log/next.jsonl`),
    adviceOnGitHook(root),
  ])

  const checks: HealthCheck[] = []
  const nameFirst = ([first, ...rest]: string[]): string =>
    `${first}${rest.length > 0 ? ` and ${rest.length} more` : ''}`
  const hidden = ignored[0] ?? ignoredNext
  if (hidden) {
    const what = ignored.length > 0 ? nameFirst(ignored) : 'new memory'
    const fix = `Take out the rule that this shows: git check-ignore -v ${shellLine([hidden])}`
    checks.push(fault(`Git ignores ${what}, so no other clone gets it.`, fix))
  }
  if (untracked.length > 0) {
    const folders = MEMORY_FOLDERS.filter((each) => untracked.some((path) => path.startsWith(each)))
    // With the hook in place, the next commit adds these files.
    const kind = hookAdvice && untracked.some(isLog) ? fault : warning
    checks.push(kind(`Not yet in git: ${nameFirst(untracked)}.`, `Run: git add ${folders.join(' ')}`))
  }
  if (hookAdvice)
    checks.push(warning('This clone has no git hook, so "git commit -a" misses new memory.', hookAdvice))
  return checks.length > 0 ? checks : [ok('commits take memory along, and none is ignored or waiting')]
}

// The hosts

/** One part of a host's set-up, as it was found. */
interface Findings {
  wired: Wired[]
  /** What init would add. */
  missing: string[]
  /** What is there, and will not work. */
  broken: HealthCheck[]
}

async function checkHosts(root: string, program: string | undefined): Promise<Check[]> {
  const drafts = await openDrafts(root)
  const checks: Check[] = [...drafts.textLinks.keys()].map((subject) => ({
    subject,
    ...warning(
      'It is a link that git has checked out as text, so a host on this machine cannot follow it.',
      'Where links can be made, run "git config core.symlinks true", delete it, and check it out again.',
    ),
  }))
  let journal: Journal | undefined
  try {
    journal = new Journal(drafts)
  } catch (error) {
    checks.push({ subject: JOURNAL_FILE, ...fault(messageOf(error)) })
  }
  checks.push(...(await about(AGENTS_FILE, () => unlessLinkedOut(() => [checkAgentsFile(drafts)]))))
  const commands: string[][] = []
  for (const host of HOSTS)
    checks.push(
      ...(await about(host.title, () =>
        unlessLinkedOut(() => checkHost(drafts, journal, host, commands, program)),
      )),
    )
  return [...checks, ...(await about('command', () => checkCommands(root, commands, program)))]
}

function checkAgentsFile(drafts: Drafts): HealthCheck {
  const draft = drafts.open(AGENTS_FILE)
  const missing = missingInstructions(draft)
  if (missing.length === 0) return ok('sends agents to memory')
  return fault(
    draft.text === undefined ? 'There is none.' : `It lacks: ${missing.join(' ')}`,
    'Run: moot init',
  )
}

/** Adds the commands that the host's settings name to `commands`. */
function checkHost(
  drafts: Drafts,
  journal: Journal | undefined,
  host: Host,
  commands: string[][],
  program: string | undefined,
): HealthCheck[] {
  const wasSetUp = journal?.files().some((file) => hostFiles(host).includes(file)) === true
  const isUsed = isUsedIn(drafts.root, host)
  if (!wasSetUp && !isUsed && !isInstalled(host)) return []
  if (host.name === 'pi') {
    const { hasAdapter, advice } = inspectPi(drafts, host, program)
    if (!advice) return [ok('the adapter is installed')]
    return [
      hasAdapter
        ? fault('It has both the adapter and the MCP server.', advice)
        : warning('The adapter is not installed.', advice),
    ]
  }

  const found: Findings = { wired: [], missing: [], broken: [] }
  inspectServer(drafts, host, found)
  inspectHooks(drafts, journal, host, found)
  commands.push(...found.wired.map(({ words }) => words).filter((words) => words.length > 0))
  const fix = `Run: moot init --host ${host.name}`
  // A host that was never set up is a choice, and so only a warning.
  if (!wasSetUp && found.wired.length === 0)
    return [warning(`It ${isUsed ? 'seems to be in use' : 'is on this machine'}, and is not set up.`, fix)]
  if (!seesInstructions(drafts, host))
    found.missing.unshift(
      `${host.instructions?.file} has neither the two lines nor an import of ${AGENTS_FILE}.`,
    )
  const checks = [
    ...found.missing.map((message) => (wasSetUp ? fault : warning)(message, fix)),
    ...found.broken,
  ]
  return checks.length > 0 ? checks : [ok(host.hooks ? 'MCP server and hooks' : 'MCP server')]
}

function inspectServer(drafts: Drafts, { mcp }: Host, { wired, missing, broken }: Findings): void {
  if (!mcp) return
  const file = mcpFile(drafts, mcp)
  const server = findServer(drafts.open(file), mcp.section)
  if (!server) {
    missing.push(`${file} has no MCP server for Mootbook.`)
    return
  }
  wired.push(server)
  if (getField(server.settings, 'enabled') === false || getField(server.settings, 'disabled') === true)
    broken.push(fault(`The server in ${file} is turned off.`, 'Turn it on there.'))
  if (!server.words.includes('mcp') && !getField(server.settings, 'url'))
    broken.push(
      fault(
        `The server "${SERVER_NAME}" in ${file} does not run "moot mcp".`,
        'Delete it there, and run "moot init".',
      ),
    )
}

function inspectHooks(
  drafts: Drafts,
  journal: Journal | undefined,
  { name, hooks }: Host,
  findings: Findings,
): void {
  if (!hooks) return
  const { wired, missing, broken } = findings
  const { file, events, unitsPerSecond = 1, version } = hooks
  const draft = drafts.open(file)
  const known = addedCommands(journal, file)
  const absent = events.filter((event) => !findHook(draft, event, name, known))
  if (absent.length > 0) missing.push(`${file} has no "moot hook ${name}" for ${absent.join(', ')}.`)
  const found = events.flatMap((event) => findHook(draft, event, name, known) ?? [])
  if (found.length === 0) return

  wired.push(...found)
  if (version && readSetting(draft, 'version') === undefined) missing.push(`${file} has no "version".`)
  if (found.some((hook) => isBareHook(hook.settings, name, known))) {
    const message = `The hooks in ${file} fail for a teammate who has no moot, and can lock them out.`
    broken.push(fault(message, `Run: moot init --host ${name}`))
  }
  if (readSetting(draft, 'disableAllHooks') === true)
    broken.push(fault(`${file} turns all hooks off.`, 'Take "disableAllHooks" out.'))
  if (found.some((hook) => Number(getField(hook.settings, 'timeout')) < unitsPerSecond)) {
    const fix = `Set its "timeout" to ${HOOK_TIMEOUT_SECONDS * unitsPerSecond}, which is ${HOOK_TIMEOUT_SECONDS} seconds for this host.`
    broken.push(fault(`A hook in ${file} has less than a second to run.`, fix))
  }
}

function checkCommands(
  root: string,
  commands: readonly string[][],
  program: string | undefined,
): HealthCheck[] {
  // With no host set up, only the lines in AGENTS.md need `moot`, and those may say what it stands for.
  const [needed, kind] = commands.length > 0 ? [commands, fault] : [[DEFAULT_COMMAND], warning]
  if (needed.some(fetchesPackage))
    return [
      fault(
        "A host's settings fetch it by a package name, which is not Mootbook's on npm.",
        'Put "moot" or its path there.',
      ),
    ]
  const missing = new Set(needed.flatMap((words) => findMissingPart(root, words) ?? []))
  if (missing.size === 0) return [ok(`found ${[...new Set(needed.map(([first]) => first))].join(', ')}`)]
  return [...missing].map((part) => kind(`"${part}" cannot be found.`, adviceOnMissing(part, program)))
}
