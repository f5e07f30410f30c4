import type { HttpOptions, HttpServer } from './http.js'

export type { RunningServer, ServerOptions } from './session.js'
export { serveStdio } from './stdio.js'
export type { HttpOptions, HttpServer }

/** Serves Streamable HTTP. No client's approval serves another. */
export async function serveHttp(options: HttpOptions = {}): Promise<HttpServer> {
  // Loaded here, so that a stdio server does not wait for the MCP SDK's HTTP code.
  return (await import('./http.js')).serve(options)
}
