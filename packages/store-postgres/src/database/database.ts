import { setTimeout as sleep } from 'node:timers/promises'
import { MootError } from '@mootbook/core'
import { type Address, type ConnectionOptions, resolveAddress } from './address.js'
import { connect } from './connect.js'
import { codeOf, explain, isLost, isPassing, Silence } from './failures.js'
import { migrate, Outdated, openIfCurrent } from './migrate.js'
import { Pool } from './pool.js'
import { MIGRATIONS } from './schema.js'
import { type Statement, Transaction } from './transaction.js'

/** Lets the server's own time-out speak first. */
const GRACE_MS = 1000
const LONGEST_PAUSE_MS = 500
/** For a statement that touches a whole KB. */
const SLOW_MS = 3_600_000
const MOST_SECONDS = 86_400

interface Manner {
  isWrite: boolean
  isSlow?: boolean
  /** For the migration, which reads the version under its own lock. */
  isUnchecked?: boolean
}

/** Runs again after a lost connection. `isInDoubt` says that an earlier run may have been committed. */
export type Work<Result> = (transaction: Transaction, isInDoubt: boolean) => Promise<Result>

function positive(name: string, value: unknown, most: number): number {
  if (typeof value === 'number' && value > 0 && value <= most) return value
  throw new MootError('BAD_CONFIG', `${name} must be a number above 0, and at most ${most}.`)
}

/** A pool of connections that hold no state between transactions, as a transaction pooler requires. */
export class Database {
  /** How the connection that was last used is protected, in words. */
  protection: string = ''
  readonly #address: Address
  readonly #pool: Pool
  private readonly timeout: number
  private readonly migrations: readonly string[]

  constructor(
    { url, timeoutSeconds = 10, poolSize = 4 }: ConnectionOptions,
    migrations: readonly string[] = MIGRATIONS,
  ) {
    this.#address = resolveAddress(url)
    this.timeout = Math.ceil(1000 * positive('timeoutSeconds', timeoutSeconds, MOST_SECONDS))
    this.migrations = migrations
    const size = Math.ceil(positive('poolSize', poolSize, 1000))
    this.#pool = new Pool(() => connect(this.#address, timeoutSeconds), size, timeoutSeconds)
  }

  /** The rows of each statement, in one round trip. In a database without our tables there are none. */
  async read<Rows extends unknown[]>(
    ...statements: { [At in keyof Rows]: Statement }
  ): Promise<{ [At in keyof Rows]: Rows[At][] }> {
    const answers = await this.upToDate<Promise<unknown[]>[]>(
      { isWrite: false },
      async (transaction) => statements.map((statement) => transaction.ask(statement)),
      () => statements.map(async () => []),
    )
    return (await Promise.all(answers)) as { [At in keyof Rows]: Rows[At][] }
  }

  /** One transaction, which is durable when this returns. */
  write<Result>(work: Work<Result>, { isSlow }: Pick<Manner, 'isSlow'> = {}): Promise<Result> {
    return this.upToDate({ isWrite: true, isSlow }, work)
  }

  /** For a question about the server itself, whatever tables it has. */
  async inspect<Row>(statement: Statement): Promise<Row[]> {
    return this.persist({ isWrite: false, isUnchecked: true }, (transaction) =>
      transaction.ask<Row>(statement),
    )
  }

  close(): Promise<void> {
    return this.#pool.close()
  }

  private async upToDate<Result>(
    manner: Manner,
    work: Work<Result>,
    ifEmpty?: () => Result,
  ): Promise<Result> {
    try {
      return await this.persist(manner, work)
    } catch (error) {
      if (!(error instanceof MootError && error.cause instanceof Outdated)) throw error
      if (ifEmpty && error.cause.isEmpty) return ifEmpty()
    }
    await this.persist({ isWrite: true, isSlow: true, isUnchecked: true }, (transaction) =>
      migrate(transaction, this.migrations),
    ).catch((error: MootError) => {
      if (error.code !== 'DENIED') throw error
      throw new MootError(
        'DENIED',
        `Mootbook's tables must be created or upgraded, and the PostgreSQL role in the URL may not do that. Run "moot init --store postgres" once with the URL of the database's owner.`,
      )
    })
    return this.persist(manner, work)
  }

  /** Tries again while a connection that was lost may come back. One that never opened fails at once. */
  private async persist<Result>(manner: Manner, work: Work<Result>): Promise<Result> {
    let isInDoubt = false
    let deadline: number | undefined
    for (let pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      let stage = 'connecting' as 'connecting' | 'working' | 'committing'
      try {
        return await this.attempt(manner, async (transaction) => {
          stage = 'working'
          const result = await work(transaction, isInDoubt)
          stage = 'committing'
          await transaction.ask({ text: 'COMMIT' })
          return result
        })
      } catch (error) {
        // Only the work can tell that the doubtful run left nothing.
        if (error instanceof MootError && error.code === 'CONFLICT') throw error
        const wasLost = isLost(error)
        isInDoubt ||= wasLost && stage === 'committing' && manner.isWrite && !manner.isUnchecked
        const mayPass = isInDoubt
          ? wasLost || isPassing(error) || codeOf(error) === '55P03'
          : isPassing(error) ||
            (wasLost && !(error instanceof Silence) && (stage !== 'connecting' || deadline !== undefined))
        // The server takes one time-out to give up a transaction whose client has vanished.
        if (mayPass) deadline ??= Date.now() + this.timeout * (isInDoubt ? 2 : 1)
        if (!mayPass || Date.now() > (deadline ?? 0)) throw this.failure(error, isInDoubt)
      }
      await sleep(pause * (0.5 + Math.random()))
    }
  }

  private failure(error: unknown, isInDoubt: boolean): MootError {
    if (!isInDoubt) return explain(error, this.#address.secrets, this.timeout / 1000)
    return new MootError(
      'UNVERIFIED',
      'The connection to PostgreSQL was lost while a change was being committed, and did not come back. The change is stored whole or not at all. Look for it before you repeat it.',
    )
  }

  private async attempt<Result>(
    manner: Manner,
    work: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result> {
    const connection = await this.#pool.acquire()
    this.protection = connection.protection
    const limit = manner.isSlow ? Math.max(SLOW_MS, this.timeout) : this.timeout
    const transaction = new Transaction(connection.client, limit + GRACE_MS)
    let isFit = true
    try {
      const opening = this.opening(manner, limit)
      if (manner.isUnchecked) transaction.send({ text: opening })
      else openIfCurrent(transaction, opening, this.migrations)
      return await work(transaction)
    } catch (error) {
      isFit = await transaction.rollBack()
      throw error
    } finally {
      this.#pool.release(connection, isFit)
    }
  }

  /** Every statement is written for an index, and is too short to be worth compiling. */
  private opening({ isWrite }: Manner, limit: number): string {
    const common = `BEGIN ISOLATION LEVEL READ COMMITTED${isWrite ? '' : ', READ ONLY'};
      SET LOCAL statement_timeout = ${limit}; SET LOCAL enable_seqscan = off; SET LOCAL jit = off`
    if (!isWrite) return common
    return `${common}; SET LOCAL lock_timeout = ${Math.ceil(0.9 * this.timeout)};
      SET LOCAL idle_in_transaction_session_timeout = ${this.timeout};
      SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`
  }
}
