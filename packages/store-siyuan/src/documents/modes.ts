// Works out the writes for each mode of change within a document. `driver.ts` creates and deletes whole documents.

import { invalid } from '@mootbook/core/driver'
import type { ChangeDocumentRequest } from '@mootbook/core/extensions'
import { matchBlocks } from '../format/markdown.js'
import type { BlockWriter } from './block-writer.js'
import { checkMarkdown, continuesList, splitBlocks, splitItems, withoutMarker } from './markdown.js'
import {
  type Gap,
  gapAfter,
  gapAt,
  gapBefore,
  isInList,
  type Level,
  type Node,
  type Position,
  readChildren,
  type Target,
  topLevel,
  withSection,
} from './tree.js'

export interface Writes {
  /** The blocks that are deleted. */
  deletes?: readonly Node[]
  /** The block that keeps its id, while those inside it lose theirs. */
  replaces?: Node
  /** Missing when there is nothing to change. */
  run?(writer: BlockWriter): Promise<unknown>
}

type At = ChangeDocumentRequest['at']

export async function planWrites(
  { mode, text = '', at }: ChangeDocumentRequest,
  target: Target,
  to?: Target,
): Promise<Writes> {
  const { tree, path } = target
  const position = path.at(-1)
  if (mode === 'append') return append(target, checkMarkdown(text), at)
  if (mode === 'move') return position ? moveBlocks(target, position, to, at) : moveDocument(target, to)
  if (mode === 'delete-section') return remove(target, requireHeading(target, 'delete'), withSection)
  if (mode === 'delete') {
    // A heading goes alone. A list, item or quote goes with the last block in it, as it would be left empty.
    const outermost = path.findLast(
      ({ siblings }, depth) => depth === 0 || siblings.length > 1 || path[depth - 1]?.node.isUnknown,
    ) as Position
    return remove(target, outermost, ({ node }) => [node])
  }
  const markdown = checkMarkdown(text)
  if (!position) return replaceBlocks(topLevel(tree), tree.body, splitAround(tree.body, markdown))
  return mode === 'edit'
    ? edit(target, position, markdown)
    : replaceSection(requireHeading(target, 'edit'), markdown)
}

function requireHeading({ id, path }: Target, otherMode: string): Position {
  const position = path.at(-1)
  if (position?.node.level !== undefined) return position
  throw invalid(`${id} is no heading. Give the id of a heading from the outline, or use ${otherMode}.`)
}

/** Splits a text into pieces. The Markdown of tabs or the like reads as several blocks, so it is kept whole. */
function splitAround(old: readonly Node[], text: string): string[] {
  const padded = `\n\n${text}\n\n`
  for (const [at, node] of old.entries()) {
    const start = node.isUnknown && node.text !== '' ? padded.indexOf(`\n\n${node.text}\n\n`) : -1
    if (start < 0) continue
    const [before, after] = [
      text.slice(0, start).trimEnd(),
      text.slice(start + node.text.length).replace(/^\n+/, ''),
    ]
    return [...splitAround([], before), node.text, ...splitAround(old.slice(at + 1), after)]
  }
  return text === '' ? [] : splitBlocks(text)
}

/** Lists that follow one another read as one piece. This splits a piece that repeats several old blocks exactly. */
function splitLike(old: readonly Node[], piece: string): string[] {
  for (const [first, { text }] of old.entries()) {
    if (text === '' || !piece.startsWith(`${text}\n\n`)) continue
    const texts: string[] = []
    for (const node of old.slice(first)) {
      if (node.text !== '') texts.push(node.text)
      const joined = texts.join('\n\n')
      if (joined === piece) return texts
      if (!piece.startsWith(joined)) break
    }
  }
  return [piece]
}

/** Turns a run of siblings into new text, and leaves alone those that it repeats. An empty run lies `after` a block. */
function replaceBlocks(
  level: Level,
  old: readonly Node[],
  given: readonly string[],
  { after, normalize = String }: { after?: Node; normalize?: (text: string) => string } = {},
): Writes {
  const pieces = given.flatMap((piece) => splitLike(old, piece))
  const repeated = matchBlocks(
    old.map(({ text }) => normalize(text)),
    pieces.map(normalize),
  )
  const inserts: { gap: Gap; text: string }[] = []
  let start = 0
  for (const [end, block] of [...repeated, [pieces.length, old.length] as const]) {
    const gap = old[block] ? gapBefore(level, old[block]) : gapAfter(level, old.at(-1) ?? after)
    if (end > start) inserts.push({ gap, text: pieces.slice(start, end).join('\n\n') })
    start = end + 1
  }
  const kept = new Set(repeated.values())
  const deletes = old.filter(({ isUnknown, text }, at) => !kept.has(at) && !(isUnknown && text === ''))
  if (inserts.length + deletes.length === 0) return {}
  return {
    deletes,
    // The new goes in before the old comes out, so a failure between loses nothing.
    async run(writer) {
      for (const { gap, text } of inserts) await writer.insert(gap, text)
      await writer.remove(level.parent, deletes)
    },
  }
}

function replaceSection(heading: Position, text: string): Writes {
  const section = withSection(heading).slice(1)
  const pieces = splitAround(section, text)
  // The heading stays, so text that begins by repeating it would show it twice.
  if (pieces[0] === heading.node.text) pieces.shift()
  return replaceBlocks(heading, section, pieces, { after: heading.node })
}

