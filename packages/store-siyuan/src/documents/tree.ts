import { type Block, type DocumentRef, MootError } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'
import type { Mirror } from '../mirror/mirror.js'
import { isStatusBlock } from '../ours.js'
import { keyOfDocument } from './keys.js'
import { attributesIn, type RawAttributes, splitAt, steady } from './kramdown.js'

const READ_ATTEMPTS = 3
const TYPES: Readonly<Record<string, string>> = {
  ...{ h: 'heading', p: 'paragraph', l: 'list', i: 'item', c: 'code', b: 'quote', t: 'table', m: 'math' },
  ...{ s: 'group', tb: 'rule', av: 'database', query_embed: 'embed' },
}

export interface Node extends Block {
  /** Of a heading. */
  level?: number
}

export interface TopNode extends Node {
  /** Changes with its text, formatting and attributes, and with those of the blocks that it holds. */
  fingerprint: string
  /** Its own, and those of the blocks that it holds. */
  attributes: ReadonlyMap<string, RawAttributes>
  /** The store's status section. */
  ours: boolean
}

/** A document as it is on disk, which the index may lag behind. */
export interface Tree {
  ref: DocumentRef
  /** Of the notebook that it is in. */
  mirror: Mirror
  /** Of the entry that it is. Null for one of the store's own documents. */
  key: string | null
  /** The ids from the top of the notebook down to its own. */
  line: string[]
  nodes: TopNode[]
}

export function holdsBlocks({ type }: Node): boolean {
  return ['list', 'item', 'quote', 'group', 'callout'].includes(type)
}

export function blockOf({ id, type, text }: Node): Block {
  return { id, type, text }
}

export function bodyOf({ nodes }: Tree): TopNode[] {
  return nodes.filter(({ ours }) => !ours)
}

export function holderOf({ nodes }: Tree, id: string): TopNode | undefined {
  return nodes.find((node) => node.id === id) ?? nodes.find((node) => node.attributes.has(id))
}

/** The block that a status section was dragged into, if one was. */
export function hidingStatus(tree: Tree): TopNode | undefined {
  return bodyOf(tree).find(({ attributes }) =>
    [...attributes.values()].some((inner) => isStatusBlock(Object.fromEntries(inner))),
  )
}

/** Never to be asked of a heading, for which the kernel gives the section. */
export async function childrenOf(kernel: Kernel, id: string): Promise<Node[]> {
  const children = (await kernel.call('block/getChildBlocks', { id })) ?? []
  return children.map(({ id, type, subType, markdown = '' }) => ({
    id,
    type: TYPES[type] ?? type,
    text: markdown,
    ...(type === 'h' && { level: Number(subType?.slice(1)) }),
  }))
}

export async function kramdownOf(kernel: Kernel, id: string): Promise<string> {
  return (await kernel.call('block/getBlockKramdown', { id }))?.kramdown ?? ''
}

/** From the document itself. The kernel's own call for them answers from a cache that can be stale. */
export async function attributesOf(kernel: Kernel, id: string): Promise<RawAttributes> {
  return attributesIn(await kramdownOf(kernel, id)).get(id) ?? new Map()
}

async function topNodes(kernel: Kernel, id: string): Promise<TopNode[]> {
  for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
    const children = await childrenOf(kernel, id)
    const parts = splitAt(
      await kramdownOf(kernel, id),
      children.map((child) => child.id),
    )
    if (!parts) continue
    return children.map((child, at) => {
      const kramdown = parts[at] as string
      const all = attributesIn(kramdown)
      const own: RawAttributes = all.get(child.id) ?? new Map()
      return {
        ...child,
        fingerprint: steady(`${child.text}\n${kramdown}`),
        // A code block may quote attributes.
        attributes: holdsBlocks(child) ? all : new Map([[child.id, own]]),
        ours: isStatusBlock(Object.fromEntries(own)),
      }
    })
  }
  throw new MootError('BUSY', 'The document keeps changing while it is read. Try again.')
}

/** The document that is or holds the block, if that is in the notebook. */
export async function treeOf(kernel: Kernel, mirror: Mirror, id: string): Promise<Tree | undefined> {
  // Asked first, because getBlockInfo meets an unknown id by searching the whole workspace.
  if (!(await mirror.exists(id))) return undefined
  const { code, data: info } = await kernel.ask('block/getBlockInfo', { id })
  if (code === 3) throw new MootError('BUSY', 'SiYuan is rebuilding its index. Try again when it is done.')
  if (code !== 0 || info?.box !== mirror.notebook) return undefined
  const { rootID } = info
  const [path, nodes] = await Promise.all([
    kernel.call('filetree/getHPathByID', { id: rootID }),
    topNodes(kernel, rootID),
  ])
  const line = info.path.replace(/\.sy$/, '').split('/').filter(Boolean)
  return {
    ref: { id: rootID, title: info.rootTitle, path: path ?? '' },
    mirror,
    key: keyOfDocument(mirror, rootID),
    line,
    nodes,
  }
}
