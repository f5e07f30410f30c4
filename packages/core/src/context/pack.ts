import type { Entry } from '../model/entry.js'
import { cut } from '../text/cut.js'
import { fenced } from '../tools/fence.js'
import { renderView } from '../tools/render.js'
import { BRIEF, type Detail, viewOf } from '../tools/view.js'
import type { Candidate } from './candidate.js'

export const AMPLE: Detail = { ...BRIEF, text: 2000, note: 600, items: 5 }
export const SHORT: Detail = { ...BRIEF, text: 300, note: 160, items: 2 }
/** Even this keeps the status, the first contest, the first stale citation and a count of the others. */
const LEAST: Detail = { ...BRIEF, text: 100, note: 80, label: 60, items: 1 }
const DETAILS: readonly Detail[] = [AMPLE, BRIEF, SHORT, LEAST]
/** No entry takes fewer characters. */
const SMALLEST_BLOCK = 50

export interface Block {
  candidate: Candidate
  text: string
  isShortened: boolean
}

/** The opening of a long text, and the part that matched if that lies further on. */
function excerptOf({ text }: Entry, snippet: string | undefined, length: number): string {
  if (!snippet?.startsWith('…')) return text
  const isInOpening = text.slice(0, length).replace(/\s+/g, ' ').includes(snippet.slice(1, -1))
  if (isInOpening) return text
  const opening = length - snippet.length - 1
  return opening < 60 ? snippet : `${cut(text, opening)}\n${snippet}`
}

function blockWithin(room: number, candidate: Candidate, most: Detail): Block | undefined {
  const { entry, snippet } = candidate
  for (const detail of room < SMALLEST_BLOCK ? [] : DETAILS.slice(DETAILS.indexOf(most))) {
    const view = viewOf(entry, detail, excerptOf(entry, snippet, detail.text))
    const text = renderView(view).join('\n')
    if (text.length <= room) return { candidate, text, isShortened: view.omitted !== undefined }
  }
  return undefined
}

/** The blocks as stored memory, with a blank line between them. */
export function framed(blocks: readonly Pick<Block, 'text'>[]): string[] {
  return fenced(blocks.length > 0 ? [blocks.map(({ text }) => text).join('\n\n')] : [])
}

/** As many candidates as `framed` can show in `budget` characters. Room that is left lengthens the first ones, up to `most`. */
export function pack(candidates: readonly Candidate[], budget: number, most: Detail): Block[] {
  let room = budget - framed([{ text: '' }]).join('\n').length
  const blocks: Block[] = []
  for (const candidate of candidates) {
    const gap = blocks.length > 0 ? 2 : 0
    const block = blockWithin(room - gap, candidate, most === AMPLE ? BRIEF : most)
    if (!block) continue
    blocks.push(block)
    room -= gap + block.text.length
  }
  return blocks.map((block) => {
    const longer = block.isShortened && blockWithin(room + block.text.length, block.candidate, most)
    if (!longer) return block
    room -= longer.text.length - block.text.length
    return longer
  })
}
