// Tells one kind of failure from another, and words each for the user.
import { type ErrorCode, MootError, messageOf } from '@mootbook/core'

/** The server said nothing for longer than any statement may take. */
export class NoAnswer extends Error {
  /** `seconds` is how long was waited, if that was not the store's time-out. */
  constructor(readonly seconds?: number) {
    super()
  }
}

/** The server is not of the kind that `target_session_attrs` asks for, which the message names. */
export class WrongServer extends Error {}

export function badConfig(message: string): MootError {
  return new MootError('BAD_CONFIG', message)
}

/** Returns the SQLSTATE, or the system's code, or an empty string. */
export function errorCode(error: unknown): string {
  const code: unknown = (error as { code?: unknown } | undefined)?.code
  return typeof code === 'string' ? code : ''
}

/** Whether a failure in a transaction was the end of the connection rather than the server's answer. */
export function isConnectionLost(error: unknown): boolean {
  if ([MootError, SyntaxError, TypeError, RangeError].some((kind) => error instanceof kind)) return false
  const isAnswer = error instanceof Error && 'severity' in error
  return !isAnswer || /^(08|57P0[123]|25P03)/.test(errorCode(error))
}

/** Whether the server is there and will soon take the call: it is starting, full, or chose us in a deadlock. */
export function isTransient(error: unknown): boolean {
  return ['57P03', '53300', '40001', '40P01'].includes(errorCode(error))
}

export function lacksTls(error: unknown): boolean {
  return /does not support SSL/.test(messageOf(error))
}

/** Whether a failure to connect is a reason to try the next host. */
export function isUnreachable(error: unknown): boolean {
  return explain(error).code === 'UNREACHABLE'
}

const LOGIN =
  'PostgreSQL refused the login. Check the user and password in the URL, and that the server lets that user in from here, with this sslmode.'
const CERTIFICATE: RegExp =
  /^(?!ERR_O?SSL).*(CERT|CRL|SELF_SIGNED|UNABLE_TO_(GET|VERIFY)|INVALID_(CA|PURPOSE))/

const BY_CODE: Readonly<Record<string, [ErrorCode, string]>> = {
  '28000': ['UNAUTHORIZED', LOGIN],
  '28P01': ['UNAUTHORIZED', LOGIN],
  '3D000': [
    'BAD_CONFIG',
    'The database that the PostgreSQL URL names does not exist. Create it, or correct the URL.',
  ],
  '42501': [
    'DENIED',
    "The PostgreSQL role in the URL lacks the right to do this, and nothing changed. Ask the database's owner to grant it.",
  ],
  '25006': [
    'DENIED',
    'This PostgreSQL server or role is read-only, and nothing changed. Use the URL of one that can write.',
  ],
  '55P03': ['BUSY', 'Another client of PostgreSQL kept the KB locked, and nothing changed. Try again.'],
  '57014': [
    'BUSY',
    'PostgreSQL did not finish in time, and nothing changed. Try again, or raise "timeoutSeconds".',
  ],
  '53300': [
    'BUSY',
    'PostgreSQL has no connection to spare, and nothing changed. Try again, or put a pooler in front of it.',
  ],
  '54000': ['TOO_LARGE', 'An id or a date is too long for PostgreSQL to index, and nothing changed.'],
}

/**
 * Words a failure for the user. The result has no `cause`, since the driver's errors and the server's
 * name the host, the user and the database.
 */
export function explain(error: unknown, secrets: readonly string[] = [], seconds: number = 0): MootError {
  if (error instanceof MootError) return error
  const code = errorCode(error)
  const message = messageOf(error)
  const known = BY_CODE[code]
  if (known) return new MootError(...known)
  // A pooler gives one code to every failure, and the driver gives none.
  if (/authentication failed|no such user|password must be|SASL/i.test(message))
    return new MootError('UNAUTHORIZED', LOGIN)
  if (/no such database/.test(message)) return explain({ code: '3D000' })
  if (error instanceof WrongServer)
    return new MootError(
      'UNREACHABLE',
      `No PostgreSQL server that answered is ${message}, as target_session_attrs demands, and nothing changed.`,
    )
  if (lacksTls(error))
    return badConfig(
      'The PostgreSQL server offers no TLS. Turn it on there, or on a network that you trust add sslmode=disable to the URL.',
    )
  if (CERTIFICATE.test(code))
    return badConfig(
      `The certificate of the PostgreSQL server was not accepted (${code}). Use the host name that it was made for, and give its authority's file as sslrootcert in the URL.`,
    )
  if (/^(ERR_(O?SSL|TLS)|EPROTO$)/.test(code))
    return badConfig(
      `TLS with PostgreSQL failed (${code}). Check sslcert, sslkey, sslpassword and the TLS versions that are allowed.`,
    )
  if (isConnectionLost(error) || code === '57P03') {
    const what =
      error instanceof NoAnswer
        ? `gave no answer in ${error.seconds ?? seconds} s`
        : `cannot be reached (${code || 'the connection was closed'})`
    return new MootError(
      'UNREACHABLE',
      `PostgreSQL ${what}, and nothing changed. Check that the server is running, and the host and port in the URL.`,
    )
  }
  const cleaned = secrets.reduce((text, secret) => text.replaceAll(secret, '…'), message)
  return new MootError(
    'STORAGE',
    `PostgreSQL failed, and nothing changed: ${cleaned}${code && ` (${code})`}.`,
  )
}
