import { openDatabase, rowsOf } from './database.js'
import { parseBlocks } from './parse.js'
import { Queue } from './queue.js'
import { cutDeadReferences, repair } from './repair.js'
import { type Block, rootOf, walk } from './tree.js'

export interface Notebook {
  id: string
  name: string
  closed: boolean
}

export interface Document {
  root: Block
  box: string
  parent?: Document
}

export interface Snapshot extends Document {
  /** In seconds. */
  created: string
  op: 'update' | 'delete'
  path: string
}

/** Everything that the fake holds. The tree changes at once, and the index follows by way of queues. */
export class Workspace {
  notebooks = new Map<string, Notebook>()
  documents = new Map<string, Document>()
  history = new Map<string, Snapshot>()
  index = openDatabase()
  /** The user's setting for rows in a query with no LIMIT. */
  rowLimit = 64
  lastMissAt = 0
  /** Whether it acts as 3.8. */
  isLater = false
  /** For 3.8: its table of titles and paths is being built. */
  isIndexUnavailable = false
  /** How far the clock that names snapshots is ahead. */
  skippedSeconds = 0
  /** By document: its attributes as of the last block written there. Removing it does not clear them. */
  cachedAttrs = new Map<string, Record<string, string>>()

  /** Block writes that were answered before they ran. */
  writes = new Queue(100)
  indexing = new Queue(3000)
  /** Background tasks, which no request drains. */
  tasks = new Queue(100)

  private blocks = new Map<string, Block>()

  /** A block that is still in a document of an open notebook. */
  find(id: string): Block | undefined {
    const block = this.blocks.get(id)
    const document = block && this.documents.get(rootOf(block).id)
    const live = block && document?.root === rootOf(block) && !this.notebooks.get(document.box)?.closed
    return live ? block : undefined
  }

  documentOf(block: Block): Document {
    return this.documents.get(rootOf(block).id) as Document
  }

  locate(block: Block): { box: string; path: string; hpath: string } {
    const line = lineage(this.documentOf(block))
    return {
      box: line[0].box,
      path: `/${line.map(({ root }) => root.id).join('/')}.sy`,
      hpath: `/${line.map(({ root }) => root.attrs.title).join('/')}`,
    }
  }

  inNotebook(box: string): Document[] {
    return [...this.documents.values()].filter((document) => document.box === box)
  }

  /** The document and all below it. */
  family(top: Document): Document[] {
    return [...this.documents.values()].filter((document) => lineage(document).includes(top))
  }

  parse(markdown: string): Block[] {
    return cutDeadReferences(parseBlocks(markdown, this.isLater), (id) => this.find(id))
  }

  /** Call after changing a document. */
  save(root: Block): void {
    repair(root)
    for (const block of walk(root)) this.blocks.set(block.id, block)
    const rows = rowsOf(this, root)
    this.indexing.add(() => this.index.update(root.id, rows), root.id)
  }

  /** Call after renaming or moving a document. */
  relocate(top: Document, isRename = false): void {
    for (const { root } of this.family(top)) {
      const rows = rowsOf(this, root)
      const update = () => this.indexing.add(() => this.index.relocate(rows))
      // From 3.8 the paths of titles below a renamed document follow in the background.
      if (this.isLater && isRename && root !== top.root) this.tasks.add(update)
      else update()
    }
  }

  unindex(documents: Document[]): void {
    this.tasks.add(() => {
      const gone = documents.filter(({ root }) => !this.find(root.id))
      for (const { root } of gone) this.indexing.add(() => this.index.remove(root.id))
    })
  }

  /** Adds a notebook's rows in the background, beside any that it has by then. */
  indexNotebook(box: string): void {
    this.tasks.add(() => {
      const rows = this.inNotebook(box).flatMap(({ root }) => rowsOf(this, root))
      this.indexing.add(() => this.index.add(rows))
    })
  }

  /** Named by the second, so a second one within it replaces the first. */
  snapshot(document: Document, op: Snapshot['op']): void {
    const created = `${Math.floor(Date.now() / 1000) + this.skippedSeconds}`
    const path = `/history/${created}-${op}/${document.box}${this.locate(document.root).path}`
    const copy = { ...document, root: structuredClone(document.root), created, op, path }
    this.history.set(path, copy)
  }

  close(): void {
    for (const queue of [this.writes, this.tasks, this.indexing]) queue.clear()
    this.index.db.close()
  }
}

/** From the top of the notebook down to the document. */
export const lineage = (document: Document): Document[] =>
  document.parent ? [...lineage(document.parent), document] : [document]
