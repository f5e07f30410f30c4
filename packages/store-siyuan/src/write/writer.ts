import { digest, MootError } from '@mootbook/core'
import { ROLE_ATTRIBUTE } from '../format/attributes.js'
import { type Attributes, newBlockId, type Request } from '../kernel/api.js'
import { hasCode, type Kernel } from '../kernel/kernel.js'
import type { Catalog } from '../mirror/catalog.js'
import type { Doc } from '../mirror/doc.js'
import type { Mirror } from '../mirror/mirror.js'

const PARENT_TITLES = { entries: 'Mootbook', logs: 'Mootbook log' }
type ParentRole = keyof typeof PARENT_TITLES

/** Whether a racing change has made a write pointless. */
export type IsObsolete = () => boolean

interface Check {
  /** Names the write in a message. */
  what: string
  /** Whether the document, as it is read back, shows the write. */
  isDone(doc: Doc): boolean
  /** If this is given, the deletion of the document also makes the write pointless. */
  isObsolete?: IsObsolete
  /** Sends the write once more if it is lost, as the kernel can lose one of two that reach the same document. */
  idempotent?: boolean
}

interface NewDoc extends Pick<Check, 'what' | 'isDone'> {
  parent: ParentRole
  title: string
  markdown(id: string): string
}

/** Makes the writes of one change. Each is read back through the mirror, so it can be found as soon as it returns. */
export class Writer {
  readonly kernel: Kernel
  readonly catalog: Catalog
  /** Whether any write is known to have landed. */
  hasWritten = false
  /** The parents that lack their mark, by id. */
  private readonly unmarked = new Map<string, ParentRole>()

  constructor(readonly mirror: Mirror) {
    this.kernel = mirror.kernel
    this.catalog = mirror.catalog
  }

  async write(
    docId: string,
    requests: readonly Request[] | (() => Promise<void>),
    check: Check,
  ): Promise<void> {
    const { kernel, mirror } = this
    const { what, isDone, isObsolete, idempotent } = check
    let [isAnswered, isMissing] = [false, false]
    let refusal: unknown
    const send = async (): Promise<void> => {
      await (typeof requests === 'function' ? requests() : kernel.send(requests)).catch((error: unknown) => {
        // The kernel refuses a write to a block that a racing change has just taken away.
        if (!isObsolete || !hasCode(error, 'STORAGE')) throw error
        refusal = error
      })
      isAnswered = true
    }
    const readBack = async (): Promise<boolean> => {
      await mirror.refresh()
      const doc = this.catalog.doc(docId)
      if ((doc && isDone(doc)) || (isObsolete && (isObsolete() || !(await mirror.exists(docId))))) return true
      isMissing = true
      return false
    }
    try {
      await kernel.write(what, send, readBack)
      this.hasWritten = true
    } catch (error) {
      // A request that got no answer may still land, so it is never sent again.
      if (refusal || !idempotent || !isAnswered || !isMissing) throw refusal ?? error
      await this.write(docId, requests, { ...check, idempotent: false })
    }
  }

  /** An empty value removes its attribute. */
  async setAttributes(id: string, attrs: Attributes, isObsolete?: IsObsolete): Promise<void> {
    const isDone = ({ attributes }: Doc): boolean =>
      Object.entries(attrs).every(([name, value]) => (attributes[name] ?? '') === value)
    const doc = this.catalog.doc(id)
    if (doc && isDone(doc)) return
    const what = `the attributes of document ${id}`
    await this.write(id, [['attr/setBlockAttrs', { id, attrs }]], {
      what,
      isDone,
      isObsolete,
      idempotent: true,
    })
  }

  async rename(id: string, title: string, isObsolete?: IsObsolete): Promise<void> {
    const isDone = (doc?: Doc): boolean => doc?.attributes.title === title
    if (isDone(this.catalog.doc(id))) return
    const what = `the title of document ${id}`
    await this.write(id, [['filetree/renameDocByID', { id, title }]], {
      what,
      isDone,
      isObsolete,
      idempotent: true,
    })
  }

  async create({ what, isDone, parent, title, markdown }: NewDoc): Promise<Doc> {
    // Only an id of our own can be looked up after a lost reply.
    const id = newBlockId()
    const above = await this.findParent(parent)
    const document = { notebook: this.mirror.notebook, above, id, title, markdown: markdown(id) }
    await this.write(id, () => this.kernel.createDocument(document), {
      what: `${what} (document ${id})`,
      isDone,
    })
    return this.requireDoc(id)
  }

  /** Marks the parents that this change has used, which tells them from notes. A parent with text is the user's. */
  async markParents(): Promise<void> {
    for (const [id, role] of this.unmarked) {
      const parent = this.catalog.doc(id)
      if (parent?.blocks.length === 0 && !parent.key && !parent.role)
        await this.setAttributes(id, { [ROLE_ATTRIBUTE]: role })
    }
  }

  /** Returns the path of ids to a parent, which is made if need be. Writers that race choose the same id for it. */
  private async findParent(role: ParentRole): Promise<string[]> {
    const { kernel, mirror } = this
    const { notebook } = mirror
    for (const { id } of this.catalog.withRole(role)) {
      const found = await mirror.locate(id)
      if (found) return found.idPath
    }
    for (let attempt = 0; ; attempt++) {
      const id = notebook.slice(0, -7) + digest(`${notebook} ${role} ${attempt}`).slice(0, 7)
      this.unmarked.set(id, role)
      const wasListed = mirror.isListed(id)
      if (await mirror.exists(id)) {
        const found = await mirror.locate(id)
        if (found) return found.idPath
        continue
      }
      // The kernel has yet to unindex a parent that was just deleted, and would take a new one of that id along.
      if (wasListed) continue
      await kernel
        .createDocument({ notebook, above: [], id, title: PARENT_TITLES[role], markdown: '' })
        .catch(async (error: unknown) => {
          if (!(await mirror.exists(id).catch(() => false))) throw error
        })
      return [id]
    }
  }

  requireDoc(id: string): Doc {
    const doc = this.catalog.doc(id)
    if (!doc) throw new MootError('NOT_FOUND', `Document ${id} was deleted meanwhile.`)
    return doc
  }
}
