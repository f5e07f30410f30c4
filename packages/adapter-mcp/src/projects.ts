import { messageOf, type Warning } from '@mootbook/core'
import { openProject, type Project, type ProjectOptions } from '@mootbook/sdk'
import { settingsStamp } from '@mootbook/sdk/internal'
import { Calls } from './calls.js'
import type { Place } from './place.js'

/** Stands for a project that could not be opened. */
const NO_KEY = ''

interface Opened {
  /** The place and the settings that it was opened with. */
  key: string
  project: Promise<Project>
  /** How many uses by calls are not yet over. */
  uses: number
}

export interface ProjectHooks {
  options(): ProjectOptions
  warn(warning: Warning): void
  /** Another project, or other settings, are in use. Never called for a failure, which a client would ask about again. */
  onReplaced(): void
}

/** One session's open project. It is opened again when its place or settings change, or after it failed to open. */
export class Projects {
  private readonly hooks: ProjectHooks
  private readonly closings: Set<Promise<void>> = new Set()
  private current: Opened | undefined
  private lastUsed: string | undefined

  constructor(hooks: ProjectHooks) {
    this.hooks = hooks
  }

  /** The project, which stays open until the current call is over. */
  async use({ dir, dirIsGuess }: Place): Promise<Project> {
    try {
      const key = JSON.stringify([dir, dirIsGuess, settingsStamp(dir)])
      const project = await this.lend(
        this.current?.key === key ? this.current : this.open(key, dir, dirIsGuess),
      )
      if (this.lastUsed !== undefined && this.lastUsed !== key) this.hooks.onReplaced()
      this.lastUsed = key
      return project
    } catch (error) {
      this.lastUsed = NO_KEY
      throw error
    }
  }

  /** For when no call is under way. */
  async close(): Promise<void> {
    const last = this.current
    this.current = undefined
    if (last) this.tidy(last)
    await Promise.all(this.closings)
  }

  private open(key: string, dir: string, dirIsGuess: Place['dirIsGuess']): Opened {
    const replaced = this.current
    this.current = { key, uses: 0, project: openProject(dir, { ...this.hooks.options(), dirIsGuess }) }
    if (replaced) this.tidy(replaced)
    return this.current
  }

  private async lend(opened: Opened): Promise<Project> {
    opened.uses += 1
    Calls.current().cleanUps.push(() => {
      opened.uses -= 1
      this.tidy(opened)
    })
    try {
      return await opened.project
    } catch (error) {
      opened.key = NO_KEY
      throw error
    }
  }

  /** MCP has no turns, so an interaction ends when no call is using the project. */
  private tidy(opened: Opened): void {
    if (opened.uses > 0) return
    const isKept = opened === this.current
    const closing = opened.project
      .then(
        (project) => (isKept ? project.endInteraction() : project.close()),
        () => undefined,
      )
      .catch((error: unknown) => this.hooks.warn({ code: 'STORAGE', message: messageOf(error) }))
      .finally(() => this.closings.delete(closing))
    this.closings.add(closing)
  }
}
