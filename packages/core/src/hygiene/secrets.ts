import { MootError } from '../errors.js'
import { isObject } from '../model/event-shape.js'
import type { ChangeMethod } from '../store/wrap.js'
import { findCredential } from './credentials.js'

/** These store none of their text. A remote's URL may well hold a password, and a purge is how a secret leaves. */
const STORES_NO_TEXT: readonly ChangeMethod[] = ['sync', 'pin', 'remove']
/** Evidence may carry further fields of any shape, the request itself among them. */
function* stringsIn(value: unknown): Generator<string> {
  const seen = new Set([value])
  for (const each of seen) {
    if (typeof each === 'string') yield each
    else if (typeof each === 'object' && each !== null)
      for (const inner of Object.values(each)) seen.add(inner)
  }
}

/** Throws `SECRET` if a change holds a credential. The message says where, and quotes nothing. */
export function refuseSecrets(method: ChangeMethod, request: unknown): void {
  if (STORES_NO_TEXT.includes(method) || !isObject(request)) return
  for (const [field, value] of Object.entries(request)) {
    for (const text of stringsIn(value)) {
      const found = findCredential(text)
      if (!found) continue
      const line = text.includes('\n') ? `, at line ${text.slice(0, found.index).split('\n').length}` : ''
      throw new MootError(
        'SECRET',
        `Nothing was saved: ${field} holds what looks like ${found.kind}${line}. Say where the secret is kept instead, or put a placeholder such as <password> in its place. Only the user can override this.`,
      )
    }
  }
}
