import type { ForeignRecord } from '@mootbook/core'
import { matches } from '../documents/matches.js'
import { type Passage, passagesOf } from '../format/markdown.js'
import type { Block, Page } from '../mirror/page.js'
import { blockText, headingOf } from '../mirror/record.js'

/** A run of blocks that gives way to a run of passages, before a block that stays or the end. */
export interface Gap {
  stale: Block[]
  fresh: Passage[]
  /** So many of the first stale blocks take the first passages, and keep their ids. */
  reused: number
  kept?: Block
}

interface Run {
  words: string
  passages: Passage[]
}

/** The text of a record, without the title that a note's begins with. */
export function bodyIn(page: Page, { key, text }: ForeignRecord): string {
  const heading = headingOf(page, key)
  return text.startsWith(heading) ? text.slice(heading.length) : text
}

/** Each passage by itself, but for those that together repeat one block, such as a list with blank lines. */
function runsOf(text: string, blocks: readonly string[]): Run[] {
  const passages = passagesOf(text)
  const ends = new Map(passages.map(({ end }, at) => [end, at]))
  const long = blocks.filter((words) => words.includes('\n')).sort((a, b) => b.length - a.length)
  const runs: Run[] = []
  for (let first = 0, last = 0; first < passages.length; first = last + 1) {
    const { start, end } = passages[first] as Passage
    const words =
      long.find((each) => ends.has(start + each.length) && text.startsWith(each, start)) ??
      text.slice(start, end)
    last = ends.get(start + words.length) ?? first
    runs.push({ words, passages: passages.slice(first, last + 1) })
  }
  return runs
}

function gapOf(stale: Block[], runs: readonly Run[], kept?: Block): Gap {
  const fresh = runs.flatMap(({ passages }) => passages)
  const unfit = stale.findIndex(({ type }, at) => !fresh[at]?.single || !['p', 'c'].includes(type))
  return { stale, fresh, reused: unfit < 0 ? stale.length : unfit, kept }
}

/** Every block whose words are still in the text stays as it is, with its id and the references to it. */
export function gapsOf(page: Page, text: string): Gap[] {
  const { blocks } = page
  const old = blocks.map((block) => blockText(page, block))
  const runs = runsOf(text, old)
  const gaps: Gap[] = []
  let [nextRun, nextBlock] = [0, 0]
  for (const [run, block] of matches(
    old,
    runs.map(({ words }) => words),
  )) {
    gaps.push(gapOf(blocks.slice(nextBlock, block), runs.slice(nextRun, run), blocks[block]))
    ;[nextRun, nextBlock] = [run + 1, block + 1]
  }
  return [...gaps, gapOf(blocks.slice(nextBlock), runs.slice(nextRun))]
}
