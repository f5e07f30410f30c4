import type { ProjectOptions } from '@mootbook/sdk'

export interface ViewOptions
  extends Pick<ProjectOptions, 'kb' | 'author' | 'agent' | 'allowSecrets' | 'onWarning' | 'onProgress'> {
  /** A folder in the project. By default, the working directory. */
  dir?: string
}

export function projectOptionsOf({
  kb,
  author,
  agent,
  allowSecrets,
  onWarning,
  onProgress,
}: ViewOptions): ProjectOptions {
  return { kb, author, agent, allowSecrets, onWarning, onProgress }
}
