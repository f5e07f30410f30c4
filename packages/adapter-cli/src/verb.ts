import type { Option } from 'commander'
import type { Session } from './session.js'

/** One command of `moot`. */
export interface Verb<Options = object> {
  /** Its name and arguments, as in `contest <id> <reason>`. */
  usage: string
  summary: string
  options?: () => Option[]
  /** What the shell may offer for the first argument, where the usage does not spell it out. */
  firstWords?: () => readonly string[]
  /** The same for the second argument. */
  secondWords?: readonly string[]
  /** Takes a lone unknown option as text. Beside other words, one is more likely a slip. */
  takesUnknownOptions?: boolean
  run(session: Session, args: string[], options: Options): Promise<void>
}
