import { safeLine, WRITE_MODES } from '@mootbook/core'
import { type AddKbOptions, addKb, type KbInfo, listKbs, removeKb } from '@mootbook/sdk'
import { Option } from 'commander'
import { columns } from '../render/listing.js'
import type { Verb } from '../session.js'
import { UsageError } from '../session.js'
import { storeOptions } from './init.js'

function table(kbs: readonly KbInfo[]): string[] {
  const rows = kbs.map((kb) => [
    kb.name,
    kb.default ? 'on' : 'off',
    kb.store,
    `writes ${kb.writes}`,
    `${kb.owner}'s`,
  ])
  return columns(rows)
}

export const kb: Verb<Omit<AddKbOptions, 'name'>> = {
  usage: 'kb [add|list|remove] [name]',
  summary: 'list the knowledge bases, add one, or remove one from the config',
  options: () => [
    ...storeOptions('add: '),
    new Option('--path <folder>', 'add: keep it in a folder of your own, for use in every project'),
    new Option('--writes <mode>', 'add: allow in the repository and ask elsewhere, by default').choices(
      WRITE_MODES,
    ),
    new Option('--default', 'add: have it start on'),
  ],
  async run(session, [action = 'list', name], options) {
    const { onWarning } = session.projectOptions
    const [stray] = Object.keys(options)
    if (!['add', 'list', 'remove'].includes(action))
      throw new UsageError(`"${action}" is not add, list or remove.`)
    if ((action === 'list') !== (name === undefined))
      throw new UsageError(name === undefined ? `"kb ${action}" needs a name.` : '"kb list" takes no name.')
    if (action !== 'add' && stray)
      throw new UsageError(`--${stray.replace(/[A-Z]/g, '-$&').toLowerCase()} goes with "kb add".`)

    if (name === undefined) {
      const kbs = await listKbs(session.dir, { onWarning })
      await session.answer({ kbs }, () => table(kbs))
    } else if (action === 'add') {
      const added = await addKb(session.dir, { name, ...options, onWarning })
      const whose = options.default ? "this project's" : 'your'
      const use = added.default
        ? 'It starts on.'
        : `Use it with --kb ${name}, or list it in ${whose} "defaultKBs".`
      await session.answer({ kb: added }, () => [safeLine(`Added "${name}" to ${added.file}. ${use}`)])
    } else {
      const removed = await removeKb(session.dir, { name, onWarning })
      await session.answer({ kb: removed }, () => [
        safeLine(`Removed "${name}" from ${removed.file}. Its entries stay where they are.`),
      ])
    }
  },
}
