// For stores that keep an index or a format of their own, and for code that works on stored events.

export { embeddingHooks } from './embeddings/hooks.js'
export { isUnknownId } from './errors.js'
export { absentIds, createGap, createGap as gapOf, isGap } from './fold/causality.js'
export { distinctEvents } from './fold/fold.js'
export { buildHistory, buildHistory as historyOf, withoutRedacted } from './fold/history.js'
export { computeOutcome, computeOutcome as outcomeOf } from './fold/outcome.js'
export {
  createKeptMarkers,
  createKeptMarkers as keepersOf,
  toRecordEvent,
  toRecordEvent as carrierOf,
  toRecordEvents,
  toRecordEvents as carriersOf,
} from './fold/record-events.js'
export { refuseSecrets } from './hygiene/secrets.js'
export { checkName, checkOptions, checkRequest, invalid } from './input.js'
export { stricterMode, stricterMode as narrowest } from './memory/gate.js'
export { RESERVED_KB_NAMES } from './memory/kbs.js'
export { allEvidence, HASH_SUFFIX, HASH_SUFFIX as COMMITMENT, isLost } from './model/citation.js'
export {
  normaliseTopic,
  pickContent,
  pickContent as contentOf,
  pickContent as withDefaults,
} from './model/content.js'
export { pickVoice, UNKNOWN_AUTHOR } from './model/entry.js'
export { recordFault } from './model/event-shape.js'
export { checkSameEvent, createdKey, isKnown, replacementKey } from './model/events.js'
export { ID_ALPHABET, randomId, shortestAlias } from './model/ids.js'
export {
  isLegal,
  isOverruled,
  isOwnedByPerson,
  isOwnedByPerson as belongsToPeople,
  isUntrustedAgent,
  isUntrustedAgent as onlyProposes,
  personOnlyError,
  personOnlyError as onlyPeople,
  type Verb,
} from './model/lifecycle.js'
export type * from './repository.js'
export * from './search/candidates.js'
export { analyseText } from './search/words.js'
export { checkSecrets, loadSecretFinder, type SecretFinder } from './secrets/check.js'
export { loadByAppending } from './store/bulk.js'
export { countLabelsIn } from './store/driver.js'
export { createFrozenStore } from './store/frozen.js'
export { guardWrites, withHooks } from './store/hooks.js'
export { linkedKeys, Reader, renameLinks } from './store/reader.js'
export { listAll, listAll as wholeList, listPages, listPages as pagesOf } from './store/reads.js'
export { checkWrite } from './store/requests.js'
export { jsonBulkFault, percentDecoded } from './text.js'
export type { Queue as InTurn } from './util.js' // SHIM
export {
  createQueue,
  createQueue as takingTurns,
  groupBy,
  isDeeperThan,
  isObject,
  type Queue,
  sortedJson,
} from './util.js'
