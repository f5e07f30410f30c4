const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
const isNewEnough = major > 22 || (major === 22 && minor >= 19)

/** A Node of 22.19 or later, which pi and the MCP checkers need. Undefined if there is none. */
export const NEW_NODE: string | undefined = isNewEnough
  ? process.execPath
  : process.env.MOOT_TEST_NODE || undefined

/** Ends the title of a test that needs `NEW_NODE`: why it is skipped, or nothing when it runs. */
export const NEW_NODE_SKIP_REASON: string = NEW_NODE
  ? ''
  : ` (skipped: Node ${process.versions.node} is too old; set MOOT_TEST_NODE to a Node of 22.19 or later)`
