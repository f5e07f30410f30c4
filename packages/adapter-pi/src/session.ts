import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent'
import { MootError, safeLine, type ToolAccess } from '@mootbook/core'
import { openProject, type Project } from '@mootbook/sdk'
import { settingsStamp } from '@mootbook/sdk/serve'
import { askApproval } from './approval.js'
import { within } from './deadline.js'
import { savedScope, saveScope } from './saved.js'
import { closedLine, statusLine } from './status.js'

const STATUS_KEY = 'kb'
const REPAINT_MS = 250
const CLOSE_MS = 2000

function stampOf(dir: string): string | undefined {
  try {
    return settingsStamp(dir)
  } catch {
    return undefined
  }
}

/** The memory of one pi session, and what the user sees of it. */
export class Session {
  access: ToolAccess = 'write'
  /** There once it has opened. */
  memory: Project | undefined
  private readonly pi: ExtensionAPI
  /** There from start to shutdown. pi throws when it is used after that. */
  private ctx: ExtensionContext | undefined
  private opening: Promise<Project> | undefined
  /** The configs as they were when it was opened. */
  private stamp: string | undefined
  private hasFailed: boolean = false
  private painted: string | undefined
  private readonly warned: Set<string> = new Set()

  constructor(pi: ExtensionAPI) {
    this.pi = pi
  }

  get isLive(): boolean {
    return this.ctx !== undefined
  }

  /** Whether the model is to hear of memory at all. */
  get isOn(): boolean {
    return this.access !== 'off' && this.memory !== undefined && this.memory.scope().length > 0
  }

  start(ctx: ExtensionContext): void {
    this.ctx = ctx
    this.paint()
  }

  /** After a failure it tries again, so that a mended config needs no restart. */
  async open(): Promise<Project> {
    if (!this.ctx) throw new MootError('CLOSED', 'No pi session is running.')
    this.opening ??= this.load(this.ctx).catch((error: unknown) => {
      this.opening = undefined
      this.hasFailed = true
      this.paint()
      throw error
    })
    return this.opening
  }

  /** Lets go of the memory if a config has changed, so that `open` reads it again. Says whether it is closed now. */
  dropIfOutdated(): boolean {
    if (this.ctx && this.memory && stampOf(this.ctx.cwd) !== this.stamp) void this.drop()
    return this.opening === undefined
  }

  setScope(memory: Project, names: readonly string[]): void {
    memory.setScope(names)
    if (this.ctx) saveScope(this.pi, memory.scope())
    this.paint()
  }

  /** Each dot changes as its KB answers, so that a slow one leaves only its own grey. */
  async probe(memory: Project): Promise<void> {
    const timer = setInterval(() => this.paint(), REPAINT_MS).unref()
    // It rejects only for a memory that has been closed meanwhile.
    await memory.probe().catch(() => undefined)
    clearInterval(timer)
    this.paint()
  }

  paint(): void {
    const line = this.memory ? statusLine(this.memory.kbs(), this.access) : closedLine(this.hasFailed)
    if (line !== this.painted) this.ctx?.ui.setStatus(STATUS_KEY, line)
    this.painted = line
  }

  /** Raw output would tear the TUI, so standard error serves only where there is no UI. */
  tell(text: string, level: 'info' | 'warning' | 'error' = 'info'): void {
    if (this.ctx?.hasUI) this.ctx.ui.notify(text, level)
    else if (this.ctx) process.stderr.write(`${text}\n`)
  }

  /** Says each thing once. */
  warn(message: string): void {
    if (!this.warned.has(message)) this.tell(`Mootbook: ${safeLine(message)}`, 'warning')
    this.warned.add(message)
  }

  async close(): Promise<void> {
    this.ctx?.ui.setStatus(STATUS_KEY, undefined)
    this.ctx = undefined
    await within(CLOSE_MS, this.drop())
  }

  private async drop(): Promise<void> {
    const { opening } = this
    this.opening = undefined
    this.memory = undefined
    this.hasFailed = false
    await opening?.then((memory) => memory.close()).catch(() => undefined)
  }

  private async load(ctx: ExtensionContext): Promise<Project> {
    const saved = savedScope(ctx)
    this.stamp = stampOf(ctx.cwd)
    const memory = await openProject(ctx.cwd, {
      agent: process.env.MOOT_AGENT?.trim() || 'pi',
      dirIsGuess: true,
      approve: ctx.hasUI ? (request) => askApproval(ctx.ui, request) : undefined,
      onWarning: ({ message }) => this.warn(message),
    })
    if (saved) this.restoreScope(memory, saved)
    if (this.ctx) this.memory = memory
    this.paint()
    return memory
  }

  private restoreScope(memory: Project, saved: readonly string[]): void {
    const known = memory.kbs().map(({ name }) => name)
    const kept = saved.filter((name) => known.includes(name))
    const gone = saved.filter((name) => !known.includes(name))
    for (const name of gone) this.warn(`The KB "${name}" was on in this session, and is no longer set up.`)
    if (gone.length > 0) this.setScope(memory, kept)
    else memory.setScope(kept)
  }
}
