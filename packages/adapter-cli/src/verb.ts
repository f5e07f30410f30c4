import type { Option } from 'commander'
import type { Session } from './session.js'

/** One command of `moot`. */
export interface Verb<Options = object> {
  /** Its name and arguments, as in `contest <id> <reason>`. */
  usage: string
  summary: string
  options?: () => Option[]
  /** Hands on what looks like an option but is none, for `run` to judge. */
  takesUnknownOptions?: boolean
  run(session: Session, args: string[], options: Options): Promise<void>
}
