import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { type ErrorCode, LIMITS, MootError, messageOf } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { policy } from '../assets.js'
import type { Failure } from '../views/api.js'

/** Room for the longest text, however it is escaped. */
const MOST_BYTES: number = 8 * LIMITS.textBytes

export const CSP: string = policy("'self'")

const HEADERS: OutgoingHttpHeaders = {
  'content-security-policy': `${CSP}; frame-ancestors 'none'`,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
}

const STATUS_OF: Partial<Record<ErrorCode, number>> = {
  INVALID_INPUT: 400,
  AMBIGUOUS_ID: 400,
  SECRET: 400,
  UNSUPPORTED: 400,
  DENIED: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  REFUSED: 409,
  PICK_REQUIRED: 409,
  TOO_LARGE: 413,
}

export interface Reply {
  status: number
  type: string
  body: string | Buffer
  headers?: OutgoingHttpHeaders
}

export function json(data: unknown, status: number = 200): Reply {
  return { status, type: 'application/json', body: JSON.stringify(data) }
}

export function failure(error: unknown): Reply {
  const code = error instanceof MootError ? error.code : 'STORAGE'
  return json({ error: { code, message: messageOf(error) } } satisfies Failure, STATUS_OF[code] ?? 500)
}

export function send(response: ServerResponse, { status, type, body, headers }: Reply): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8`, ...headers })
  response.end(body)
}

export async function bodyOf(request: IncomingMessage): Promise<Record<string, unknown>> {
  const chunks: Buffer[] = []
  let size = 0
  // What is over the limit is read and dropped, since a browser hears no answer until it has sent all.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size <= MOST_BYTES) chunks.push(chunk)
  }
  if (size > MOST_BYTES) throw new MootError('TOO_LARGE', 'The request is too large. A text may have 1 MB.')
  try {
    const body: unknown = JSON.parse(Buffer.concat(chunks).toString())
    if (isObject(body)) return body
  } catch {
    // Reported below, like any other body that is no object.
  }
  throw new MootError('INVALID_INPUT', 'The body must be a JSON object.')
}
