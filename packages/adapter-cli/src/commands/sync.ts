import { counted } from '@mootbook/core/view'
import type { Verb } from '../verb.js'

export const sync: Verb = {
  usage: 'sync <remote>',
  summary: "exchange a signed KB's events with a git remote, leaving your branch alone",
  async run(session, [remote = '']) {
    const result = await (await session.ledger()).sync({ remote })
    if (result.refused > 0)
      session.terminal.warn(
        `Left out ${counted(result.refused, 'line')} of the remote that failed verification.`,
      )
    await session.answer(result, () => [
      `Received ${counted(result.received, 'event')} and sent ${result.sent}.`,
    ])
  },
}
