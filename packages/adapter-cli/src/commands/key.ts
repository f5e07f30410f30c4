import { safeLine } from '@mootbook/core'
import type { Verb } from '../verb.js'

export const key: Verb = {
  usage: 'key',
  summary: 'print your public key for a signed KB, making it if need be',
  async run(session) {
    const identity = await (await session.ledger()).identity()
    await session.answer(identity, ({ roomy }) =>
      roomy ? [safeLine(`${identity.name} [${identity.fingerprint}]`), identity.key] : [identity.key],
    )
  },
}
