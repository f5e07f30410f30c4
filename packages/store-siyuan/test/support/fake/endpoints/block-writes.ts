import { newBlock } from '../parse.js'
import { type Body, type Endpoints, existing, id, isId, optionalId, Refusal, string } from '../request.js'
import {
  attach,
  attachAfter,
  type Block,
  detach,
  isContainer,
  isFolded,
  position,
  rootOf,
  section,
  touch,
  walk,
} from '../tree.js'
import type { Workspace } from '../workspace.js'

const transaction = (...doOperations: object[]) => [{ doOperations }]

function content(body: Body, workspace: Workspace): Block[] {
  string(body.dataType)
  const blocks = workspace.parse(string(body.data))
  if (!blocks.flatMap(walk).every((block) => isId(block.id))) throw new Refusal('', 0)
  return blocks
}

function container(workspace: Workspace, parentID: unknown): Block {
  const parent = existing(workspace, parentID)
  if (!isContainer(parent)) throw new Refusal('That block cannot have children.')
  return parent
}

/** A list that lands within a list gives up its first item, and loses the others. */
const fitted = ([first, ...rest]: Block[], parent?: Block) =>
  first.type === 'l' && parent?.type === 'l' ? [first.children[0], ...rest] : [first, ...rest]

/** What moves with a folded heading: the blocks that folding it marked. */
const hiddenBy = (block: Block, { isLater }: Workspace) =>
  isFolded(block) ? section(block).filter((hidden) => isLater || hidden.attrs['heading-fold'] === '1') : []

function landed(workspace: Workspace, action: string, block: Block) {
  if (block.parent) touch(block.parent)
  const root = rootOf(block)
  workspace.cachedAttrs.set(root.id, { ...root.attrs, id: root.id })
  workspace.save(root)
  return { action, id: block.id, parentID: block.parent?.id }
}

function append(workspace: Workspace, parent: Block, blocks: Block[]) {
  const asItems = (block: Block) => {
    if (block.type === 'l') return block.children
    const item = newBlock('i', undefined, parent.subtype)
    attach(item, 0, [block])
    return [item]
  }
  const added = parent.type === 'l' ? blocks.flatMap(asItems) : blocks
  attach(parent, parent.children.length, added)
  return { ...landed(workspace, 'insert', added[0]), id: blocks[0].id }
}

function insert(body: Body, workspace: Workspace) {
  const [nextID, previousID, parentID] = [body.nextID, body.previousID, body.parentID].map(optionalId)
  const anchorID = nextID ?? previousID
  const anchor = anchorID ? workspace.find(anchorID) : parentID && container(workspace, parentID)
  const parent = anchorID ? anchor?.parent : anchor
  const blocks = fitted(content(body, workspace), anchorID ? parent : undefined)
  if (!anchor || !parent) return transaction({ action: 'insert', id: anchor ? blocks[0].id : '' })
  if (nextID) attach(parent, position(anchor), blocks)
  else if (previousID) attachAfter((isFolded(anchor) && section(anchor).at(-1)) || anchor, blocks)
  else attach(parent, 0, blocks)
  return transaction(landed(workspace, 'insert', blocks[0]))
}

/** Each new child takes the id of the next old child of its type. */
function keepInnerIds(old: Block, block: Block): void {
  let rest = old.children
  for (const child of block.children) {
    const at = rest.findIndex(({ type }) => type === child.type)
    if (at < 0) continue
    child.id = rest[at].id
    keepInnerIds(rest[at], child)
    rest = rest.slice(at + 1)
  }
}

function update(body: Body, workspace: Workspace) {
  const blocks = content(body, workspace)
  const old = existing(workspace, body.id)
  if (old.type === 'd') {
    const removed = [...old.children]
    for (const block of removed) detach(block)
    return transaction(...removed.map(({ id }) => ({ action: 'delete', id })), append(workspace, old, blocks))
  }
  const [block] = fitted(blocks, old.parent)
  block.id = old.id
  if (workspace.isLater) keepInnerIds(old, block)
  attachAfter(old, [block])
  detach(old)
  return transaction(landed(workspace, 'update', block))
}

function remove(workspace: Workspace, block?: Block): void {
  const parent = block?.parent
  if (!block || !parent) return
  detach(block)
  workspace.save(rootOf(parent))
}

function move(body: Body, workspace: Workspace): void {
  const block = existing(workspace, body.id)
  const previous = optionalId(body.previousID) && existing(workspace, body.previousID)
  if (previous?.type === 'd') throw new Refusal('A document has no siblings.')
  const target = previous
    ? (hiddenBy(previous, workspace).at(-1) ?? previous)
    : container(workspace, body.parentID || '00000000000000-0000000')
  if (!previous && block.type === 'i' && target.type === 'i') throw new Refusal('An item needs a list.')
  const source = rootOf(block)
  workspace.snapshot(workspace.documentOf(block), 'update')
  const moving = [block, ...hiddenBy(block, workspace)]
  if (!block.parent || moving.flatMap(walk).includes(target)) return
  for (const each of moving) detach(each)
  if (previous) attachAfter(target, moving)
  else attach(target, 0, moving)
  for (const changed of [source, block]) touch(changed)
  for (const root of new Set([source, rootOf(block)])) workspace.save(root)
}

const fold = (folded: boolean) => (body: Body, workspace: Workspace) => {
  const block = existing(workspace, body.id)
  const mark = (marked: Block, name: string) => {
    if (folded) marked.attrs[name] = '1'
    else delete marked.attrs[name]
  }
  mark(block, 'fold')
  for (const hidden of block.type === 'h' && !workspace.isLater ? section(block).flatMap(walk) : []) {
    mark(hidden, 'fold')
    mark(hidden, 'heading-fold')
  }
  workspace.save(rootOf(block))
}

/** Every block write but a delete waits for those before it. */
const inTurn =
  (write: Endpoints[string]): Endpoints[string] =>
  (body, workspace) => {
    workspace.writes.drain()
    return write(body, workspace)
  }

export const blockWrites: Endpoints = {
  'block/insertBlock': inTurn(insert),
  'block/prependBlock': inTurn(({ parentID, dataType, data }, workspace) =>
    insert({ parentID, dataType, data }, workspace),
  ),
  'block/appendBlock': inTurn((body, workspace) => {
    const blocks = content(body, workspace)
    return transaction(append(workspace, container(workspace, body.parentID), blocks))
  }),
  'block/updateBlock': inTurn(update),
  'block/moveBlock': inTurn(move),
  'block/foldBlock': inTurn(fold(true)),
  'block/unfoldBlock': inTurn(fold(false)),
  'block/deleteBlock'(body, workspace) {
    const doomed = id(body.id)
    workspace.writes.add(() => remove(workspace, workspace.find(doomed)))
    return transaction({ action: 'delete', id: doomed })
  },
}
