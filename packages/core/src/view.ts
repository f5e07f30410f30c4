// For programs that show entries: the one view of an entry, and the text helpers that renderers need.

export { planGuidance, reviewGuidance, type Spelling } from './guidance.js'
// TO GO, once their last users have switched.
export { allEvidence as allEvidenceOf, isLost } from './model/citation.js'
export { answeredContests } from './model/entry.js'
export { isLegal } from './model/lifecycle.js'
// Renamed.
export { findMatches, makeSnippet, makeSnippet as snippetOf } from './search/snippet.js'
// Renamed.
// Renamed.
export {
  counted,
  formatFullVoice,
  formatFullVoice as fullVoiceOf,
  formatVoice,
  formatVoice as voiceOf,
  safeJson,
} from './text.js'
export { buildArgument, followReplacements, type Point, type Replacements } from './view/argument.js'
export {
  type ContestView,
  describeAnswer,
  type EvidenceView,
  formatCredit,
  missingNotice,
  proposalNotice,
  type View,
  viewEntry,
} from './view/entry.js'
export { escapeForGitHub, escapeMarkdown, markdownFields, quoteMarkdown } from './view/markdown.js'
export { citationNotice, listCitations, listFlags, listNotices, type Notice } from './view/notices.js'
