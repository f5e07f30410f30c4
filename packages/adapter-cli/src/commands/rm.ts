import { safeLine } from '@mootbook/core'
import { Option } from 'commander'
import { changeLine } from '../render/parts.js'
import { printWarning } from '../terminal/output.js'
import type { Verb } from '../verb.js'

export const rm: Verb<{ purge?: boolean }> = {
  usage: 'rm <id...>',
  summary: 'remove entries, all of them or none',
  options: () => [new Option('--purge', 'also erase the text from the files; works in any status')],
  async run(session, ids, { purge }) {
    const { entries, dangling } = await (await session.memory()).remove({ ids, purge })
    for (const { from, to } of dangling)
      printWarning(`${from} still lists the removed entry ${to} as related.`)
    if (purge)
      printWarning(
        'The text is erased. Git history keeps whatever was committed, and other tools may have copies, so change any secret that it held.',
      )
    await session.answer({ entry: entries[0], entries, dangling }, (style) =>
      entries.flatMap((entry) => (style.roomy ? changeLine(entry, style) : safeLine(entry.id))),
    )
  },
}
