import { createTools, safeLine, type ToolResult } from '@mootbook/core'
import type { EntryView } from '@mootbook/core/view'
import {
  ErrorCode,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ReadResourceRequestSchema,
  type Resource,
  rpcError,
} from '../protocol.js'
import type { Session } from '../session.js'

const TEMPLATE = 'moot://{kb}/{id}'
const MIME_TYPE = 'text/plain'
const PAGE_SIZE = 50
const RESOURCE_NOT_FOUND = -32002
const RPC_CODES: Record<string, number> = {
  NOT_FOUND: RESOURCE_NOT_FOUND,
  DENIED: RESOURCE_NOT_FOUND,
  AMBIGUOUS_ID: ErrorCode.InvalidParams,
  INVALID_INPUT: ErrorCode.InvalidParams,
  CONFLICT: ErrorCode.InvalidParams,
}

function uriOf({ kb = '', id }: Pick<EntryView, 'kb' | 'id'>): string {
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
    // A stray percent sign makes it no address of ours.
  }
  throw rpcError(ErrorCode.InvalidParams, `An entry's address has the form ${TEMPLATE}.`)
}

/** A list cannot be fenced, so it holds none of an entry's text. */
function resourceOf(view: EntryView): Resource {
  const { id, kb, status, topics, contests, sides, rivals, supersededBy, at } = view
  const facts = [
    status,
    contests.some(({ open }) => open) && 'has an open contest',
    contests.some(({ open }) => !open) && 'has an answered contest',
    sides && 'has concurrent changes that disagree',
    rivals && 'has a rival claim',
    supersededBy && `replaced by ${supersededBy}`,
    `written on ${at} in the KB ${kb}`,
  ]
  return {
    uri: uriOf(view),
    name: safeLine(id),
    title: safeLine(`${topics.join(', ')} (${status})`),
    description: safeLine(facts.filter(Boolean).join(', ')),
    mimeType: MIME_TYPE,
  }
}

/** Entries as resources. They go through the tools, so they are bounded and fenced in the same way. */
export function offerResources(session: Session): void {
  async function call(name: string, args: object): Promise<Extract<ToolResult, { isError: false }>> {
    const tools = await createTools(() => session.memory())
    const result = await tools.find((tool) => tool.name === name)?.execute(args)
    if (!result) throw new Error(`There is no tool ${name}.`)
    if (!result.isError) return result
    const { code, message } = result.data.error
    throw rpcError(RPC_CODES[code] ?? ErrorCode.InternalError, message, { code })
  }

  session.server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({
    resourceTemplates: [
      {
        uriTemplate: TEMPLATE,
        name: 'entry',
        title: 'Memory entry',
        description: 'One entry, with its status, evidence, contests and what replaced it.',
        mimeType: MIME_TYPE,
      },
    ],
  }))

  session.server.setRequestHandler(ListResourcesRequestSchema, ({ params }, request) =>
    session.answer(request, async () => {
      const { data } = await call('memory_list', { limit: PAGE_SIZE, cursor: params?.cursor })
      const { entries, cursor, unanswered } = data as {
        entries: EntryView[]
        cursor?: string
        unanswered?: string[]
      }
      for (const kb of unanswered ?? [])
        session.warn({
          code: 'UNANSWERED',
          message: `The KB "${kb}" did not answer, so its entries are not listed.`,
        })
      return { resources: entries.map(resourceOf), nextCursor: cursor }
    }),
  )

  session.server.setRequestHandler(ReadResourceRequestSchema, ({ params: { uri } }, request) =>
    session.answer(request, async () => {
      const address = parseUri(uri)
      const { text, data } = await call('memory_read', address)
      const rest =
        typeof data.cursor === 'string'
          ? `\nThe next part is at ${uriOf(address)}?cursor=${encodeURIComponent(data.cursor)}`
          : ''
      return { contents: [{ uri, mimeType: MIME_TYPE, text: text + rest }] }
    }),
  )
}
