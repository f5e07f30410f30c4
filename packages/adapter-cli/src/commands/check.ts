import { Option } from 'commander'
import { unmarked } from '../arguments.js'
import { CheckFailed } from '../check-failed.js'
import type { Verb } from '../verb.js'

export const check: Verb<{ since?: string; format?: 'text' | 'markdown' | 'github' }> = {
  usage: 'check',
  summary: 'list stale citations, open contests, lost events, dangling links and bad lines',
  options: () => [
    new Option(
      '--since <gitref>',
      'check a branch: deleted events, conflicts of the merge, and the cited code that it touches',
    ).argParser(unmarked),
    new Option('--format <format>', 'markdown is for a pull request, github for annotations').choices([
      'text',
      'markdown',
      'github',
    ]),
  ],
  async run(session, _, { since, format }) {
    const { checkAsAnnotations, checkAsMarkdown, checkAsText, checkProject, summaryOf } = await import(
      '../review/index.js'
    )
    const report = await checkProject(session.dir, { ...session.projectOptions, since })
    const error = report.ok ? undefined : { code: 'CHECK_FAILED', message: summaryOf(report, since) }
    await session.answer({ ...report, error }, (style) => {
      if (format === 'github') return checkAsAnnotations(report, since)
      return format === 'markdown' ? checkAsMarkdown(report, since) : checkAsText(report, since, style)
    })
    if (!report.ok) throw new CheckFailed()
  },
}
