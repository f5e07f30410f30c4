import { messageOf, type Warning } from '@mootbook/core'
import type { Project, ProjectOptions } from '@mootbook/sdk'
import { KeptProject } from '@mootbook/sdk/serve'
import { Calls } from './calls.js'
import type { Place } from './place.js'

/** Stands for a project that could not be opened. */
const NO_KEY = ''

export interface ProjectHooks {
  options(): ProjectOptions
  warn(warning: Warning): void
  /** Another project, or other settings, are in use. Never called for a failure, which a client would ask about again. */
  onReplaced(): void
}

/** Lends one session's project to its calls, and notices when it is another than the last. */
export class Projects {
  private readonly hooks: ProjectHooks
  private readonly kept: KeptProject
  private lastUsed: string | undefined

  constructor(hooks: ProjectHooks) {
    this.hooks = hooks
    this.kept = new KeptProject({
      options: () => hooks.options(),
      // MCP has no turns, so an interaction ends when no call is using the project.
      onIdle: (project) => project.endInteraction(),
      onError: (error) => this.warnOf(error),
    })
  }

  /** The project, which stays open until the current call is over. */
  async use({ dir, dirIsGuess }: Place): Promise<Project> {
    try {
      const { cleanUps } = Calls.current()
      const loan = this.kept.lend(dir, dirIsGuess)
      cleanUps.push(loan.end)
      const project = await loan.project
      if (this.lastUsed !== undefined && this.lastUsed !== loan.key) this.hooks.onReplaced()
      this.lastUsed = loan.key
      return project
    } catch (error) {
      this.lastUsed = NO_KEY
      throw error
    }
  }

  /** For when no call is under way. */
  async close(): Promise<void> {
    await this.kept.close().catch((error: unknown) => this.warnOf(error))
  }

  private warnOf(error: unknown): void {
    this.hooks.warn({ code: 'STORAGE', message: messageOf(error) })
  }
}
