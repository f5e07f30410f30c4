import { lstatSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { MootError, type Warning, WRITE_MODES, type WriteMode } from '@mootbook/core'
import { findConfigCopy } from '@mootbook/log/files'
import { choiceOf, type KbConfig, kbNamesOf, kbsOf, TOP_FIELDS, warnOfIgnored } from './fields.js'
import { readConfigFile, type Settings } from './json-file.js'

/** All that a repository may tell a store. Paths, hosts and tokens are the user's to give. */
const STORE_FIELDS: readonly string[] = ['layout']

/** `.moot/config.json`. It comes with every clone, so it is not trusted. */
export interface ProjectConfig {
  file: string
  writes?: WriteMode
  kbs: Map<string, KbConfig>
  /** When given, only those of the user's `defaultKBs` that it lists start on. */
  defaultKBs?: string[]
  /** The file as it is, for a rewrite that keeps the rest. */
  raw: Settings
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink()
  } catch {
    return false
  }
}

export function readProjectConfig(root: string, warn: (warning: Warning) => void): ProjectConfig {
  const file = join(root, '.moot', 'config.json')
  const link = [dirname(file), file].find(isLink)
  if (link)
    throw new MootError(
      'UNTRUSTED',
      `${link} is a link, which could lead out of the project. Put the real files there.`,
    )

  const raw = readConfigFile(findConfigCopy(root) ?? file)
  const ignored = Object.keys(raw).filter((field) => !TOP_FIELDS.includes(field))
  const kbs = kbsOf(file, raw.kbs)
  for (const [name, kb] of kbs) {
    const fields = Object.entries(kb.settings)
    kb.settings = Object.fromEntries(fields.filter(([field]) => STORE_FIELDS.includes(field)))
    for (const [field] of fields) if (!STORE_FIELDS.includes(field)) ignored.push(`kbs.${name}.${field}`)
  }
  const advice = `A project can set "writes", "defaultKBs", and each KB's "store", "layout" and "writes" under "kbs". Paths, hosts, tokens and grants go in the user's config.`
  warnOfIgnored(file, ignored, advice, warn)
  return {
    file,
    writes: choiceOf(file, 'writes', raw.writes, WRITE_MODES),
    kbs,
    defaultKBs: kbNamesOf(file, 'defaultKBs', raw.defaultKBs),
    raw,
  }
}
