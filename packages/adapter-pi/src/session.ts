import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent'
import {
  type Approval,
  type ApprovalRequest,
  type KbState,
  type KbStatus,
  MootError,
  safeLine,
  TOOL_ACCESS,
  type ToolAccess,
} from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { openProject, type Project } from '@mootbook/sdk'
import { settingsStamp } from '@mootbook/sdk/serve'

const STATUS_KEY = 'kb'
const FOOTER_UPDATE_MS = 250
const CLOSE_MS = 2000
/** The types of our entries in pi's session file. */
const SAVED_SCOPE = 'mootbook-scope'
const SAVED_ACCESS = 'mootbook-tools'

const APPROVALS: ReadonlyMap<string, Approval> = new Map([
  ['Yes, for this interaction', 'interaction'],
  ['Yes, for the whole session', 'session'],
  ['No', 'deny'],
])

/** The terminal's own colours, since pi's themes have no colour that is sure to be blue. */
const COLOURS: Readonly<Record<KbState, number>> = {
  writable: 32,
  'read-only': 34,
  off: 90,
  unprobed: 90,
  problem: 33,
  unreachable: 31,
}
/** These states are also written as words, since not everyone can tell their colours apart. */
const SPELT_OUT: readonly KbState[] = ['read-only', 'problem', 'unreachable']

/** Returns a KB's state as the model sees it, given which tools are on. */
function effectiveState(access: ToolAccess, state: KbState): KbState {
  if (access === 'off') return 'off'
  return access === 'read' && state === 'writable' ? 'read-only' : state
}

function dot(state: KbState): string {
  const shape = state === 'off' ? '○' : '●'
  return process.env.NO_COLOR ? shape : `\x1b[${COLOURS[state]}m${shape}\x1b[39m`
}

/** The footer's text: a dot for each KB. */
export function statusLine(kbs: readonly KbStatus[], access: ToolAccess): string {
  const dots = kbs.map(({ name, state: own }) => {
    const state = effectiveState(access, own)
    return `${dot(state)} ${name}${SPELT_OUT.includes(state) ? ` (${state})` : ''}`
  })
  return `kb: ${dots.join(' ')}`
}

/** The footer's text while there are no KBs to show. */
export function closedLine(hasFailed: boolean): string {
  return hasFailed ? `kb: ${dot('problem')} (problem)` : `kb: ${dot('unprobed')}`
}

/** Describes one KB in full, for `/kb`. */
export function describeKb(
  { name, store, writes, state: own, message }: KbStatus,
  access: ToolAccess,
): string {
  const state = effectiveState(access === 'off' ? 'read' : access, own)
  const words = state === 'unprobed' ? 'no answer yet' : state
  return `${dot(state)} ${name}: ${words} (${store}, writes: ${writes})${message ? `. ${message}` : ''}`
}

/** Resolves to undefined if `work` takes longer than `ms`. The work itself goes on. */
export async function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, ms, undefined)
  })
  return Promise.race([work, late]).finally(() => clearTimeout(timer))
}

async function askApproval(
  { ui }: ExtensionContext,
  { kb, summary, signal }: ApprovalRequest,
): Promise<Approval> {
  const title = `Let the agent change the KB "${kb}"?\n\n${summary}`
  const choice = await ui.select(title, [...APPROVALS.keys()], { signal, blockedKind: 'permission' })
  return APPROVALS.get(choice ?? '') ?? 'deny'
}

/** Reads from the whole session and not only its branch, so that going back in the tree turns nothing on again. */
function readSaved({ sessionManager }: ExtensionContext, customType: string): Record<string, unknown> {
  const saved = sessionManager
    .getEntries()
    .flatMap((entry) => (entry.type === 'custom' && entry.customType === customType ? [entry.data] : []))
    .at(-1)
  return isObject(saved) ? saved : {}
}

function readStamp(dir: string): string | undefined {
  try {
    return settingsStamp(dir)
  } catch {
    return undefined
  }
}

