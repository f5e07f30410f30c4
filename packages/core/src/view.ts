// For programs that show entries: the one view of an entry, and the text helpers that renderers need.

export { planGuidance, reviewGuidance, type Spelling } from './guidance.js'
export { formatDay } from './model/days.js'
export { findMatches, makeSnippet } from './search/snippet.js'
export { describeOutcome, parseAnswered } from './search/widenings.js'
export { counted, formatFullVoice, formatVoice, safeJson } from './text.js'
export { buildArgument, followReplacements, type Point, type Replacements } from './view/argument.js'
export {
  type ContestView,
  type EvidenceView,
  formatCredit,
  formatStatus,
  proposalNotice,
  type View,
  viewEntry,
} from './view/entry.js'
export { escapeForGitHub, escapeMarkdown, markdownFields, quoteMarkdown } from './view/markdown.js'
export {
  citationNotice,
  listCitations,
  listFlags,
  listNotices,
  listTerms,
  type Notice,
} from './view/notices.js'
