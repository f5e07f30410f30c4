import { type Entry, type Memory, MootError } from '@mootbook/core'

/** A link may lead nowhere, since an entry can be removed, and a foreign record can name any id. */
export async function linked(memory: Memory, kb: string | undefined, id: string): Promise<Entry | undefined> {
  try {
    return (await memory.get({ kb, id })).entry
  } catch (error) {
    if (
      error instanceof MootError &&
      ['NOT_FOUND', 'AMBIGUOUS_ID', 'INVALID_INPUT', 'TOO_LARGE'].includes(error.code)
    )
      return undefined
    throw error
  }
}
