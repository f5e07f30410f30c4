// The server of `moot view`: it serves the page on loopback, and passes the page's calls to the project.

import { createHash, randomBytes } from 'node:crypto'
import {
  createServer,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type Server,
  type ServerResponse,
} from 'node:http'
import { type ErrorCode, LIMITS, MootError, messageOf } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { findRoot, type Project, type ProjectOptions } from '@mootbook/sdk'
import { checkHeaders, KeptProject, listen } from '@mootbook/sdk/serve'
import { pageHtml, readAsset, securityPolicy } from './assets.js'
import { Changes } from './changes.js'
import { type Served, serveProject } from './served.js'
import type { Answer, Change, Failure, Views } from './views/api.js'

export interface ViewOptions
  extends Pick<ProjectOptions, 'kb' | 'author' | 'agent' | 'allowSecrets' | 'onWarning' | 'onProgress'> {
  /** A folder in the project. By default, the working directory. */
  dir?: string
}

export function toProjectOptions(options: ViewOptions): ProjectOptions {
  const { kb, author, agent, allowSecrets, onWarning, onProgress } = options
  return { kb, author, agent, allowSecrets, onWarning, onProgress }
}

/** Room for the longest text, however it is escaped. */
const MAX_BODY_BYTES: number = 8 * LIMITS.textBytes

const CSP: string = securityPolicy("'self'")

const HEADERS: OutgoingHttpHeaders = {
  'content-security-policy': `${CSP}; frame-ancestors 'none'`,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
}

const HTTP_STATUS: Partial<Record<ErrorCode, number>> = {
  INVALID_INPUT: 400,
  AMBIGUOUS_ID: 400,
  SECRET: 400,
  UNSUPPORTED: 400,
  DENIED: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  REFUSED: 409,
  PICK_REQUIRED: 409,
  TOO_LARGE: 413,
}

interface Reply {
  status: number
  type: string
  body: string | Buffer
  headers?: OutgoingHttpHeaders
}

function json(data: unknown, status: number = 200): Reply {
  return { status, type: 'application/json', body: JSON.stringify(data) }
}

function failure(error: unknown): Reply {
  const code = error instanceof MootError ? error.code : 'STORAGE'
  return json({ error: { code, message: messageOf(error) } } satisfies Failure, HTTP_STATUS[code] ?? 500)
}

function send(response: ServerResponse, { status, type, body, headers }: Reply): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8`, ...headers })
  response.end(body)
}

async function readBody(request: IncomingMessage): Promise<Record<string, unknown>> {
  const chunks: Buffer[] = []
  let size = 0
  // Bytes over the limit are read and dropped, since a browser takes no answer until it has sent everything.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size <= MAX_BODY_BYTES) chunks.push(chunk)
  }
  if (size > MAX_BODY_BYTES)
    throw new MootError('TOO_LARGE', 'The request is too large. A text may have 1 MB.')
  try {
    const body: unknown = JSON.parse(Buffer.concat(chunks).toString())
    if (isObject(body)) return body
  } catch {
    // Reported below, like any other body that is no object.
  }
  throw new MootError('INVALID_INPUT', 'The body must be a JSON object.')
}

const HOST = '127.0.0.1'
/** Default ports lie below the range that the system hands out. */
const FIRST_PORT = 17_000
const PORTS = 1_000
/** How long a browser may take to start. */
const OPENING_MS = 120_000

export interface ServeOptions extends ViewOptions {
  /** 0 picks a free one. By default, one that follows from the project's path, so that links outlast a restart. */
  port?: number
}

export interface ViewServer {
  /** The start-up address. It holds the token, which is new with every start. */
  url: string
  /** Opens the page in the user's browser. */
  open(): Promise<void>
  /** Lets the changes under way finish. Safe to repeat. */
  close(): Promise<void>
}

function randomSecret(): string {
  return randomBytes(24).toString('base64url')
}

async function listenOnPort(
  server: Server,
  root: string,
  { port, onWarning }: ServeOptions,
): Promise<string> {
  if (port !== undefined) return listen(server, HOST, port)
  const usual = FIRST_PORT + (createHash('sha256').update(root).digest().readUInt32BE() % PORTS)
  return listen(server, HOST, usual).catch(() => {
    const message = `This project's usual port, ${usual}, is taken, so saved links will not reach this server.`
    onWarning?.({ code: 'PORT_TAKEN', message })
    return listen(server, HOST, 0)
  })
}

