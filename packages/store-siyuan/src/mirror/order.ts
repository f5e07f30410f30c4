import type { QueryNode } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'
import { batchesOf } from './batches.js'
import type { Catalog } from './catalog.js'
import { inOrderOf, type Page } from './page.js'

/** A store that has asked this often is taken to stay open, and reads all the rest. */
const MOST_PARTIAL_READS = 8

/** By id. A document that has been deleted is left out. */
export async function kramdownsOf(kernel: Kernel, ids: string[]): Promise<Record<string, string>> {
  const kramdowns = ids.length > 0 ? await kernel.call('block/getBlockKramdowns', { ids }) : {}
  if (kramdowns === null) throw kernel.notSiyuan('it gave no documents')
  return kramdowns
}

/** For each phrase of several words, a query for those words in any order. */
export function scatteredPhrases(node: QueryNode): QueryNode[] {
  if (node.type === 'not') return [node.include, node.exclude].flatMap(scatteredPhrases)
  if (node.type !== 'phrase') return node.of.flatMap(scatteredPhrases)
  const of = node.words.map(
    (word, at): QueryNode =>
      at === node.words.length - 1 ? { ...node, words: [word] } : { type: 'phrase', words: [word] },
  )
  return of.length > 1 ? [{ type: 'and', of }] : []
}

function sizeOf({ blocks }: Page): number {
  return blocks.reduce((size, { markdown }) => size + markdown.length, 0)
}

/**
 * Puts blocks in order, for which the kernel must load each document from disk. That is most of its work
 * in a first read, and a note has the same words in any order. So a note waits until its order matters.
 */
export class Order {
  private readonly kernel: Kernel
  private readonly catalog: Catalog
  private partialReads: number = 0

  constructor(kernel: Kernel, catalog: Catalog) {
    this.kernel = kernel
    this.catalog = catalog
  }

  /** All but the notes that Mootbook has never touched. The lifecycle compares the texts of the others. */
  settleOurs(): Promise<void> {
    const isOurs = ({ id, key, role, stamp, held }: Page): boolean =>
      Boolean(key ?? role ?? stamp) || held.length > 0 || this.catalog.events(id).length > 0
    return this.read(this.catalog.unordered().filter(isOurs))
  }

  /** The notes with these keys. False if all were in order already. */
  async settle(keys: readonly string[]): Promise<boolean> {
    const pages = keys.flatMap((key) => this.catalog.page(key) ?? []).filter(({ ordered }) => !ordered)
    if (pages.length === 0) return false
    await (++this.partialReads > MOST_PARTIAL_READS ? this.settleAll() : this.read(pages))
    return true
  }

  settleAll(): Promise<void> {
    return this.read(this.catalog.unordered())
  }

  private async read(pages: readonly Page[]): Promise<void> {
    for (const batch of batchesOf(pages, sizeOf)) {
      const kramdowns = await kramdownsOf(
        this.kernel,
        batch.map(({ id }) => id),
      )
      for (const page of batch) {
        // Another call may have read a newer version meanwhile.
        if (this.catalog.page(page.id) !== page) continue
        const kramdown = kramdowns[page.id]
        this.catalog.put(page.id, kramdown ? inOrderOf(kramdown, page) : undefined)
      }
    }
  }
}
