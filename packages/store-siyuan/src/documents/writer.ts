import type { ChangedBlock } from '@mootbook/core'
import type { Endpoint, RequestOf } from '../kernel/endpoints.js'
import type { Kernel } from '../kernel/kernel.js'
import { mayHaveLanded } from '../kernel/transport.js'
import { attributeList, attributesIn } from './kramdown.js'
import { covers, itemsOf, withAttributes } from './markdown.js'
import { type Gap, isAmongItems } from './place.js'
import {
  attributesOf,
  blockOf,
  childrenOf,
  holderOf,
  holdsBlocks,
  kramdownOf,
  type Node,
  type Tree,
} from './tree.js'
import { unverified } from './unverified.js'

/** Makes the writes of one change. Each is sent once and read back, and noted only when it is seen to have landed. */
export class Writer {
  readonly blocks: ChangedBlock[] = []
  readonly kernel: Kernel
  /** The document before the change. */
  readonly tree: Tree

  constructor(kernel: Kernel, tree: Tree) {
    this.kernel = kernel
    this.tree = tree
  }

  note(change: ChangedBlock['change'], node: Node, held: string[] = []): void {
    this.blocks.push({ change, ...blockOf(node), ...(held.length > 0 && { held }) })
  }

  /** The ids of the blocks inside one. */
  async heldBy(node: Node): Promise<string[]> {
    if (!holdsBlocks(node)) return []
    const top = holderOf(this.tree, node.id)
    const all = top?.id === node.id ? top.attributes : attributesIn(await kramdownOf(this.kernel, node.id))
    return [...all.keys()].filter((id) => id !== node.id)
  }

  /** Adds the text as new blocks, or as items where the gap is in a list. */
  async insert(gap: Gap, text: string): Promise<Node[]> {
    const added: Node[] = []
    const like =
      gap.previous?.text.replace(/^\d+/, (number) => `${Number(number) + 1}`) ?? gap.next?.text ?? ''
    for (const part of isAmongItems(gap) ? itemsOf(text, like) : [text]) {
      for (const node of await this.insertOnce(gap, part)) {
        this.note('added', node)
        added.push(node)
      }
    }
    return added
  }

  /** The text must be one block: the kernel drops any more. It would drop the attributes too, were they not sent. */
  async update(parent: string, node: Node, text: string): Promise<void> {
    const { kernel } = this
    const { id } = node
    const held = await this.heldBy(node)
    const kept = [...(await attributesOf(kernel, id))].filter(([name]) => name !== 'updated')
    const data = withAttributes(text, attributeList(kept), node.type === 'item')
    let now: Node | undefined
    const landed = async (): Promise<boolean> => {
      now = (await childrenOf(kernel, parent)).find((child) => child.id === id)
      return now !== undefined && now.text !== node.text && covers(now.text, text)
    }
    await kernel.change(
      'block/updateBlock',
      { id, dataType: 'markdown', data },
      { what: `the edit of ${id}`, landed },
    )
    this.note('edited', now as Node, held)
    const found = await attributesOf(kernel, id)
    const lost = kept.filter(([name, value]) => name !== 'colgroup' && found.get(name) !== value)
    if (lost.length > 0)
      throw unverified(`that ${id} kept its attributes`, undefined, { attributes: attributeList(lost) })
  }

  async remove(parent: string, nodes: readonly Node[]): Promise<void> {
    const held = new Map<Node, string[]>()
    for (const node of nodes) held.set(node, await this.heldBy(node))
    await this.each(
      nodes,
      (node) => ['block/deleteBlock', { id: node.id }],
      async () => {
        const left = new Set((await childrenOf(this.kernel, parent)).map(({ id }) => id))
        return nodes.filter(({ id }) => !left.has(id))
      },
      (node) => this.note('removed', node, held.get(node)),
    )
  }

  /** Keeps their order. Neither they nor the block before the gap may be a folded heading. */
  async move(nodes: readonly Node[], { parent, previous }: Gap): Promise<void> {
    const ids = [previous?.id, ...nodes.map(({ id }) => id)]
    await this.each(
      nodes,
      ({ id }, at) => ['block/moveBlock', ids[at] ? { id, previousID: ids[at] } : { id, parentID: parent }],
      async () => {
        const now = (await childrenOf(this.kernel, parent)).map(({ id }) => id)
        return nodes.filter(({ id }, at) => now.includes(id) && now[now.indexOf(id) - 1] === ids[at])
      },
      (node) => this.note('moved', node),
    )
  }

  /** One write for each node, read back together. After a lost reply, it goes on only if that write is seen. */
  private async each<Name extends Endpoint>(
    nodes: readonly Node[],
    request: (node: Node, at: number) => [Name, RequestOf<Name>],
    readBack: () => Promise<Node[]>,
    note: (node: Node) => void,
  ): Promise<void> {
    if (nodes.length === 0) return
    const landed = (): Promise<Node[]> => this.kernel.flush().then(readBack)
    let failure: unknown
    for (const [at, node] of nodes.entries()) {
      try {
        await this.kernel.call(...request(node, at))
      } catch (error) {
        if (at === 0 && !mayHaveLanded(error)) throw error
        if ((await landed().catch((): Node[] => [])).includes(node)) continue
        failure = error
        break
      }
    }
    const done = await landed().catch((error: unknown) => {
      throw unverified(`what became of ${nodes.length} blocks`, failure ?? error, {
        unknown: nodes.map(blockOf),
      })
    })
    done.forEach(note)
    const missed = nodes.filter((node) => !done.includes(node))
    if (missed[0])
      throw unverified(
        `the change of ${missed.length} of ${nodes.length} blocks, from ${missed[0].id} on`,
        failure,
      )
  }

  /** Anchored on the next block, since an insert after a folded heading would land after its section. */
  private async insertOnce({ parent, next }: Gap, data: string): Promise<Node[]> {
    const known = new Set((await childrenOf(this.kernel, parent)).map(({ id }) => id))
    let added: Node[] = []
    const landed = async (): Promise<boolean> => {
      const now = await childrenOf(this.kernel, parent)
      const before = next
        ? now.slice(
            0,
            Math.max(
              0,
              now.findIndex(({ id }) => id === next.id),
            ),
          )
        : now
      const fresh = before.slice(before.findLastIndex(({ id }) => known.has(id)) + 1)
      // Someone else may have added a block at the same place just before.
      const first = fresh.findIndex(({ text }) => covers(text, data.split('\n', 1)[0] as string))
      added = first < 0 ? [] : fresh.slice(first)
      return added.length > 0 && covers(added.map(({ text }) => text).join('\n'), data)
    }
    const check = { what: 'the new text', landed }
    await (next
      ? this.kernel.change('block/insertBlock', { dataType: 'markdown', data, nextID: next.id }, check)
      : this.kernel.change('block/appendBlock', { dataType: 'markdown', data, parentID: parent }, check))
    return added
  }
}
