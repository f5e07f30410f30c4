// The page that "moot view" serves.
import { MootError } from '@mootbook/core'
import type { Failure, Outcome } from '../views/api.js'
import { start } from './app.js'
import { loadItem, saveItem } from './state.js'

const NO_TOKEN =
  'This browser does not have the token of this server. Open the address that "moot view" printed; this link then works too.'
const NO_SERVER = 'The server did not answer. If "moot view" has stopped, start it again.'

// The token goes in localStorage, which belongs to one port. A cookie would be sent to every local server.
const given: string | null = new URLSearchParams(location.search).get('token')
if (given !== null) {
  const [token, stored] = [given.replace(/[^\w-]/g, ''), loadItem('localStorage', 'token')]
  if (token !== stored) saveItem('localStorage', 'earlierToken', stored)
  saveItem('localStorage', 'token', token)
  history.replaceState(null, '', location.pathname + location.hash)
}

function noReply(): never {
  throw new MootError('UNREACHABLE', NO_SERVER)
}

function send(token: string | null, name: string, body: object, signal?: AbortSignal): Promise<Response> {
  return fetch(`api/${name}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
    // Under "no-referrer", a browser may hide the page's origin from its own server.
    referrerPolicy: 'same-origin',
    signal,
  }).catch(noReply)
}

async function post<Result>(name: string, body: object, signal?: AbortSignal): Promise<Result> {
  let response = await send(loadItem('localStorage', 'token'), name, body, signal)
  // An old start-up address, from a bookmark or the history, must not cost every tab its token.
  const earlier = loadItem('localStorage', 'earlierToken')
  if (response.status === 401 && earlier !== null) {
    response = await send(earlier, name, body, signal)
    if (response.status !== 401) saveItem('localStorage', 'token', earlier)
  }
  if (response.status === 401) throw new MootError('UNAUTHORIZED', NO_TOKEN)
  const reply: unknown = await response.json().catch(noReply)
  if (response.ok) return reply as Result
  const { error } = reply as Failure
  throw new MootError(error.code, error.message)
}

start({
  read: post,
  async change(change, onQuestion) {
    const outcome = await post<Outcome>('change', change)
    if (!('question' in outcome)) return outcome
    const { id } = outcome.question
    // If the answer is lost, so is the connection that waits for the outcome, and that reports it.
    onQuestion(outcome.question, (approval) => void post('answer', { id, approval }).catch(() => {}))
    return post('outcome', { id })
  },
})
