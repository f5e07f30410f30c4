import type { ChangedBlock } from '@mootbook/core/extensions'
import { attributesByBlock, formatSorted } from '../format/attributes.js'
import { type Attributes, insertBlocks, type Request, updateBlock } from '../kernel/api.js'
import { isUnanswered } from '../kernel/client.js'
import { type Kernel, unverified } from '../kernel/kernel.js'
import { hasAllWords, LIST_MARKER, splitItems } from './markdown.js'
import { findTopNode, type Gap, isInList, type Node, readChildren, type Tree, toBlock } from './tree.js'

/** Makes the writes of one document change. Each is sent once, and is recorded only when reading back shows it. */
export class BlockWriter {
  changes: ChangedBlock[] = []
  readonly kernel: Kernel

  /** `tree` is the document before the change. */
  constructor(readonly tree: Tree) {
    this.kernel = tree.mirror.kernel
  }

  record(change: ChangedBlock['change'], node: Node, held: string[] = []): void {
    this.changes.push({ change, ...toBlock(node), ...(held.length > 0 && { held }) })
  }

  /** Returns the ids of the blocks inside one. */
  async readInnerIds(node: Node): Promise<string[]> {
    if (!node.isContainer) return []
    const top = findTopNode(this.tree, node.id)
    const all =
      top?.id === node.id ? top.attributes : attributesByBlock(await this.kernel.readKramdown(node.id))
    return [...all.keys()].filter((id) => id !== node.id)
  }

  /** Adds the text as new blocks, or as items where the gap is in a list. */
  async insert(gap: Gap, text: string): Promise<Node[]> {
    const like =
      gap.previous?.text.replace(/^\d+/, (number) => `${Number(number) + 1}`) ?? gap.next?.text ?? ''
    const added: Node[] = []
    for (const part of isInList(gap) ? splitItems(text, like) : [text]) {
      for (const node of await this.insertOnce(gap, part)) {
        this.record('added', node)
        added.push(node)
      }
    }
    return added
  }

  /** The text must be one block, since the kernel drops any more. The attributes are sent again, or they would go too. */
  async update(parent: string, node: Node, text: string): Promise<void> {
    const { id } = node
    const held = await this.readInnerIds(node)
    const kept = Object.entries(await this.readAttributes(id)).filter(([name]) => name !== 'updated')
    const list = formatSorted(kept)
    const data =
      node.type === 'item' ? text.replace(LIST_MARKER, (marker) => marker + list) : `${text}\n${list}`
    const { edited, left } = await this.kernel.write(`the edit of ${id}`, updateBlock(id, data), async () => {
      const now = (await readChildren(this.kernel, parent)).find((child) => child.id === id)
      if (!now || now.text === node.text || !hasAllWords(now.text, text)) return false
      return { edited: now, left: attributesByBlock(await this.kernel.readKramdown(id)) }
    })
    // From 3.8 the blocks inside keep their ids, where they can.
    this.record(
      'edited',
      edited,
      held.filter((inner) => !left.has(inner)),
    )
    const found = left.get(id) ?? {}
    const lost = kept.filter(([name, value]) => name !== 'colgroup' && found[name] !== value)
    if (lost.length > 0)
      throw unverified(`that ${id} kept its attributes`, undefined, { attributes: formatSorted(lost) })
  }

  async remove(parent: string, nodes: readonly Node[]): Promise<void> {
    const held = new Map<Node, string[]>()
    for (const node of nodes) held.set(node, await this.readInnerIds(node))
    await this.writeEach(parent, nodes, {
      request: ({ id }) => ['block/deleteBlock', { id }],
      isDone: ({ id }, children) => !children.includes(id),
      record: (node) => this.record('removed', node, held.get(node)),
    })
  }

