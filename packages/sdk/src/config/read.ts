// Reads and checks the project's config and the user's. A message names the file, the field and the rule,
// and never a value: a token or a connection URL in the wrong field is a likely slip.
import { existsSync, lstatSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { MootError, type Warning, WRITE_MODES, type WriteMode } from '@mootbook/core'
import { isObject, RESERVED_KB_NAMES } from '@mootbook/core/driver'
import { CONFIG_FILE, expandHome, findConfigCopy, tryFiles, userDir } from '@mootbook/node'
import * as v from 'valibot'
import { BUILT_IN, DEFAULT_STORE, STORE_OPTIONS } from './built-in.js'
import { badConfig, readConfigFile, type Settings } from './json-file.js'

/** The repository's own KB, which exists without any config. */
export const OWN_KB = 'project'
export const KB_NAME_RULE: string = `Use letters, digits, - and _, and none of: ${RESERVED_KB_NAMES.join(', ')}.`
/** One command may open them all. */
const MAX_KBS = 100
const MAX_PACKAGE_NAME = 214
const PACKAGE_SPECIFIER: RegExp = /^((?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*)((?:\/\w[\w.-]*)*)$/i

export type Warn = (warning: Warning) => void

export interface KbConfig {
  store?: string
  writes?: WriteMode
  /** The other fields, which are for the store. */
  settings: Settings
}

/** What both configs hold. */
export interface Config {
  file: string
  /** The file as it is, for a rewrite that keeps the rest. */
  raw: Settings
  /** The most that a KB may allow. In the user's config, a KB's own `writes` overrides it. */
  writes?: WriteMode
  kbs: Map<string, KbConfig>
  /** The KBs that start on. A project's list can only leave some of the user's off. */
  defaultKBs?: string[]
  /** If either config says false, agents are not asked what they have learnt. */
  closingQuestion?: boolean
}

/** `.moot/config.json`. It comes with every clone, so it is not trusted. */
export type ProjectConfig = Config

/** The user's own settings: the only file that can grant anything. */
export interface UserConfig extends Config {
  defaultKBs: string[]
  allowUnattendedWrites?: boolean
  writeConfirmTimeout?: number
  /** The agents that may do what only a person can. */
  trustedAgents: string[]
  /** Settings for the KBs of one project, by its folder. */
  projects: Map<string, Map<string, KbConfig>>
  /** The third-party stores that may be loaded, by name: the path of a module or a folder, or else a package. */
  stores: Map<string, string | PackageName>
  /** Absent when search is by words alone. With none of its fields, the default model is used. */
  embeddings?: { model?: string; path?: string; module?: string }
}

interface PackageName {
  name: string
  /** `.`, or one of the package's further exports, such as `./redis`. */
  subpath: string
}

/** Returns undefined unless the text is a package's name, alone or with a subpath. */
export function parsePackageName(text: string): PackageName | undefined {
  const [, name, rest] = (text.length <= MAX_PACKAGE_NAME && PACKAGE_SPECIFIER.exec(text)) || []
  return name === undefined ? undefined : { name, subpath: `.${rest}` }
}

export function isPackageName(text: string): boolean {
  return parsePackageName(text)?.subpath === '.'
}

/** A name becomes a folder's name, so it can hold no separator or dot. */
export function isKbName(name: unknown): boolean {
  return typeof name === 'string' && /^[a-z0-9][\w-]{0,63}$/i.test(name) && !RESERVED_KB_NAMES.includes(name)
}

export function isUrl(text: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(text)
}

/** Any field may be absent or null. */
function optional<Value>(
  schema: v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Value | undefined> {
  return v.pipe(
    v.nullish(schema),
    v.transform((value) => value ?? undefined),
  )
}

const section = v.nullish(v.custom<Settings>(isObject, 'must be an object.'), {})

/** An object with keys of the user's choosing. `v.record` would drop a key such as `constructor`. */
function namedMap<Value>(
  key: v.GenericSchema<string>,
  value: v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Map<string, Value>> {
  return v.pipe(
    section,
    v.transform((object) => new Map(Object.entries(object))),
    v.map(key, value),
  )
}

const text = v.message(v.pipe(v.string(), v.trim(), v.nonEmpty()), 'must be a string that is not blank.')
// Messages quote paths, and a URL may hold a password.
const path = v.pipe(
  text,
  v.check((given) => !isUrl(given), 'must be a path on this machine, not a URL.'),
)
const writeMode = optional(
  v.pipe(text, v.toLowerCase(), v.picklist(WRITE_MODES, `must be one of: ${WRITE_MODES.join(', ')}.`)),
)
const storeName = v.pipe(
  text,
  v.check(
    isPackageName,
    `must be a store's name, such as "${DEFAULT_STORE}", or a package's, and not a path or URL.`,
  ),
  v.toLowerCase(),
)
const kbName = v.custom<string>(isKbName, ({ input }) => {
  const name = isUrl(String(input)) ? 'a URL' : JSON.stringify(String(input).slice(0, 80))
  return `has ${name}, which cannot name a KB. ${KB_NAME_RULE}`
})
const kb = v.pipe(
  section,
  v.transform(({ store, writes, ...settings }) => ({ store, writes, settings })),
  v.object({ store: optional(storeName), writes: writeMode, settings: section }),
)
const kbs = v.pipe(namedMap(kbName, kb), v.maxSize(MAX_KBS, `is over the limit of ${MAX_KBS} KBs.`))
const kbNames = v.message(
  v.custom<string[]>((names) => Array.isArray(names) && names.every(isKbName)),
  `must be a list of KBs' names, such as ["personal"].`,
)

const flag = optional(v.boolean('must be true or false, without quotes.'))

const projectSchema = v.object({
  writes: writeMode,
  kbs,
  defaultKBs: optional(kbNames),
  closingQuestion: flag,
})

const embeddingsFields = { model: optional(text), path: optional(path), module: optional(path) }
const EMBEDDINGS_TAKES: string = `one of: ${Object.keys(embeddingsFields).join(', ')}`

const userSchema = v.object({
  ...projectSchema.entries,
  allowUnattendedWrites: flag,
  writeConfirmTimeout: optional(
    v.message(v.pipe(v.number(), v.minValue(0)), 'must be a number of seconds, without quotes.'),
  ),
  trustedAgents: optional(
    v.custom<string[]>(
      (names) => Array.isArray(names) && names.every((name) => typeof name === 'string'),
      `must be a list of agents' names, such as ["release-bot"].`,
    ),
  ),
  projects: namedMap(path, v.pipe(section, v.looseObject({ kbs }))),
  stores: v.pipe(
    v.nullish(v.custom(isObject, 'must be an object, such as { "my-store": true }.'), {}),
    namedMap(v.string(), v.unknown()),
  ),
  embeddings: v.pipe(
    v.optional(v.unknown(), false),
    v.transform((given) => (given === true ? {} : given === false ? undefined : given)),
    optional(
      v.pipe(
        v.custom<Settings>(isObject, `must be true, false, or an object with ${EMBEDDINGS_TAKES}.`),
        v.object(embeddingsFields),
        v.check(
          (given) => Object.values(given).filter(Boolean).length <= 1,
          `takes only ${EMBEDDINGS_TAKES}.`,
        ),
      ),
    ),
  ),
})

/** Checks a value that stands at `field` in a config, or the whole config. */
function check<Value>(
  file: string,
  schema: v.GenericSchema<unknown, Value>,
  value: unknown,
  field?: string,
): Value {
  const result = v.safeParse(schema, value, { abortEarly: true, message: 'is not valid.' })
  if (result.success) return result.output
  const [{ path = [], message }] = result.issues
  // A key that is at fault may itself be a secret.
  const keys = path.flatMap(({ origin, key }) => (origin === 'key' ? [] : String(key)))
  throw badConfig(file, `"${[field ?? [], keys].flat().join('.')}" ${message}`)
}

export function checkKbs(file: string, value: unknown): Map<string, KbConfig> {
  return check(file, kbs, value, 'kbs')
}

/** A path in the user's config is relative to that file, and never to the repository. */
export function resolvePath(file: string, field: string, value: unknown): string {
  return resolve(dirname(file), expandHome(check(file, path, value, field)))
}

/** A misspelt "writes" must not pass in silence. */
export function warnOfIgnored(file: string, fields: readonly string[], advice: string, warn: Warn): void {
  if (fields.length === 0) return
  const names = fields.slice(0, 10).map((field) => JSON.stringify(field.slice(0, 80)))
  warn({ code: 'IGNORED_SETTING', file, message: `${file}: ignored ${names.join(', ')}. ${advice}` })
}

export function unknownFields(settings: unknown, known: readonly string[]): string[] {
  return isObject(settings) ? Object.keys(settings).filter((field) => !known.includes(field)) : []
}

/** Checks a project's settings, and drops all that a repository may not say: paths, hosts, tokens and grants. */
export function checkProjectConfig(file: string, raw: Settings, warn: Warn): ProjectConfig {
  const config = check(file, projectSchema, raw)
  const allowed: string[] = STORE_OPTIONS.flatMap(({ field, isOnServer }) => (isOnServer ? [] : field))
  const ignored = unknownFields(raw, ['$schema', 'version', ...Object.keys(projectSchema.entries)])
  for (const [name, each] of config.kbs) {
    ignored.push(...unknownFields(each.settings, allowed).map((field) => `kbs.${name}.${field}`))
    each.settings = Object.fromEntries(
      Object.entries(each.settings).filter(([field]) => allowed.includes(field)),
    )
  }
  const kbFields = ['store', ...allowed].map((field) => `"${field}"`).join(', ')
  const advice = `A project can set "writes", "defaultKBs", "closingQuestion", and each KB's ${kbFields} and "writes" under "kbs". Paths, hosts, tokens and grants go in the user's config.`
  warnOfIgnored(file, ignored, advice, warn)
  return { ...config, file, raw }
}

export function readProjectConfig(root: string, warn: Warn = () => {}): ProjectConfig {
  const file = join(root, CONFIG_FILE)
  const link = [dirname(file), file].find((each) => tryFiles(() => lstatSync(each))?.isSymbolicLink())
  if (link)
    throw new MootError(
      'UNTRUSTED',
      `${link} is a link, which could lead out of the project. Put the real files there.`,
    )
  return checkProjectConfig(file, readConfigFile(findConfigCopy(root) ?? file), warn)
}

export function readUserConfig(warn: Warn = () => {}): UserConfig {
  const file = join(userDir('XDG_CONFIG_HOME'), 'mootbook', 'config.json')
  const raw = readConfigFile(file)
  const config = check(file, userSchema, raw)
  warnOfUnknownUserFields(file, raw, warn)
  if (config.kbs.get(OWN_KB)?.store !== undefined)
    throw badConfig(
      file,
      `"${OWN_KB}" is each repository's own KB, so it can have no "store" here. Choose another name.`,
    )

  const projects: UserConfig['projects'] = new Map()
  for (const [folder, project] of config.projects) {
    warnOfIgnored(file, unknownFields(project, ['kbs']), `A project's section takes only "kbs".`, warn)
    if ([...project.kbs.values()].some(({ store }) => store !== undefined))
      throw badConfig(
        file,
        'a KB under "projects" can have no "store". Pick it in that project, with "moot init".',
      )
    projects.set(resolvePath(file, 'projects', folder), project.kbs)
  }
  const stores: UserConfig['stores'] = new Map()
  for (const [name, given] of config.stores)
    if (given !== false && given !== null) stores.set(name.toLowerCase(), parseStoreSource(file, name, given))
  const { embeddings, defaultKBs = [], trustedAgents = [] } = config
  for (const field of ['path', 'module'] as const)
    if (embeddings?.[field]) embeddings[field] = resolvePath(file, `embeddings.${field}`, embeddings[field])
  return { ...config, file, raw, defaultKBs, trustedAgents, projects, stores }
}

function warnOfUnknownUserFields(file: string, raw: Settings, warn: Warn): void {
  const known = Object.keys(userSchema.entries)
  for (const [name, { sharedFields }] of BUILT_IN) {
    if (!sharedFields) continue
    known.push(name)
    const unknown = unknownFields(check(file, section, raw[name], name), sharedFields)
    warnOfIgnored(file, unknown, `"${name}" takes: ${sharedFields.join(', ')}.`, warn)
  }
  const unknown = unknownFields(raw, ['$schema', 'version', ...known])
  warnOfIgnored(file, unknown, `The settings here are: ${known.join(', ')}.`, warn)
  const inEmbeddings = unknownFields(raw.embeddings, Object.keys(embeddingsFields))
  warnOfIgnored(file, inEmbeddings, `"embeddings" takes ${EMBEDDINGS_TAKES}.`, warn)
}

function parseStoreSource(file: string, name: string, given: unknown): string | PackageName {
  if (given === true) {
    if (isPackageName(name)) return { name, subpath: '.' }
    throw badConfig(file, `a name under "stores" that is set to true must be a package's name.`)
  }
  if (typeof given !== 'string') {
    const forms = 'true for the package of that name, or else the name or path of a package or module'
    throw badConfig(file, `"stores.${name}" must be ${forms}.`)
  }
  const asPath = resolvePath(file, `stores.${name}`, given)
  const isPath = existsSync(asPath) || /\.[cm]?[jt]s$/.test(asPath)
  return isPath ? asPath : (parsePackageName(given.trim()) ?? asPath)
}
