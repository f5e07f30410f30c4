// What a session offers its client: the agent tools, entries as resources, and two prompts.
import { toUSVString } from 'node:util'
import {
  type CallToolResult,
  type ListToolsResult,
  type ProtocolEra,
  ProtocolError,
  ProtocolErrorCode,
  type Resource,
  Server,
  type ServerContext,
  specTypeSchemas,
} from '@modelcontextprotocol/server'
import { type Entry, isToolAllowed, MootError, safeLine, TOOL_INSTRUCTIONS, type Tool } from '@mootbook/core'
import {
  formatDay,
  formatStatus,
  listFlags,
  planGuidance,
  reviewGuidance,
  viewEntry,
} from '@mootbook/core/view'
import manifest from '../package.json' with { type: 'json' }
import type { Caller } from './caller.js'
import { Connection } from './connection.js'
import { readRoundTrip } from './round-trip.js'
import type { Session } from './session.js'

const URI_TEMPLATE = 'moot://{kb}/{id}'
const MIME_TYPE = 'text/plain'
const PAGE_SIZE = 50
/** A cloned log is not held to the limits of a write, so the fields of a listed resource are cut to this. */
const MAX_FIELD_LENGTH = 400
/** The errors that are the request's fault. */
const INVALID_PARAMS: readonly string[] = ['NOT_FOUND', 'DENIED', 'AMBIGUOUS_ID', 'INVALID_INPUT', 'CONFLICT']

const PARTLY_DONE =
  'DENIED: The approved change was made, but this call needs another, with an approval of its own. Read the entry, and call again for the rest.'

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

type Handler = Parameters<Server['_wrapHandler']>[1]

/** The SDK's own check of a tool call refuses arguments sent as null or as a JSON string, which the tools accept. */
class LenientServer extends Server {
  protected override _wrapHandler(method: string, handler: Handler): Handler {
    return method === 'tools/call' ? handler : super._wrapHandler(method, handler)
  }
}

/** A server, and how its handlers reach the project. */
interface Offer {
  server: Server
  session: Session
  identify(context: ServerContext): Caller
}

function toRpcError({ code, message }: { code: string; message: string }, uri?: string): Error {
  const rpcCode = INVALID_PARAMS.includes(code)
    ? ProtocolErrorCode.InvalidParams
    : ProtocolErrorCode.InternalError
  return new ProtocolError(rpcCode, safeLine(message), { code, uri })
}

function notFound(what: string, known: readonly { name: string }[]): Error {
  const names = known.map(({ name }) => name).join(', ')
  return new ProtocolError(
    ProtocolErrorCode.InvalidParams,
    `There is no such ${what}. The ${what}s are: ${names}.`,
  )
}

/** Finds a tool, and makes the tools again only if it is not among those last listed. */
async function findTool(session: Session, wanted: unknown): Promise<Tool | undefined> {
  if (!session.tools.some(({ name }) => name === wanted)) await session.refreshTools()
  return session.tools.find(({ name }) => name === wanted)
}

function offerTools({ server, session, identify }: Offer): void {
  const { readOnly, structured } = session.options
  const allowed = (tools: Tool[]): Tool[] =>
    tools.filter((tool) => isToolAllowed(tool, readOnly ? 'read' : 'write'))

  server.setRequestHandler('tools/list', (_, context) =>
    session.answer(context, identify(context), async () => {
      const tools = allowed(await session.refreshTools()).map(
        ({ name, title, description, inputSchema, outputSchema, annotations }) => ({
          name,
          title,
          description,
          inputSchema,
          ...(structured && { outputSchema }),
          annotations,
        }),
      )
      return { tools } as ListToolsResult
    }),
  )

  async function callTool(caller: Caller, name: unknown, args: unknown): Promise<CallToolResult> {
    const tool = await findTool(session, name)
    if (!tool) throw notFound('tool', allowed(session.tools))
    const { isError, text, data } = await tool.execute(args ?? {})
    if (caller.isPartlyDone || (!isError && !tool.annotations.readOnlyHint))
      session.announceChanged('resources')
    if (caller.isPartlyDone) return { content: [{ type: 'text', text: PARTLY_DONE }], isError: true }
    // A client checks any structured content against the output schema, so a failure has none.
    return {
      content: [{ type: 'text', text }],
      ...(isError ? { isError } : structured && { structuredContent: data }),
    }
  }

  server.setRequestHandler('tools/call', { params: specTypeSchemas.JSONObject }, async (params, context) => {
    const caller = identify(context)
    const result = await session.answer(context, caller, () =>
      callTool(caller, params.name, params.arguments),
    )
    return caller.inputRequired?.() ?? result
  })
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
  throw toRpcError(
    { code: 'INVALID_INPUT', message: `An entry's address has the form ${URI_TEMPLATE}.` },
    uri,
  )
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

function offerResources({ server, session, identify }: Offer): void {
  server.setRequestHandler('resources/templates/list', () => ({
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

  server.setRequestHandler('resources/list', ({ params }, context) =>
    session.answer(context, identify(context), async () => {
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
  server.setRequestHandler('resources/read', ({ params: { uri } }, context) =>
    session.answer(context, identify(context), async () => {
      const address = parseUri(uri)
      const result = await ((await findTool(session, 'memory_read')) as Tool).execute(address)
      if (result.isError) throw toRpcError(result.data.error, uri)
      const { cursor } = result.data
      const rest =
        typeof cursor === 'string'
          ? `\nThe next part is at ${formatUri(address.kb, address.id)}?cursor=${encodeURIComponent(cursor)}`
          : ''
      return { contents: [{ uri, mimeType: MIME_TYPE, text: result.text + rest }] }
    }),
  )
}

function offerPrompts(server: Server): void {
  server.setRequestHandler('prompts/list', () => ({
    prompts: PROMPTS.map(({ name, title, description }) => ({ name, title, description })),
  }))

  server.setRequestHandler('prompts/get', ({ params }) => {
    const prompt = PROMPTS.find(({ name }) => name === params.name)
    if (!prompt) throw notFound('prompt', PROMPTS)
    return {
      description: prompt.description,
      messages: [{ role: 'user', content: { type: 'text', text: prompt.text() } }],
    }
  })
}

/** Returns a server with all of its handlers, for a client of that era. Connect it to a transport to start it. */
export function createServer(session: Session, era: ProtocolEra): Server {
  const { readOnly, dir } = session.options
  const server = new LenientServer(
    { name: 'mootbook', title: 'Mootbook', version: manifest.version },
    {
      capabilities: {
        tools: { listChanged: true },
        resources: { listChanged: true },
        prompts: {},
        logging: {},
      },
      instructions: `${readOnly ? 'Memory is read-only here. ' : ''}${TOOL_INSTRUCTIONS}`,
    },
  )
  const onRootsChanged = (): void => {
    if (dir === undefined) session.announceChanged('tools', 'resources')
  }
  const connection = era === 'legacy' ? new Connection(server, session.closing, onRootsChanged) : undefined
  const identify = (context: ServerContext): Caller =>
    connection ? connection.identify(context) : readRoundTrip(context, session.questions)
  offerTools({ server, session, identify })
  offerResources({ server, session, identify })
  offerPrompts(server)
  return server
}

/** As `createServer`, for a session with one client, which hears of changed lists on its own connection. */
export function createSoleServer(session: Session, era: ProtocolEra): Server {
  const server = createServer(session, era)
  session.onListChanged = (list) =>
    void server.notification({ method: `notifications/${list}/list_changed` }).catch(() => {})
  return server
}
