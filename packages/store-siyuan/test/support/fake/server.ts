import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { type Answer, type KernelOptions, type Reply, randomWord, readBody, type Server } from '../kernel.js'
import { attrs } from './endpoints/attrs.js'
import { blockReads } from './endpoints/block-reads.js'
import { blockWrites } from './endpoints/block-writes.js'
import { documents } from './endpoints/documents.js'
import { history } from './endpoints/history.js'
import { later } from './endpoints/later.js'
import { notebooks } from './endpoints/notebooks.js'
import { query } from './endpoints/query.js'
import { search } from './endpoints/search.js'
import { loginCheck } from './login.js'
import { type Endpoints, Refusal } from './request.js'
import { Workspace } from './workspace.js'

export interface FakeOptions extends KernelOptions {
  /** With `3.8`, it has the changes up to 3.8.12 that `endpoints/later.ts` lists. */
  profile?: '3.7' | '3.8'
  /** What it holds at the start. Nothing by default. */
  workspace?: Workspace
}

const ENDPOINTS: Endpoints = {
  ...notebooks,
  ...documents,
  ...blockReads,
  ...blockWrites,
  ...attrs,
  ...query,
  ...search,
  ...history,
}
/** All that a read-only kernel still serves. */
const READS = /\/(get|batchGet|ls|check|search|fullText)/

/** A stand-in for SiYuan 3.7.3 on loopback, traps included. `contract.test.ts` holds it to the real one. */
export async function startFakeKernel(options: FakeOptions = {}): Promise<Server & { workspace: Workspace }> {
  const { workspace = new Workspace() } = options
  const token = randomWord() + randomWord()
  const isLater = options.profile === '3.8'
  workspace.isLater = isLater
  const endpoints = isLater ? later(ENDPOINTS) : ENDPOINTS
  const login = loginCheck(token, isLater)

  function run(endpoint: string, sent: string): Reply {
    try {
      if (!(endpoint in endpoints))
        throw new Error(`The fake has no ${endpoint}: add it, with a contract test.`)
      if (options.readOnly && !READS.test(endpoint)) throw new Refusal('The kernel is read-only.')
      return { code: 0, msg: '', data: endpoints[endpoint](JSON.parse(sent || '{}'), workspace) ?? null }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      return { code: error.code, msg: error.message, data: error.data }
    }
  }

  function handle(endpoint: string, sent: string, authorization?: string): Answer {
    if (!server.listening) throw new Error('The fake has stopped.')
    const json = (status: number, reply: object, headers = {}) => ({
      status,
      headers: { 'content-type': 'application/json', ...headers },
      text: JSON.stringify(reply),
    })
    if (endpoint === 'system/version')
      return json(200, { code: 0, msg: '', data: isLater ? '3.8.12' : '3.7.3' })
    const verdict = login(authorization)
    const headers = verdict.status === 429 ? { 'retry-after': `${verdict.retryAfter}` } : {}
    if (verdict.status !== 200) return json(verdict.status, { code: -1, msg: 'Not logged in.' }, headers)
    try {
      return json(200, run(endpoint, sent))
    } catch (error) {
      // A fault of the fake's own is a 500, which the kernel never sends, so that it cannot pass for a refusal.
      console.error(error)
      return { status: 500, text: String(error) }
    }
  }

  const server = createServer(async (request, response) => {
    const sent = await readBody(request)
    if (!server.listening) return
    const answer = handle(request.url?.replace(/^\/api\//, '') ?? '', sent, request.headers.authorization)
    response.writeHead(answer.status, answer.headers).end(answer.text)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    handle,
    skipSecond: () => void workspace.skippedSeconds++,
    workspace,
    hurry: () => workspace.tasks.drain(),
    async stop() {
      server.close()
      server.closeAllConnections()
      workspace.close()
    },
  }
}
