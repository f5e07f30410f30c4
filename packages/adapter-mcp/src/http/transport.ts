// Apart from `protocol.ts`, so that a stdio server does not load the SDK's HTTP stack.
export { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
