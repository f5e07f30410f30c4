import type { Client, QueryResult } from 'pg'
import { Silence } from './failures.js'

export interface Statement {
  text: string
  values?: unknown[]
}

/** Statements on one connection. Each is sent at once, so those that are not awaited share a round trip. */
export class Transaction {
  private readonly client: Client
  private readonly patience: number
  private last: Promise<unknown> = Promise.resolve()
  private unanswered: number = 0
  private watch: NodeJS.Timeout | undefined

  /** After `patience` milliseconds without an answer, the connection is cut. */
  constructor(client: Client, patience: number) {
    this.client = client
    this.patience = patience
  }

  /** Rejects with the first failure so far, since that is the cause of the later ones. */
  ask<Row>(statement: Statement): Promise<Row[]> {
    const answer = this.answerTo(statement)
    const rows = this.last.then(() => answer)
    for (const promise of [answer, rows]) promise.catch(() => undefined)
    this.last = rows
    return rows as Promise<Row[]>
  }

  /** A failure shows in the next `ask`. */
  send(statement: Statement): void {
    void this.ask(statement)
  }

  /** Like `send`, with a check of the answer, whose failure counts as the statement's. */
  require<Row>(statement: Statement, check: (answer: Promise<Row[]>) => Promise<void>): void {
    this.last = check(this.ask<Row>(statement))
    this.last.catch(() => undefined)
  }

  /** Whether the connection is fit to use again. */
  rollBack(): Promise<boolean> {
    return this.answerTo({ text: 'ROLLBACK' }).then(
      () => true,
      () => false,
    )
  }

  /** Statements that are sent together leave in one packet, and wake the server once. */
  private gather(): void {
    const socket = this.client.connection.stream
    if (socket.writableCorked > 0) return
    socket.cork()
    process.nextTick(() => socket.uncork())
  }

  private async answerTo(statement: Statement): Promise<unknown[]> {
    this.unanswered++
    this.gather()
    this.watch ??= setTimeout(() => this.client.connection.stream.destroy(new Silence()), this.patience)
    try {
      const result: QueryResult | QueryResult[] = await this.client.query(statement)
      return [result].flat().at(-1)?.rows ?? []
    } finally {
      if (--this.unanswered > 0) this.watch?.refresh()
      else {
        clearTimeout(this.watch)
        this.watch = undefined
      }
    }
  }
}
