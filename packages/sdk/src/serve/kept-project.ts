import { readProjectConfig } from '../config/read.js'
import { doubtAbout, findRoot } from '../config/root.js'
import { readUserConfig } from '../config/user.js'
import { openProject, type Project, type ProjectOptions } from '../open-project.js'

export interface KeptProjectHooks {
  /** Asked each time that the project is opened. */
  options(): ProjectOptions
  /** Called when the project in use has no loan left. */
  onIdle?(project: Project): unknown
  /** `onIdle` failed, or closing a project that another has replaced. What it wrote is stored already. */
  onError?(error: unknown): void
}

export interface Loan {
  /** The same for as long as the place and the settings are. */
  key: string
  project: Promise<Project>
  /** Until this is called, the project stays open. */
  end(): void
}

interface Opened {
  /** None once it has failed to open. */
  key: string | undefined
  project: Promise<Project>
  loans: number
}

/**
 * A server's open project. It is opened again when its place or settings change, so that a new `writes: deny`
 * holds at once, and after it has failed to open.
 */
export class KeptProject {
  private readonly hooks: KeptProjectHooks
  /** The loans and the tidying that `close` waits for. */
  private readonly underWay: Set<Promise<unknown>> = new Set()
  private current: Opened | undefined

  constructor(hooks: KeptProjectHooks) {
    this.hooks = hooks
  }

  /** Throws for a config that cannot be read. */
  lend(dir: string, dirIsGuess?: ProjectOptions['dirIsGuess']): Loan {
    const key = JSON.stringify([dir, dirIsGuess, settingsStamp(dir)])
    const opened = this.current?.key === key ? this.current : this.open(key, dir, dirIsGuess)
    let settle: () => void
    this.track(
      new Promise<void>((resolve) => {
        settle = resolve
      }),
    )
    opened.loans += 1
    const end = (): void => {
      opened.loans -= 1
      this.tidy(opened)
      settle()
    }
    return { key, project: opened.project, end }
  }

  /** Waits for every loan to end. */
  async close(): Promise<void> {
    while (this.underWay.size > 0) await Promise.allSettled(this.underWay)
    const last = this.current
    this.current = undefined
    await (await last?.project.catch(() => undefined))?.close()
  }

  private open(key: string, dir: string, dirIsGuess: ProjectOptions['dirIsGuess']): Opened {
    const replaced = this.current
    const options = { ...this.hooks.options(), ...(dirIsGuess !== undefined && { dirIsGuess }) }
    const opened: Opened = { key, loans: 0, project: openProject(dir, options) }
    opened.project.catch(() => {
      opened.key = undefined
    })
    this.current = opened
    if (replaced) this.tidy(replaced)
    return opened
  }

  private tidy(opened: Opened): void {
    if (opened.loans > 0) return
    const isKept = opened === this.current
    this.track(
      opened.project
        .then(
          (project) => (isKept ? this.hooks.onIdle?.(project) : project.close()),
          () => undefined,
        )
        .catch((error: unknown) => this.hooks.onError?.(error)),
    )
  }

  private track(work: Promise<unknown>): void {
    const tracked: Promise<unknown> = work.finally(() => this.underWay.delete(tracked))
    this.underWay.add(tracked)
  }
}

/**
 * A value that changes with the project that holds `dir`, its config or the user's, so that a program that
 * runs for long knows when to open the project again. It throws for a config that cannot be read.
 */
export function settingsStamp(dir: string): string {
  const root = findRoot(dir)
  // Opening the project gives the warnings.
  const ignore = (): void => {}
  return JSON.stringify([
    root,
    doubtAbout(root),
    readUserConfig(ignore).raw,
    readProjectConfig(root, ignore).raw,
  ])
}