  /** Keeps their order. A folded heading drags its section along, so each is unfolded for the move. */
  async move(nodes: readonly Node[], { parent, previous }: Gap): Promise<void> {
    const line = [previous, ...nodes]
    const folded: string[] = []
    for (const node of line)
      if (node?.level !== undefined && (await this.readAttributes(node.id)).fold === '1') folded.push(node.id)
    for (const id of folded) await this.setFold(id, { fold: null })
    const anchors = new Map(nodes.map(({ id }, at) => [id, line[at]?.id]))
    await this.writeEach(parent, nodes, {
      request({ id }) {
        const previousID = anchors.get(id)
        return ['block/moveBlock', previousID ? { id, previousID } : { id, parentID: parent }]
      },
      isDone: ({ id }, children) =>
        children.includes(id) && children[children.indexOf(id) - 1] === anchors.get(id),
      record: (node) => this.record('moved', node),
    })
    for (const id of folded) await this.setFold(id, { fold: '1' })
  }

  /** Unfolds headings that are no longer under a folded one. SiYuan would show them as open, and still hide their text. */
  async unfoldOrphans({ nodes }: Tree): Promise<void> {
    let foldedLevel = Number.POSITIVE_INFINITY
    for (const { id, level, attributes } of nodes) {
      if (level === undefined || level > foldedLevel) continue
      const own = attributes.get(id) ?? {}
      const isOrphan = 'heading-fold' in own
      foldedLevel = !isOrphan && own.fold === '1' ? level : Number.POSITIVE_INFINITY
      if (isOrphan) await this.setFold(id, { fold: null, 'heading-fold': null })
    }
  }

  /** Reads them from the document, because the kernel's own call answers from a cache that can be stale. */
  private async readAttributes(id: string): Promise<Attributes> {
    return attributesByBlock(await this.kernel.readKramdown(id)).get(id) ?? {}
  }

  private async setFold(id: string, attrs: Record<string, string | null>): Promise<void> {
    await this.kernel.write(`the folding of ${id}`, ['attr/setBlockAttrs', { id, attrs }], async () => {
      const now = await this.readAttributes(id)
      return Object.entries(attrs).every(([name, value]) => (now[name] ?? null) === value)
    })
  }

  /** Sends one write for each node, and reads them back together. After a failure it goes on only if that write is seen. */
  private async writeEach(
    parent: string,
    nodes: readonly Node[],
    how: {
      request(node: Node): Request
      isDone(node: Node, children: string[]): boolean
      record(node: Node): void
    },
  ): Promise<void> {
    if (nodes.length === 0) return
    const readBack = async (): Promise<Node[]> => {
      await this.kernel.flush()
      const children = (await readChildren(this.kernel, parent)).map(({ id }) => id)
      return nodes.filter((node) => how.isDone(node, children))
    }
    let failure: unknown
    for (const node of nodes) {
      try {
        await this.kernel.send([how.request(node)])
      } catch (error) {
        if (node === nodes[0] && !isUnanswered(error)) throw error
        if ((await readBack().catch((): Node[] => [])).includes(node)) continue
        failure = error
        break
      }
    }
    const done = await readBack().catch((error: unknown) => {
      throw unverified(`what became of ${nodes.length} blocks`, failure ?? error, {
        unknown: nodes.map(toBlock),
      })
    })
    done.forEach(how.record)
    const missed = nodes.filter((node) => !done.includes(node))
    if (missed[0])
      throw unverified(
        `the change of ${missed.length} of ${nodes.length} blocks, from ${missed[0].id} on`,
        failure,
      )
  }

  private async insertOnce({ parent, next }: Gap, text: string): Promise<Node[]> {
    const known = new Set((await readChildren(this.kernel, parent)).map(({ id }) => id))
    const [firstLine = ''] = text.split('\n', 1)
    return this.kernel.write('the new text', insertBlocks(text, parent, next?.id), async () => {
      const now = await readChildren(this.kernel, parent)
      const end = next ? now.findIndex(({ id }) => id === next.id) : now.length
      const before = now.slice(0, Math.max(0, end))
      const fresh = before.slice(before.findLastIndex(({ id }) => known.has(id)) + 1)
      // Someone else may have added a block at the same place just before.
      const first = fresh.findIndex((node) => hasAllWords(node.text, firstLine))
      const added = fresh.slice(first)
      return first >= 0 && hasAllWords(added.map((node) => node.text).join('\n'), text) && added
    })
  }
}
