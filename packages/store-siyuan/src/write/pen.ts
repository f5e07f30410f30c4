import { MootError } from '@mootbook/core'
import type { History } from '../documents/history.js'
import type { Attributes } from '../kernel/endpoints.js'
import { newBlockId } from '../kernel/ids.js'
import type { Kernel } from '../kernel/kernel.js'
import type { Catalog } from '../mirror/catalog.js'
import type { Mirror } from '../mirror/mirror.js'
import type { Page } from '../mirror/page.js'
import { ROLE_ATTRIBUTE } from '../ours.js'

const PARENT_TITLES: Record<'entries' | 'logs', string> = { entries: 'Mootbook', logs: 'Mootbook log' }

export interface Step {
  /** Names the change in a message. */
  what: string
  /** Whether the document, as it is read back, shows the change. */
  shows: (page: Page) => boolean
  /** Whether a racing change has made this one moot. With it, so does the deletion of the document. */
  overtaken?: () => boolean
  /** Marks a write that does no harm twice. The kernel can lose one to another that reaches the same document. */
  repeatable?: true
}

export interface NewDocument {
  what: string
  parent: keyof typeof PARENT_TITLES
  title: string
  tags?: string
  markdown: (id: string) => string
  shows: Step['shows']
}

/** The writes of one change. Each is read back through the mirror, so what returns can be found at once. */
export class Pen {
  readonly kernel: Kernel
  readonly mirror: Mirror
  readonly catalog: Catalog
  readonly history: History
  /** Whether any write is known to have landed. */
  wrote: boolean = false

  constructor(kernel: Kernel, mirror: Mirror, history: History) {
    this.history = history
    this.kernel = kernel
    this.mirror = mirror
    this.catalog = mirror.catalog
  }

  async write(document: string, send: () => Promise<unknown>, step: Step): Promise<void> {
    let answered = false
    let absent = false
    let refusal: MootError | undefined
    const sent = async (): Promise<void> => {
      try {
        await send()
      } catch (error) {
        // The kernel refuses a write to a block that a racing change has just taken away.
        if (!step.overtaken || !(error instanceof MootError) || error.code !== 'STORAGE') throw error
        refusal = error
      }
      answered = true
    }
    const landed = async (): Promise<boolean> => {
      absent = !(await this.shows(document, step))
      return !absent
    }
    try {
      await this.kernel.confirm(sent, { what: step.what, landed })
      this.wrote = true
    } catch (error) {
      // A request that got no answer may still land, so it is never sent again.
      if (refusal || !step.repeatable || !answered || !absent) throw refusal ?? error
      await this.write(document, send, { ...step, repeatable: undefined })
    }
  }

  private async shows(document: string, { shows, overtaken }: Step): Promise<boolean> {
    this.mirror.distrust([document])
    await this.mirror.catchUp()
    const page = this.catalog.page(document)
    if (page && shows(page)) return true
    return overtaken !== undefined && (overtaken() || !(await this.mirror.exists(document)))
  }

  /** An empty value removes its attribute. */
  async setAttributes(id: string, attrs: Attributes, overtaken?: Step['overtaken']): Promise<void> {
    const shows = ({ attributes }: Page): boolean =>
      Object.entries(attrs).every(([name, value]) => (attributes[name] ?? '') === value)
    const page = this.catalog.page(id)
    if (page && shows(page)) return
    await this.write(id, () => this.kernel.call('attr/setBlockAttrs', { id, attrs }), {
      what: `the attributes of document ${id}`,
      shows,
      overtaken,
      repeatable: true,
    })
  }

  async rename(id: string, title: string, overtaken?: Step['overtaken']): Promise<void> {
    if (this.catalog.page(id)?.attributes.title === title) return
    await this.write(id, () => this.kernel.call('filetree/renameDocByID', { id, title }), {
      what: `the title of document ${id}`,
      shows: ({ attributes }) => attributes.title === title,
      overtaken,
      repeatable: true,
    })
  }

  /** The kernel makes a missing parent under its own lock, so writers that race share one. */
  async create({ what, parent, title, tags, markdown, shows }: NewDocument): Promise<Page> {
    const id = newBlockId()
    const above = this.catalog.withRole(parent)
    const request = {
      notebook: this.mirror.notebook,
      path: `${above?.hpath ?? `/${PARENT_TITLES[parent]}`}/${title}`,
      markdown: markdown(id),
      id,
      parentID: above?.id,
      tags,
    }
    await this.write(id, () => this.kernel.call('filetree/createDocWithMd', request), {
      what: `${what} (document ${id})`,
      shows,
    })
    return this.page(id)
  }

  /** Marks the parent of a new document, so that it is found after a rename. One with text is the user's. */
  async adoptParent({ parent: id }: Page, role: NewDocument['parent']): Promise<void> {
    const parent = id === undefined ? undefined : this.catalog.page(id)
    if (parent?.blocks.length === 0 && !parent.key && !parent.role)
      await this.setAttributes(parent.id, { [ROLE_ATTRIBUTE]: role })
  }

  page(id: string): Page {
    const page = this.catalog.page(id)
    if (!page) throw new MootError('NOT_FOUND', `Document ${id} was deleted meanwhile.`)
    return page
  }
}
