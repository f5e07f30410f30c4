import type { Socket } from 'node:net'
import type { Connection } from './connect.js'
import { Silence } from './failures.js'

const IDLE_MS = 10_000

/** Lends connections. The driver's own pool is tied to one host and one way of connecting. */
export class Pool {
  readonly #open: () => Promise<Connection>
  /** Each with the timer that will close it. */
  readonly #idle: Map<Connection, NodeJS.Timeout> = new Map()
  readonly #waiting: Set<() => void> = new Set()
  readonly #waitSeconds: number
  #free: number
  #isClosed: boolean = false

  constructor(open: () => Promise<Connection>, size: number, waitSeconds: number) {
    this.#open = open
    this.#free = size
    this.#waitSeconds = waitSeconds
  }

  async acquire(): Promise<Connection> {
    await this.#takeTurn()
    const idle = [...this.#idle.keys()].at(-1)
    if (idle) {
      this.#unlist(idle)
      return idle
    }
    try {
      const connection = await this.#open()
      connection.client.on('error', () => void this.#discard(connection))
      // A server that has gone silent never answers the goodbye.
      const socket = connection.client.connection.stream
      socket.once('finish', () => socket.destroy())
      return connection
    } catch (error) {
      this.#passTurn()
      throw error
    }
  }

  release(connection: Connection, isFit: boolean): void {
    const socket = connection.client.connection.stream as Socket
    if (isFit && socket.writable && !this.#isClosed) {
      // An idle connection does not keep the process alive.
      socket.unref()
      this.#idle.set(connection, setTimeout(() => void this.#discard(connection), IDLE_MS).unref())
    } else socket.destroy()
    this.#passTurn()
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([...this.#idle.keys()].map((connection) => this.#discard(connection)))
  }

  async #takeTurn(): Promise<void> {
    if (this.#free > 0) return void this.#free--
    await new Promise<void>((resolve, reject) => {
      const wake = (): void => {
        clearTimeout(timer)
        resolve()
      }
      const timer = setTimeout(() => {
        this.#waiting.delete(wake)
        reject(new Silence(this.#waitSeconds))
      }, 1000 * this.#waitSeconds)
      this.#waiting.add(wake)
    })
  }

  #passTurn(): void {
    const [wake] = this.#waiting
    if (!wake) return void this.#free++
    this.#waiting.delete(wake)
    wake()
  }

  #unlist(connection: Connection): void {
    clearTimeout(this.#idle.get(connection))
    this.#idle.delete(connection)
    ;(connection.client.connection.stream as Socket).ref()
  }

  #discard(connection: Connection): Promise<void> {
    this.#unlist(connection)
    return connection.client.end()
  }
}
