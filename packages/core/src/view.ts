// For programs that show entries: the one view of an entry, and the words that go with it.

export { planGuidance, reviewGuidance, type Spelling } from './guidance.js'
export { type Line, lineOf } from './memory/line.js'
export { allEvidenceOf, isLost } from './model/citation.js'
export { answeredContests } from './model/entry.js'
export { isLegal, type Verb } from './model/lifecycle.js'
export { findMatches, type Match, snippetOf } from './search/snippet.js'
export { createFrozenStore } from './store/frozen.js'
export { sideAlias, sideDifferences } from './store/resolution.js'
export { counted } from './text/counted.js'
export { safeJson } from './text/safe.js'
export {
  ANSWERED,
  creditFor,
  describeAnswer,
  describeProposal,
  missingNotice,
  proposalNotice,
} from './text/standing.js'
export { fullVoiceOf, voiceOf } from './text/voice.js'
export type { EntryView } from './tools/view.js'
