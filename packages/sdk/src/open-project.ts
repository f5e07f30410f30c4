import {
  createMemory,
  type Embedder,
  type GateOptions,
  type Memory,
  type Progress,
  type Warning,
} from '@mootbook/core'
import { checkOptions } from '@mootbook/core/driver'
import { withCitations } from './citations/index.js'
import { type Kb, resolveKbs, startingScope } from './config/kb.js'
import { readProjectConfig } from './config/project.js'
import { readUserConfig } from './config/user.js'
import { rankingFor } from './embeddings/index.js'
import { doubtAbout, findRoot, realFolder, unclearProject } from './root.js'
import { openStore } from './stores.js'
import { findUnreadWrites } from './transfer/migrate/left-behind.js'
import { withWithdrawals } from './withdrawal/index.js'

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
  /** By default, warnings about bad data or settings go to `process.emitWarning`. */
  onWarning?(warning: Warning): void
  /** Called while an index is being built, a model is being downloaded, or entries are being embedded. */
  onProgress?(progress: Progress): void
}

export interface Project extends Memory {
  /** The project's folder. */
  readonly root: string
}

/** Advice for a person at a terminal, which is noise in a program that did not ask for it. */
const ADVICE: readonly string[] = ['MANY_SEGMENTS', 'NO_AUTHOR', 'NEW_KEY', 'MISSING_FILE']

export function emitWarning({ code, message }: Warning): void {
  if (!ADVICE.includes(code)) process.emitWarning(message, { type: 'MootbookWarning', code })
}

const OPTIONS: readonly string[] = [
  'kb',
  'author',
  'agent',
  'dirIsGuess',
  'embeddings',
  'approve',
  'allowSecrets',
  'onWarning',
  'onProgress',
]

export function adviceOn({ writes, writesFile }: Kb): string {
  return writes === 'deny' ? `That is set in ${writesFile}.` : `Set it to "allow" in ${writesFile}.`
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
  const { onWarning = emitWarning, onProgress } = options
  const root = findRoot(dir)
  const { dirIsGuess } = options
  const hostsDoubt = dirIsGuess && typeof dirIsGuess === 'string' ? unclearProject(dirIsGuess) : undefined
  const doubt = hostsDoubt ?? (dirIsGuess ? doubtAbout(root) : undefined)
  if (hostsDoubt) onWarning({ code: 'NO_PROJECT', message: hostsDoubt })
  const user = readUserConfig(onWarning)
  const project = readProjectConfig(root, onWarning)
  const kbs = resolveKbs(root, project, user)
  let fromGit: Promise<string> | undefined
  const askGit = (): Promise<string> => {
    fromGit ??= import('./author.js').then(({ gitAuthor }) => gitAuthor(root, onWarning))
    return fromGit
  }
  const author = options.author ?? (process.env.MOOT_AUTHOR?.trim() || askGit)
  const agent = options.agent ?? (process.env.MOOT_AGENT?.trim() || undefined)
  const ranked = rankingFor({ root, user, choice: options.embeddings, onWarning, onProgress })

  const memory = await createMemory({
    kbs: kbs.map((kb) => ({
      name: kb.name,
      store: kb.store,
      ...(doubt && (hostsDoubt || kb.owner === 'project')
        ? { writes: 'deny', advice: doubt }
        : { writes: kb.writes, advice: adviceOn(kb) }),
      async open() {
        const context = { root, kb: kb.name, settings: kb.settings, author, agent, onWarning, onProgress }
        const store = await ranked(await openStore(kb, user, context), kb)
        const unread = findUnreadWrites(kb, root)
        if (unread) onWarning(unread)
        const shared = !kb.isInRepository
        return withWithdrawals(
          withCitations(store, { root, dir: realFolder(dir), shared, onWarning }),
          kb,
          context,
        )
      },
    })),
    ...startingScope(options.kb, kbs, project, user, onWarning),
    agent,
    trustedAgents: user.trustedAgents,
    approve: options.approve,
    allowSecrets: options.allowSecrets === true,
    allowUnattendedWrites: user.allowUnattendedWrites,
    writeConfirmTimeout: user.writeConfirmTimeout,
    confirm: async (store, request) =>
      (await import('./citations/confirm.js')).confirmEntry(
        { ...store, root, dir: realFolder(dir), agent, trustedAgents: user.trustedAgents },
        request,
      ),
  })
  return { ...memory, root }
}
