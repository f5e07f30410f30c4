import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'
import { type Answer, post, type Reply, readBody, type Server } from './kernel.js'

export interface Request {
  /** The path after `/api/`, such as `block/updateBlock`. */
  endpoint: string
  body: Reply['data']
  headers: IncomingMessage['headers']
}

/** Decides what the client gets. `forward` sends the request on to the kernel. */
export type Fault = (forward: () => Promise<Answer>, request: Request) => Promise<Answer | 'drop'>

/** An endpoint, `*` for all, a pattern over endpoints, or a test of the request. */
export type Match = string | RegExp | ((request: Request) => boolean)

export interface FaultProxy {
  url: string
  token: string
  /** Every request received since the last `reset`, in order. */
  requests: Request[]
  /** For `skipHttp`: the fake's answer, unless a fault is set or the proxy has stopped. */
  handle(endpoint: string, body: string, authorization?: string): Answer | undefined
  count(match?: Match): number
  /** Applies `fault` to matching requests: all of them, or `times` of them after letting `skip` pass. */
  on(match: Match, fault: Fault, options?: { times?: number; skip?: number }): void
  once(match: Match, fault: Fault): void
  /** Forgets all faults and requests. */
  reset(): void
  /** Refuses connections from now on. Done for you when the test ends. */
  stop(): Promise<void>
}

const json = (status: number, reply: Reply, headers = {}): Answer => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  text: JSON.stringify(reply),
})
const never = () => new Promise<never>(() => {})

export const faults = {
  /** The kernel never sees the request, and no answer comes. */
  hang: never,
  /** The kernel acts, and no answer comes. */
  hangAfter: (forward) => forward().then(never),
  dropBefore: async () => 'drop',
  dropAfter: (forward) => forward().then(() => 'drop'),
  notJson: async () => ({ status: 200, headers: { 'content-type': 'text/html' }, text: '<h1>Sign in</h1>' }),
  unauthorized: async () => json(401, { code: -1, msg: 'Bad token', data: null }),
  /** Code 0, though the kernel never sees the request. */
  swallow: async () => json(200, { code: 0, msg: '', data: null }),
} satisfies Record<string, Fault>

export const answer =
  (status: number, text: string, headers?: Answer['headers']): Fault =>
  async () => ({ status, text, headers })

export const tooManyRequests =
  (retryAfter?: number | string): Fault =>
  async () =>
    json(
      429,
      { code: -1, msg: 'Locked', data: null },
      retryAfter === undefined ? {} : { 'retry-after': `${retryAfter}` },
    )

/** Changes the kernel's reply, in place or by returning another. */
export const rewrite =
  (change: (reply: Reply, request: Request) => unknown): Fault =>
  async (forward, request) => {
    const reply = JSON.parse((await forward()).text)
    const result = change(reply, request)
    return json(200, result && typeof result === 'object' && 'code' in result ? result : reply)
  }

/** For `system/version`. */
export const reportVersion = (version: string): Fault => rewrite((reply) => ({ ...reply, data: version }))

/** For `notebook/lsNotebooks`. */
export const reportEncrypted = (notebook: string): Fault =>
  rewrite((reply) => {
    for (const listed of reply.data.notebooks) if (listed.id === notebook) listed.encrypted = true
  })

/** Runs `callback` before the kernel sees the request, as another writer would. */
export const before =
  (callback: (request: Request) => unknown): Fault =>
  async (forward, request) => {
    await callback(request)
    return forward()
  }

/** Runs `callback` after the kernel has answered, before the client knows. */
export const after =
  (callback: (request: Request) => unknown): Fault =>
  async (forward, request) => {
    const answered = await forward()
    await callback(request)
    return answered
  }

function matches(match: Match, request: Request): boolean {
  if (typeof match === 'function') return match(request)
  return typeof match === 'string'
    ? match === '*' || match === request.endpoint
    : match.test(request.endpoint)
}

/** Puts a proxy before a kernel until the current test ends. A callback that throws fails that test. */
export async function startProxy(kernel: Pick<Server, 'url' | 'token' | 'handle'>): Promise<FaultProxy> {
  let rules: { match: Match; fault: Fault; times: number; skip: number }[] = []
  const requests: Request[] = []
  const errors: unknown[] = []
  const unreachable = new Error('The kernel did not answer the proxy.')

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const sent = await readBody(incoming)
    const { url = '', headers } = incoming
    const request = { endpoint: url.replace(/^\/api\//, ''), body: sent ? JSON.parse(sent) : {}, headers }
    requests.push(request)
    const forward = () =>
      post(kernel, request.endpoint, sent, headers.authorization).catch(() => Promise.reject(unreachable))
    const rule = rules.find((rule) => matches(rule.match, request) && rule.skip-- <= 0 && rule.times-- > 0)
    const answered = await (rule ? rule.fault(forward, request) : forward())
    if (answered === 'drop') response.destroy()
    else response.writeHead(answered.status, answered.headers).end(answered.text)
  }

  const server = createServer((incoming, response) =>
    serve(incoming, response).catch((error) => {
      if (error !== unreachable) errors.push(error)
      response.destroy()
    }),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const proxy: FaultProxy = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token: kernel.token,
    requests,
    handle(endpoint, body, authorization) {
      if (!kernel.handle || rules.length > 0 || !server.listening) return undefined
      requests.push({ endpoint, body: JSON.parse(body), headers: { authorization } })
      return kernel.handle(endpoint, body, authorization)
    },
    count: (match = '*') => requests.filter((request) => matches(match, request)).length,
    on: (match, fault, { times = Infinity, skip = 0 } = {}) => void rules.push({ match, fault, times, skip }),
    once: (match, fault) => proxy.on(match, fault, { times: 1 }),
    reset() {
      rules = []
      requests.length = 0
    },
    async stop() {
      server.close()
      server.closeAllConnections()
    },
  }
  onTestFinished(async () => {
    await proxy.stop()
    if (errors.length > 0) throw errors[0]
  })
  return proxy
}
