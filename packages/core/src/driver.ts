// For a store that keeps an index or a format of its own, and for code that works on stored events. A simple store
// needs only the main entry.

// Writing a driver: search over an index, defaults for optional methods, and files in the repository.

export type * from './repository.js'
export * from './search/candidates.js'
export { analyseText } from './search/words.js'
export { loadByAppending } from './store/bulk.js'
export { countLabelsIn, type ReadCall } from './store/driver.js'
export type { Revisions } from './store/revisions.js'

// Reading and making events.

export { absentIds, createGap, isGap } from './fold/causality.js'
export { distinctEvents } from './fold/fold.js'
export { buildHistory, withoutRedacted } from './fold/history.js'
export { computeOutcome, readPin } from './fold/outcome.js'
export { createKeptMarkers, toRecordEvent, toRecordEvents } from './fold/record-events.js'
export { recordFault } from './model/event-shape.js'
export { checkSameEvent, createdKey, isKnown, replacementKey } from './model/events.js'
export { ID_ALPHABET, randomId, shortestAlias } from './model/ids.js'

// Reading entries, and the rules for changing them.

export { markedKey } from './context/marks.js'
export { allEvidence, HASH_SUFFIX, isLost } from './model/citation.js'
export { normaliseTopic, pickContent } from './model/content.js'
export { formatAge, isExpired, localDay } from './model/days.js'
export { pickVoice, UNKNOWN_AUTHOR } from './model/entry.js'
export {
  allows,
  isLegal,
  isOverruled,
  isOwnedByPerson,
  isUntrustedAgent,
  personOnlyError,
} from './model/lifecycle.js'
export { checkScope, evidencePattern, governs, normalisePattern, scopePatterns } from './model/scope.js'
export { linkedKeys, Reader, renameLinks } from './store/reader.js'
export { listAll, listPages } from './store/reads.js'
export { COMMON_NAME } from './task/files.js'
export { trimPrompt } from './task/prompt.js'
// For the hosts' hooks.
export { mayAsk, rateCorrection } from './tools/closing.js'

// Building a KB on a store.

export { type EmbeddingOptions, type EmbeddingWorker, embeddingHooks } from './embeddings/hooks.js'
export { scanSigns, type VectorIndex } from './embeddings/vectors.js'
export { stricterMode } from './memory/gate.js'
export { RESERVED_KB_NAMES } from './memory/kbs.js'
export { createFrozenStore } from './store/frozen.js'
export { withHooks } from './store/hooks.js'

// What waits for a person.

export { Inbox, type InboxCounts, type PlaceCount, type Places } from './inbox/inbox.js'
export { keepBoth, type LookAlike, LookAlikes } from './inbox/look-alikes.js'
export { findCitationReason, findStoredReason, WAIT_REASONS, type WaitReason } from './model/waiting.js'

// Checking input as core does, and general helpers.

export { ignoreRefusal, isUnknownId } from './errors.js'
export { checkName, checkOptions, checkRequest, invalid } from './input.js'
export { checkSecrets, loadSecretFinder, type SecretFinder } from './secrets/check.js'
export { checkWrite } from './store/requests.js'
export { jsonBulkFault, percentDecoded } from './text.js'
export { addToGroup, createQueue, groupBy, isDeeperThan, isObject, sortedJson } from './util.js'
