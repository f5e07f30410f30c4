import { MootError } from '../errors.js'
import type { Entry } from '../model/entry.js'
import type { Memory } from './api.js'

/** How far a line of replacements is followed in each direction. */
const CHAIN_LENGTH = 10

/** The entries before and after one in its line of replacements, nearest first. */
export interface Line {
  earlier: Entry[]
  later: Entry[]
}

/** It stops at a link that cannot be followed, which must not hide the entry itself. */
export async function lineOf(memory: Pick<Memory, 'get'>, entry: Entry): Promise<Line> {
  const follow = async (link: 'supersedes' | 'supersededBy'): Promise<Entry[]> => {
    const chain: Entry[] = []
    try {
      for (let id = entry[link]; id !== null && chain.length < CHAIN_LENGTH; ) {
        const { entry: next } = await memory.get({ id, kb: entry.kb })
        chain.push(next)
        id = next[link]
      }
    } catch (error) {
      if (!(error instanceof MootError)) throw error
    }
    return chain
  }
  return { earlier: await follow('supersedes'), later: await follow('supersededBy') }
}
