import { existsSync, statSync } from 'node:fs'
import { MootError, messageOf, type Warning } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { kbNamesIn, resolveKbs } from '../../config/kbs.js'
import { readProjectConfig, readUserConfig, type UserConfig } from '../../config/read.js'
import { moduleFor } from '../../config/third-party.js'
import { openProject } from '../../project/open.js'
import { shellLine } from '../command.js'
import { type Check, fault, guarded, ok, warning } from './check.js'

/** Warnings with which all of the memory is still read. */
const MILD: readonly string[] = [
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
const MOST_WARNINGS = 20
const READABLE_BY_OTHERS = 0o044

function holdsSecret(value: unknown): boolean {
  if (typeof value === 'string') return /:\/\/[^/@]*:[^/@]+@|[?&]password=/.test(value)
  return (
    isObject(value) &&
    Object.entries(value).some(
      ([name, inner]) =>
        (/token|password|secret/i.test(name) && typeof inner === 'string') || holdsSecret(inner),
    )
  )
}

function exposureOf({ file, raw }: UserConfig): Check[] {
  if (process.platform === 'win32' || !holdsSecret(raw) || !(statSync(file).mode & READABLE_BY_OTHERS))
    return []
  return [
    fault(
      'user config',
      `${file} holds a token or password, and others can read it.`,
      `Run: chmod 600 ${shellLine([file])}`,
    ),
  ]
}

function checksOf(subject: string, warnings: readonly Warning[]): Check[] {
  const checks = warnings.map(({ code, message }) =>
    (MILD.includes(code) ? warning : fault)(subject, message, FIXES[code]),
  )
  const rest = checks.splice(MOST_WARNINGS)
  const kind = rest.some(({ status }) => status === 'fault') ? fault : warning
  return rest.length > 0
    ? [...checks, kind(subject, `${rest.length} more.`, 'Mend those above, and run this again.')]
    : checks
}

async function checkKb(root: string, kb: string, store: string, told: readonly Warning[]): Promise<Check[]> {
  const subject = `KB ${kb}`
  const warnings: Warning[] = []
  const onWarning = (each: Warning): void => {
    if (![...told, ...warnings.slice(0, MOST_WARNINGS)].some(({ message }) => message === each.message))
      warnings.push(each)
  }
  const memory = await openProject(root, { kb, onWarning })
  try {
    const { state, message } = await memory.probe()
    const writes = memory.kbs().find(({ name }) => name === kb)?.writes
    const health =
      state === 'ready'
        ? ok(subject, `store ${store}, writes ${writes}${message ? `, ${message}` : ''}`)
        : fault(subject, message ?? `Its store says "${state}".`)
    return [
      health,
      ...checksOf(
        subject,
        warnings.filter((each) => each.message !== message),
      ),
    ]
  } finally {
    await memory.close()
  }
}

/** Says which code each allowed name would run, and runs none. A KB that needs a missing one is the fault. */
function checkAllowedStores(root: string, user: UserConfig): Check[] {
  return [...user.stores.keys()].map((name) => {
    const subject = `store ${name}`
    try {
      const file = moduleFor(name, user, root)
      return file
        ? ok(subject, file)
        : warning(subject, 'A built-in store has this name, so yours is never used.', 'Give it another.')
    } catch (error) {
      return warning(subject, messageOf(error))
    }
  })
}

/** Both configs, and then the store of each KB: all, or those in `only`. */
export async function checkMemory(root: string, only: string | undefined): Promise<Check[]> {
  const told: Warning[] = []
  const checks: Check[] = []
  async function read<Config extends { file: string }>(
    subject: string,
    reader: (warn: (each: Warning) => void) => Config,
  ): Promise<Config | undefined> {
    let config: Config | undefined
    const found = await guarded(subject, () => {
      const warnings: Warning[] = []
      config = reader((each) => warnings.push(each))
      told.push(...warnings)
      if (warnings.length > 0) return checksOf(subject, warnings)
      return [ok(subject, existsSync(config.file) ? config.file : 'none, so the defaults apply')]
    })
    checks.push(...found)
    return config
  }
  const project = await read('project config', (warn) => readProjectConfig(root, warn))
  const user = await read('user config', readUserConfig)
  if (user) checks.push(...exposureOf(user), ...checkAllowedStores(root, user))
  if (!project || !user)
    return [...checks, warning('KBs', 'Not checked.', 'Mend the config, and run this again.')]

  const all = resolveKbs(root, project, user)
  const names = kbNamesIn(only ?? 'all')
  const unknown = names.find((name) => name !== 'all' && !all.some((kb) => kb.name === name))
  if (unknown !== undefined) {
    const known = all.map(({ name }) => name).join(', ')
    throw new MootError(
      'NOT_FOUND',
      `There is no KB named ${JSON.stringify(unknown)}. The KBs here are: ${known}.`,
    )
  }
  const kbs = all.filter(({ name }) => names.includes(name) || names.includes('all'))
  const probed = kbs.map(({ name, store }) => guarded(`KB ${name}`, () => checkKb(root, name, store, told)))
  return [...checks, ...(await Promise.all(probed)).flat()]
}
