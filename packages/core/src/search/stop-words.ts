/** English words that say nothing about a subject. They are indexed, for phrases, but not asked for. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about am an and any are as at be because been being but by can could d did do does doing for from
  had has have having he her here hers him his how i if in into is it its ll m me my not of on or our ours
  re s shall she should so some such t than that the their theirs them then there these they this those to
  us ve was we were what when where whether which who whom whose why will with would you your yours`.split(
    /\s+/,
  ),
)
