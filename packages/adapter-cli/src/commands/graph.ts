import { filterOptions, type ListingOptions, markdownOption, requestOf } from '../options.js'
import { graphAsMarkdown, renderGraph } from '../render/graph.js'
import type { Verb } from '../verb.js'

export const graph: Verb<ListingOptions & { markdown?: boolean }> = {
  usage: 'graph',
  summary: 'list every claim by subject and predicate, with its rivals and dissent',
  options: () => [...filterOptions(), markdownOption()],
  async run(session, _, { markdown, ...options }) {
    const page = session.reported(
      await (await session.memory()).list({
        ...requestOf(options),
        limit: Number.MAX_SAFE_INTEGER,
      }),
    )
    const entries = page.entries.reverse()
    await session.answer({ entries }, (style) => {
      if (markdown) return graphAsMarkdown(entries)
      return entries.length === 0 && style.roomy ? ['No entries.'] : renderGraph(entries, style)
    })
  },
}
