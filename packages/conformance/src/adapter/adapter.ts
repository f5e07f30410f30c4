import type { Awaitable, Status, ToolResult, Verdict } from '@mootbook/core'

/** What a user asks of an adapter. */
export type AdapterCall =
  | { verb: 'search'; query: string; all?: boolean }
  | { verb: 'list' }
  | { verb: 'read' | 'remove' | 'redact'; id: string }
  | { verb: 'write'; topics: string[]; text: string; kind?: string; confidence?: number; evidence?: string[] }
  | { verb: 'edit' | 'supersede' | 'support'; id: string; text: string }
  | { verb: 'contest'; id: string; reason: string }
  | { verb: 'evidence'; id: string; evidence: string[] }
  | { verb: 'resolve'; id: string; verdict: Verdict }

export interface AdapterReply {
  /** All that the user or the model is shown. */
  text: string
  /** The code of the error, if the call failed. */
  error?: string
  /** The entry that was read or changed, or those that were found, from the adapter's structured output. */
  entries: { id: string; status: Status; text?: string; contests?: { reason: string }[] }[]
}

/** One running adapter, driven from outside as its user would. */
export interface Adapter {
  /** The agent that its changes are recorded under. */
  agent: string
  call(call: AdapterCall): Promise<AdapterReply>
  close(): Awaitable<void>
}

/** The tool and arguments for a call. */
export function toolCallOf({ verb, ...args }: AdapterCall): { name: string; args: Record<string, unknown> } {
  return ['search', 'list', 'read', 'write', 'contest'].includes(verb)
    ? { name: `memory_${verb}`, args }
    : { name: 'memory_write', args: { action: verb, ...args } }
}

/** The reply that a tool's result stands for. A failure needs no `data`, since its text begins with the code. */
export function toolReplyOf({
  text,
  isError,
  data,
}: Pick<ToolResult, 'text' | 'isError'> & { data?: unknown }): AdapterReply {
  if (isError) return { text, error: /^[A-Z_]+/.exec(text)?.[0] ?? text, entries: [] }
  type Shown = AdapterReply['entries'][number]
  const { entry, entries, hits } = (data ?? {}) as {
    entry?: Shown
    entries?: Shown[]
    hits?: { entry: Shown }[]
  }
  return { text, entries: entries ?? hits?.map((hit) => hit.entry) ?? (entry ? [entry] : []) }
}
