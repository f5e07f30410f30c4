import { parseQuery } from '@mootbook/core'
import { type ListingOptions, listingOptions, requestOf } from '../options.js'
import { renderHits } from '../render/listing.js'
import type { Verb } from '../verb.js'

export const search: Verb<ListingOptions> = {
  usage: 'search <query...>',
  summary: 'find entries by a question or words; also "phrase", prefix*, AND, OR, NOT',
  options: listingOptions,
  // People look up flags such as --no-verify.
  takesUnknownOptions: true,
  async run(session, words, options) {
    const query = words.join(' ')
    const result = session.reported(await (await session.memory()).search({ query, ...requestOf(options) }))
    await session.answer(result, (style) => {
      if (result.relaxed)
        session.terminal.warn('Nothing matches the query exactly. These entries have some of its words.')
      if (result.hits.length === 0 && style.roomy) return ['No entries match.']
      const { strict, plain } = parseQuery(query)
      return renderHits(result.hits, result.relaxed ? plain : (strict ?? plain), style)
    })
  },
}
