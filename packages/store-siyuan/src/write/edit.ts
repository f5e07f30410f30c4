// Edits the text of a document. Every block whose words stay keeps its id, its attributes and the references to it.
import { type ForeignRecord, MootError } from '@mootbook/core'
import { attributesByBlock, escapeValue, formatAttributes, hasUserAttributes } from '../format/attributes.js'
import {
  canonical,
  escapeMarkdown,
  joinPassages,
  matchBlocks,
  type Passage,
  splitPassages,
} from '../format/markdown.js'
import { insertBlocks, type Request, updateBlock } from '../kernel/api.js'
import { type Block, blockText, canonicalText, type Doc, titleHeading } from '../mirror/doc.js'
import type { IsObsolete, Writer } from './writer.js'

/** A run of blocks that is replaced by a run of passages. */
interface Hunk {
  old: Block[]
  fresh: Passage[]
  /** This many of the first old blocks are updated in place. The rest are deleted. */
  reused: number
  /** The unchanged block that follows. The last hunk has none. */
  next?: Block
}

/** Returns the text of a record, without the title that a note's text begins with. */
function bodyText(doc: Doc, { key, text }: ForeignRecord): string {
  const heading = titleHeading(doc, key)
  return text.startsWith(heading) ? text.slice(heading.length) : text
}

/** Splits a text into passages, and groups those that together repeat one block, such as a list with blank lines. */
function groupPassages(text: string, blocks: readonly string[]): { words: string; passages: Passage[] }[] {
  const passages = splitPassages(text)
  const ends = new Map(passages.map(({ end }, at) => [end, at]))
  const long = blocks.filter((words) => words.includes('\n')).sort((a, b) => b.length - a.length)
  const groups = []
  for (let first = 0, last = 0; first < passages.length; first = last + 1) {
    const { start, end } = passages[first] as Passage
    const words =
      long.find((each) => ends.has(start + each.length) && text.startsWith(each, start)) ??
      text.slice(start, end)
    last = ends.get(start + words.length) ?? first
    groups.push({ words, passages: passages.slice(first, last + 1) })
  }
  return groups
}

function diff(doc: Doc, text: string): Hunk[] {
  const { blocks } = doc
  const texts = blocks.map((block) => blockText(doc, block))
  const groups = groupPassages(text, texts)
  const words = groups.map((group) => group.words)
  const hunks: Hunk[] = []
  let [firstGroup, firstBlock] = [0, 0]
  for (const [group, block] of matchBlocks(texts, words).set(groups.length, blocks.length)) {
    const old = blocks.slice(firstBlock, block)
    const fresh = groups.slice(firstGroup, group).flatMap(({ passages }) => passages)
    const unfit = old.findIndex(({ type }, at) => !fresh[at]?.isOneBlock || !['p', 'c'].includes(type))
    hunks.push({ old, fresh, reused: unfit < 0 ? old.length : unfit, next: blocks[block] })
    firstGroup = group + 1
    firstBlock = block + 1
  }
  return hunks
}

function droppedBlocks(hunks: readonly Hunk[]): Block[] {
  return hunks.flatMap(({ old, reused }) => old.slice(reused))
}

