import { safe, safeLine } from '@mootbook/core'
import type { PromoteResult, PromotionTarget } from '@mootbook/sdk'
import { Option } from 'commander'
import { idAndStatus } from '../render/parts.js'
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

export const promote: Verb<{ to?: PromotionTarget; title?: string; folder?: string; dryRun?: boolean }> = {
  usage: 'promote <id>',
  summary: 'turn a settled entry into an ADR or a line of AGENTS.md',
  options: () => [
    new Option('--to <target>', 'by default an ADR, or where the entry that it replaced went').choices([
      'adr',
      'agents',
    ]),
    new Option('--title <title>', "the ADR's title (else the entry's first sentence)"),
    new Option('--folder <path>', "the ADR folder, from the project's root (else the one in use)"),
    new Option('--dry-run', 'show what would be written, and change nothing'),
  ],
  async run(session, [id = ''], { to, title, folder, dryRun = false }) {
    const { promoteEntry } = await import('../transfer/index.js')
    const result = await promoteEntry(await session.memory(), { id, to, title, folder, dryRun })
    await session.answer(result, (style) => [idAndStatus(result.entry, style), ...reportOf(result, dryRun)])
  },
}
