import { join } from 'node:path'
import { type Warning, WRITE_MODES, type WriteMode } from '@mootbook/core'
import { userDir } from '@mootbook/node'
import { realFolder } from '../root.js'
import { type EmbeddingsConfig, embeddingsOf } from './embeddings.js'
import {
  choiceOf,
  flagOf,
  type KbConfig,
  kbNamesOf,
  kbsOf,
  OWN_KB,
  secondsOf,
  sectionOf,
  TOP_FIELDS,
  warnOfIgnored,
} from './fields.js'
import { badConfig, readConfigFile, type Settings } from './json-file.js'
import { pathOf } from './paths.js'
import { POSTGRES_FIELDS } from './postgres.js'
import { SIYUAN_FIELDS } from './siyuan.js'
import { type StoreSource, storesOf } from './stores.js'

const FIELDS: readonly string[] = [
  ...TOP_FIELDS,
  'allowUnattendedWrites',
  'writeConfirmTimeout',
  'trustedAgents',
  'siyuan',
  'postgres',
  'projects',
  'stores',
  'embeddings',
]

/** The user's own settings: the only file that can grant anything. */
export interface UserConfig {
  file: string
  /** The most that a KB may allow, unless it has `writes` of its own here. */
  writes?: WriteMode
  kbs: Map<string, KbConfig>
  /** Third-party stores that may be loaded, by name. */
  stores: Map<string, StoreSource>
  defaultKBs: string[]
  allowUnattendedWrites?: boolean
  writeConfirmTimeout?: number
  /** The agents that may do what only a person can. */
  trustedAgents: string[]
  siyuan: Settings
  postgres: Settings
  embeddings?: EmbeddingsConfig
  /** Settings for the KBs of one project, by its folder. */
  projects: Map<string, Map<string, KbConfig>>
  /** The file as it is, for a rewrite that keeps the rest. */
  raw: Settings
}

function projectsOf(file: string, value: unknown, warn: (warning: Warning) => void): UserConfig['projects'] {
  const projects: UserConfig['projects'] = new Map()
  for (const [path, section] of Object.entries(sectionOf(file, 'projects', value))) {
    const folder = pathOf(file, 'projects', path) ?? path
    const { kbs: given, ...rest } = sectionOf(file, `projects.${path}`, section)
    warnOfIgnored(file, Object.keys(rest), 'A project\'s section takes only "kbs".', warn)
    const kbs = kbsOf(file, given)
    if ([...kbs.values()].some(({ store }) => store !== undefined))
      throw badConfig(
        file,
        `a KB under "projects" can have no "store". Pick it in that project, with "moot init".`,
      )
    projects.set(folder, kbs)
  }
  return projects
}

function agentNames(file: string, value: unknown = []): string[] {
  if (Array.isArray(value) && value.every((name) => typeof name === 'string')) return value
  throw badConfig(file, '"trustedAgents" must be a list of agents\' names, such as ["release-bot"].')
}

export function readUserConfig(warn: (warning: Warning) => void): UserConfig {
  const file = join(userDir('XDG_CONFIG_HOME'), 'mootbook', 'config.json')
  const settings = readConfigFile(file)
  const ignored = Object.keys(settings).filter((field) => !FIELDS.includes(field))
  warnOfIgnored(file, ignored, `The settings here are: ${FIELDS.slice(2).join(', ')}.`, warn)
  function serverSection(name: string, known: readonly string[]): Settings {
    const section = sectionOf(file, name, settings[name])
    const stray = Object.keys(section).filter((field) => !known.includes(field))
    warnOfIgnored(file, stray, `"${name}" takes: ${known.join(', ')}.`, warn)
    return section
  }
  const siyuan = serverSection('siyuan', SIYUAN_FIELDS)
  const postgres = serverSection('postgres', POSTGRES_FIELDS)
  const kbs = kbsOf(file, settings.kbs)
  if (kbs.get(OWN_KB)?.store !== undefined) {
    throw badConfig(
      file,
      `"${OWN_KB}" is each repository's own KB, so it can have no "store" here. Choose another name.`,
    )
  }
  return {
    file,
    writes: choiceOf(file, 'writes', settings.writes, WRITE_MODES),
    kbs,
    stores: storesOf(file, settings.stores),
    defaultKBs: kbNamesOf(file, 'defaultKBs', settings.defaultKBs) ?? [],
    allowUnattendedWrites: flagOf(file, 'allowUnattendedWrites', settings.allowUnattendedWrites),
    writeConfirmTimeout: secondsOf(file, 'writeConfirmTimeout', settings.writeConfirmTimeout),
    trustedAgents: agentNames(file, settings.trustedAgents),
    siyuan,
    postgres,
    embeddings: embeddingsOf(file, settings.embeddings, warn),
    projects: projectsOf(file, settings.projects, warn),
    raw: settings,
  }
}

/** What the user says of each KB in one project: that project's section, over the general one. */
export function settingsIn(root: string, { kbs, projects }: UserConfig): Map<string, KbConfig> {
  const merged = new Map(kbs)
  for (const [folder, sections] of projects) {
    if (folder !== root && realFolder(folder) !== root) continue
    for (const [name, { writes, settings }] of sections) {
      const general = merged.get(name)
      merged.set(name, {
        store: general?.store,
        writes: writes ?? general?.writes,
        settings: { ...general?.settings, ...settings },
      })
    }
  }
  return merged
}
