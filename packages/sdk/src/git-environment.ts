// The same as store-jsonl's, whose import would load SQLite for a KB that is kept elsewhere.
import { delimiter, isAbsolute } from 'node:path'

/** Neither a relative or empty part of PATH nor Windows may find a `git` that came with the repository. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  const PATH = process.env.PATH?.split(delimiter).filter(isAbsolute).join(delimiter) || undefined
  return { ...process.env, PATH, NoDefaultCurrentDirectoryInExePath: '1' }
}