/** The memory of one pi session, and what the user sees of it. */
export class Session {
  access: ToolAccess = 'write'
  /** Undefined until the project has opened. */
  memory: Project | undefined
  /** Set from start to shutdown. pi throws if it is used after that. */
  private ctx: ExtensionContext | undefined
  private opening: Promise<Project> | undefined
  /** Identifies the configs that the project was opened with. */
  private stamp: string | undefined
  private hasFailed = false
  private shownFooter: string | undefined
  private readonly warned: Set<string> = new Set()

  constructor(private readonly pi: ExtensionAPI) {}

  get isLive(): boolean {
    return this.ctx !== undefined
  }

  /** Whether the model should be told about memory at all. */
  get isOn(): boolean {
    return this.access !== 'off' && this.memory !== undefined && this.memory.scope().length > 0
  }

  start(ctx: ExtensionContext, reason: string): void {
    // A reload makes a new extension in the same session, which keeps the user's choice of tools.
    const saved = reason === 'reload' && readSaved(ctx, SAVED_ACCESS).access
    this.access = TOOL_ACCESS.find((each) => each === saved) ?? this.access
    this.ctx = ctx
    this.updateFooter()
  }

  /** After a failure it tries again, so that a mended config needs no restart. */
  async open(): Promise<Project> {
    if (!this.ctx) throw new MootError('CLOSED', 'No pi session is running.')
    this.opening ??= this.load(this.ctx).catch((error: unknown) => {
      this.opening = undefined
      this.hasFailed = true
      this.updateFooter()
      throw error
    })
    return this.opening
  }

  /** Closes the project if a config has changed, so that `open` reads it again. Returns whether it is closed now. */
  dropIfOutdated(): boolean {
    if (this.ctx && this.memory && readStamp(this.ctx.cwd) !== this.stamp) void this.drop()
    return this.opening === undefined
  }

  setScope(memory: Project, names: readonly string[]): void {
    memory.setScope(names)
    if (this.ctx) this.pi.appendEntry(SAVED_SCOPE, { kbs: memory.scope() })
    this.updateFooter()
  }

  /** Updates the footer as each KB answers, so that only a slow KB's dot stays grey. */
  async probe(memory: Project): Promise<void> {
    const timer = setInterval(() => this.updateFooter(), FOOTER_UPDATE_MS).unref()
    // It rejects only for a memory that has been closed meanwhile.
    await memory.probe().catch(() => undefined)
    clearInterval(timer)
    this.updateFooter()
  }

  updateFooter(): void {
    const line = this.memory ? statusLine(this.memory.kbs(), this.access) : closedLine(this.hasFailed)
    if (line !== this.shownFooter) this.ctx?.ui.setStatus(STATUS_KEY, line)
    this.shownFooter = line
  }

  /** Raw output would tear the TUI, so standard error serves only where there is no UI. */
  notify(text: string, level: 'info' | 'warning' | 'error' = 'info'): void {
    if (this.ctx?.hasUI) this.ctx.ui.notify(text, level)
    else if (this.ctx) process.stderr.write(`${text}\n`)
  }

  /** Shows each message once. */
  warn(message: string): void {
    if (!this.warned.has(message)) this.notify(`Mootbook: ${safeLine(message)}`, 'warning')
    this.warned.add(message)
  }

  async close(reason: string): Promise<void> {
    if (reason === 'reload') this.pi.appendEntry(SAVED_ACCESS, { access: this.access })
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
    const { kbs: saved } = readSaved(ctx, SAVED_SCOPE)
    this.stamp = readStamp(ctx.cwd)
    const memory = await openProject(ctx.cwd, {
      agent: process.env.MOOT_AGENT?.trim() || 'pi',
      dirIsGuess: true,
      approve: ctx.hasUI ? (request) => askApproval(ctx, request) : undefined,
      onWarning: ({ message }) => this.warn(message),
    })
    if (Array.isArray(saved)) this.restoreScope(memory, saved.map(String))
    if (this.ctx) this.memory = memory
    this.updateFooter()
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
