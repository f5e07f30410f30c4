import { createTools, isToolAllowed, type Tool, type ToolAccess, type ToolResult } from '@mootbook/core'
import { type CallToolResult, ErrorCode, ListToolsRequestSchema, rpcError } from '../protocol.js'
import type { Session } from '../session.js'

/** A client checks any structured content against the output schema, so a failure has none. */
function resultOf({ isError, text, data }: ToolResult): CallToolResult {
  return { content: [{ type: 'text', text }], ...(isError ? { isError } : { structuredContent: data }) }
}

export function offerTools(session: Session): void {
  const access: ToolAccess = session.options.readOnly ? 'read' : 'write'
  let known: Tool[] = []

  async function refresh(): Promise<Tool[]> {
    known = await createTools(() => session.memory(), { access: () => access })
    return known
  }

  session.server.setRequestHandler(ListToolsRequestSchema, (_, request) =>
    session.answer(request, async () => ({
      tools: (await refresh())
        .filter((tool) => isToolAllowed(tool, access))
        .map(({ name, title, description, inputSchema, outputSchema, annotations }) => ({
          name,
          title,
          description,
          inputSchema: { ...inputSchema },
          outputSchema: { ...outputSchema },
          annotations,
        })),
    })),
  )

  async function call({
    name: wanted,
    arguments: args,
  }: Record<string, unknown> = {}): Promise<CallToolResult> {
    const isWanted = ({ name }: Tool): boolean => name === wanted
    const tool = known.find(isWanted) ?? (await refresh()).find(isWanted)
    if (!tool) {
      const names = known.filter((each) => isToolAllowed(each, access)).map(({ name }) => name)
      throw rpcError(ErrorCode.InvalidParams, `There is no such tool. The tools are: ${names.join(', ')}.`)
    }
    const result = await tool.execute(args ?? {})
    if (!result.isError && !tool.annotations.readOnlyHint) session.announce('resources')
    return resultOf(result)
  }

  // A handler of its own would get the SDK's check first, which refuses arguments sent as null or as a JSON string.
  session.server.fallbackRequestHandler = async ({ method, params }, request) => {
    if (method !== 'tools/call') throw rpcError(ErrorCode.MethodNotFound, 'Method not found')
    return session.answer(request, () => call(params))
  }
}
