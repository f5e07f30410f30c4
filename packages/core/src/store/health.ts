import type { MootError } from '../errors.js'
import type { Health } from './memory-store.js'

/** What a failure to use a store says about it. */
export function healthOf({ code, message }: MootError): Health {
  return { state: ['UNREACHABLE', 'STORAGE', 'BUSY'].includes(code) ? 'unreachable' : 'problem', message }
}
