import { openProject, type Project, type ProjectOptions } from '@mootbook/sdk'
import { settingsStamp } from '@mootbook/sdk/internal'

interface Opened {
  stamp: string | undefined
  project: Promise<Project>
  uses: Set<Promise<unknown>>
}

async function close({ project, uses }: Opened): Promise<void> {
  await Promise.allSettled(uses)
  await (await project.catch(() => undefined))?.close()
}

/** The project, opened again when its settings change, so that a new `writes: deny` holds at once. */
export class OpenMemory {
  private readonly dir: string
  private readonly options: ProjectOptions
  private readonly closings: Promise<unknown>[] = []
  private opened: Opened | undefined

  constructor(dir: string, options: ProjectOptions) {
    this.dir = dir
    this.options = options
  }

  async use<Result>(work: (project: Project) => Promise<Result>): Promise<Result> {
    const { project, uses } = this.current()
    const result = project.then(work)
    uses.add(result)
    return result.finally(() => uses.delete(result))
  }

  /** Waits for the uses under way. */
  async close(): Promise<void> {
    await Promise.all([...this.closings, this.opened && close(this.opened)])
  }

  private current(): Opened {
    const stamp = settingsStamp(this.dir)
    if (this.opened?.stamp === stamp) return this.opened
    // What it wrote is stored already, so a failure to close loses nothing.
    if (this.opened) this.closings.push(close(this.opened).catch(() => undefined))
    const opened: Opened = { stamp, project: openProject(this.dir, this.options), uses: new Set() }
    opened.project.catch(() => {
      opened.stamp = undefined
    })
    this.opened = opened
    return opened
  }
}