/** Returns the items of the target, if it is a list and the text is nothing but items of the same kind. */
async function readMatchingList({ tree, path }: Target, text: string): Promise<Level | undefined> {
  const list = path.at(-1)?.node
  if (list?.type !== 'list' || !continuesList(list.text, text) || /\n(?!\s|[-*+] |\d+[.)] )/.test(text))
    return undefined
  return { parent: list.id, siblings: await readChildren(tree.mirror.kernel, list.id) }
}

async function edit(target: Target, position: Position, text: string): Promise<Writes> {
  const { node } = position
  if (text === node.text) return {}
  if (node.type === 'item') return editItem(position, text)
  const list = await readMatchingList(target, text)
  if (list)
    return replaceBlocks(list, list.siblings, splitItems(text, node.text), { normalize: withoutMarker })
  return { replaces: node, run: (writer) => editBlock(writer, position, text) }
}

async function editBlock(writer: BlockWriter, position: Position, text: string): Promise<void> {
  const { parent, node } = position
  // The kernel is sure to make one block of such a line, and to read a line after it as its attributes.
  if (!text.includes('\n') && !/^\s*(```|~~~|\$\$|<|\{)/.test(text)) return writer.update(parent, node, text)
  // Otherwise only the kernel knows where the first block ends. So the text goes in whole, and that block is copied.
  const [first] = (await writer.insert(gapAfter(position, node), text)) as [Node]
  // Tabs cannot be copied from their Markdown, so they take the block's place under an id of their own.
  if (first.isUnknown) return writer.remove(parent, [node])
  if (first.text !== node.text) await writer.update(parent, node, first.text)
  await writer.remove(parent, [first])
  writer.changes = writer.changes.filter(({ id }) => id !== first.id)
}

function editItem(position: Position, text: string): Writes {
  const { parent, node } = position
  const [first = '', ...rest] = splitItems(text, node.text)
  const isSame = withoutMarker(first) === withoutMarker(node.text)
  if (isSame && rest.length === 0) return {}
  return {
    replaces: isSame ? undefined : node,
    async run(writer) {
      if (!isSame) await writer.update(parent, node, first)
      if (rest.length > 0) await writer.insert(gapAfter(position, node), rest.join('\n'))
    },
  }
}

async function append(target: Target, text: string, at: At): Promise<Writes> {
  const list = await readMatchingList(target, text)
  const gap = list ? gapAfter(list, at === 'start' ? undefined : list.siblings.at(-1)) : gapAt(target, at)
  return { run: (writer) => writer.insert(gap, text) }
}

/** An entry with no text could be neither found nor judged. */
function checkTextIsLeft({ tree }: Target, leaving: readonly Node[]): void {
  const isEntry = tree.mirror.catalog.events(tree.key ?? '').length > 0
  if (isEntry && tree.body.every((node) => leaving.includes(node) || node.text === ''))
    throw invalid(
      `That would leave the entry without text. To remove the entry, delete its document, ${tree.ref.id}.`,
    )
}

function remove(target: Target, position: Position, select: (position: Position) => Node[]): Writes {
  const deletes = select(position)
  checkTextIsLeft(target, deletes)
  return { deletes, run: (writer) => writer.remove(position.parent, deletes) }
}

/** A heading takes its section. */
function moveBlocks(target: Target, position: Position, to: Target | undefined, at: At): Writes {
  if (!to) throw invalid('to is missing. Give the document, heading or block to move it to.')
  const nodes = withSection(position)
  const isMoved = (node: Node | undefined): boolean => nodes.some(({ id }) => id === node?.id)
  if (to.path.some(({ node }) => isMoved(node)))
    throw invalid(`${target.id} cannot move into itself. Give a place outside it.`)
  const gap = gapAt(to, at)
  if (isMoved(gap.previous) || isMoved(gap.next)) return {}
  if ((position.node.type === 'item') !== isInList(gap))
    throw invalid(
      'A list item can move only next to another item, and nothing else can. Move the whole list, or pick another place.',
    )
  if (to.tree.ref.id !== target.tree.ref.id) checkTextIsLeft(target, nodes)
  return { run: (writer) => writer.move(nodes, gap) }
}

function moveDocument({ id, tree }: Target, to: Target | undefined): Writes {
  const { kernel, notebook } = tree.mirror
  if (to && to.path.length > 0)
    throw invalid(
      `${to.id} is a block. A document can move only under a document, such as ${to.tree.ref.id}.`,
    )
  if (to?.tree.idPath.includes(id))
    throw invalid(`${id} cannot move under itself. Give a document outside it.`)
  const newPath = [...(to?.tree.idPath ?? []), id].join('/')
  if (newPath === tree.idPath.join('/')) return {}
  return {
    async run(writer) {
      const body = { fromIDs: [id], toID: to?.id ?? notebook }
      await kernel.write(`the move of ${id}`, ['filetree/moveDocsByID', body], async () => {
        const now = await kernel.call('block/getBlockInfo', { id })
        return now?.box === notebook && now.path === `/${newPath}.sy`
      })
      writer.record('moved', { id, type: 'document', text: tree.ref.title })
    },
  }
}
