import { posix } from 'node:path'
import { newId, timestamp } from '../../kernel.js'
import { storedValue } from '../attributes.js'
import { newBlock } from '../parse.js'
import { type Endpoints, existing, id, Refusal, string } from '../request.js'
import { attach } from '../tree.js'
import { type Document, lineage, type Workspace } from '../workspace.js'

const MAX_DEPTH = 7
const MAX_TITLE = 512

interface Draft extends Omit<Document, 'root'> {
  id?: string
  attrs: Record<string, string>
  markdown?: string
}

export function addDocument(
  workspace: Workspace,
  { id, box, parent, attrs, markdown = '' }: Draft,
): Document {
  const root = newBlock('d', undefined, '', id)
  Object.assign(root.attrs, attrs, { type: 'doc' })
  attach(root, 0, workspace.parse(markdown))
  const document = { root, box, parent }
  if (lineage(document).length > MAX_DEPTH) throw new Refusal('That is too deep.')
  workspace.documents.set(root.id, document)
  workspace.save(root)
  return document
}

export function cleanTitle(given: string, { isLater = false } = {}): string {
  const text = isLater ? given : given.replaceAll('/', '')
  const visible = text.replaceAll('\u00a0', ' ').replace(/[\p{Cc}\p{Co}\u200b\ufeff\u2028\u2029]/gu, '')
  return [...visible].slice(0, MAX_TITLE).join('').trim() || 'Untitled'
}

const isOpen = (workspace: Workspace, box: string) => workspace.notebooks.get(box)?.closed === false
const documentAround = (workspace: Workspace, value: unknown) =>
  workspace.documentOf(existing(workspace, value))

/** The documents at a path of titles, the notebook's hidden one aside. */
export function atPath(workspace: Workspace, box: string, hpath: string): Document[] {
  return workspace
    .inNotebook(box)
    .filter(
      ({ root }) =>
        hpath.endsWith(root.attrs.title) && root.id !== box && workspace.locate(root).hpath === hpath,
    )
}

export const documents: Endpoints = {
  'filetree/createDocWithMd'(body, workspace) {
    const box = id(body.notebook)
    const titles = posix
      .resolve('/', string(body.path))
      .replace(/\.sy$/, '')
      .split('/')
      .slice(1)
      .map((title) => cleanTitle(title))
    const markdown = string(body.markdown)
    if (!isOpen(workspace, box)) throw new Refusal('There is no such notebook.')
    workspace.writes.drain()

    const title = titles.pop() as string
    let parent = atPath(workspace, box, `/${titles.join('/')}`).find(({ root }) => root.id === body.parentID)
    if (!parent && body.parentID !== box) {
      for (const [level, title] of titles.entries()) {
        const [found] = atPath(workspace, box, `/${titles.slice(0, level + 1).join('/')}`)
        parent = found ?? addDocument(workspace, { box, parent, attrs: { title } })
      }
    }
    const chosen = body.id || newId()
    const taken = workspace.documents.get(chosen)
    if (taken?.box === box && taken.parent === parent) throw new Refusal('That file exists.')
    const tags = storedValue('tags', (body.tags ?? '').replaceAll('，', ','))
    addDocument(workspace, { id: chosen, box, parent, markdown, attrs: tags ? { title, tags } : { title } })
    return chosen
  },

  'filetree/createDoc'(body, workspace) {
    const [box, markdown, title] = [body.notebook, body.md, body.title].map(string)
    const [own, above] = string(body.path).replace(/\.sy$/, '').split('/').reverse()
    if (!isOpen(workspace, box)) throw new Refusal('There is no such notebook.')
    workspace.writes.drain()
    const parent = above && above !== box ? documentAround(workspace, above) : undefined
    const taken = workspace.documents.get(own)
    if (taken?.box === box && taken.parent === parent) throw new Refusal('That file exists.')
    addDocument(workspace, {
      id: id(own),
      box,
      parent,
      markdown,
      attrs: { title: cleanTitle(title, workspace) },
    })
    return { id: own }
  },

  'filetree/getIDsByHPath'(body, workspace) {
    if (!isOpen(workspace, id(body.notebook))) return []
    if (string(body.path) === '/') return [body.notebook]
    return atPath(workspace, body.notebook, body.path).map(({ root }) => root.id)
  },

  'filetree/getHPathByID': (body, workspace) => workspace.locate(existing(workspace, body.id)).hpath,

  'filetree/getPathByID'(body, workspace) {
    const { box, path } = workspace.locate(existing(workspace, body.id))
    return { notebook: box, path }
  },

  /** Only for a notebook's own folder. */
  'file/readDir'(body, workspace) {
    const all = workspace.inNotebook(id(posix.basename(string(body.path))))
    const files = all.filter(({ parent }) => !parent).map(({ root }) => `${root.id}.sy`)
    const folders = all.flatMap(({ parent }) => (parent && !parent.parent ? parent.root.id : []))
    return [...new Set(folders), ...files].map((name) => ({ name, isDir: !name.endsWith('.sy') }))
  },

  'filetree/listDocTree'(body, workspace) {
    const all = workspace.inNotebook(id(body.notebook))
    const under = (parent = ''): object[] =>
      all
        .filter(
          (document) => (document.parent?.root.id ?? '') === parent && document.root.id !== body.notebook,
        )
        .map(({ root }) => ({ id: root.id, ...(under(root.id).length > 0 && { children: under(root.id) }) }))
    const tree = under(posix.basename(string(body.path), '.sy'))
    if (body.path === '/' || tree.length === 0) throw new Refusal('There is no such folder.')
    return { tree }
  },

  'filetree/renameDocByID'(body, workspace) {
    const document = documentAround(workspace, body.id)
    Object.assign(document.root.attrs, {
      title: cleanTitle(string(body.title), workspace),
      updated: timestamp(),
    })
    workspace.relocate(document, true)
  },

  'filetree/removeDocByID'(body, workspace) {
    const document = documentAround(workspace, body.id)
    if (document.root.id === document.box) throw new Refusal("That is the notebook's own document.")
    workspace.writes.drain()
    const family = workspace.family(document)
    for (const member of family) workspace.snapshot(member, 'delete')
    for (const { root } of family) workspace.documents.delete(root.id)
    workspace.unindex(family)
  },

  'filetree/moveDocsByID'(body, workspace) {
    if (!Array.isArray(body.fromIDs)) return
    const moving: Document[] = body.fromIDs.map((from) => documentAround(workspace, from))
    const target = documentAround(workspace, body.toID)
    const parent = target.root.id === target.box ? undefined : target
    const above = parent ? lineage(parent) : []
    workspace.writes.drain()
    for (const document of moving.filter((document) => !above.includes(document))) {
      if (document.root.id === document.box) throw new Refusal("That is the notebook's own document.")
      const family = workspace.family(document)
      const height =
        Math.max(...family.map((member) => lineage(member).length)) - lineage(document).length + 1
      if (above.length + height > MAX_DEPTH) throw new Refusal('That is too deep.')
      document.parent = parent
      for (const member of family) member.box = target.box
      workspace.relocate(document)
    }
  },
}
