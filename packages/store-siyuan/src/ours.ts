import type { Attributes } from './kernel/endpoints.js'

/** Every attribute of ours begins with this. Nothing but the store may set or clear one. */
export const OUR_PREFIX = 'custom-moot-'
/** On the document of an entry: the entry's key. */
export const KEY_ATTRIBUTE = 'custom-moot-key'
/** On the one top-level block of an entry's document that shows its status and dissent. */
export const STATUS_ATTRIBUTE = 'custom-moot-status'
/** On a document that is ours from top to bottom: the parent of the entries, or the dissent on a user's note. */
export const ROLE_ATTRIBUTE = 'custom-moot-role'

/** Whether a block with these attributes is a status section, which with all inside it is no part of the text. */
export function isStatusBlock(attributes: Attributes): boolean {
  return STATUS_ATTRIBUTE in attributes
}
