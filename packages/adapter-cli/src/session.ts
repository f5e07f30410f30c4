import {
  type ChangeResult,
  type Entry,
  type Ledger,
  MootError,
  safeLine,
  type Unanswered,
} from '@mootbook/core'
import { proposalNotice } from '@mootbook/core/view'
import type { Approval, ApprovalRequest, Project, ProjectOptions } from '@mootbook/sdk'
import { openProject } from '@mootbook/sdk'
import { hostAgent } from '@mootbook/sdk/internal'
import { changeLine } from './render/parts.js'
import type { Io } from './terminal/io.js'
import { outputStyle, type Style } from './terminal/style.js'
import { Terminal } from './terminal/terminal.js'

export interface GlobalOptions {
  json?: boolean
  kb?: string
  C?: string
  author?: string
  agent?: string
  allowSecret?: boolean
}

/** What a command is handed: the project's memory, and the way to answer. */
export class Session {
  readonly terminal: Terminal
  readonly dir: string
  /** The folder that `-C` gave, if it gave one. */
  readonly namedDir: string | undefined
  /** The agent that `--agent` or `MOOT_AGENT` gave. Without one, a command is that of the agent whose shell it runs in. */
  readonly namedAgent: string | undefined
  readonly projectOptions: ProjectOptions
  readonly isJson: boolean
  private readonly muted: Set<string> = new Set()
  private opened: Project | undefined

  constructor(
    readonly io: Io,
    { json, kb, C, author, agent, allowSecret }: GlobalOptions,
  ) {
    this.terminal = new Terminal(io)
    this.isJson = json === true
    this.dir = C ?? io.cwd()
    this.namedDir = C
    this.namedAgent = agent ?? (io.env.MOOT_AGENT?.trim() || undefined)
    this.projectOptions = {
      kb,
      author,
      agent: this.namedAgent ?? hostAgent(io.env),
      allowSecrets: allowSecret,
      onWarning: ({ code, message }) => {
        if (!this.muted.has(code)) this.terminal.warn(message)
      },
      onProgress: this.terminal.progressMeter('Indexing'),
      approve: this.terminal.isInteractive ? (request) => this.ask(request) : undefined,
    }
  }

  /** For a command whose answer says all that these warnings would. */
  mute(codes: readonly string[]): void {
    for (const code of codes) this.muted.add(code)
  }

  async memory(): Promise<Project> {
    this.opened ??= await openProject(this.dir, this.projectOptions)
    return this.opened
  }

  async ledger(): Promise<Ledger> {
    const { ledger, kb } = await this.memory()
    if (ledger) return ledger
    throw new MootError(
      'UNSUPPORTED',
      `The KB "${kb}" is not signed. For one that is, run "moot init --store claims", with "--kb NAME" to keep it beside this one.`,
    )
  }

  /** Prints `data` with `--json`, and otherwise the lines that `render` makes. */
  async answer(data: object, render: (style: Style) => string[] | Promise<string[]>): Promise<void> {
    if (this.isJson) this.terminal.printJson(data)
    else this.terminal.print(await render({ ...(await outputStyle(this.io)), homeKb: this.opened?.kb }))
  }

  /** Answers a change to one entry. One that only became a proposal must not look as if it had been made. */
  answerChange(
    { entry, proposed }: ChangeResult,
    render: (entry: Entry, style: Style) => string[],
  ): Promise<void> {
    const notice = proposed && safeLine(proposalNotice(entry.id))
    return this.answer({ entry, proposed, notice }, (style) =>
      notice ? [...changeLine(entry, style), notice] : render(entry, style),
    )
  }

  /** A result that leaves a KB out must say so. */
  reported<Result extends { unanswered?: Unanswered[] }>(result: Result): Result {
    for (const { kb, message } of result.unanswered ?? [])
      this.terminal.warn(`The KB "${kb}" did not answer: ${message}`)
    return result
  }

  /** Prints what goes with an error. With `--json`, the error itself carries that. */
  async explain(render: (style: Style) => string[]): Promise<void> {
    if (!this.isJson) this.terminal.print(render(await outputStyle(this.io)))
  }

  async close(): Promise<void> {
    await this.opened?.close()
  }

  /** One yes covers the rest of the command. */
  private async ask({ kb, signal }: ApprovalRequest): Promise<Approval> {
    return (await this.terminal.confirm(`Change the KB "${kb}"?`, signal)) ? 'interaction' : 'deny'
  }
}
