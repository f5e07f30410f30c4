import type { DocumentRef } from '@mootbook/core'
import type { DocumentNode } from '../kernel/endpoints.js'
import type { Kernel } from '../kernel/kernel.js'
import type { Tree } from './tree.js'

/** The documents under one, from the files and not from the index. */
export async function documentsUnder(
  kernel: Kernel,
  { mirror: { notebook }, line }: Tree,
): Promise<DocumentNode[]> {
  // A document with none under it has no folder, which the kernel reports as a failure.
  const { data } = await kernel.ask('filetree/listDocTree', { notebook, path: `/${line.join('/')}` })
  return data?.tree ?? []
}

/** At any depth, each before those under it. */
export function idsOf(documents: readonly DocumentNode[]): string[] {
  return documents.flatMap(({ id, children = [] }) => [id, ...idsOf(children)])
}

export function refsOf({ ref, mirror }: Tree, documents: readonly DocumentNode[]): DocumentRef[] {
  return documents.map(({ id }) => {
    const title = mirror.catalog.page(id)?.attributes.title ?? ''
    return { id, title, path: `${ref.path}/${title}` }
  })
}
