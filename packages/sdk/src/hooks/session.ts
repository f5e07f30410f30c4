// What a session has been shown and has done, as a file of JSON lines. It holds no text of an entry or a prompt.
// Parallel hooks need no lock: each appends its line and reads the file back, and the earlier line wins.
// If the cache folder cannot be written to, entries are repeated rather than withheld, and nothing is asked.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest, type Turn } from '@mootbook/core'
import { rateCorrection, trimPrompt } from '@mootbook/core/driver'
import { findRepository, gitLinesSync, tryFiles } from '@mootbook/node'
import { pathInProject } from '../citations/source.js'
import type { HookCall } from './call.js'
import { prepareFolder, stateFile } from './state.js'
import { describeToolUse } from './tool-use.js'

type Fact =
  | { type: 'shown'; marks: readonly string[]; isOrientation?: boolean }
  | { type: 'forgot'; what: HookCall['forgets']; summary?: string; isAnnounced?: boolean }
  | { type: 'prompt'; correction?: 'sure' | 'likely' }
  | { type: 'work'; files: string[]; lines: number; isUndo: boolean }
  | { type: 'delegated' | 'returned'; task: string }

export type Note = Fact & {
  at: number
  host: string
  repository: string
  /** The call's id, and the process that answered it. */
  call: string
  by: string
  agent?: string
}

/** The same call again this soon is one event, sent to both a plugin's hook and the project's. */
const ECHO_MS = 5000
/** Calls that name no session share one, which must not hold entries back for long. */
const UNNAMED_SESSION_MS: number = 10 * 60 * 1000

/** The same in all of a clone's worktrees. */
export function identifyRepository(root: string): string {
  return digest(findRepository(root)?.commonDir ?? root)
}

/** Skips a line that a crash has cut short. */
export function readNotes(file: string): Note[] {
  return (tryFiles(() => readFileSync(file, 'utf8').split('\n')) ?? []).flatMap((line) => {
    try {
      return line.endsWith('}') ? JSON.parse(line) : []
    } catch {
      return []
    }
  })
}

export type SessionCall = Pick<HookCall, 'moment' | 'id' | 'session' | 'cwd'> & Partial<HookCall>

/** A session, as one call sees it. */
export class SessionLog {
  /** The subagent that made the call, if any. */
  readonly agent: string | undefined
  private readonly file: string
  private readonly by: string = Math.random().toString(36).slice(2)
  private notes: Note[]

  constructor(
    private readonly host: string,
    readonly root: string,
    private readonly call: SessionCall,
  ) {
    this.file = stateFile('session', call.session ?? root)
    this.notes = this.read()
    this.agent = call.agent ?? this.findUnnamedAgent()
  }

  /** Records the call. Returns the project's files that its tool has in hand, and whether it changed any. */
  record(): { files: string[]; hasChanged: boolean } {
    const { moment, forgets, summary, task, prompt = '', tool, cwd, id } = this.call
    if (forgets) this.recordLoss(forgets, summary)
    if (task) this.append({ type: moment === 'start' ? 'delegated' : 'returned', task: digest(task) })
    // A host's own notice, such as that a job has ended, goes on with the same turn.
    if (moment === 'prompt' && !this.call.agent && trimPrompt(prompt)) {
      const isReply = this.notes.some((note) => note.type === 'prompt' && note.call !== id)
      this.append({ type: 'prompt', correction: isReply ? rateCorrection(prompt) : undefined })
    }

    const since = this.notes.findLast((note) => note.call !== id)?.at ?? Infinity
    const use = describeToolUse(tool?.name ?? '', tool?.input, cwd, since)
    const inProject = (files: string[]): string[] =>
      files.flatMap((file) => pathInProject(this.root, file) ?? [])
    const changed = tool?.hasRun ? inProject(use.changed) : []
    const hasChanged = changed.length > 0
    // Every call is noted, so that what this one did to files is not put down to the next that names them.
    if (tool?.hasRun && moment === 'tool')
      this.append({
        type: 'work',
        files: changed,
        lines: this.isSource(changed) ? use.lines : 0,
        isUndo: use.isUndo,
      })
    return { files: inProject(use.files).map((file) => join(this.root, file)), hasChanged }
  }

  /** The marks of what the caller has been given and still has. */
  marks(): string[] {
    return [...this.claims().keys()]
  }

  /** Claims all of the marks, or none if another process has just claimed one. */
  claim(marks: readonly string[], isOrientation?: boolean): boolean {
    this.append({ type: 'shown', marks, isOrientation })
    const claims = this.claims()
    return marks.every((mark) => (claims.get(mark)?.by ?? this.by) === this.by)
  }

