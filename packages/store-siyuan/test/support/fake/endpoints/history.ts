import { contentOf } from '../print.js'
import { type Body, type Endpoints, existing, Refusal, string } from '../request.js'
import { walk } from '../tree.js'
import type { Workspace } from '../workspace.js'

const PAGE_SIZE = 32

function matching({ notebook, query = '', op }: Body, workspace: Workspace) {
  return [...workspace.history.values()]
    .filter((snapshot) => !notebook || snapshot.box === notebook)
    .filter((snapshot) => !op || op === 'all' || snapshot.op === op)
    .filter(({ root }) =>
      walk(root).some((block) => contentOf(block).toLowerCase().includes(query.toLowerCase())),
    )
}

export const history: Endpoints = {
  'history/createDocHistory'(body, workspace) {
    if (typeof body.id !== 'string') throw new Refusal('There is no id.')
    workspace.snapshot(workspace.documentOf(existing(workspace, body.id)), 'update')
  },

  'history/searchHistory'(body, workspace) {
    const times = [...new Set(matching(body, workspace).map(({ created }) => created))].sort().reverse()
    const page = body.page ?? 1
    return {
      histories: times.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
      pageCount: Math.ceil(times.length / PAGE_SIZE),
      totalCount: times.length,
    }
  },

  'history/getHistoryItems': (body, workspace) => ({
    items: matching(body, workspace)
      .filter(({ created }) => created === body.created)
      .map(({ root, path, op, box }) => ({ title: root.attrs.title, path, op, notebook: box })),
  }),

  'history/rollbackDocHistory'(body, workspace) {
    const snapshot = workspace.history.get(string(body.historyPath))
    if (!snapshot) throw new Refusal('There is no such snapshot.')
    workspace.writes.drain()
    const root = structuredClone(snapshot.root)
    const parent = snapshot.parent && workspace.documents.get(snapshot.parent.root.id)
    const document = workspace.documents.get(root.id) ?? { box: snapshot.box, parent }
    workspace.documents.set(root.id, Object.assign(document, { root }))
    workspace.save(root)
  },
}
