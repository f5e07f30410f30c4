// Makes the given calls, and prints a line for each that was acknowledged. It may kill itself at a file operation.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

const { store: kind, calls, dieAt, ...options } = JSON.parse(process.argv[2])
const { writeSync } = fs

let operations = 0
for (const name of [
  'openSync',
  'writeFileSync',
  'fsyncSync',
  'renameSync',
  'linkSync',
  'rmSync',
  'mkdirSync',
]) {
  const real = fs[name]
  fs[name] = (target, data, ...rest) => {
    const changesNothing = name === 'openSync' && data === 'r'
    if (!changesNothing && ++operations === dieAt) {
      if (name === 'writeFileSync') real(target, data.slice(0, data.length / 2), ...rest)
      process.kill(process.pid, 'SIGKILL')
    }
    return real(target, data, ...rest)
  }
}
syncBuiltinESMExports()

const built = await import(`../../../store-${kind}/dist/index.js`)
const store = (built.createJsonlStore ?? built.createClaimsStore)(options)
writeSync(1, 'ready\n')
for (const [method, request] of calls) {
  await store[method](request)
  writeSync(1, 'done\n')
}
// A kill must find it alive.
process.kill(process.pid, 'SIGKILL')
