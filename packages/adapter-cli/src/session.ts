import { type ChangeResult, type Entry, LIMITS, MootError, safeLine, type Unanswered } from '@mootbook/core'
import { proposalNotice } from '@mootbook/core/view'
import {
  type Approval,
  type ApprovalRequest,
  decodeText,
  hostAgent,
  openProject,
  type Project,
  type ProjectOptions,
} from '@mootbook/sdk'
import type { Option } from 'commander'
import { changeLine } from './render/listing.js'
import { type Io, processIo } from './terminal/io.js'
import { type Style, Terminal } from './terminal/terminal.js'

/** Leaves room for UTF-16 and CRLF. Core checks the exact size once the text is decoded. */
const MAX_INPUT_BYTES: number = 4 * LIMITS.textBytes

/** One command of `moot`. */
export interface Verb<Options = object> {
  /** Its name and arguments, as in `contest <id> <reason>`. */
  usage: string
  summary: string
  options?: () => Option[]
  /** What shell completion offers for the first argument, if the usage does not list the choices. */
  firstWords?: () => readonly string[]
  /** What shell completion offers for the second argument. */
  secondWords?: readonly string[]
  /** Takes a lone unknown option as text. Beside other words, an unknown option is still refused. */
  takesUnknownOptions?: boolean
  run(session: Session, args: string[], options: Options): Promise<void>
}

/** The command line itself is wrong, as opposed to a request that memory refuses. */
export class UsageError extends Error {}

/** A check has failed and has printed its own report. Only the exit status is left to set. */
export class CheckFailed extends Error {}

export interface GlobalOptions {
  json?: boolean
  kb?: string
  C?: string
  author?: string
  agent?: string
  allowSecret?: boolean
}

export function normaliseText(text: string): string {
  return text.replaceAll('\r\n', '\n').trim()
}

/** What a command is handed: the project's memory, its input, and the way to answer. */
export class Session {
  readonly terminal: Terminal
  readonly dir: string
  readonly isJson: boolean
  readonly projectOptions: ProjectOptions
  private readonly muted: Set<string> = new Set()
  private opened: Project | undefined

  constructor(
    readonly io: Io,
    readonly globals: GlobalOptions,
  ) {
    this.terminal = new Terminal(io)
    this.dir = globals.C ?? io.cwd()
    this.isJson = globals.json === true
    this.projectOptions = {
      kb: globals.kb,
      author: globals.author,
      agent: globals.agent ?? this.variable('MOOT_AGENT') ?? hostAgent(io.env),
      allowSecrets: globals.allowSecret,
      program: io === processIo ? process.argv[1] : undefined,
      onWarning: ({ code, message }) => {
        if (!this.muted.has(code)) this.terminal.warn(message)
      },
      onProgress: this.terminal.progressMeter('Indexing'),
      approve: this.terminal.isInteractive ? (request) => this.askApproval(request) : undefined,
    }
  }

  /** Reads an environment variable. A blank one counts as unset. */
  variable(name: string): string | undefined {
    return this.io.env[name]?.trim() || undefined
  }

  /** Opens the project on first use. It is closed when the command ends. */
  async memory(): Promise<Project> {
    this.opened ??= await openProject(this.dir, this.projectOptions)
    return this.opened
  }

  async close(): Promise<void> {
    await this.opened?.close()
  }

  /** Returns the argument, or else piped input. Returns undefined if there is neither. */
  async readText(argument: string | undefined): Promise<string | undefined> {
    if (argument !== undefined && argument !== '-') return normaliseText(argument)
    if (this.io.isTerminal(0) && argument === undefined) return undefined
    const chunks: Buffer[] = []
    let size = 0
    for await (const chunk of this.io.stdin()) {
      chunks.push(chunk)
      size += chunk.length
      if (size > MAX_INPUT_BYTES) {
        throw new MootError(
          'TOO_LARGE',
          'The text on standard input is over the limit of 1 MB. Shorten or split it.',
        )
      }
    }
    const text = normaliseText(decodeText(Buffer.concat(chunks), 'Standard input'))
    // A program that forgot the argument usually leaves an open, empty pipe.
    if (text === '' && argument === undefined)
      throw new UsageError('The text is missing: there is no argument, and standard input is blank.')
    return text
  }

  /** For text that may be left out: standard input is read only if the argument is `-`. */
  async optionalText(argument: string | undefined): Promise<string | undefined> {
    return argument === undefined ? undefined : this.readText(argument)
  }

  async requiredText(argument: string | undefined, name: string): Promise<string> {
    const text = await this.readText(argument)
    if (text === undefined)
      throw new UsageError(`The ${name} is missing. Give it as an argument, or pipe it in.`)
    return text
  }

  /** Prints `data` with `--json`, and otherwise the lines that `render` makes. */
  async answer(data: object, render: (style: Style) => string[] | Promise<string[]>): Promise<void> {
    if (this.isJson) this.terminal.printJson(data)
    else this.terminal.print(await render({ ...(await this.terminal.style()), homeKb: this.opened?.kb }))
  }

  /** Answers a change to one entry, and says so if it was stored only as a proposal. */
  answerChange(
    { entry, proposed }: Pick<ChangeResult, 'entry' | 'proposed'>,
    render: (entry: Entry, style: Style) => string[] = changeLine,
  ): Promise<void> {
    const notice = proposed && safeLine(proposalNotice(entry.id))
    return this.answer({ entry, proposed, notice }, (style) =>
      notice ? [...changeLine(entry, style), notice] : render(entry, style),
    )
  }

  /** Answers with a check's report. If the check failed, `summary` is the error and the command exits with 1. */
  async answerCheck(
    report: { ok: boolean },
    summary: string,
    render: (style: Style) => string[],
  ): Promise<void> {
    const error = report.ok ? undefined : { code: 'CHECK_FAILED', message: summary }
    await this.answer({ ...report, error }, render)
    if (error) throw new CheckFailed()
  }

  /** Prints the details of an error that is about to be thrown. With `--json`, the error carries them. */
  async explain(render: (style: Style) => string[]): Promise<void> {
    if (!this.isJson) this.terminal.print(render(await this.terminal.style()))
  }

  /** Warns of each KB that the result leaves out, and returns the result. */
  reported<Result extends { unanswered?: Unanswered[] }>(result: Result): Result {
    for (const { kb, message } of result.unanswered ?? [])
      this.terminal.warn(`The KB "${kb}" did not answer: ${message}`)
    return result
  }

  /** Hides warnings with these codes, for a command whose answer says the same. */
  mute(codes: readonly string[]): void {
    for (const code of codes) this.muted.add(code)
  }

  /** One yes covers the rest of the command. Anything else, including the end of input, is a no. */
  private async askApproval({ kb, signal }: ApprovalRequest): Promise<Approval> {
    const answer = await this.io.ask(`Change the KB "${kb}"? [y/N] `, signal)
    return /^y(es)?$/i.test(answer?.trim() ?? '') ? 'interaction' : 'deny'
  }
}
