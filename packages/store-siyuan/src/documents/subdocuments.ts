import type { DocumentRef } from '@mootbook/core'
import type { DocumentNode } from '../kernel/endpoints.js'
import type { Kernel } from '../kernel/kernel.js'
import { selectAll, sqlText } from '../kernel/select.js'
import type { Tree } from './tree.js'

/** The documents under one, from the files and not from the index. */
export async function documentsUnder(kernel: Kernel, { notebook, line }: Tree): Promise<DocumentNode[]> {
  // A document with none under it has no folder, which the kernel reports as a failure.
  const { data } = await kernel.ask('filetree/listDocTree', { notebook, path: `/${line.join('/')}` })
  return data?.tree ?? []
}

/** At any depth, each before those under it. */
export function idsOf(documents: readonly DocumentNode[]): string[] {
  return documents.flatMap(({ id, children = [] }) => [id, ...idsOf(children)])
}

export async function refsOf(
  kernel: Kernel,
  parent: Tree,
  documents: readonly DocumentNode[],
): Promise<DocumentRef[]> {
  if (documents.length === 0) return []
  await kernel.flush()
  const rows = await selectAll<{ id: string; content: string }>(
    kernel,
    `SELECT id, content FROM blocks WHERE box = ${sqlText(parent.notebook)} AND type = 'd' AND path LIKE ${sqlText(`%/${parent.ref.id}/%`)} ORDER BY id`,
  )
  const titles = new Map(rows.map(({ id, content }) => [id, content]))
  return documents.map(({ id }) => {
    const title = titles.get(id) ?? ''
    return { id, title, path: `${parent.ref.path}/${title}` }
  })
}
