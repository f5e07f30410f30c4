import { randomInt } from 'node:crypto'

export interface Reply {
  code: number
  msg: string
  // biome-ignore lint/suspicious/noExplicitAny: tests read the kernel's JSON as it comes
  data: any
}

/** What the real kernel and the fake have in common. */
export interface Server {
  /** `http://127.0.0.1:<port>`. Child processes reach it too; start them without blocking, as the fake is in-process. */
  url: string
  token: string
  /** Ends the kernel at once, as a crash would. Safe to repeat. */
  stop(): Promise<void>
}

export interface Kernel extends Server {
  /** Posts to `/api/<endpoint>` and gives the whole reply, whatever its code. */
  call(endpoint: string, body?: object): Promise<Reply>
  /** Gives the reply's `data`, and throws unless its code is 0. */
  data(endpoint: string, body?: object): Promise<Reply['data']>
  /** Creates an empty, open notebook and gives its id. */
  newNotebook(name?: string): Promise<string>
  /** Drains the write and index queues. */
  flush(): Promise<void>
}

export function connect(server: Server): Kernel {
  const call = async (endpoint: string, body: object = {}): Promise<Reply> => {
    const response = await fetch(`${server.url}/api/${endpoint}`, {
      method: 'POST',
      headers: { authorization: `Token ${server.token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    })
    return (await response.json()) as Reply
  }
  const data = async (endpoint: string, body?: object) => {
    const reply = await call(endpoint, body)
    if (reply.code !== 0) throw new Error(`${endpoint} answered code ${reply.code}: ${reply.msg}`)
    return reply.data
  }
  return {
    ...server,
    call,
    data,
    newNotebook: async (name = `notes-${randomWord()}`) =>
      (await data('notebook/createNotebook', { name })).notebook.id,
    flush: () => data('sqlite/flushTransaction'),
  }
}

/** The kernel's form of a time: local, to the second. */
export function timestamp(date = new Date()): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000)
  return local.toISOString().replace(/\D/g, '').slice(0, 14)
}

export const newId = (): string => `${timestamp()}-${randomWord()}`

export function randomWord(): string {
  return randomInt(36 ** 7)
    .toString(36)
    .padStart(7, '0')
}
