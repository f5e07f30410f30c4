import { newId } from '../../kernel.js'
import { type Endpoints, id, Refusal, string } from '../request.js'
import type { Notebook, Workspace } from '../workspace.js'
import { addDocument } from './documents.js'

const describe = (notebook: Notebook) => ({
  ...notebook,
  icon: '',
  sort: 0,
  encrypted: false,
  unlocked: false,
})

function named(workspace: Workspace, value: unknown): Notebook {
  const notebook = workspace.notebooks.get(id(value))
  if (!notebook) throw new Refusal('There is no such notebook.')
  return notebook
}

export const notebooks: Endpoints = {
  'notebook/lsNotebooks': (_, workspace) => ({ notebooks: [...workspace.notebooks.values()].map(describe) }),

  'notebook/getNotebookConf'(body, workspace) {
    const { id: box, name, closed } = named(workspace, body.notebook)
    return { box, name, conf: { name, closed } }
  },

  'notebook/createNotebook'(body, workspace) {
    const notebook = { id: newId(), name: string(body.name).trim() || 'Untitled', closed: false }
    workspace.notebooks.set(notebook.id, notebook)
    // Each notebook has a hidden document with the notebook's own id.
    const attrs = { title: notebook.name, 'custom-hidden': 'true' }
    addDocument(workspace, { id: notebook.id, box: notebook.id, attrs })
    workspace.indexNotebook(notebook.id)
    return { notebook: describe(notebook) }
  },

  'notebook/closeNotebook'(body, workspace) {
    const notebook = named(workspace, body.notebook)
    notebook.closed = true
    workspace.unindex(workspace.inNotebook(notebook.id))
  },

  'notebook/openNotebook'(body, workspace) {
    const notebook = named(workspace, body.notebook)
    if (!notebook.closed) return
    workspace.tasks.drain()
    notebook.closed = false
    workspace.indexNotebook(notebook.id)
  },

  'notebook/removeNotebook'(body, workspace) {
    const documents = workspace.inNotebook(id(body.notebook))
    workspace.notebooks.delete(body.notebook)
    for (const { root } of documents) workspace.documents.delete(root.id)
    workspace.unindex(documents)
  },
}
