// Lends open connections, and runs statements on one.
import type { Socket } from 'node:net'
import type { Client, QueryResult } from 'pg'
import { NoAnswer } from './failures.js'

const IDLE_MS = 10_000

export interface Connection {
  client: Client
  /** How it is protected, in words. */
  protection: string
}

export interface Queryable {
  query<Row>(text: string, ...values: unknown[]): Promise<Row[]>
}

function ignore(): void {}

/** Each statement is sent at once, so those that are not awaited share a round trip. */
export class Transaction implements Queryable {
  private last: Promise<unknown> = Promise.resolve()
  private unanswered = 0
  private watchdog: NodeJS.Timeout | undefined

  /** After `timeoutMs` without an answer, the connection is cut. */
  constructor(
    private readonly client: Client,
    private readonly timeoutMs: number,
  ) {}

  /** Rejects with the first failure of the transaction, since that is the cause of the later ones. */
  query<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return this.chain(this.execute<Row>(text, values))
  }

  /** Like `query`, but a failure shows only in the next `query`. */
  send(text: string, ...values: unknown[]): void {
    void this.query(text, ...values)
  }

  /** Like `send`, with a check of the answer. If that fails, so does the transaction. */
  require<Row>(text: string, check: (answer: Promise<Row[]>) => Promise<void>): void {
    void this.chain(check(this.execute<Row>(text)))
  }

  /** Returns whether the connection can be used again. */
  async rollBack(): Promise<boolean> {
    return (await this.execute('ROLLBACK').catch(ignore)) !== undefined
  }

  private chain<Result>(answer: Promise<Result>): Promise<Result> {
    const result = this.last.then(() => answer)
    for (const promise of [answer, result]) promise.catch(ignore)
    this.last = result
    return result
  }

  private async execute<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    const socket = this.client.connection.stream
    // Statements that are sent together leave in one packet, and wake the server once.
    if (socket.writableCorked === 0) {
      socket.cork()
      process.nextTick(() => socket.uncork())
    }
    if (this.unanswered++ === 0)
      this.watchdog = setTimeout(() => socket.destroy(new NoAnswer()), this.timeoutMs)
    try {
      const result: QueryResult | QueryResult[] = await this.client.query(
        values.length > 0 ? { text, values } : { text },
      )
      return [result].flat().at(-1)?.rows ?? []
    } finally {
      if (--this.unanswered > 0) this.watchdog?.refresh()
      else clearTimeout(this.watchdog)
    }
  }
}

/** `pg.Pool` is not used, because it is tied to one host and one way of connecting. */
export class Pool {
  /** Each with the timer that will close it. */
  readonly #idle = new Map<Connection, NodeJS.Timeout>()
  readonly #waiting = new Set<() => void>()
  #isClosed = false

  constructor(
    private readonly open: () => Promise<Connection>,
    private freeSlots: number,
    private readonly waitSeconds: number,
  ) {}

  async acquire(): Promise<Connection> {
    if (this.freeSlots > 0) this.freeSlots--
    else await this.waitForSlot()
    const idle = [...this.#idle.keys()].at(-1)
    if (idle) return this.take(idle)
    const connection = await this.open().catch((error: unknown) => {
      this.freeSlot()
      throw error
    })
    connection.client.on('error', () => void this.discard(connection))
    // A server that has gone silent never answers the goodbye.
    const socket = connection.client.connection.stream
    socket.once('finish', () => socket.destroy())
    return connection
  }

  release(connection: Connection, isReusable: boolean): void {
    const socket = connection.client.connection.stream as Socket
    if (isReusable && socket.writable && !this.#isClosed) {
      // An idle connection does not keep the process alive.
      socket.unref()
      this.#idle.set(connection, setTimeout(() => void this.discard(connection), IDLE_MS).unref())
    } else socket.destroy()
    this.freeSlot()
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([...this.#idle.keys()].map((connection) => this.discard(connection)))
  }

  private waitForSlot(): Promise<void> {
    return new Promise((resolve, reject) => {
      const wake = (): void => resolve(clearTimeout(timer))
      const timer = setTimeout(() => {
        this.#waiting.delete(wake)
        reject(new NoAnswer(this.waitSeconds))
      }, 1000 * this.waitSeconds)
      this.#waiting.add(wake)
    })
  }

  private freeSlot(): void {
    const [wake] = this.#waiting
    if (!wake) return void this.freeSlots++
    this.#waiting.delete(wake)
    wake()
  }

  private take(connection: Connection): Connection {
    clearTimeout(this.#idle.get(connection))
    this.#idle.delete(connection)
    ;(connection.client.connection.stream as Socket).ref()
    return connection
  }

  private discard(connection: Connection): Promise<void> {
    return this.take(connection).client.end()
  }
}
