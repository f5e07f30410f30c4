import { safeLine } from '@mootbook/core'
import { Option } from 'commander'
import { freshnessLines } from '../render/freshness.js'
import { changeLine } from '../render/parts.js'
import type { Verb } from '../verb.js'

export const confirm: Verb<{ replaces?: string }> = {
  usage: 'confirm <id> [ref]',
  summary: 'say that an entry still holds, and re-anchor its citations',
  options: () => [new Option('--replaces <ref>', 'the citation that the new ref takes the place of')],
  async run(session, [id = '', ref], { replaces }) {
    const { entry, reanchored } = await (await session.memory()).confirm({ id, ref, replaces })
    await session.answer({ entry, reanchored }, (style) => [
      ...changeLine(entry, style),
      ...reanchored.map(
        ({ from, to }) => `  anchored to ${safeLine(to)}${from === to ? '' : `, was ${safeLine(from)}`}`,
      ),
      ...(reanchored.length === 0 ? ['  nothing to re-anchor'] : []),
      ...freshnessLines(entry, style).map((line) => `  ${line}`),
    ])
  },
}
