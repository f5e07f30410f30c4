// What hook calls remember between processes, in the user's cache folder: the entries that each session
// has been shown, and whether a project's index is being built in the background.
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '@mootbook/core'
import { listNames, statIfExists, tryFiles, userDir } from '@mootbook/node'
import type { HookCall } from './hook-call.js'

const DAY_MS: number = 24 * 3600 * 1000
const KEPT_DAYS = 14
/** A second reset this soon, with only a session start in between, is the same event sent twice. */
const ECHO_MS = 5000
/** Calls that name no session share one, which must not hold entries back for long. */
const UNNAMED_SESSION_MS: number = 10 * 60 * 1000
/** After this long, the builder's process id may belong to another program. */
const MAX_BUILD_MS: number = 10 * 60 * 1000

function stateFolder(): string {
  return join(userDir('XDG_CACHE_HOME'), 'mootbook', 'hooks')
}

function stateFile(kind: 'session' | 'indexing', subject: string): string {
  return join(stateFolder(), `${kind}-${digest(subject)}`)
}

function ageMs(file: string): number {
  return Date.now() - (statIfExists(file)?.mtimeMs ?? 0)
}

/** Makes the folder for a new file. Once a day, it also deletes the files that have not been used for long. */
function prepareFolder(): void {
  const folder = stateFolder()
  const stamp = join(folder, 'pruned')
  if (ageMs(stamp) < DAY_MS) return
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  for (const file of listNames(folder).map((name) => join(folder, name)))
    if (ageMs(file) > KEPT_DAYS * DAY_MS) rmSync(file, { force: true, recursive: true })
  writeFileSync(stamp, '\n')
}

/**
 * The marks of the entries that a session has been shown, as lines of `time caller moment marks…`.
 * Parallel hooks need no lock: each appends its claim and reads the file back, and the earlier line wins.
 * If the cache folder cannot be written to, entries are repeated rather than withheld.
 */
export class ShownEntries {
  private readonly call: HookCall
  private readonly file: string
  private readonly caller: string = Math.random().toString(36).slice(2)

  constructor(call: HookCall) {
    this.call = call
    this.file = stateFile('session', call.session ?? call.dir)
  }

  marks(): string[] {
    return [...this.callersByMark().keys()]
  }

  reset(): void {
    this.append('reset', [])
  }

  /** Claims all of the marks, or none if another call has just claimed one. */
  claim(marks: readonly string[]): boolean {
    if (!this.append(this.call.moment, marks)) return true
    const callers = this.callersByMark()
    return marks.every((mark) => (callers.get(mark) ?? this.caller) === this.caller)
  }

  private append(what: string, marks: readonly string[]): true | undefined {
    return tryFiles(() => {
      if (!existsSync(this.file)) prepareFolder()
      // The line end comes first, to close a line that a crash has cut short.
      appendFileSync(this.file, `\n${[Date.now(), this.caller, what, ...marks].join(' ')}`, { mode: 0o600 })
      return true as const
    })
  }

  private callersByMark(): Map<string, string> {
    const oldest = this.call.session === undefined ? Date.now() - UNNAMED_SESSION_MS : 0
    const callers = new Map<string, string>()
    let resetAt = -Infinity
    for (const line of tryFiles(() => readFileSync(this.file, 'utf8').split('\n')) ?? []) {
      const [time, caller = '', what, ...marks] = line.split(' ')
      const at = Number(time)
      if (what === undefined || !(at >= oldest)) continue
      if (what === 'reset' && Math.abs(at - resetAt) > ECHO_MS) {
        callers.clear()
        resetAt = at
      } else if (what !== 'reset' && !marks.some((mark) => callers.has(mark))) {
        for (const mark of marks) callers.set(mark, caller)
        if (what !== 'start') resetAt = -Infinity
      }
    }
    return callers
  }
}

export function isBeingIndexed(root: string): boolean {
  try {
    const file = stateFile('indexing', root)
    const pid = Number(readFileSync(file, 'utf8'))
    // Signal 0 only asks whether the process exists.
    return pid > 0 && ageMs(file) < MAX_BUILD_MS && process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Has `program` build the index in a process that outlives this one. Resolves to whether it ended within `waitMs`. */
export async function indexInBackground(
  program: string,
  root: string,
  kbs: readonly string[],
  waitMs: number,
): Promise<boolean> {
  if (isBeingIndexed(root)) return false
  // If this throws, no index could be saved either.
  prepareFolder()
  const file = stateFile('indexing', root)
  writeFileSync(file, '')
  const { spawn } = await import('node:child_process')
  const args = [program, '-C', root, `--kb=${kbs.join()}`, 'latest', '--limit', '1']
  const builder = spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true })
  builder.unref()
  writeFileSync(file, String(builder.pid))
  let timer: NodeJS.Timeout
  return new Promise<boolean>((resolve) => {
    builder.on('error', () => resolve(false)).on('exit', (status) => resolve(status === 0))
    timer = setTimeout(resolve, waitMs, false)
  }).finally(() => clearTimeout(timer))
}