/** Strips whitespace and code marks, so that what is left differs only if escaping changed the text. */
function squeeze(markdown: string): string {
  return markdown.replace(/[\s\p{C}`]|^~{3,}/gmu, '')
}

/** Whether a block has a link, a table or the like from SiYuan. In an entry, the store added the escapes. */
function isFormatted({ key }: Doc, { markdown }: Block): boolean {
  const live = key === undefined ? markdown : markdown.replace(/\\./g, 'x')
  return squeeze(escapeMarkdown(live)) !== squeeze(live)
}

function refuseEdit(loss: string, ids: readonly string[]): void {
  if (ids.length === 0) return
  throw new MootError(
    'REFUSED',
    `Nothing was changed: that edit would ${loss}: ${ids.slice(0, 8).join(', ')}. Change each block by its id, with "moot doc edit" or the mode "edit".`,
  )
}

/** An edit writes plain text, so this refuses one that would lose formatting, attributes or references. */
export async function checkEditLosesNothing(
  { kernel, catalog }: Writer,
  record: ForeignRecord,
): Promise<void> {
  const doc = catalog.entryDoc(record.key)
  const before = catalog.record(record.key)
  if (!doc || !before || record.text === before.text) return
  const text = bodyText(doc, record)
  const hunks = diff(doc, text)
  const isEscaped = ({ start, end, markdown }: Passage): boolean =>
    squeeze(markdown) !== squeeze(text.slice(start, end))
  if (hunks.some(({ fresh }) => fresh.some(isEscaped))) {
    const written = doc.key === undefined ? '' : squeeze(escapeMarkdown(before.text))
    const formatted = hunks
      .flatMap(({ old }) => old)
      .filter((block) => !written.includes(squeeze(block.markdown)) && isFormatted(doc, block))
      .map(({ id }) => id)
    refuseEdit('turn the links, tables or other formatting of these blocks into plain characters', formatted)
  }

  const dropped = droppedBlocks(hunks)
  if (dropped.length === 0) return
  const referenced = new Set((await kernel.findReferences([doc.id])).map(({ def_block_id }) => def_block_id))
  const unknown = new Set(await kernel.findUnknownBlocks(doc.id))
  const [lost, holders] = [new Set<string>(), new Set<string>()]
  for (const { id, type, attributes } of dropped) {
    // A heading's kramdown may hold its section, and a code block may quote attributes.
    const all = ['h', 'c'].includes(type)
      ? new Map([[id, attributes]])
      : attributesByBlock(await kernel.readKramdown(id))
    for (const [inner, own] of all) if (referenced.has(inner) || hasUserAttributes(own)) lost.add(inner)
    if ([id, ...all.keys()].some((inner) => unknown.has(inner))) holders.add(id)
  }
  refuseEdit('replace blocks that cannot be written again from text, such as tabs', [...holders])
  refuseEdit('replace blocks that have attributes or are referred to', [...lost])
}

/** An update drops a block's attributes, such as its bookmark, unless they are sent again. */
function updateKeepingAttributes(block: Block, markdown: string): Request {
  const { id, updated, ...others } = block.attributes
  const kept = Object.entries(others).map(([name, value]) => [name, escapeValue(value)])
  return updateBlock(
    block.id,
    kept.length > 0 ? `${markdown}\n${formatAttributes(Object.fromEntries(kept))}` : markdown,
  )
}

/** Gives a document the record's text, after a history snapshot. Old blocks go only once the new ones are seen. */
export async function editText(
  writer: Writer,
  doc: Doc,
  record: ForeignRecord,
  isObsolete: IsObsolete,
): Promise<void> {
  const hunks = diff(doc, bodyText(doc, record))
  const writes = hunks.flatMap(({ old, fresh, reused, next }) => {
    const updates = fresh
      .slice(0, reused)
      .map(({ markdown }, at) => updateKeepingAttributes(old[at] as Block, markdown))
    if (reused === fresh.length) return updates
    return [...updates, insertBlocks(joinPassages(fresh.slice(reused)), doc.id, (old[reused] ?? next)?.id)]
  })
  const dropped = new Set(droppedBlocks(hunks).map(({ id }) => id))
  if (writes.length + dropped.size === 0) return

  const what = `the text of document ${doc.id}`
  const wanted = hunks
    .map(({ fresh, next }) => canonical(joinPassages(fresh)) + canonical(next?.markdown ?? ''))
    .join('')
  await writer.kernel.snapshot(doc.id)
  if (writes.length > 0) {
    const isDone = ({ blocks }: Doc): boolean =>
      canonicalText(blocks.filter(({ id }) => !dropped.has(id))) === wanted
    await writer.write(doc.id, writes, { what, isDone, isObsolete })
  }
  if (dropped.size > 0) {
    const deletes = [...dropped].map((id): Request => ['block/deleteBlock', { id }])
    await writer.write(doc.id, deletes, {
      what,
      isDone: ({ blocks }) => canonicalText(blocks) === wanted,
      isObsolete,
    })
  }
}
