// What a session offers its client: the agent tools, entries as resources, and two prompts.
import { toUSVString } from 'node:util'
import {
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
  type Resource,
} from '@modelcontextprotocol/sdk/types.js'
import { createTools, type Entry, isToolAllowed, MootError, safeLine, type Tool } from '@mootbook/core'
import {
  formatDay,
  formatStatus,
  listFlags,
  planGuidance,
  reviewGuidance,
  viewEntry,
} from '@mootbook/core/view'
import { Session, type SessionOptions } from './session.js'

const URI_TEMPLATE = 'moot://{kb}/{id}'
const MIME_TYPE = 'text/plain'
const PAGE_SIZE = 50
/** A cloned log is not held to the limits of a write, so the fields of a listed resource are cut to this. */
const MAX_FIELD_LENGTH = 400
const RESOURCE_NOT_FOUND = -32002
const RPC_CODES: Record<string, number> = {
  NOT_FOUND: RESOURCE_NOT_FOUND,
  DENIED: RESOURCE_NOT_FOUND,
  AMBIGUOUS_ID: ErrorCode.InvalidParams,
  INVALID_INPUT: ErrorCode.InvalidParams,
  CONFLICT: ErrorCode.InvalidParams,
}

const PROMPTS: readonly { name: string; title: string; description: string; text(): string }[] = [
  {
    name: 'plan',
    title: 'Before you build',
    description: 'How to use memory before a task.',
    text: planGuidance,
  },
  {
    name: 'review',
    title: 'Before you finish',
    description: 'What to save to memory after a task.',
    text: reviewGuidance,
  },
]

/** The SDK's own error class puts the code in the message, and its client then does so again. */
function rpcError(code: number, message: string, data?: object): Error {
  return Object.assign(new Error(message), { code, data })
}

function toRpcError({ code, message }: { code: string; message: string }): Error {
  return rpcError(RPC_CODES[code] ?? ErrorCode.InternalError, safeLine(message), { code })
}

function notFound(what: string, known: readonly { name: string }[]): Error {
  const names = known.map(({ name }) => name).join(', ')
  return rpcError(ErrorCode.InvalidParams, `There is no such ${what}. The ${what}s are: ${names}.`)
}

function offerTools(session: Session): void {
  const { readOnly, structured } = session.options
  const access = readOnly ? 'read' : 'write'
  let tools: Tool[] = []
  const allowed = (): Tool[] => tools.filter((tool) => isToolAllowed(tool, access))
  const refresh = async (): Promise<void> => {
    tools = await createTools(() => session.memory(), { access: () => access })
  }

  session.server.setRequestHandler(ListToolsRequestSchema, (_, call) =>
    session.answer(call, async () => {
      await refresh()
      return {
        tools: allowed().map(({ name, title, description, inputSchema, outputSchema, annotations }) => ({
          name,
          title,
          description,
          inputSchema: { ...inputSchema },
          ...(structured && { outputSchema: { ...outputSchema } }),
          annotations,
        })),
      }
    }),
  )

  async function callTool(name: unknown, args: unknown): Promise<CallToolResult> {
    if (!tools.some((tool) => tool.name === name)) await refresh()
    const tool = tools.find((each) => each.name === name)
    if (!tool) throw notFound('tool', allowed())
    const { isError, text, data } = await tool.execute(args ?? {})
    if (!isError && !tool.annotations.readOnlyHint) session.announceChanged('resources')
    // A client checks any structured content against the output schema, so a failure has none.
    return {
      content: [{ type: 'text', text }],
      ...(isError ? { isError } : structured && { structuredContent: data }),
    }
  }

  // A registered handler would get the SDK's check first, which refuses arguments sent as null or as a JSON string.
  session.server.fallbackRequestHandler = async ({ method, params }, call) => {
    if (method !== 'tools/call') throw rpcError(ErrorCode.MethodNotFound, 'Method not found')
    return session.answer(call, () => callTool(params?.name, params?.arguments))
  }
}

