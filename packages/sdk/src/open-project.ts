import {
  type Awaitable,
  type ChangeMethod,
  guardWrites,
  isObject,
  type MemoryStore,
  MootError,
  type Warning,
} from '@mootbook/core'
import type { Progress } from '@mootbook/store-jsonl'
import { OWN_KB } from './config/fields.js'
import { type Kb, resolveKb } from './config/kb.js'
import { readProjectConfig } from './config/project.js'
import { readUserConfig } from './config/user.js'
import { findRoot } from './root.js'
import { openStore } from './stores.js'

export interface ApprovalRequest {
  kb: string
  method: ChangeMethod
  /** The argument of the call. */
  request: unknown
}

export interface ProjectOptions {
  /** The repository's own KB, `project`, by default. */
  kb?: string
  /** `MOOT_AUTHOR` by default, else git's user. */
  author?: string
  /** The agent that acts for the author. `MOOT_AGENT` by default. */
  agent?: string
  /** Asked before each change to a KB whose writes are `ask`. Without it, such changes are denied. */
  approve?(request: ApprovalRequest): Awaitable<boolean>
  /** By default, warnings about bad data or settings go to `process.emitWarning`. */
  onWarning?(warning: Warning): void
  /** Called while an index is being built. */
  onProgress?(progress: Progress): void
}

export interface Project extends MemoryStore {
  /** The project's folder. */
  readonly root: string
  /** The name of the KB that is open. */
  readonly kb: string
}

/** Advice for a person at a terminal, which is noise in a program that did not ask for it. */
const ADVICE: readonly string[] = ['UNTRACKED', 'NO_AUTHOR', 'NEW_KEY']

export function emitWarning({ code, message }: Warning): void {
  if (!ADVICE.includes(code)) process.emitWarning(message, { type: 'MootbookWarning', code })
}

const OPTIONS: readonly string[] = ['kb', 'author', 'agent', 'approve', 'onWarning', 'onProgress']

/** A misspelt `kb` would otherwise send writes to the wrong memory. */
function checkOptions(options: unknown): void {
  if (isObject(options) && Object.keys(options).every((name) => OPTIONS.includes(name))) return
  throw new MootError(
    'INVALID_INPUT',
    `The options must be an object with no fields but: ${OPTIONS.join(', ')}.`,
  )
}

function gateFor(
  { name, writes, writesFile }: Kb,
  { approve }: ProjectOptions,
): Parameters<typeof guardWrites>[1] {
  return async (method, request) => {
    if (writes === 'allow') return
    const setting = `"writes" is "${writes}" for the KB "${name}"`
    if (writes === 'deny')
      throw new MootError('DENIED', `Nothing was changed: ${setting}. That is set in ${writesFile}.`)
    if (!approve) {
      throw new MootError(
        'DENIED',
        `Nothing was changed: ${setting}, and there is nobody to ask. Set it to "allow" in ${writesFile}.`,
      )
    }
    if ((await approve({ kb: name, method, request })) !== true) {
      throw new MootError('DENIED', `Nothing was changed: the change to the KB "${name}" was not approved.`)
    }
  }
}

/**
 * Opens the memory of the project that holds `dir`. It needs no set-up, and creates nothing in
 * the project until the first write.
 */
export async function openProject(
  dir: string = process.cwd(),
  options: ProjectOptions = {},
): Promise<Project> {
  checkOptions(options)
  const { onWarning = emitWarning, onProgress } = options
  const root = findRoot(dir)
  const user = readUserConfig(onWarning)
  const kb = resolveKb(options.kb ?? OWN_KB, readProjectConfig(root, onWarning), user)
  let fromGit: Promise<string> | undefined
  const askGit = (): Promise<string> => {
    fromGit ??= import('./author.js').then(({ gitAuthor }) => gitAuthor(root, onWarning))
    return fromGit
  }
  const store = await openStore(kb, user, {
    root,
    kb: kb.name,
    settings: kb.settings,
    author: options.author ?? (process.env.MOOT_AUTHOR?.trim() || askGit),
    agent: options.agent ?? (process.env.MOOT_AGENT?.trim() || undefined),
    onWarning,
    onProgress,
  })
  return { ...guardWrites(store, gateFor(kb, options)), root, kb: kb.name }
}
