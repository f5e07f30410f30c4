import { invalid } from '@mootbook/core/driver'
import { isOutline } from './revision.js'
import type { Node } from './tree.js'
import type { Writer } from './writer.js'

/** What one request comes to, in the document as it was just read. */
export interface Work {
  /** The blocks that lose their ids, and those that lose only the ids inside them. */
  drops?: { whole: readonly Node[]; inside?: readonly Node[] }
  /** Missing when there is nothing to change. */
  run?(writer: Writer): Promise<void>
}

export function checkNotOutline(scope: string): void {
  if (isOutline(scope))
    throw invalid(
      'That revision is of the outline, which shows no text. Read what you mean to change, and give the revision of that read.',
    )
}
