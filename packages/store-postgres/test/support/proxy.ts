import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { onTestFinished } from 'vitest'

const STORING = 'INSERT INTO mootbook.events'

/** Stands between a store and its server, and breaks the next change in one way. */
export async function proxyTo(serverUrl) {
  const target = new URL(serverUrl)
  const sockets = new Set()
  const cut = () => {
    for (const socket of sockets) socket.destroy()
  }
  const proxy = {
    /** `before commit`, `at commit`, which loses only the answer, or `after commit`. */
    fault: undefined,
    /** Whether the fault also takes the server away for good. */
    staysDown: false,
    isSilent: false,
    faults: 0,
    cut,
    stop() {
      listener.close()
      cut()
    },
  }
  const listener = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: target.hostname, port: Number(target.port || 5432), noDelay: true })
    let fault: string | undefined
    function strike() {
      proxy.faults++
      if (proxy.staysDown) proxy.stop()
      else cut()
    }
    for (const socket of [client, server]) {
      sockets.add(socket.on('error', () => {}))
      socket.on('close', () => [client, server].map((each) => each.destroy()))
    }
    client.on('data', (bytes) => {
      if (proxy.fault && bytes.includes(STORING)) [fault, proxy.fault] = [proxy.fault, undefined]
      if (fault === 'before commit' && bytes.includes('COMMIT\0')) strike()
      else if (fault === 'committed') strike()
      else if (!proxy.isSilent) server.write(bytes)
    })
    server.on('data', (bytes) => {
      const isCommitted = bytes.includes('COMMIT\0')
      if (fault === 'at commit' && isCommitted) return strike()
      if (fault === 'after commit' && isCommitted) fault = 'committed'
      client.write(bytes)
    })
  }).listen(0, '127.0.0.1')
  await once(listener, 'listening')
  onTestFinished(proxy.stop)
  const url = new URL(serverUrl)
  url.host = `127.0.0.1:${listener.address().port}`
  return Object.assign(proxy, { url: url.href })
}
