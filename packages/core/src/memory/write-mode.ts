/** What may be done to a KB, from the most permissive to the least. */
export const WRITE_MODES = ['allow', 'ask', 'deny'] as const
export type WriteMode = (typeof WRITE_MODES)[number]

/** The stricter of two modes: how a setting that is not trusted may narrow one that is. */
export function narrowest(granted: WriteMode, asked: WriteMode = 'allow'): WriteMode {
  return WRITE_MODES.indexOf(asked) > WRITE_MODES.indexOf(granted) ? asked : granted
}
