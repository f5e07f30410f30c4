// Makes changes from a process of its own, and prints each outcome once the store has given it.
import { writeSync } from 'node:fs'
import { createJsonlStore } from '../dist/index.js'

const { name = 'worker', count = 1, padding = 0, contest, calls, ...options } = JSON.parse(process.argv[2])
/** The bytes of the log that had to be indexed. */
let indexed = 0
const store = createJsonlStore({ author: name, ...options, onProgress: ({ total }) => (indexed += total) })

async function report(method, request) {
  const outcome = await store[method](request).then(
    ({ entry, hits }) => ({ method, key: entry?.key, text: request.text, hits: hits?.length, indexed }),
    ({ code, message }) => ({ method, code, message }),
  )
  writeSync(1, `${JSON.stringify(outcome)}\n`)
}

if (calls) {
  for (const [method, request] of calls) {
    await report(method, request.text ? { ...request, text: request.text + '.'.repeat(padding) } : request)
  }
} else {
  for (let index = 0; index < count; index++) {
    await report('write', { topics: ['notes'], text: `${name} ${index}${'.'.repeat(padding)}` })
  }
  if (contest) await report('contest', { id: contest, reason: `${name} objects` })
}
await store.close()
