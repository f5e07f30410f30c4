import type { ExtensionAPI, ToolDefinition } from '@earendil-works/pi-coding-agent'
import { createTools, isToolAllowed, type Tool } from '@mootbook/core'
import type { Session } from './session.js'

/** The field that carries invalid arguments past pi's own check. */
const AS_SENT = 'asSent'
const BLANKS: Readonly<Record<string, unknown>> = { array: [], integer: 0, number: 0, boolean: false }

/**
 * pi checks arguments against the schema before a tool runs. So loose arguments are corrected first. Invalid
 * ones are passed on beside blank values that pi accepts, so that core can say what is wrong with them.
 */
function prepareArguments(tool: Tool, sent: unknown): Record<string, unknown> {
  try {
    return tool.parse(sent)
  } catch {
    const { required = [], properties } = tool.inputSchema
    const blanks = required.map((name) => {
      const { type, enum: choices } = properties[name] as { type: string; enum?: string[] }
      return [name, choices?.[0] ?? BLANKS[type] ?? '']
    })
    return { ...Object.fromEntries(blanks), [AS_SENT]: sent ?? null }
  }
}

function toPiTool(tool: Tool, session: Session): ToolDefinition {
  return {
    name: tool.name,
    label: tool.title,
    description: tool.description,
    promptSnippet: tool.title,
    parameters: tool.inputSchema,
    outputSchema: tool.outputSchema,
    annotations: tool.annotations,
    prepareArguments: (sent) => prepareArguments(tool, sent),
    async execute(_id, params, signal) {
      const args = params as Record<string, unknown>
      // pi waits for its tools before it ends an aborted run, and this one may be waiting for the user.
      const withdraw = (): void => session.memory?.endInteraction()
      signal?.addEventListener('abort', withdraw)
      const { text, data, isError } = await tool.execute(AS_SENT in args ? args[AS_SENT] : args)
      signal?.removeEventListener('abort', withdraw)
      session.updateFooter()
      const structuredContent = isError ? undefined : JSON.parse(JSON.stringify(data))
      return { content: [{ type: 'text', text }], details: data, structuredContent, isError }
    },
  }
}

/** What the model is shown of a tool. It changes with the KBs that are on. */
function signature({ name, description, inputSchema }: Tool): string {
  return JSON.stringify([name, description, inputSchema])
}

/** Keeps pi's list of tools in step with the scope and the user's toggle, and leaves all other tools alone. */
export class Toolbox {
  /** Each tool's signature. pi cannot forget a tool. */
  private readonly registered: Map<string, string> = new Map()
  private offered: readonly Tool[] = []
  private refreshes: number = 0

  constructor(
    private readonly pi: ExtensionAPI,
    private readonly session: Session,
  ) {}

  /** Whether the model has any of these tools. pi's own flags can take them away too. */
  get isInUse(): boolean {
    return this.pi.getActiveTools().some((name) => this.registered.has(name))
  }

  /** Registers the tools that the scope offers. Before the session starts, those are the ones that need no KB. */
  async register(): Promise<void> {
    const refresh = ++this.refreshes
    const wasLive = this.session.isLive
    const tools = await createTools(() => this.session.open(), { access: () => this.session.access })
    if (refresh !== this.refreshes || wasLive !== this.session.isLive) return
    // Another extension may have narrowed the tools since, and that stands unless something has changed.
    if (tools.map(signature).join() === this.offered.map(signature).join()) return
    this.offered = tools
    for (const tool of tools) {
      if (this.registered.get(tool.name) !== signature(tool))
        this.pi.registerTool(toPiTool(tool, this.session))
      this.registered.set(tool.name, signature(tool))
    }
    this.activate()
  }

  activate(): void {
    if (!this.session.isLive) return
    const wanted = this.offered
      .filter((tool) => isToolAllowed(tool, this.session.access))
      .map(({ name }) => name)
    const kept = this.pi
      .getActiveTools()
      .filter((name) => !this.registered.has(name) || wanted.includes(name))
    this.pi.setActiveTools([...new Set([...kept, ...wanted])])
  }
}
