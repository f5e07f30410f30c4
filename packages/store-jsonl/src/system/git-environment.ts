import { delimiter, isAbsolute } from 'node:path'

/** A clone can hold a folder that looks like a bare repository, with a config of its choosing. */
export const SAFE_GIT_OPTIONS: readonly string[] = [
  '-c',
  'safe.bareRepository=explicit',
  '-c',
  'core.fsmonitor=false',
]

/** Neither a relative or empty part of PATH nor Windows may find a `git` that came with the repository. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  const PATH = process.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter) || undefined
  // It is this process that looks for the program, so the child's environment would be too late.
  if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1'
  return { ...process.env, PATH }
}
