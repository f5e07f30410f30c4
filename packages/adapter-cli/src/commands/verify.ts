import { type Finding, safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import { Option } from 'commander'
import { CheckFailed } from '../check-failed.js'
import type { Verb } from '../verb.js'

function adviceFor(problems: readonly Finding[]): string[] {
  const commits = new Set(problems.flatMap(({ commit }) => commit ?? []))
  const restores = [...commits].map((commit) => `To bring back what is missing, run: moot restore ${commit}`)
  // A problem with the policy carries its own advice, and a gap in a key's numbers closes with its event.
  const isAdvised = ({ code, commit, event }: Finding): boolean =>
    code === 'POLICY' || commit !== undefined || (code === 'MISSING' && !event && commits.size > 0)
  if (problems.every(isAdvised)) return restores
  const then = problems.some(({ line }) => line !== undefined) ? ' Then delete the lines named above.' : ''
  return [...restores, `A sync with an honest copy brings back what is missing or altered.${then}`]
}

export const verify: Verb<{ against?: string; strict?: boolean }> = {
  usage: 'verify',
  summary: 'check every signature and link of a signed KB',
  options: () => [
    new Option('--against <gitref>', 'also require every event that this commit has'),
    new Option('--strict', 'fail on notices too: forks, uncounted events and changed evidence'),
  ],
  async run(session, _, { against, strict }) {
    session.mute(['BAD_LINE', 'MISSING_EVENTS', 'POLICY'])
    const report = await (await session.ledger()).verify({ against })
    const { events, problems, notices } = report
    const ok = report.ok && !(strict && notices.length > 0)
    const message = `${counted(events, 'genuine event')}, ${counted(problems.length, 'problem')}, ${counted(notices.length, 'notice')}.`
    await session.answer(
      { ...report, ok, ...(!ok && { error: { code: 'CHECK_FAILED', message } }) },
      ({ colors }) => [
        ...problems.map((finding) => `${colors.red('problem:')} ${safeLine(finding.message)}`),
        ...notices.map((finding) => `${colors.yellow('notice:')} ${safeLine(finding.message)}`),
        `${ok ? colors.green('Verified:') : colors.red('FAILED:')} ${message}`,
        ...adviceFor(problems),
      ],
    )
    if (!ok) throw new CheckFailed()
  },
}
