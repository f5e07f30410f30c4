// Opens a project's memory: reads the configs, and hands `Memory` one definition for each KB.
import {
  createMemory,
  type Embedder,
  type GateOptions,
  type Memory,
  type MemoryStore,
  type Progress,
  type Warning,
} from '@mootbook/core'
import { checkOptions, checkSecrets } from '@mootbook/core/driver'
import { runGitSync } from '@mootbook/node'
import { citationHooks } from '../citations/index.js'
import { DEFAULT_STORE } from '../config/built-in.js'
import { eraseWithdrawnCopies } from '../config/copies.js'
import { type Kb, locateKb, readConfigs, startingScope, writeRule } from '../config/kbs.js'
import type { UserConfig, Warn } from '../config/read.js'
import { doubtAbout, realFolder, unclearProject } from '../config/root.js'
import { loadFiles, openStore, type ProjectContext } from '../config/stores.js'
import { promotionHooks } from '../promoted/hooks.js'
import { createRanking } from './embeddings.js'

export interface ProjectOptions extends Pick<GateOptions, 'approve' | 'allowSecrets'> {
  /**
   * The KBs to turn on: a name, names with commas between them, or `all`. The first is the home KB.
   * By default, the repository's own and the user's `defaultKBs`.
   */
  kb?: string
  /** `MOOT_AUTHOR` by default, else git's user. */
  author?: string
  /** The agent that acts for the author. `MOOT_AGENT` by default. */
  agent?: string
  /**
   * Says that `dir` is only where a host happened to start. Unless it lies in a repository other than
   * the home folder, the project's KBs then refuse writes. A string says why another project may be
   * meant, and every KB then refuses them, since that project's config might.
   */
  dirIsGuess?: boolean | string
  /**
   * Ranks by meaning too: with this model, or for `true` the one in the user's config, else the default
   * of `@mootbook/embed-local`. By default, as the user's config says.
   */
  embeddings?: Embedder | boolean
  /** The path of the `moot` script. With it, a backlog of entries is embedded by a process that outlives this one. */
  program?: string
  /** By default, warnings about bad data or settings go to `process.emitWarning`. */
  onWarning?(warning: Warning): void
  /** Called while an index is being built, a model is being downloaded, or entries are being embedded. */
  onProgress?(progress: Progress): void
}

export interface Project extends Memory {
  /** The project's folder. */
  readonly root: string
}

const OPTIONS: readonly (keyof ProjectOptions)[] = [
  'kb',
  'author',
  'agent',
  'dirIsGuess',
  'embeddings',
  'program',
  'approve',
  'allowSecrets',
  'onWarning',
  'onProgress',
]

/** Warnings that are advice for a person at a terminal, and noise in a program that did not ask for them. */
const ADVICE: readonly string[] = ['MANY_SEGMENTS', 'NO_AUTHOR', 'NEW_KEY', 'MISSING_FILE']

/** The default `onWarning`. */
export function emitWarning({ code, message }: Warning): void {
  if (!ADVICE.includes(code)) process.emitWarning(message, { type: 'MootbookWarning', code })
}

/**
 * Opens the memory of the project that holds `dir`. It needs no set-up, and creates nothing in
 * the project until the first write.
 */
export async function openProject(
  dir: string = process.cwd(),
  options: ProjectOptions = {},
): Promise<Project> {
  // A misspelt `kb` would otherwise send writes to the wrong memory.
  checkOptions(options, OPTIONS)
  const { dirIsGuess, onWarning = emitWarning } = options
  const configs = readConfigs(dir, onWarning)
  const { root, user } = configs
  eraseWithdrawnCopies(user)
  const hostsDoubt = dirIsGuess && typeof dirIsGuess === 'string' ? unclearProject(dirIsGuess) : undefined
  const doubt = hostsDoubt ?? (dirIsGuess ? doubtAbout(root) : undefined)
  if (hostsDoubt) onWarning({ code: 'NO_PROJECT', message: hostsDoubt })
  const context = storeContext(root, options)
  const gate = gateOptions(user, options)
  const ranking = createRanking(user, context, options.embeddings, options.program)

  const memory = await createMemory({
    kbs: configs.kbs.map((kb) => ({
      name: kb.name,
      store: kb.store,
      ...(doubt && (hostsDoubt || kb.owner === 'project')
        ? { writes: 'deny', advice: doubt }
        : writeRule(kb)),
      open: () => openKb(kb, user, context),
      hooks: async (store) => [
        await ranking(store, kb),
        citationHooks(store, { root, dir: realFolder(dir), shared: !kb.isInRepository, onWarning }, kb.name),
        promotionHooks(store, kb, context),
      ],
    })),
    ...startingScope(configs, options.kb, onWarning),
    ...gate,
    confirm: async (store, request) =>
      (await import('../citations/confirm.js')).confirmEntry(
        { ...store, root, dir: realFolder(dir), agent: gate.agent, trustedAgents: user.trustedAgents },
        request,
      ),
  })
  return { ...memory, root }
}

async function openKb(kb: Kb, user: UserConfig, context: ProjectContext): Promise<MemoryStore> {
  const store = await openStore(kb, user, context)
  // A merge may have brought events into files that the KB was migrated from.
  const location = locateKb(kb, context.root, DEFAULT_STORE)
  const unread = location && (await loadFiles(DEFAULT_STORE))?.checkLeft?.(location)
  if (unread) context.onWarning(unread)
  return store
}

/** Who makes changes in a project's stores, and who hears from them. */
export function storeContext(root: string, options: ProjectOptions): ProjectContext {
  const { onWarning = emitWarning, onProgress } = options
  const agent = actingAgent(options)
  let name = options.author ?? (process.env.MOOT_AUTHOR?.trim() || undefined)
  // Only a change needs an author, so git is asked on first use.
  async function author(): Promise<string> {
    name ??= gitAuthor(root, onWarning)
    // Both names are stored with every change, so a token in one would be too.
    if (options.allowSecrets !== true || agent !== undefined)
      await checkSecrets('write', { author: name, agent })
    return name
  }
  return { root, author, agent, onWarning, onProgress }
}

/** The options of `createMemory` that decide whether a change may go through. */
export function gateOptions(
  { trustedAgents, allowUnattendedWrites, writeConfirmTimeout }: UserConfig,
  options: ProjectOptions,
): GateOptions & { agent?: string; trustedAgents: string[] } {
  return {
    agent: actingAgent(options),
    approve: options.approve,
    allowSecrets: options.allowSecrets === true,
    trustedAgents,
    allowUnattendedWrites,
    writeConfirmTimeout,
  }
}

function actingAgent({ agent }: ProjectOptions): string | undefined {
  return agent ?? (process.env.MOOT_AGENT?.trim() || undefined)
}

/** `Name <email>` as git has it for this repository, or else the login name. */
function gitAuthor(root: string, warn: Warn): string {
  const { stdout } = runGitSync(root, ['config', '--null', '--get-regexp', '^user\\.(name|email)$'])
  // A later value overrides an earlier one, as it does in git.
  const settings = new Map(
    stdout.split('\0').map((pair) => pair.split('\n', 2) as [string, string | undefined]),
  )
  const name = settings.get('user.name')?.trim()
  const email = settings.get('user.email')?.trim()
  if (name) return email ? `${name} <${email}>` : name

  const login = process.env.USER || process.env.USERNAME || 'unknown'
  warn({
    code: 'NO_AUTHOR',
    message: `Recorded as "${login}". To name the author, set git's user.name or MOOT_AUTHOR.`,
  })
  return login
}
