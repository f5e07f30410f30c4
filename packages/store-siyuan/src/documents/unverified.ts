import { MootError, messageOf } from '@mootbook/core'

export function unverified(what: string, cause?: unknown, details?: Record<string, unknown>): MootError {
  const why = cause ? messageOf(cause) : 'SiYuan reported success, but reading back does not show it.'
  return new MootError('UNVERIFIED', `Could not confirm ${what}. ${why} Look before you repeat the change.`, {
    details,
  })
}

/** A failure after the first write, of whatever kind, leaves the change half made. It must say how far it got. */
export function halfMade(error: unknown, blocks: readonly unknown[]): unknown {
  const unsure = error instanceof MootError && error.code === 'UNVERIFIED'
  if (!unsure && blocks.length === 0) return error
  const { message, details } = unsure ? error : unverified('the rest of the change', error)
  return new MootError('UNVERIFIED', message, { cause: error, details: { ...details, blocks } })
}
