// Reads a document as a tree of blocks, from the files and not from the index, and finds places in it.
import { MootError } from '@mootbook/core'
import type { Block, DocumentRef } from '@mootbook/core/extensions'
import { attributesByBlock, STATUS_ATTRIBUTE, stableKramdown } from '../format/attributes.js'
import { type Attributes, isBlockId, KNOWN_TYPES, LEAF_TYPES } from '../kernel/api.js'
import type { Kernel } from '../kernel/kernel.js'
import type { Mirror } from '../mirror/mirror.js'

const READ_ATTEMPTS = 3
const TYPE_NAMES: Readonly<Record<string, string>> = {
  ...{ h: 'heading', p: 'paragraph', l: 'list', i: 'item', c: 'code', b: 'quote', t: 'table', m: 'math' },
  ...{ s: 'group', tb: 'rule', av: 'database', query_embed: 'embed' },
}

export interface Node extends Block {
  /** Only a heading has one. */
  level?: number
  /** False for a type that holds no blocks. One that the store does not know may hold any. */
  isContainer?: boolean
  /** Whether its type is one that the store does not know, such as tabs or a mind map. */
  isUnknown?: boolean
  /** Whether it is the store's status block. Known only at the top level. */
  isStatus?: boolean
}

export interface TopNode extends Node {
  /** Changes with its text, formatting and attributes, and with those of the blocks inside it. */
  fingerprint: string
  /** The raw attributes of this block and of those inside it, by id. */
  attributes: ReadonlyMap<string, Attributes>
}

export interface Tree {
  mirror: Mirror
  ref: DocumentRef
  /** The key of the entry that the document is. Null for one of the store's own documents. */
  key: string | null
  /** The ids of the documents from the top of the notebook down to this one. */
  idPath: string[]
  nodes: TopNode[]
  /** `nodes` without the status block. */
  body: TopNode[]
}

/** The children of one block or document. */
export interface Level {
  parent: string
  siblings: Node[]
}

/** A block among its siblings. */
export interface Position extends Level {
  node: Node
}

/** The document or block that an id names. */
export interface Target {
  id: string
  tree: Tree
  /** From the top level down to the block. Empty for the document itself. */
  path: Position[]
}

/** A place between two siblings. Without `next`, it is after the last. */
export interface Gap {
  parent: string
  previous: Node | undefined
  next: Node | undefined
}

export function toBlock({ id, type, text }: Node): Block {
  return { id, type, text }
}

/** Returns the top-level block that is, or holds, this one. */
export function findTopNode({ nodes }: Tree, id: string): TopNode | undefined {
  return nodes.find((node) => node.id === id) ?? nodes.find((node) => node.attributes.has(id))
}

/** Never call this for a heading: the kernel would give its section, whose blocks are its siblings. */
export async function readChildren(kernel: Kernel, id: string): Promise<Node[]> {
  const children = (await kernel.call('block/getChildBlocks', { id })) ?? []
  return children.map(({ id, type, subType, markdown = '' }) => ({
    id,
    type: TYPE_NAMES[type] ?? type,
    text: markdown,
    isContainer: !LEAF_TYPES.includes(type),
    isUnknown: !KNOWN_TYPES.includes(type),
    ...(type === 'h' && { level: Number(subType?.slice(1)) }),
  }))
}

/** Cuts a document's kramdown into that of its top-level blocks. Returns nothing if it has other blocks. */
function splitKramdown(kramdown: string, children: readonly Node[]): string[] | undefined {
  const parts: string[] = []
  let lines: string[] = []
  for (const line of kramdown.split('\n')) {
    lines.push(line)
    if (line.startsWith('{: ') && line.includes(` id="${children[parts.length]?.id}"`)) {
      parts.push(lines.join('\n').trim())
      lines = []
    }
  }
  // Only the document's own attributes may be left.
  return parts.length === children.length && attributesByBlock(lines.join('\n')).size <= 1 ? parts : undefined
}

async function readTopNodes(kernel: Kernel, id: string): Promise<TopNode[]> {
  for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
    const children = await readChildren(kernel, id)
    const parts = splitKramdown(await kernel.readKramdown(id), children)
    if (!parts) continue
    return children.map((child, at) => {
      const kramdown = parts[at] as string
      const all = attributesByBlock(kramdown)
      const own = all.get(child.id) ?? {}
      return {
        ...child,
        fingerprint: stableKramdown(`${child.text}\n${kramdown}`),
        // A code block may quote attributes.
        attributes: child.isContainer ? all : new Map([[child.id, own]]),
        isStatus: STATUS_ATTRIBUTE in own,
      }
    })
  }
  throw new MootError('BUSY', 'The document keeps changing while it is read. Try again.')
}

