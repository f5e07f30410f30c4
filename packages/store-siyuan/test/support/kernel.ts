import { randomInt } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { setImmediate, setTimeout as sleep } from 'node:timers/promises'

export interface Reply {
  code: number
  msg: string
  // biome-ignore lint/suspicious/noExplicitAny: tests read the kernel's JSON as it comes
  data: any
}

export interface Answer {
  status: number
  headers?: Record<string, string>
  text: string
}

export interface KernelOptions {
  readOnly?: boolean
}

/** What the real kernel and the fake have in common. */
export interface Server {
  /** `http://127.0.0.1:<port>`. Child processes reach it too; start them without blocking, as the fake is in-process. */
  url: string
  token: string
  /** Runs the fake's background tasks now, to spare tests the wait. */
  hurry?(): void
  /** The fake's answer to a request, without the cost of HTTP. */
  handle?(endpoint: string, body: string, authorization?: string): Answer
  /** Moves the clock by which the fake names its snapshots on by a second. */
  skipSecond?(): void
  /** Ends the kernel at once, as a crash would. Safe to repeat. */
  stop(): Promise<void>
}

export interface Kernel extends Server {
  /** Posts to `/api/<endpoint>` and gives the whole reply, whatever its code. */
  call(endpoint: string, body?: object): Promise<Reply>
  /** Gives the reply's `data`, and throws unless its code is 0. */
  data(endpoint: string, body?: object): Promise<Reply['data']>
  /** Creates an empty, open notebook, waits until it is `indexed`, and gives its id. */
  newNotebook(name?: string): Promise<string>
  /** Waits for the pass over a new notebook. Whatever was written there before it is in the index twice. */
  indexed(notebook: string): Promise<void>
  /** Drains the write and index queues. */
  flush(): Promise<void>
}

/** Sends one request of a test's own. Only the store under test needs to reach the fake over HTTP. */
export async function post(
  server: Pick<Server, 'url' | 'handle'>,
  endpoint: string,
  body: string,
  authorization?: string,
): Promise<Answer> {
  const answer = server.handle?.(endpoint, body, authorization)
  // A store may rely on a request taking a turn of the event loop.
  if (answer) return setImmediate(answer)
  const headers = { 'content-type': 'application/json', ...(authorization && { authorization }) }
  const reply = await fetch(`${server.url}/api/${endpoint}`, { method: 'POST', headers, body })
  const kept = [...reply.headers].filter(([name]) => name === 'content-type' || name === 'retry-after')
  return { status: reply.status, headers: Object.fromEntries(kept), text: await reply.text() }
}

export function connect(server: Server): Kernel {
  const call = async (endpoint: string, body: object = {}): Promise<Reply> =>
    JSON.parse((await post(server, endpoint, JSON.stringify(body), `Token ${server.token}`)).text)
  const data = async (endpoint: string, body?: object) => {
    const reply = await call(endpoint, body)
    if (reply.code !== 0) throw new Error(`${endpoint} answered code ${reply.code}: ${reply.msg}`)
    return reply.data
  }
  const flush = () => data('sqlite/flushTransaction')
  const indexed = async (notebook: string) => {
    server.hurry?.()
    // The pass leaves a second row for the notebook's hidden document.
    const stmt = `SELECT id FROM blocks WHERE id = '${notebook}'`
    for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(25)) {
      await flush()
      if ((await data('query/sql', { stmt })).length > 1) return
    }
    throw new Error(`Notebook ${notebook} was not indexed.`)
  }
  return {
    ...server,
    call,
    data,
    flush,
    indexed,
    async newNotebook(name = `notes-${randomWord()}`) {
      const { notebook } = await data('notebook/createNotebook', { name })
      await indexed(notebook.id)
      return notebook.id
    },
  }
}

/** The kernel's form of a time: local, to the second. */
export function timestamp(date = new Date()): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000)
  return local.toISOString().replace(/\D/g, '').slice(0, 14)
}

export function readBody(request: IncomingMessage): Promise<string> {
  return new Promise((resolve) => {
    let body = ''
    request.setEncoding('utf8').on('data', (chunk) => {
      body += chunk
    })
    request.on('end', () => resolve(body))
  })
}

export const newId = (): string => `${timestamp()}-${randomWord()}`

export function randomWord(): string {
  return randomInt(36 ** 7)
    .toString(36)
    .padStart(7, '0')
}
