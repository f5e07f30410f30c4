import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import type { Call } from './call.js'
import { makeRoom, stateFile } from './state.js'

/** A second reset this soon, with nothing but an orientation in between, is the same event sent twice. */
const ECHO_MS = 5000
/** Calls that name no session share one, which must not hold entries back for long. */
const NAMELESS_MS: number = 10 * 60 * 1000

/**
 * The marks of the entries that a session has been shown, as lines of `time caller moment marks…`.
 * Parallel hooks need no lock: each appends its claim and reads back, and the earlier line wins.
 * Without a cache folder to write to, entries are repeated rather than withheld.
 */
export class Shown {
  private readonly call: Call
  private readonly file: string
  private readonly caller: string = Math.random().toString(36).slice(2)

  constructor(call: Call) {
    this.call = call
    this.file = stateFile('session', call.session ?? call.dir)
  }

  marks(): string[] {
    return [...this.owners().keys()]
  }

  reset(): void {
    this.append('reset', [])
  }

  /** Takes all of the marks, or none if another call has just taken one. */
  claim(marks: readonly string[]): boolean {
    if (!this.append(this.call.moment, marks)) return true
    const owners = this.owners()
    return marks.every((mark) => (owners.get(mark) ?? this.caller) === this.caller)
  }

  private append(what: string, marks: readonly string[]): boolean {
    try {
      if (!existsSync(this.file)) makeRoom()
      // The line end comes first, to close a line that a crash has cut short.
      appendFileSync(this.file, `\n${[Date.now(), this.caller, what, ...marks].join(' ')}`, { mode: 0o600 })
      return true
    } catch {
      return false
    }
  }

  private lines(): string[] {
    try {
      return readFileSync(this.file, 'utf8').split('\n')
    } catch {
      return []
    }
  }

  private owners(): Map<string, string> {
    const oldest = this.call.session === undefined ? Date.now() - NAMELESS_MS : 0
    const owners = new Map<string, string>()
    let resetAt = -Infinity
    for (const line of this.lines()) {
      const [time, caller = '', what, ...marks] = line.split(' ')
      const at = Number(time)
      if (what === undefined || !(at >= oldest)) continue
      if (what === 'reset' && Math.abs(at - resetAt) > ECHO_MS) {
        owners.clear()
        resetAt = at
      } else if (what !== 'reset' && !marks.some((mark) => owners.has(mark))) {
        for (const mark of marks) owners.set(mark, caller)
        if (what !== 'start') resetAt = -Infinity
      }
    }
    return owners
  }
}
