import { type ForeignRecord, MootError } from '@mootbook/core'
import { attributesIn, isMarked } from '../documents/kramdown.js'
import { referencesTo } from '../documents/references.js'
import { kramdownOf } from '../documents/tree.js'
import { markdownOf, passagesOf } from '../format/markdown.js'
import type { Block, Page } from '../mirror/page.js'
import { bodyIn, gapsOf } from './gaps.js'
import type { Pen } from './pen.js'

const MOST_NAMED = 8

function marksOf(markdown: string): string {
  return markdown.replace(/[\s\p{C}`]|^~{3,}/gmu, '')
}

/** The marks of a text once it is escaped. */
function inert(text: string): string {
  return marksOf(markdownOf(passagesOf(text)))
}

/** Whether it has a link, a table or the like from SiYuan. In an entry, what is escaped is ours. */
function isFormatted({ key }: Page, { markdown }: Block): boolean {
  const live = key === undefined ? markdown : markdown.replace(/\\./g, 'x')
  return inert(live) !== marksOf(live)
}

/** These blocks, and those inside them, that have attributes or are referred to. */
async function valuedAmong({ kernel }: Pen, page: Page, blocks: readonly Block[]): Promise<string[]> {
  if (blocks.length === 0) return []
  const referred = new Set((await referencesTo(kernel, [page.id])).map(({ def_block_id }) => def_block_id))
  const valued = new Set<string>()
  for (const { id, type, attributes } of blocks) {
    // A heading's kramdown may hold its section, and a code block may quote attributes.
    const all = ['h', 'c'].includes(type)
      ? [[id, new Map(Object.entries(attributes))] as const]
      : attributesIn(await kramdownOf(kernel, id))
    for (const [inner, own] of all) if (referred.has(inner) || isMarked(own)) valued.add(inner)
  }
  return [...valued]
}

function refusal(harm: string, ids: readonly string[]): MootError {
  return new MootError(
    'REFUSED',
    `Nothing was changed: that edit would ${harm}: ${ids.slice(0, MOST_NAMED).join(', ')}. Change each block by its id, with "moot doc edit" or the mode "edit".`,
  )
}

/** An edit writes plain text, so it may not take from a document what only SiYuan's blocks can hold. */
export async function checkHarmless(pen: Pen, record: ForeignRecord): Promise<void> {
  const page = pen.catalog.home(record.key)
  const before = pen.catalog.record(record.key)
  if (!page || !before || record.text === before.text) return
  const text = bodyIn(page, record)
  const gaps = gapsOf(page, text)
  const ours = page.key === undefined ? '' : inert(before.text)
  const formatted = gaps
    .flatMap(({ stale }) => stale)
    .filter((block) => !ours.includes(marksOf(block.markdown)) && isFormatted(page, block))
  const escapes = gaps
    .flatMap(({ fresh }) => fresh)
    .some(({ start, end, markdown }) => marksOf(markdown) !== marksOf(text.slice(start, end)))
  if (formatted.length > 0 && escapes) {
    const ids = formatted.map(({ id }) => id)
    throw refusal('turn the links, tables or other formatting of these blocks into plain characters', ids)
  }
  const dropped = gaps.flatMap(({ stale, reused }) => stale.slice(reused))
  const valued = await valuedAmong(pen, page, dropped)
  if (valued.length > 0) throw refusal('replace blocks that have attributes or are referred to', valued)
}
