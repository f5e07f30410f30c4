import { MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { Client, type ConnectionOptions } from './client.js'
import { isBlockId } from './ids.js'

const MOST_NAMED = 12

export interface NotebookInfo {
  id: string
  name: string
  closed: boolean
  encrypted: boolean
}

export async function notebooksOf(client: Client): Promise<NotebookInfo[]> {
  const data = await client.call('notebook/lsNotebooks', {})
  const listed = isObject(data) ? data.notebooks : undefined
  if (listed === null) return []
  if (!Array.isArray(listed) || !listed.every((notebook) => isBlockId(notebook?.id)))
    throw client.notSiyuan('it gave no list of notebooks')
  return listed.map(({ id, name, closed, encrypted }) => ({
    id,
    name: String(name),
    closed: closed === true,
    encrypted: encrypted === true,
  }))
}

/** Every notebook of the workspace, in SiYuan's order. */
export async function listNotebooks(options: ConnectionOptions = {}): Promise<NotebookInfo[]> {
  const client = new Client(options)
  try {
    return await notebooksOf(client)
  } finally {
    await client.close()
  }
}

function named({ id, name }: NotebookInfo): string {
  return `${JSON.stringify(name)} (${id})`
}

/** The notebook with this id, or the only one with this name, if it can be used. */
export function usableNotebook(notebooks: readonly NotebookInfo[], wanted: string): NotebookInfo {
  const byId = notebooks.filter(({ id }) => id === wanted)
  const found =
    byId.length > 0 ? byId : notebooks.filter(({ name }) => name.normalize() === wanted.normalize())
  const [notebook] = found
  if (!notebook) {
    const others = notebooks.slice(0, MOST_NAMED).map(named).join(', ')
    const advice = others ? `Set the KB's "notebook" to one of ${others}.` : 'Create it in SiYuan.'
    throw new MootError('BAD_CONFIG', `SiYuan has no notebook ${JSON.stringify(wanted)}. ${advice}`)
  }
  const refusal = (why: string): MootError => new MootError('BAD_CONFIG', why)
  if (found.length > 1)
    throw refusal(
      `Several notebooks have that name: ${found.map(named).join(', ')}. Set the KB's "notebook" to an id.`,
    )
  if (notebook.encrypted)
    throw refusal(
      `The notebook ${named(notebook)} is encrypted, which Mootbook cannot use. Set the KB's "notebook" to another.`,
    )
  if (notebook.closed) throw refusal(`The notebook ${named(notebook)} is closed. Open it in SiYuan.`)
  return notebook
}
