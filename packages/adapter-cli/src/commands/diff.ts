import { Option } from 'commander'
import type { Verb } from '../verb.js'

export const diff: Verb<{ markdown?: boolean }> = {
  usage: 'diff [gitref]',
  summary: 'say what this branch and working tree do to memory, compared with the main branch',
  options: () => [new Option('--markdown', "for a pull request's comment or a job summary")],
  async run(session, [since], { markdown }) {
    const { diffAsMarkdown, diffAsText, diffProject } = await import('../review/index.js')
    const result = await diffProject(session.dir, { ...session.projectOptions, since })
    await session.answer(result, (style) => (markdown ? diffAsMarkdown(result) : diffAsText(result, style)))
  },
}
