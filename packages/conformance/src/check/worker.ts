// The process that a store runs in, so that the suite survives a store that hangs or crashes.
import { randomBytes } from 'node:crypto'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import {
  type MemoryStore,
  MootError,
  messageOf,
  STATUSES,
  type StoreContext,
  type StoreModule,
} from '@mootbook/core'
import { CASES, EXTENSIONS, runCase } from '../suite/test-store.js'
import type { Reply, Request } from './store-process.js'

const OURS: string = new URL('.', import.meta.url).href

let loaded: StoreModule

function reply(fields: Omit<Reply, 'mootbook'>): void {
  process.send?.({ mootbook: true, ...fields })
}

/** The message, and where in the store's own code a fault arose. */
function explain(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error)
  if (error.name === 'AssertionError') return error.message
  const origin = error.cause instanceof Error ? error.cause : error
  const frames = (origin.stack ?? '').split('\n').filter((line) => /^\s+at .*[/\\]/.test(line))
  const place = frames.find((line) => !line.includes(OURS) && !/node:|[/\\]core[/\\]dist[/\\]/.test(line))
  const name = error instanceof MootError ? error.code : error.name
  return [`${name}: ${error.message}`, ...(place ? [place.trim()] : [])].join('\n')
}

async function load(url: string): Promise<void> {
  const exported = await import(url)
  loaded = exported.openStore ? exported : exported.default
  if (typeof loaded?.openStore === 'function') reply({})
  else reply({ failure: 'It does not export an openStore function.' })
}

async function open(context: StoreContext): Promise<MemoryStore> {
  const store = await loaded.openStore({ ...context, settings: structuredClone(context.settings) })
  if (typeof store?.search === 'function') return store
  throw new Error('openStore did not return a store. Build one with defineStore.')
}

async function run({ title, seed, settings, scratch }: Request & { type: 'run' }): Promise<void> {
  const each = CASES.find((candidate) => candidate.title === title)
  if (!each) throw new Error(`There is no test "${title}".`)
  const contexts: StoreContext[] = []
  function newKb(): StoreContext {
    const kb = `conformance-${randomBytes(8).toString('hex')}`
    const context = { root: mkdtempSync(join(scratch, 'project-')), kb, settings, onWarning: () => {} }
    contexts.push(context)
    return context
  }
  const context = newKb()
  let store: MemoryStore
  try {
    store = await open(context)
    if ((await store.list({ status: STATUSES, limit: 1 })).entries.length > 0) {
      await store.close()
      const failure = `The new KB "${context.kb}" has entries already. They may be someone's memory, so they were left alone. Keep KBs apart by the context's kb and root.`
      return reply({ failure, ends: 'run' })
    }
  } catch (error) {
    return reply({ failure: `A new KB could not be opened and listed. ${explain(error)}`, ends: 'run' })
  }
  const failures: string[] = []
  try {
    const unused = [store]
    await runCase(each, { create: () => unused.pop() ?? open(newKb()), reopen: () => open(context), seed })
  } catch (error) {
    failures.push(explain(error))
  }
  try {
    for (const made of contexts) await loaded.dropStore?.(made)
  } catch (error) {
    failures.push(`dropStore failed. ${explain(error)}`)
  }
  const { capabilities, documents, sql, ledger: signing } = store
  const extensions = EXTENSIONS.filter((name) => ({ documents, sql, signing })[name])
  reply({ failure: failures[0], declared: { capabilities, extensions } })
}

process.on('uncaughtException', (error) =>
  reply({ failure: `Thrown outside any call: ${explain(error)}`, ends: 'worker' }),
)
process.on('disconnect', () => process.exit())
process.on('message', (request: Request) => {
  const work = request.type === 'load' ? load(request.url) : run(request)
  work.catch((error: unknown) => reply({ failure: explain(error), ends: 'worker' }))
})
reply({})
