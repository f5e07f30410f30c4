import { safe, safeLine } from '@mootbook/core'
import type { PromoteResult, PromotionTarget } from '@mootbook/sdk'
import { Option } from 'commander'
import { idAndStatus } from '../render/parts.js'
import type { Session } from '../session.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

function reportOf(
  { path, created, changed, superseded, outdated, text }: PromoteResult,
  dryRun: boolean,
): string[] {
  const did = (done: string, toDo: string): string => (dryRun ? `would ${toDo}` : done)
  const update = changed.includes(path) ? did('updated', 'update') : 'already in'
  return [
    `  ${created ? did('promoted to', 'promote to') : update} ${safeLine(path)}`,
    ...superseded.map((each) =>
      each === path
        ? `  ${did('took', 'take')} out the line of the entry that it replaced`
        : `  ${did('marked', 'mark')} as superseded: ${safeLine(each)}`,
    ),
    ...outdated.map((each) => `  ${safeLine(each)} still states an entry that it replaced`),
    ...(dryRun && created ? ['', safe(text).trimEnd()] : []),
  ]
}

async function syncAll(session: Session, dryRun: boolean): Promise<void> {
  const { syncPromotions } = await import('../transfer/index.js')
  const result = await syncPromotions(await session.memory(), { dryRun })
  const lines = result.synced.map(({ path, line, message }) =>
    safeLine(`${dryRun ? 'would update' : 'updated'} ${path}${line ? `:${line}` : ''}  ${message}`),
  )
  await session.answer(result, () => (lines.length > 0 ? lines : ['All that was promoted is up to date.']))
}

interface PromoteOptions {
  to?: PromotionTarget
  title?: string
  folder?: string
  dryRun?: boolean
  sync?: boolean
}

export const promote: Verb<PromoteOptions> = {
  usage: 'promote [id]',
  summary: 'turn a settled entry into an ADR or a line of AGENTS.md',
  options: () => [
    new Option('--to <target>', 'by default an ADR, or where the entry that it replaced went').choices([
      'adr',
      'agents',
    ]),
    new Option('--title <title>', "the ADR's title (else the entry's first sentence)"),
    new Option('--folder <path>', "the ADR folder, from the project's root (else the one in use)"),
    new Option('--sync', 'bring all that was promoted up to date, as after a merge'),
    new Option('--dry-run', 'show what would be written, and change nothing'),
  ],
  async run(session, [id], { to, title, folder, dryRun = false, sync }) {
    if (sync && (id ?? to ?? title ?? folder) !== undefined)
      throw new UsageError('--sync covers all that was promoted, and takes no id, --to, --title or --folder.')
    if (sync) return syncAll(session, dryRun)
    if (id === undefined) throw new UsageError('Name the entry to promote, or pass --sync.')
    const { promoteEntry } = await import('../transfer/index.js')
    const result = await promoteEntry(await session.memory(), { id, to, title, folder, dryRun })
    await session.answer(result, (style) => [idAndStatus(result.entry, style), ...reportOf(result, dryRun)])
  },
}
