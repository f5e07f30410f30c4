import { createHash, randomBytes } from 'node:crypto'
import { createServer, type IncomingMessage, type Server } from 'node:http'
import { MootError } from '@mootbook/core'
import { listen, refusalOf } from '@mootbook/sdk/serve'
import { asset, shell } from '../assets.js'
import { projectOptionsOf, type ViewOptions } from '../options.js'
import { callApi } from './api.js'
import { Changes } from './changes.js'
import { bodyOf, CSP, failure, json, type Reply, send } from './http.js'
import { openMemory } from './open-memory.js'

const HOST = '127.0.0.1'
/** Below the ports that systems hand out themselves. */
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

function secret(): string {
  return randomBytes(24).toString('base64url')
}

async function listenFor(server: Server, root: string, { port, onWarning }: ServeOptions): Promise<string> {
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
    ['/', { status: 200, type: 'text/html', body: shell(['live.js'], CSP) }],
    ['/live.js', { status: 200, type: 'text/javascript', body: asset('live.js') }],
    ['/page.css', { status: 200, type: 'text/css', body: asset('page.css') }],
    ['/icon.svg', { status: 200, type: 'image/svg+xml', body: asset('icon.svg') }],
  ])
}

/** Serves the page on loopback. The page's own files hold no memory; everything else needs the token. */
export async function serveView(options: ServeOptions = {}): Promise<ViewServer> {
  const files = pageFiles()
  const token = secret()
  const changes: Changes = new Changes((work) => memory.use(work))
  const memory = openMemory(options.dir ?? process.cwd(), {
    ...projectOptionsOf(options),
    approve: (request) => changes.approve(request),
  })
  let closing: Promise<void> | undefined

  async function route(request: IncomingMessage): Promise<Reply> {
    const path = request.url?.split('?')[0] ?? ''
    const file = request.method === 'GET' || request.method === 'HEAD' ? files.get(path) : undefined
    const refusal = await refusalOf(request.headers, {
      onLoopback: true,
      sameOrigin: true,
      token: file ? undefined : token,
    })
    if (refusal) {
      const { status, message, headers } = refusal
      return { ...json({ error: { code: 'DENIED', message } }, status), headers }
    }
    if (file?.headers?.location) files.delete(path)
    if (file) return file
    if (request.method !== 'POST' || !path.startsWith('/api/'))
      throw new MootError('NOT_FOUND', 'There is no such page.')
    const body = await bodyOf(request)
    if (closing) throw new MootError('CLOSED', 'The server is stopping.')
    return json(await callApi(path.slice('/api/'.length), body, memory, changes))
  }

  const server = createServer(async (request, response) =>
    send(response, await route(request).catch(failure)),
  )
  let origin: string
  try {
    // The first read builds the index. That belongs in the terminal, with its progress and its errors.
    const root = await memory.use(async (project) => {
      await project.list({ limit: 1 })
      return project.root
    })
    origin = await listenFor(server, root, options)
  } catch (error) {
    await memory.close()
    throw error
  }

  async function stop(): Promise<void> {
    const stopped = new Promise((resolve) => server.close(resolve))
    changes.close()
    try {
      await memory.close()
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
      const path = `/${secret()}`
      files.set(path, {
        status: 303,
        type: 'text/plain',
        body: '',
        headers: { location: `/?token=${token}` },
      })
      // Where no browser comes, the address must not stay good.
      setTimeout(() => files.delete(path), OPENING_MS).unref()
      await (await import('open')).default(origin + path)
    },
    close: () => {
      closing ??= stop()
      return closing
    },
  }
}
