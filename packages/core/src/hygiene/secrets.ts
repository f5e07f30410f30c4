import { MootError, quoted } from '../errors.js'
import { isObject } from '../model/event-shape.js'
import { findCredential } from '../secrets/patterns.js'
import type { Stored } from '../store/driver.js'
import type { ChangeMethod } from '../store/hooks.js'
import { mapBatches } from '../store/load.js'

/** These store none of their text. A remote's URL may well hold a password, and a purge is how a secret leaves. */
const STORES_NO_TEXT: readonly ChangeMethod[] = ['sync', 'pin', 'remove']
/** The fields of an event or a record that name or date it. */
const NOT_TEXT: ReadonlySet<string> = new Set([
  'type',
  'id',
  'key',
  'entry',
  'at',
  'seen',
  'past',
  'createdAt',
  'updatedAt',
])

/** Evidence may carry further fields of any shape, the request itself among them. */
function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  const strings: string[] = []
  const seen = new Set([value])
  for (const each of seen) {
    if (typeof each !== 'object' || each === null) continue
    for (const inner of Object.values(each)) {
      if (typeof inner === 'string') strings.push(inner)
      else seen.add(inner)
    }
  }
  return strings
}

/**
 * Says where a text, an event or a record holds what looks like a credential, quoting nothing: "text holds what
 * looks like a password, at line 3". Nothing when it holds none.
 */
export function findSecret(value: string | object): string | undefined {
  const fields = typeof value === 'string' ? [['text', value] as const] : Object.entries(value)
  return secretIn(fields.filter(([field]) => !NOT_TEXT.has(field)))
}

function secretIn(fields: readonly (readonly [string, unknown])[]): string | undefined {
  for (const [field, value] of fields) {
    for (const text of stringsIn(value)) {
      const found = findCredential(text)
      if (!found) continue
      const line = text.includes('\n') ? `, at line ${text.slice(0, found.index).split('\n').length}` : ''
      return `${field} holds what looks like ${found.kind}${line}`
    }
  }
  return undefined
}

/** Throws `SECRET` if a change holds a credential. The batches of a load are checked by `refusingSecrets`. */
export function refuseSecrets(method: ChangeMethod, request: unknown): void {
  if (STORES_NO_TEXT.includes(method) || !isObject(request)) return
  const found = secretIn(
    Object.entries(request).filter(([field]) => method !== 'load' || field !== 'batches'),
  )
  if (!found) return
  throw new MootError(
    'SECRET',
    `Nothing was saved: ${found}. Say where the secret is kept instead, or put a placeholder such as <password> in its place. Only the user can override this.`,
  )
}

function refuseIn(batch: Stored): Stored {
  for (const item of ([batch?.events, batch?.records] as unknown[]).flat().filter(isObject)) {
    const found = findSecret(item)
    if (!found) continue
    throw new MootError(
      'SECRET',
      `Loading stopped at the entry ${quoted(String(item.entry ?? item.key ?? item.id))}: ${found}. The batches before it were kept. Purge it where it comes from. Only the user can override this.`,
    )
  }
  return batch
}

/** The request of a load, whose batches throw `SECRET` in place of the first that holds a credential. */
export function refusingSecrets(request: unknown): unknown {
  return isObject(request) ? { ...request, batches: mapBatches(request.batches, refuseIn) } : request
}
