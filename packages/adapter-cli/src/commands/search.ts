import { parseQuery } from '@mootbook/core'
import { isOptionShaped } from '../arguments.js'
import { type ListingOptions, listingOptions } from '../options.js'
import { renderHits } from '../render/listing.js'
import { printWarning } from '../terminal/output.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

export const search: Verb<ListingOptions> = {
  usage: 'search <query...>',
  summary: 'find entries by a question or words; also "phrase", prefix*, AND, OR, NOT',
  options: listingOptions,
  // People look up flags such as --no-verify. Beside other words, one is more likely a slip.
  takesUnknownOptions: true,
  async run(session, words, options) {
    const slip = words.length > 1 && !process.argv.includes('--') ? words.find(isOptionShaped) : undefined
    if (slip)
      throw new UsageError(`unknown option '${slip}'. To search for it, put the whole query in quotes.`)
    const query = words.join(' ')
    const result = await (await session.memory()).search({ query, ...options })
    await session.answer(result, (style) => {
      if (result.relaxed)
        printWarning('Nothing matches the query exactly. These entries have some of its words.')
      if (result.hits.length === 0 && style.roomy) return ['No entries match.']
      const { strict, plain } = parseQuery(query)
      return renderHits(result.hits, result.relaxed ? plain : (strict ?? plain), style)
    })
  },
}
