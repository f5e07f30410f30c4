import { type Entry, type ErrorCode, type Memory, MootError } from '@mootbook/core'

const DEAD_ENDS: readonly ErrorCode[] = ['NOT_FOUND', 'AMBIGUOUS_ID', 'INVALID_INPUT', 'TOO_LARGE']

/** A link may lead nowhere: an entry can be removed, and a stored id or claim may be one that no request can name. */
export function ignoreDeadEnd(error: unknown): undefined {
  if (error instanceof MootError && DEAD_ENDS.includes(error.code)) return undefined
  throw error
}

export async function linked(memory: Memory, kb: string | undefined, id: string): Promise<Entry | undefined> {
  return (await memory.get({ kb, id }).catch(ignoreDeadEnd))?.entry
}
