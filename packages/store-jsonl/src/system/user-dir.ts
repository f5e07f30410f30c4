import { homedir, userInfo } from 'node:os'
import { isAbsolute, join } from 'node:path'

/** An XDG base folder. Never a relative path, as an empty HOME gives: that would lie in the repository. */
export function userDir(variable: 'XDG_CACHE_HOME' | 'XDG_CONFIG_HOME'): string {
  const given = process.env[variable]
  if (given && isAbsolute(given)) return given
  const home = isAbsolute(homedir()) ? homedir() : userInfo().homedir
  return join(home, variable === 'XDG_CACHE_HOME' ? '.cache' : '.config')
}

/** Reads a leading `~` as a shell would. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir())
}
