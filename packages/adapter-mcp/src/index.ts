import type { HttpOptions, HttpServer } from './http/serve.js'

export type { RunningServer, ServerOptions } from './options.js'
export { serveStdio } from './stdio.js'
export type { HttpOptions, HttpServer }

/** Serves Streamable HTTP. Each session has its own memory and approvals. */
export async function serveHttp(options: HttpOptions = {}): Promise<HttpServer> {
  return (await import('./http/serve.js')).serve(options)
}
