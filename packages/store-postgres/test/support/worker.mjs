// Writes and contests until its input ends, and prints what became of each change.
import { setTimeout as sleep } from 'node:timers/promises'
import { createPostgresStore } from '../../dist/index.js'

const { ids, ...options } = JSON.parse(process.argv[2])
const store = createPostgresStore(options)
let isOver = false
process.stdin.on('end', () => (isOver = true)).resume()

for (let turn = 0; !isOver; turn++) {
  const text = `${options.author} turn ${turn}`
  const change =
    turn % 2
      ? store.contest({ id: ids[turn % ids.length], reason: text })
      : store.write({ topics: ['fleet'], text })
  const code = await change.then(
    () => 'OK',
    (error) => error.code,
  )
  console.log(JSON.stringify({ text, code }))
  if (code !== 'OK') await sleep(50)
}
await store.close()
