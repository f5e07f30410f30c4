// What SiYuan 3.8.0 to 3.8.12 changed in the endpoints that the store or its tests call. It follows SiYuan's
// changelogs, design documents and published source, and has not been compared with a running 3.8.
//
// Elsewhere in the fake, under `isLater`: the lockout (login.ts), tabs (parse.ts), ids that outlast an update and
// folding that marks only the heading (block-writes.ts), and paths of titles that follow a rename late (workspace.ts).
import { type Body, type Endpoints, existing, id, Refusal, string } from '../request.js'
import { attachAfter, detach, walk } from '../tree.js'
import { lineage, type Workspace } from '../workspace.js'
import { addDocument, atPath, cleanTitle } from './documents.js'

const failure = (reason: string) => new Refusal('That failed.', -1, { reason })

function checkIndex({ isIndexUnavailable }: Workspace): void {
  if (isIndexUnavailable) throw failure('indexUnavailable')
}

/** A path of titles fails if it could mean a title with a slash, or if a parent is one of several. */
function checkPath({ notebook, path, parentID }: Body, workspace: Workspace): void {
  checkIndex(workspace)
  for (const { index } of string(path).matchAll(/(?<=.)\//g)) {
    const found = atPath(workspace, notebook, path.slice(0, index))
    const hasSlash = found.flatMap(lineage).some(({ root }) => root.attrs.title.includes('/'))
    if (hasSlash || (found.length > 1 && !parentID)) throw failure('pathAmbiguous')
  }
}

export function later(earlier: Endpoints): Endpoints {
  /** A block write runs before it is answered, and reports a block that is missing. */
  const synchronous = (name: string, ...fields: string[]): Endpoints => ({
    [name](body, workspace) {
      workspace.writes.drain()
      existing(workspace, fields.map((field) => body[field]).find(Boolean))
      const data = earlier[name](body, workspace)
      workspace.writes.drain()
      return data
    },
  })

  const changed: Endpoints = {
    ...synchronous('block/insertBlock', 'nextID', 'previousID', 'parentID'),
    ...synchronous('block/deleteBlock', 'id'),

    'query/sql': (body, workspace) => earlier['query/sql'](body, workspace) ?? [],

    'notebook/getNotebookConf': (body, workspace) => ({
      ...(earlier['notebook/getNotebookConf'](body, workspace) as object),
      documentCapabilities: { structuredPaths: true },
    }),

    'filetree/createDocWithMd'(body, workspace) {
      checkPath(body, workspace)
      return earlier['filetree/createDocWithMd'](body, workspace)
    },

    'filetree/createDocByParent'(body, workspace) {
      checkIndex(workspace)
      const [box, own, title] = [id(body.notebook), id(body.id), string(body.title?.text)]
      if (body.title.format !== 'plain' || title !== cleanTitle(title, workspace))
        throw failure('invalidTitle')
      const isRoot = body.parentID === null || body.parentID === box
      const parent = isRoot ? undefined : workspace.documents.get(body.parentID)
      if (!isRoot && parent?.box !== box) throw failure('parentUnavailable')
      if (workspace.find(own)) throw failure('documentIDConflict')
      addDocument(workspace, { id: own, box, parent, markdown: string(body.markdown), attrs: { title } })
      return { id: own }
    },

    /** Markdown cannot make a mind map. This turns a code block in that language into one. */
    'block/migrateLegacyMindmaps'(body, workspace) {
      const root = existing(workspace, body.id)
      for (const code of walk(root).filter(({ text }) => text.markdown.startsWith('```mindmap'))) {
        const [list] = workspace.parse(code.text.content)
        for (const block of walk(list))
          block.type = { l: 'mindmap', i: 'mindmap_item' }[block.type] ?? block.type
        attachAfter(code, [list])
        detach(code)
      }
      workspace.save(root)
    },
  }

  // A request is checked against its contract, so a bad field no longer passes for success.
  const strict = ([name, handle]: [string, Endpoints[string]]) => [
    name,
    (body: Body, workspace: Workspace) => {
      try {
        return handle(body, workspace)
      } catch (error) {
        throw error instanceof Refusal && error.code === 0 ? new Refusal('A field is wrong.') : error
      }
    },
  ]
  return Object.fromEntries(Object.entries({ ...earlier, ...changed }).map(strict))
}
