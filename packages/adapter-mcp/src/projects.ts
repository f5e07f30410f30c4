import { messageOf, type Warning } from '@mootbook/core'
import { openProject, type Project, type ProjectOptions, settingsStamp } from '@mootbook/sdk'
import { Calls } from './calls.js'
import type { Place } from './place.js'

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
  /** Another project, or other settings, have taken the place of those in use. */
  onReplaced(): void
}

/** One session's open project. It is opened again when its place or settings change, or after it failed to open. */
export class Projects {
  private readonly hooks: ProjectHooks
  private readonly closings: Set<Promise<void>> = new Set()
  private current: Opened | undefined

  constructor(hooks: ProjectHooks) {
    this.hooks = hooks
  }

  /** The project, which stays open until the current call is over. */
  async use({ dir, dirIsGuess }: Place): Promise<Project> {
    const key = JSON.stringify([dir, dirIsGuess, settingsStamp(dir)])
    let opened = this.current
    if (opened?.key !== key) {
      const replaced = opened
      opened = { key, uses: 0, project: openProject(dir, { ...this.hooks.options(), dirIsGuess }) }
      this.current = opened
      if (replaced) {
        this.tidy(replaced)
        this.hooks.onReplaced()
      }
    }
    return this.lend(opened)
  }

  /** For when no call is under way. */
  async close(): Promise<void> {
    const last = this.current
    this.current = undefined
    if (last) this.tidy(last)
    await Promise.all(this.closings)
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
      opened.key = ''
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
