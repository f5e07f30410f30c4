// `moot doctor`: checks the configs, each KB and git. The hosts are checked in doctor-hosts.ts.
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { type HealthCheck, messageOf, type Warning } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { CONFIG_FILE, gitLine, gitList, listNotCheckedOut } from '@mootbook/node'
import { isReadOnly, MEMORY_FOLDERS } from '../config/built-in.js'
import { findKb, type Kb, kbNamesIn, resolveKbs } from '../config/kbs.js'
import { readProjectConfig, readUserConfig, type UserConfig, type Warn } from '../config/read.js'
import { findRoot } from '../config/root.js'
import { contextFor, loadStore } from '../config/stores.js'
import { findStoreModule } from '../config/third-party.js'
import { openProject } from '../project/open.js'
import { about, type Check, fault, ok, warning } from './checks.js'
import { shellLine } from './command.js'
import { checkHosts } from './doctor-hosts.js'
import { checkUsage } from './doctor-usage.js'
import { adviceOnGitHook } from './git-hook.js'
import { JOURNAL_FILE, KNOWN_FILES } from './journal.js'

export interface DiagnoseOptions {
  /** The KBs to probe: a name, or names with commas between them. All by default. */
  kb?: string
  /** The path of the `moot` script, for advice on how to install it. */
  program?: string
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

export async function diagnose(dir: string, { kb = 'all', program }: DiagnoseOptions): Promise<Diagnosis> {
  const root = findRoot(dir)
  const absent = listNotCheckedOut(root, [...MEMORY_FOLDERS, ...KNOWN_FILES])
  if (absent.length > 0) {
    // The other checks would take each of those files for missing.
    const message = `This sparse checkout leaves out ${absent.join(', ')}, so nothing else was checked.`
    const fix = `In the project's folder, run: git sparse-checkout add ${absent.join(' ')}`
    return { ok: false, root, checks: [{ subject: 'git', ...fault(message, fix) }] }
  }
  const parts = [
    checkMemory(root, kb),
    about('git', () => checkGit(root)),
    checkHosts(root, program),
    about('hooks', () => checkUsage(root)),
  ]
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
        ? ok(
            `store ${kb.store}, ${isReadOnly(kb.store) ? 'read-only' : `writes ${kb.writes}`}${message ? `, ${message}` : ''}`,
          )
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
