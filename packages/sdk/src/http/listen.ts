import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { MootError, messageOf } from '@mootbook/core'
import { bracketed } from './guard.js'

/** Resolves to the server's origin, as in `http://127.0.0.1:7668`. The error's `cause` is the system's. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await new Promise<void>((resolve, reject) => {
      server.once('error', reject).listen(port, host, () => {
        server.off('error', reject)
        resolve()
      })
    })
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE'
    const why = isTaken ? 'the port is in use. Choose another, or 0 for any free one' : messageOf(cause)
    throw new MootError('INVALID_INPUT', `Cannot listen on ${bracketed(host)}:${port}: ${why}.`, { cause })
  }
  const bound = server.address() as AddressInfo
  return `http://${bracketed(bound.address)}:${bound.port}`
}
