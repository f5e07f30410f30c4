// For Mootbook's own benchmarks and tests, which sign events by hand. It may change in any release.

export type { SignedEvent } from './signed-event.js'
export { forgeryOf, signEvent, signedBytes } from './signing.js'
