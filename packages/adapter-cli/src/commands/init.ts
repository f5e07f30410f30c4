import { initProject } from '@mootbook/sdk'
import { Option } from 'commander'
import { AGENTS_LINES } from '../guidance.js'
import { safeLine } from '../terminal/safe-text.js'
import type { Verb } from '../verb.js'

export const init: Verb<{ store?: string }> = {
  usage: 'init',
  summary: "record the project's store in .moot/config.json (optional)",
  options: () => [
    new Option('--store <name>', 'jsonl (the default), claims, or a store that your own config allows'),
  ],
  async run(session, _, options) {
    const result = await initProject(session.dir, { ...session.projectOptions, ...options })
    const { file, kb, store, changed } = result
    await session.answer(result, () => [
      safeLine(`${changed ? 'Wrote' : 'No change to'} ${file}: the KB "${kb}" uses the store "${store}".`),
      'To have agents use it, put these lines in AGENTS.md:',
      ...AGENTS_LINES.map((line) => `  ${line}`),
    ])
  },
}
