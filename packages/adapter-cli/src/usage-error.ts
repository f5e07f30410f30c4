/** The command line itself is wrong, as opposed to a request that memory refuses. */
export class UsageError extends Error {}