/** Reads the document that is or holds the block. Returns nothing unless it is in the notebook. */
export async function readTree(mirror: Mirror, id: string): Promise<Tree | undefined> {
  const { kernel } = mirror
  const root = await mirror.locate(id)
  if (!root) return undefined
  const [path, nodes] = await Promise.all([
    kernel.call('filetree/getHPathByID', { id: root.id }),
    readTopNodes(kernel, root.id),
  ])
  return {
    mirror,
    ref: { id: root.id, title: root.title, path: path ?? '' },
    key: mirror.catalog.entryKey(root.id),
    idPath: root.idPath,
    nodes,
    body: nodes.filter(({ isStatus }) => !isStatus),
  }
}

/** Picks the sibling that is or holds `id`. The attributes of an item or a tab come before its content, and most others' after. */
async function pickBranch(
  kernel: Kernel,
  id: string,
  top: TopNode,
  siblings: readonly Node[],
): Promise<Node | undefined> {
  const order = [...top.attributes.keys()]
  const next = siblings.find((node) => order.indexOf(node.id) >= order.indexOf(id))
  const before = siblings[(next ? siblings.indexOf(next) : siblings.length) - 1]
  if (next?.id === id || !before?.isContainer) return next
  return attributesByBlock(await kernel.readKramdown(before.id)).has(id) ? before : next
}

/** Finds a document, a block or an entry's key. One in another notebook gets the same error as one that is nowhere. */
export async function locate(mirror: Mirror, id: string): Promise<Target> {
  const notFound = (): MootError =>
    new MootError(
      'NOT_FOUND',
      `This KB has no document or block ${id}. Search, or read the document again, to find an id.`,
    )
  const blockId = isBlockId(id) ? id : mirror.catalog.entryDoc(id)?.id
  const tree = blockId && (await readTree(mirror, blockId))
  if (!tree) throw notFound()
  if (!isBlockId(id) || id === tree.ref.id) return { id: tree.ref.id, tree, path: [] }
  const top = findTopNode(tree, id)
  if (!top) throw notFound()
  if (top.isStatus) {
    const message = `${id} is part of the status section, which only the store writes. Read ${tree.ref.id}, or contest or resolve the entry.`
    throw new MootError('REFUSED', message)
  }
  const path: Position[] = [{ ...topLevel(tree), node: top }]
  for (let node: Node = top; node.id !== id; ) {
    const siblings: Node[] = node.isContainer ? await readChildren(mirror.kernel, node.id) : []
    const child = await pickBranch(mirror.kernel, id, top, siblings)
    if (!child) throw notFound()
    path.push({ parent: node.id, siblings, node: child })
    node = child
  }
  return { id, tree, path }
}

export function topLevel({ ref, nodes }: Tree): Level {
  return { parent: ref.id, siblings: nodes }
}

/** Returns a heading with its siblings up to the next heading of the same or a higher rank, or any other block alone. */
export function withSection({ siblings, node }: Omit<Position, 'parent'>): Node[] {
  const { level } = node
  if (level === undefined) return [node]
  const rest = siblings.slice(siblings.indexOf(node) + 1).filter(({ isStatus }) => !isStatus)
  const end = rest.findIndex((sibling) => sibling.level !== undefined && sibling.level <= level)
  return [node, ...(end < 0 ? rest : rest.slice(0, end))]
}

export function gapAfter({ parent, siblings }: Level, previous: Node | undefined): Gap {
  return { parent, previous, next: siblings[previous ? siblings.indexOf(previous) + 1 : 0] }
}

export function gapBefore(level: Level, next: Node | undefined): Gap {
  return gapAfter(level, next && level.siblings[level.siblings.indexOf(next) - 1])
}

/** Returns the start or end of a document or a section, or the place before or after any other block. */
export function gapAt({ tree, path }: Target, at: 'start' | 'end' = 'end'): Gap {
  const position = path.at(-1)
  if (!position)
    return at === 'start'
      ? gapBefore(topLevel(tree), tree.body[0])
      : gapAfter(topLevel(tree), tree.body.at(-1))
  if (at === 'end') return gapAfter(position, withSection(position).at(-1))
  return (position.node.level === undefined ? gapBefore : gapAfter)(position, position.node)
}

export function isInList({ previous, next }: Gap): boolean {
  return (previous ?? next)?.type === 'item'
}
