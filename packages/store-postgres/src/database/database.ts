// Runs work in transactions, tries again after a lost connection, and migrates the tables when they are behind.
// A connection holds no state between transactions, as a pooler in transaction mode requires.
import { setTimeout as sleep } from 'node:timers/promises'
import { MootError } from '@mootbook/core'
import { type ConnectionOptions, resolveAddress } from './address.js'
import { connect } from './connect.js'
import { Pool, type Queryable, Transaction } from './connection.js'
import { errorCode, explain, isConnectionLost, isTransient, NoAnswer } from './failures.js'
import { beginIfCurrent, MIGRATIONS, migrate, OutdatedSchema } from './schema.js'

/** Lets the server's own time-out fire first. */
const GRACE_MS = 1000
const MAX_PAUSE_MS = 500
const SLOW_STATEMENT_MS = 3_600_000

interface Mode {
  isWrite?: boolean
  isSlow?: boolean
  /** Does not check the version of the tables. */
  anySchema?: boolean
}

/** Runs again after a lost connection. `isInDoubt` says that an earlier attempt may have been committed. */
type Work<Result> = (transaction: Transaction, isInDoubt: boolean) => Promise<Result>

function checkPositive(name: string, value: unknown, max: number): number {
  if (typeof value === 'number' && value > 0 && value <= max) return value
  throw new MootError('BAD_CONFIG', `${name} must be a number above 0, and at most ${max}.`)
}

export class Database implements Queryable {
  /** How the connection that was last used is protected, in words. */
  protection = ''
  // These are # fields so that printing a store cannot show the URL.
  readonly #secrets: readonly string[]
  readonly #pool: Pool
  private readonly timeoutMs: number

  constructor(
    { url, timeoutSeconds = 10, poolSize = 4 }: ConnectionOptions,
    private readonly migrations: readonly string[] = MIGRATIONS,
  ) {
    const address = resolveAddress(url)
    this.#secrets = address.secrets
    this.timeoutMs = Math.ceil(1000 * checkPositive('timeoutSeconds', timeoutSeconds, 86_400))
    const size = Math.ceil(checkPositive('poolSize', poolSize, 1000))
    this.#pool = new Pool(() => connect(address, timeoutSeconds), size, timeoutSeconds)
  }

  query<Row>(text: string, ...values: unknown[]): Promise<Row[]> {
    return this.read((transaction) => transaction.query(text, ...values))
  }

  /** Runs a read-only transaction in one round trip. A database without our tables gives no rows. */
  async read<Row>(send: (transaction: Transaction) => Promise<Row[]>): Promise<Row[]> {
    // The rows are not awaited, so that COMMIT leaves together with the statements.
    const work: Work<{ rows: Promise<Row[]> }> = async (transaction) => ({ rows: send(transaction) })
    return (await this.runMigrated({}, work, { rows: Promise.resolve([]) })).rows
  }

  /** Runs one transaction, which is durable when this returns. */
  write<Result>(work: Work<Result>): Promise<Result> {
    return this.runMigrated({ isWrite: true }, work)
  }

  /** Like `write`, with an hour for each statement, for work that touches a whole KB. */
  writeSlowly<Result>(work: Work<Result>): Promise<Result> {
    return this.runMigrated({ isWrite: true, isSlow: true }, work)
  }

  /** Asks about the server itself, whatever tables it has. */
  inspect<Row>(text: string): Promise<Row[]> {
    return this.runWithRetries({ anySchema: true }, (transaction) => transaction.query(text))
  }

  close(): Promise<void> {
    return this.#pool.close()
  }

  private async runMigrated<Result>(mode: Mode, work: Work<Result>, ifNoTables?: Result): Promise<Result> {
    try {
      return await this.runWithRetries(mode, work)
    } catch (error) {
      const { cause } = error as Error
      if (!(cause instanceof OutdatedSchema)) throw error
      if (ifNoTables && cause.version === 0) return ifNoTables
    }
    const migration = { isWrite: true, isSlow: true, anySchema: true }
    await this.runWithRetries(migration, (transaction) => migrate(transaction, this.migrations)).catch(
      (error: MootError) => {
        if (error.code !== 'DENIED') throw error
        throw new MootError(
          'DENIED',
          `Mootbook's tables must be created or upgraded, and the PostgreSQL role in the URL may not do that. Run "moot init --store postgres" once with the URL of the database's owner.`,
        )
      },
    )
    return this.runWithRetries(mode, work)
  }

  /** Tries again while a connection that was lost may come back. One that never opened fails at once. */
  private async runWithRetries<Result>(mode: Mode, work: Work<Result>): Promise<Result> {
    let isInDoubt = false
    let deadline: number | undefined
    for (let pause = 10; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
      let stage = 'connecting' as 'connecting' | 'working' | 'committing'
      try {
        return await this.runOnce(mode, async (transaction) => {
          stage = 'working'
          const result = await work(transaction, isInDoubt)
          stage = 'committing'
          await transaction.query('COMMIT')
          return result
        })
      } catch (error) {
        // A conflict shows that the attempt in doubt stored nothing.
        if (error instanceof MootError && error.code === 'CONFLICT') throw error
        const isLost = isConnectionLost(error)
        if (isLost && stage === 'committing' && mode.isWrite && !mode.anySchema) isInDoubt = true
        const wasOpen = stage !== 'connecting' || deadline !== undefined
        // The attempt in doubt may still hold the KB's lock (55P03).
        const mayRetry =
          isTransient(error) ||
          (isInDoubt
            ? isLost || errorCode(error) === '55P03'
            : isLost && wasOpen && !(error instanceof NoAnswer))
        // The server takes one time-out to give up a transaction whose client has vanished.
        deadline ??= Date.now() + this.timeoutMs * (isInDoubt ? 2 : 1)
        if (!mayRetry || Date.now() > deadline) throw this.explainFailure(error, isInDoubt)
      }
      await sleep(pause * (0.5 + Math.random()))
    }
  }

  private explainFailure(error: unknown, isInDoubt: boolean): MootError {
    if (!isInDoubt) return explain(error, this.#secrets, this.timeoutMs / 1000)
    return new MootError(
      'UNVERIFIED',
      'The connection to PostgreSQL was lost while a change was being committed, and did not come back. The change is stored whole or not at all. Look for it before you repeat it.',
    )
  }

  private async runOnce<Result>(
    mode: Mode,
    work: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result> {
    const { timeoutMs } = this
    const limit = mode.isSlow ? Math.max(SLOW_STATEMENT_MS, timeoutMs) : timeoutMs
    // Every statement is written for an index, and is too short to be worth compiling.
    let begin = `BEGIN ISOLATION LEVEL READ COMMITTED${mode.isWrite ? '' : ', READ ONLY'};
      SET LOCAL statement_timeout = ${limit}; SET LOCAL enable_seqscan = off; SET LOCAL jit = off`
    if (mode.isWrite)
      begin += `; SET LOCAL lock_timeout = ${Math.ceil(0.9 * timeoutMs)};
      SET LOCAL idle_in_transaction_session_timeout = ${timeoutMs};
      SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`

    const connection = await this.#pool.acquire()
    this.protection = connection.protection
    const transaction = new Transaction(connection.client, limit + GRACE_MS)
    let isReusable = true
    try {
      if (mode.anySchema) transaction.send(begin)
      else beginIfCurrent(transaction, begin, this.migrations)
      return await work(transaction)
    } catch (error) {
      isReusable = await transaction.rollBack()
      throw error
    } finally {
      this.#pool.release(connection, isReusable)
    }
  }
}
