import type { DocumentChange } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'
import { selectAll, sqlList } from '../kernel/select.js'

export interface Reference {
  block_id: string
  def_block_id: string
  box: string
}

/** The references to any block of these documents, from the whole workspace. */
export async function referencesTo(kernel: Kernel, documents: readonly string[]): Promise<Reference[]> {
  await kernel.flush()
  return selectAll<Reference>(
    kernel,
    `SELECT DISTINCT block_id, def_block_id, box FROM refs WHERE def_block_root_id IN ${sqlList(documents)} ORDER BY def_block_id, block_id`,
  )
}

/** Of a block outside the notebook, no more is told than that there is one. */
export function brokenBy(
  gone: ReadonlySet<string>,
  references: readonly Reference[],
  notebook: string,
): DocumentChange['brokenReferences'] {
  return references
    .filter(({ block_id, def_block_id }) => gone.has(def_block_id) && !gone.has(block_id))
    .map(({ block_id, def_block_id, box }) => ({
      from: box === notebook ? block_id : null,
      to: def_block_id,
    }))
}
