import type { Voice } from '@mootbook/core'
import { readProjectConfig, readUserConfig } from '../config/read.js'
import { doubtAbout, findRoot } from '../config/root.js'
import { openProject, type Project, type ProjectOptions, storeContext } from '../project/open.js'

interface KeptProjectHooks {
  /** Called each time that the project is opened. */
  options(): ProjectOptions
  /** Called when the last loan of the current project ends. */
  onIdle?(project: Project): unknown
  /** Called if `onIdle` fails, or if a replaced project fails to close. Its writes are stored already. */
  onError?(error: unknown): void
}

interface Loan {
  /** Stays the same for as long as the folder and the settings do. */
  key: string
  project: Promise<Project>
  /** Until this is called, the project stays open. */
  end(): void
}

interface Opened {
  /** Undefined once the project has failed to open, so that the next loan tries again. */
  key: string | undefined
  project: Promise<Project>
  loans: number
}

/**
 * A server's open project. It is opened again when its place or settings change, so that a new `writes: deny`
 * holds at once, and after it has failed to open.
 */
export class KeptProject {
  /** The loans and clean-ups that `close` waits for. */
  private readonly pending: Set<Promise<unknown>> = new Set()
  private current: Opened | undefined

  constructor(private readonly hooks: KeptProjectHooks) {}

  /** Lends the project that holds `dir`. Throws for a config that cannot be read. */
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
      this.releaseIfIdle(opened)
      settle()
    }
    return { key, project: opened.project, end }
  }

  /** Waits for every loan to end. */
  async close(): Promise<void> {
    while (this.pending.size > 0) await Promise.allSettled(this.pending)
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
    if (replaced) this.releaseIfIdle(replaced)
    return opened
  }

  private releaseIfIdle(opened: Opened): void {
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
    const tracked: Promise<unknown> = work.finally(() => this.pending.delete(tracked))
    this.pending.add(tracked)
  }
}

/** Whose name a project that is opened with these options records its changes under. */
export async function findVoice(root: string, options: ProjectOptions): Promise<Voice> {
  const { author = '', agent } = storeContext(root, options)
  return { author: typeof author === 'string' ? author : await author(), agent }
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
