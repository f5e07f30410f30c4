import { Option } from 'commander'
import { printText } from '../terminal/output.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

interface MigrateOptions {
  to?: string
  store?: string
  layout?: 'own' | 'gnosis'
  notebook?: string
  sharedName?: string
  path?: string
  dryRun?: boolean
  merge?: boolean
  allowDifferences?: boolean
}

const LAYOUTS = ['own', 'gnosis'] as const

export const migrate: Verb<MigrateOptions> = {
  usage: 'migrate',
  summary: 'move a KB to another store or layout, with its whole history',
  options: () => [
    new Option('--to <store>', 'jsonl, gnosis, claims, siyuan, postgres, or one that your own config allows'),
    new Option('--store <store>', 'the same, as "moot init" spells it'),
    new Option('--layout <name>', 'for jsonl; own by default').choices(LAYOUTS),
    new Option('--notebook <id|name>', 'for siyuan: the notebook'),
    new Option('--shared-name <name>', "for postgres: the KB's name there (else from the git remote)"),
    new Option('--path <folder>', 'for a KB of your own that is kept in files: its folder'),
    new Option('--dry-run', 'say what would be copied and what the target cannot keep, and change nothing'),
    new Option('--merge', 'go on although the target holds other entries'),
    new Option('--allow-differences', 'switch although some entries read otherwise in the target'),
  ],
  async run(session, _, { to, store, layout, notebook, sharedName, path, ...flags }) {
    const names = [to, store].filter((name) => name !== undefined)
    if (names.length > 1) throw new UsageError('Name the store once.')
    const asLayout = LAYOUTS.find((name) => name === names[0]?.toLowerCase())
    if (asLayout && layout && layout !== asLayout) throw new UsageError('Name the layout once.')
    const { migrateKb, planAsText, resultAsText } = await import('../transfer/index.js')
    const result = await migrateKb(session.dir, {
      ...session.projectOptions,
      ...flags,
      to: { store: asLayout ? undefined : names[0], layout: asLayout ?? layout, notebook, sharedName, path },
      onPlan: (plan) => session.isJson || printText(planAsText(plan)),
    })
    await session.answer(result, () => resultAsText(result, session.dir))
  },
}
