import type { Project, ProjectOptions } from '@mootbook/sdk'
import { KeptProject } from '@mootbook/sdk/serve'

export interface OpenMemory {
  use<Result>(work: (project: Project) => Promise<Result>): Promise<Result>
  /** Waits for the uses under way. */
  close(): Promise<void>
}

/** Lends the project in `dir` to each request, for as long as that takes. */
export function openMemory(dir: string, options: ProjectOptions): OpenMemory {
  const kept = new KeptProject({ options: () => options })
  return {
    async use(work) {
      const { project, end } = kept.lend(dir)
      return project.then(work).finally(end)
    },
    close: () => kept.close(),
  }
}