  /** Whether the caller has lost the orientation at a moment when the host takes no reply. */
  needsOrientation(): boolean {
    const last = this.own().findLast(
      (note) => note.type === 'forgot' || (note.type === 'shown' && note.isOrientation),
    )
    return last?.type === 'forgot'
  }

  /** What has been done since the user's last prompt, by subagents too. */
  turn(): Turn | undefined {
    const start = this.notes.findLastIndex(({ type }) => type === 'prompt')
    const prompt = this.notes[start]
    if (prompt?.type !== 'prompt') return undefined
    const notes = this.notes.slice(start).filter((note) => note.type === 'work')
    const changes = notes.filter(({ lines, isUndo }) => lines > 0 || isUndo)
    const work = [...new Map(changes.map((note) => [note.call, note])).values()]
    return {
      startedAt: prompt.at,
      files: [...new Set(work.flatMap(({ files }) => files))],
      lines: work.reduce((sum, { lines }) => sum + lines, 0),
      hadSetback: prompt.correction === 'sure' || work.some(({ isUndo }) => isUndo || prompt.correction),
      marks: this.marks(),
    }
  }

  /** Whether any of the files is one that git does not ignore. */
  private isSource(files: readonly string[]): boolean {
    if (files.length === 0) return false
    const ignored = gitLinesSync(
      this.root,
      ['--no-literal-pathspecs', 'check-ignore', '--stdin'],
      files.join('\n'),
    )
    return (ignored?.length ?? 0) < files.length
  }

  /** Gemini CLI shows a summary in every later request, and announces only the compressions that the user asks for. */
  private recordLoss(what: HookCall['forgets'], summary?: string): void {
    if (summary && this.notes.some((note) => note.type === 'forgot' && note.summary === summary)) return
    const isAnnounced = this.call.event === 'PreCompress'
    // An announced compression may come to nothing, so it accounts only for the first request after it.
    const [before, last] = this.notes.filter(({ type }) => type !== 'shown').slice(-2)
    const wasAnnounced = summary && last?.type === 'prompt' && before?.type === 'forgot' && before.isAnnounced
    this.append({ type: 'forgot', what: wasAnnounced ? undefined : what, summary, isAnnounced })
  }

  private findUnnamedAgent(): string | undefined {
    const { task, moment } = this.call
    if (task) return moment === 'start' ? this.by : undefined
    const running = new Map<string, string | undefined>()
    for (const note of this.notes) {
      if (note.type === 'prompt') running.clear()
      if (note.type === 'delegated') running.set(note.task, note.agent)
      if (note.type === 'returned') running.delete(note.task)
    }
    if (moment === 'prompt') return undefined
    // Of several that run at once, any could be the caller, so it is taken for a new one.
    return running.size > 1 ? this.by : [...running.values()][0]
  }

  private own(): Note[] {
    return this.notes.filter((note) => note.agent === this.agent && (note.type !== 'forgot' || note.what))
  }

  /** The note that first claimed each mark. */
  private claims(): Map<string, Note & { type: 'shown' }> {
    const claims = new Map<string, Note & { type: 'shown' }>()
    for (const note of this.own()) {
      if (note.type === 'shown' && !note.marks.some((mark) => claims.has(mark)))
        for (const mark of note.marks) claims.set(mark, note)
      if (note.type !== 'forgot') continue
      for (const [mark, { isOrientation }] of claims)
        if (isOrientation || (note.what === 'all' && !mark.startsWith('asked-'))) claims.delete(mark)
    }
    return claims
  }

  private append(fact: Fact): void {
    const { host, by, agent, root, call } = this
    const note: Note = {
      at: Date.now(),
      host,
      repository: identifyRepository(root),
      call: call.id,
      by,
      agent,
      ...fact,
    }
    tryFiles(() => {
      if (!existsSync(this.file)) prepareFolder()
      // The line end comes first, to close a line that a crash has cut short.
      appendFileSync(this.file, `\n${JSON.stringify(note)}`, { mode: 0o600 })
    })
    this.notes = this.read()
  }

  private read(): Note[] {
    const oldest = this.call.session === undefined ? Date.now() - UNNAMED_SESSION_MS : 0
    let run: Note[] = []
    return readNotes(this.file).filter((note) => {
      if (!(note.at >= oldest)) return false
      if (run[0]?.call !== note.call || note.at - run[0].at > ECHO_MS) run = []
      const isEcho = note.type !== 'shown' && run.some(({ type }) => type === note.type)
      run.push(note)
      return !isEcho
    })
  }
}
