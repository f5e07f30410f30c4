// The page that "moot view" serves.
import { MootError } from '@mootbook/core'
import type { Failure } from '../views/api.js'
import { start } from './app.js'
import { keep, recall } from './state/storage.js'

const NO_TOKEN =
  'This browser does not have the token of this server. Open the address that "moot view" printed; this link then works too.'
const NO_SERVER = 'The server did not answer. If "moot view" has stopped, start it again.'

// Storage belongs to one port, where a cookie would be sent to every server on this machine.
const given: string | null = new URLSearchParams(location.search).get('token')
if (given !== null) {
  keep('localStorage', 'token', given.replace(/[^\w-]/g, ''))
  history.replaceState(null, '', location.pathname + location.hash)
}

async function post<Result>(name: string, body: object, signal?: AbortSignal): Promise<Result> {
  const response = await fetch(`api/${name}`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      authorization: `Bearer ${recall('localStorage', 'token')}`,
    },
    body: JSON.stringify(body),
    // Under "no-referrer", a browser may hide the page's origin from its own server.
    referrerPolicy: 'same-origin',
    signal,
  }).catch(() => Promise.reject(new MootError('UNREACHABLE', NO_SERVER)))
  if (response.ok) return response.json()
  if (response.status === 401) throw new MootError('UNAUTHORIZED', NO_TOKEN)
  const { error }: Failure = await response.json()
  throw new MootError(error.code, error.message)
}

start({ read: post, change: (change) => post('change', change), answer: (answer) => post('answer', answer) })
