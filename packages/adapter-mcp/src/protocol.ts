// With `http/transport.ts`, the only place that imports the MCP SDK.
export { Server } from '@modelcontextprotocol/sdk/server/index.js'
export { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
export type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
export {
  type CallToolResult,
  type ElicitRequestFormParams,
  EmptyResultSchema,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
  type RequestId,
  type Resource,
  ResultSchema,
  RootsListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js'

/** The SDK gives up on a request after 60 s unless it is given a time, and this is the longest that a timer takes. */
export const NO_TIMEOUT: number = 2 ** 31 - 1

/** A JSON-RPC error. The SDK's own class puts the code in the message, and its client then does so again. */
export function rpcError(code: number, message: string, data?: object): Error {
  return Object.assign(new Error(message), { code, data })
}

/** Room for the longest text that core takes, even with every character escaped. */
export const MAX_MESSAGE_BYTES: number = 8 * 2 ** 20
