import { safeLine } from '@mootbook/core'
import { proposalNotice } from '@mootbook/core/view'
import { Option } from 'commander'
import { changeLine } from '../render/parts.js'
import type { Verb } from '../verb.js'

const COPIES_REMAIN = 'It has left memory, but not the files above: edit or delete them.'
const BEYOND_REACH =
  'Git history keeps whatever was committed, and other tools may have copies, so change any secret that it held.'

export const rm: Verb<{ purge?: boolean }> = {
  usage: 'rm <id...>',
  summary: 'remove entries, all of them or none',
  options: () => [new Option('--purge', 'also erase the text from the files; works in any status')],
  async run(session, ids, { purge }) {
    const result = await (await session.memory()).remove({ ids, purge })
    const { entries, dangling, proposed = [], copies } = result
    for (const { from, to } of dangling)
      session.terminal.warn(`${from} still lists the removed entry ${to} as related.`)
    for (const path of copies ?? []) session.terminal.warn(`${path} still holds the text.`)
    if (purge) session.terminal.warn(`${copies ? COPIES_REMAIN : 'The text is erased.'} ${BEYOND_REACH}`)
    await session.answer({ entry: entries[0] ?? proposed[0], ...result }, (style) => [
      ...entries.flatMap((entry) => (style.roomy ? changeLine(entry, style) : safeLine(entry.id))),
      ...proposed.map(({ id }) => safeLine(`${id} was not removed. ${proposalNotice(id)}`)),
    ])
  },
}
