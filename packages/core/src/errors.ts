/** Codes are stable and safe to match on. Messages are for people and may be reworded. */
export type ErrorCode =
  /** A field is missing, blank, out of range or of the wrong type. */
  | 'INVALID_INPUT'
  /** A field is past one of `LIMITS`. */
  | 'TOO_LARGE'
  | 'NOT_FOUND'
  /** An id prefix fits several entries. */
  | 'AMBIGUOUS_ID'
  /** The entry's status does not allow the verb. */
  | 'REFUSED'
  /** Concurrent changes disagree, and the resolution must pick one. */
  | 'PICK_REQUIRED'
  /** The entry is no longer at the revision that the caller read. */
  | 'CONFLICT'
  /** The store lacks the capability. */
  | 'UNSUPPORTED'
  /** A write setting, the user or the store's rule said no, or an agent asked for what only a person may do. */
  | 'DENIED'
  | 'BAD_CONFIG'
  /** A repository asked for something that only the user can grant. */
  | 'UNTRUSTED'
  /** A lock was held past the wait. Nothing changed; try again. */
  | 'BUSY'
  /** The disk, database or network failed. */
  | 'STORAGE'
  /** The store's server did not answer. Nothing changed. */
  | 'UNREACHABLE'
  /** The store's server refused the login, or is locking this client out. */
  | 'UNAUTHORIZED'
  /** A change was sent, and it could not be shown to have landed as asked. Look before repeating it. */
  | 'UNVERIFIED'
  /** The text holds a credential. */
  | 'SECRET'
  | 'CLOSED'

// A bundled program and a store that it loads each have their own copy of this class.
const BRAND: symbol = Symbol.for('mootbook.error')

/** The one error that Mootbook throws. Its message says what to do next. */
export class MootError extends Error {
  override readonly name: string = 'MootError'
  readonly code: ErrorCode
  /** Stored content that goes with the error, such as a changed document's current text. Treat it as data. */
  declare readonly details?: Record<string, unknown>

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & Pick<MootError, 'details'>) {
    super(message, options)
    this.code = code
    if (options?.details) this.details = options.details
    Object.defineProperty(this, BRAND, { value: true })
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    // A subclass inherits this method, and must not claim every `MootError` as its own.
    // biome-ignore lint/complexity/noThisInStatic: `this` is the class on the right of `instanceof`.
    if (this !== MootError) return Function.prototype[Symbol.hasInstance].call(this, value)
    return typeof value === 'object' && value !== null && BRAND in value
  }
}

/** As stable as an `ErrorCode`. docs/library.md says what each means. */
export type WarningCode =
  | 'BAD_LINE'
  | 'BAD_FILE'
  | 'BAD_EVENT'
  | 'NEWER_FORMAT'
  | 'IGNORED_SETTING'
  | 'NO_AUTHOR'
  | 'NO_PROJECT'
  | 'MISSING_FILE'
  | 'NOT_CHECKED_OUT'
  | 'NOT_FOLLOWED'
  | 'LOG_UNREAD'
  | 'MANY_SEGMENTS'
  | 'GNOSIS_UNREAD'
  | 'NO_CACHE'
  | 'PARTLY_INDEXED'
  | 'WORDS_ONLY'
  | 'NO_VECTOR_CACHE'
  | 'NEW_KEY'
  | 'KEY_EXPOSED'
  | 'NO_PIN'
  | 'POLICY'
  | 'MISSING_EVENTS'
  | 'LOADED_UNSIGNED'
  | 'NOT_THE_LOADER'
  | 'FROM_COPY'
  | 'SIYUAN_BEHIND'
  | 'STATUS_OVERWRITTEN'
  | 'PROTOCOL'
  | 'UNANSWERED'
  | 'STORAGE'
  | 'PORT_TAKEN'

/** Something that the user should know, and that did not stop the call. */
export interface Warning {
  /** A third-party store may use codes of its own. */
  code: WarningCode | (string & {})
  message: string
  file?: string
  line?: number
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Wraps any other error as `STORAGE`, so that callers only ever see a `MootError`. */
export function asMootError(error: unknown): MootError {
  return error instanceof MootError
    ? error
    : new MootError('STORAGE', `The store failed: ${messageOf(error)}`, { cause: error })
}

/** Quotes a user's value inside a message, cut short enough to read. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value)
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is MootError {
  return error instanceof MootError && codes.includes(error.code)
}

/** Whether a look-up by id failed only because the id is malformed or names no entry. */
export function isUnknownId(error: unknown): boolean {
  return hasCode(error, 'NOT_FOUND', 'INVALID_INPUT', 'TOO_LARGE')
}

/** How far a long task has come, in a unit of its own, such as bytes or entries. */
export interface Progress {
  done: number
  total: number
}

/** For `catch`: drops a `MootError`, and throws any other error again. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof MootError)) throw error
}