function pageFiles(): Map<string, Reply> {
  return new Map([
    ['/', { status: 200, type: 'text/html', body: pageHtml(['live.js'], CSP) }],
    ['/live.js', { status: 200, type: 'text/javascript', body: readAsset('live.js') }],
    ['/page.css', { status: 200, type: 'text/css', body: readAsset('page.css') }],
    ['/icon.svg', { status: 200, type: 'image/svg+xml', body: readAsset('icon.svg') }],
  ])
}

/** Serves the page on loopback. The page's own files hold no memory; everything else needs the token. */
export async function serveView(options: ServeOptions = {}): Promise<ViewServer> {
  const files = pageFiles()
  const token = randomSecret()
  const changes = new Changes(useProject)
  const approve: ProjectOptions['approve'] = (request) => changes.approve(request)
  const kept = new KeptProject({ options: () => ({ ...toProjectOptions(options), approve }) })
  // Every path in the page is from the project's root, wherever the server was started.
  const dir = findRoot(options.dir ?? process.cwd())
  const served = new WeakMap<Project, Promise<Served>>()
  let closing: Promise<void> | undefined

  /** Borrows the project for one request. It is opened afresh once its config has changed. */
  async function useProject<Result>(work: (served: Served) => Promise<Result>): Promise<Result> {
    const loan = kept.lend(dir)
    try {
      const project = await loan.project
      const serving = served.get(project) ?? serveProject(project, toProjectOptions(options))
      served.set(project, serving)
      return await work(await serving)
    } finally {
      loan.end()
    }
  }

  /** Answers `POST /api/<name>`. Reads are posted too, since a pasted query can be too long for a URL. */
  async function callApi(name: string, body: Record<string, unknown>): Promise<unknown> {
    if (name === 'change') return changes.make(body as unknown as Change)
    if (name === 'answer') return changes.answer(body as unknown as Answer)
    if (name === 'outcome') return changes.outcome(body.id)
    for (const [field, value] of Object.entries(body))
      if (typeof value !== 'string')
        throw new MootError('INVALID_INPUT', `${JSON.stringify(field)} must be a string.`)
    return useProject(({ views }): Promise<unknown> => {
      if (!Object.hasOwn(views, name)) throw new MootError('NOT_FOUND', 'There is no such call.')
      return views[name as keyof Views](body as never)
    })
  }

  async function route(request: IncomingMessage): Promise<Reply> {
    const path = request.url?.split('?')[0] ?? ''
    const file = request.method === 'GET' || request.method === 'HEAD' ? files.get(path) : undefined
    const refusal = checkHeaders(request.headers, {
      onLoopback: true,
      sameOrigin: true,
      token: file ? undefined : token,
    })
    if (refusal) {
      const { status, message, headers } = refusal
      return { ...json({ error: { code: 'DENIED', message } }, status), headers }
    }
    // The address that `open` gave the browser works only once.
    if (file?.headers?.location) files.delete(path)
    if (file) return file
    if (request.method !== 'POST' || !path.startsWith('/api/'))
      throw new MootError('NOT_FOUND', 'There is no such page.')
    const body = await readBody(request)
    if (closing) throw new MootError('CLOSED', 'The server is stopping.')
    return json(await callApi(path.slice('/api/'.length), body))
  }

  const server = createServer(async (request, response) =>
    send(response, await route(request).catch(failure)),
  )
  let origin: string
  try {
    // The first read builds the index. That belongs in the terminal, with its progress and its errors.
    const root = await useProject(async ({ project }) => {
      await project.list({ limit: 1 })
      return project.root
    })
    origin = await listenOnPort(server, root, options)
  } catch (error) {
    await kept.close()
    throw error
  }

  // Citations are checked while the browser starts. If that fails, the page's own call says why.
  useProject(({ inbox }) => inbox.count()).catch(() => {})

  async function stop(): Promise<void> {
    const stopped = new Promise((resolve) => server.close(resolve))
    changes.close()
    try {
      await kept.close()
    } finally {
      await new Promise(setImmediate)
      server.closeAllConnections()
      await stopped
    }
  }

  return {
    url: `${origin}/?token=${token}`,
    async open() {
      // Other users can read a program's arguments, so the browser is given an address that works once.
      const path = `/${randomSecret()}`
      files.set(path, {
        status: 303,
        type: 'text/plain',
        body: '',
        headers: { location: `/?token=${token}` },
      })
      // If no browser comes, the address must not stay valid.
      setTimeout(() => files.delete(path), OPENING_MS).unref()
      await (await import('open')).default(origin + path)
    },
    close: () => {
      closing ??= stop()
      return closing
    },
  }
}
