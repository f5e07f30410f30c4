import { join, resolve } from 'node:path'
import { messageOf, safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import { Option } from 'commander'
import { parsePort } from '../serving.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

export const view: Verb<{ port?: number; open: boolean; out?: string }> = {
  usage: 'view',
  summary: 'open the memory in a browser, or write it as a static site',
  options: () => [
    new Option(
      '--port <n>',
      'by default one that stays the same for the project; 0 picks a free one',
    ).argParser(parsePort),
    new Option('--no-open', 'only print the address'),
    new Option('--out <dir>', 'write a read-only static site in this folder').conflicts('port'),
  ],
  async run(session, _, { port, open, out }) {
    if (out?.trim() === '') throw new UsageError('--out is blank. Give a folder, or leave it out.')
    const options = { ...session.projectOptions, dir: session.dir }
    const { serveView, writeSite } = await import('@mootbook/adapter-web')
    if (out !== undefined) {
      const site = await writeSite({ ...options, out: resolve(session.dir, out) })
      const entries = counted(site.entries, 'entry', 'entries')
      return session.answer(site, () => [
        safeLine(`Wrote ${entries} of ${site.kbs.join(', ')} to ${join(site.out, 'index.html')}`),
      ])
    }
    const server = await serveView({ ...options, port })
    const signalled = new Promise<void>(session.io.onStop)
    await session.answer({ url: server.url }, () => [server.url])
    if (session.terminal.isInteractive) {
      session.terminal.warn('Whoever has this address can read and change the memory. Press Ctrl+C to stop.')
      if (open)
        server
          .open()
          .catch((error: unknown) => session.terminal.warn(`No browser opened: ${messageOf(error)}`))
    }
    await signalled
    await server.close()
  },
}