function formatUri(kb: string, id: string): string {
  return `moot://${encodeURIComponent(kb)}/${encodeURIComponent(id)}`
}

function parseUri(uri: string): { kb: string; id: string; cursor?: string } {
  const [, kb, id, cursor] = /^moot:\/\/([^/?#]+)\/([^/?#]+)(?:\?cursor=([^&#]+))?$/i.exec(uri) ?? []
  try {
    if (kb && id)
      return {
        kb: decodeURIComponent(kb),
        id: decodeURIComponent(id),
        cursor: cursor && decodeURIComponent(cursor),
      }
  } catch {
    // A stray percent sign makes the address invalid.
  }
  throw rpcError(ErrorCode.InvalidParams, `An entry's address has the form ${URI_TEMPLATE}.`)
}

/** A list cannot be fenced, so it holds none of an entry's text. */
function toResource(entry: Entry): Resource {
  const { id, kb = '', topics, createdAt } = entry
  const status = formatStatus(entry)
  const clip = (text: string): string => toUSVString(text.slice(0, MAX_FIELD_LENGTH))
  const flags = listFlags(viewEntry(entry)).map(({ label }) => clip(label))
  return {
    uri: formatUri(kb, clip(id)),
    name: safeLine(clip(id)),
    title: safeLine(`${clip(topics.join(', '))} (${status})`),
    description: safeLine(
      [status, ...flags, `written on ${formatDay(createdAt)} in the KB ${kb}`].join(', '),
    ),
    mimeType: MIME_TYPE,
  }
}

function offerResources(session: Session): void {
  session.server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: [
      {
        uriTemplate: URI_TEMPLATE,
        name: 'entry',
        title: 'Memory entry',
        description: 'One entry, with its status, evidence, contests and what replaced it.',
        mimeType: MIME_TYPE,
      },
    ],
  }))

  session.server.setRequestHandler(ListResourcesRequestSchema, ({ params }, call) =>
    session.answer(call, async () => {
      const page = await session
        .memory()
        .then((memory) => memory.list({ limit: PAGE_SIZE, cursor: params?.cursor || undefined }))
        .catch((error: unknown) => Promise.reject(error instanceof MootError ? toRpcError(error) : error))
      for (const { kb } of page.unanswered ?? [])
        session.warn({
          code: 'UNANSWERED',
          message: `The KB "${kb}" did not answer, so its entries are not listed.`,
        })
      return { resources: page.entries.map(toResource), nextCursor: page.cursor ?? undefined }
    }),
  )

  // Reading goes through the tool, so that the text is bounded and fenced in the same way.
  session.server.setRequestHandler(ReadResourceRequestSchema, ({ params: { uri } }, call) =>
    session.answer(call, async () => {
      const address = parseUri(uri)
      const tools: Tool[] = await createTools(() => session.memory())
      const result = await (tools.find(({ name }) => name === 'memory_read') as Tool).execute(address)
      if (result.isError) throw toRpcError(result.data.error)
      const { cursor } = result.data
      const rest =
        typeof cursor === 'string'
          ? `\nThe next part is at ${formatUri(address.kb, address.id)}?cursor=${encodeURIComponent(cursor)}`
          : ''
      return { contents: [{ uri, mimeType: MIME_TYPE, text: result.text + rest }] }
    }),
  )
}

function offerPrompts({ server }: Session): void {
  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: PROMPTS.map(({ name, title, description }) => ({ name, title, description })),
  }))

  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const prompt = PROMPTS.find(({ name }) => name === params.name)
    if (!prompt) throw notFound('prompt', PROMPTS)
    return {
      description: prompt.description,
      messages: [{ role: 'user', content: { type: 'text', text: prompt.text() } }],
    }
  })
}

/** Returns a session with all of its handlers. Connect its `server` to a transport to start it. */
export function createSession(options: SessionOptions): Session {
  const session = new Session(options)
  offerTools(session)
  offerResources(session)
  offerPrompts(session)
  return session
}
