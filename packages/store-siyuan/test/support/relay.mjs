// Runs the real kernel, given as this script's arguments, where there is only loopback. The parent sends a socket
// that listens in its own network namespace; each connection to it is joined to the kernel's port in this one.
import { execFileSync, spawn } from 'node:child_process'
import { connect } from 'node:net'
import { networkInterfaces } from 'node:os'

const [port, binary, ...args] = process.argv.slice(2)

const addressed = Object.keys(networkInterfaces())
if (addressed.some((name) => name !== 'lo')) throw new Error(`This namespace has ${addressed.join(', ')}.`)
if (addressed.length === 0) execFileSync('ip', ['link', 'set', 'lo', 'up'])

const kernel = spawn(binary, args, { stdio: ['ignore', 'inherit', 'inherit'] })
kernel.on('exit', () => process.exit())
process.on('exit', () => kernel.kill('SIGKILL'))
for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(event, () => kernel.kill('SIGKILL'))

process.once('message', (_, listener) => {
  listener.on('connection', (client) => {
    const upstream = connect({ host: '127.0.0.1', port: Number(port), noDelay: true })
    client.setNoDelay(true)
    client.on('error', () => upstream.destroy())
    upstream.on('error', () => client.destroy())
    client.pipe(upstream).pipe(client)
  })
  process.send('relaying')
})
