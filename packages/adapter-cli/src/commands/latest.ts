import { type ListingOptions, listingOptions, requestOf } from '../options.js'
import { renderEntries } from '../render/listing.js'
import type { Verb } from '../verb.js'

export const latest: Verb<ListingOptions> = {
  usage: 'latest',
  summary: 'list the newest entries',
  options: listingOptions,
  async run(session, _, options) {
    const { entries, cursor, unanswered } = session.reported(
      await (await session.memory()).list(requestOf(options)),
    )
    await session.answer({ entries, unanswered }, (style) => {
      const lines = renderEntries(entries, style)
      if (!style.roomy) return lines
      if (entries.length === 0) return ['No entries. Record one with: moot write <topics> <text>']
      return cursor === null
        ? lines
        : [...lines, '', style.colors.dim('There are more; raise --limit to see them.')]
    })
  },
}
