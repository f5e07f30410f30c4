import type { Kernel } from '../kernel/kernel.js'
import { attributesOf, type Node, type Tree } from './tree.js'

function setFold(kernel: Kernel, id: string, attrs: Record<string, string | null>): Promise<void> {
  const landed = async (): Promise<boolean> => {
    const now = await attributesOf(kernel, id)
    return Object.entries(attrs).every(([name, value]) => (now.get(name) ?? null) === value)
  }
  return kernel.change('attr/setBlockAttrs', { id, attrs }, { what: `the folding of ${id}`, landed })
}

/** A folded heading drags its section along, and what is put after one lands after its section. */
export async function unfolded(
  kernel: Kernel,
  nodes: readonly (Node | undefined)[],
  work: () => Promise<void>,
): Promise<void> {
  const folded: string[] = []
  for (const node of nodes)
    if (node?.level !== undefined && (await attributesOf(kernel, node.id)).get('fold') === '1')
      folded.push(node.id)
  for (const id of folded) await setFold(kernel, id, { fold: null })
  await work()
  for (const id of folded) await setFold(kernel, id, { fold: '1' })
}

/**
 * Folding a heading folds those under it too. Once it is no longer above them, SiYuan shows them as open
 * and still hides their text.
 */
export async function reopenStrays(kernel: Kernel, { nodes }: Tree): Promise<void> {
  let foldedLevel = Number.POSITIVE_INFINITY
  for (const { id, level, attributes } of nodes) {
    if (level === undefined || level > foldedLevel) continue
    const own = attributes.get(id)
    const stray = own?.has('heading-fold')
    foldedLevel = !stray && own?.get('fold') === '1' ? level : Number.POSITIVE_INFINITY
    if (stray) await setFold(kernel, id, { fold: null, 'heading-fold': null })
  }
}
