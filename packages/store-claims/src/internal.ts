// For Mootbook's own packages, benchmarks and tests. It may change in any release.

export { findCommits, type LogPatch, readPatches } from './git/history.js'
export { GitError, Repository, type Segment } from './git/repository.js'
export { attributed } from './imports/attribution.js'
export { IMPORT, isCarrier } from './imports/carrier.js'
export { openSignedLog } from './open.js'
export type { SignedEvent } from './signed-event.js'
export { appendEvents, inFiles } from './signer.js'
export { forgeryOf, signEvent, signedBytes } from './signing.js'
