import { createHash } from 'node:crypto'
import { extentOf, type Place } from './place.js'
import { bodyOf, holderOf, type Node, type TopNode, type Tree } from './tree.js'

const OUTLINE = 'outline'
const CONTENT_LETTERS = 12
const NEXT_LETTERS = 4

function hash(length: number, ...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, length)
}

/** The top-level blocks that a read of this id answers for. Nothing if it is not there. */
export function coveredBy(tree: Tree, scope: string): TopNode[] | undefined {
  if (scope === tree.ref.id || scope === OUTLINE) return bodyOf(tree)
  const node = holderOf(tree, scope)
  return node && (extentOf({ siblings: tree.nodes, node }) as TopNode[])
}

/**
 * A hash of what a read showed, so that nothing has to be remembered. Its last letters stand for what lies
 * just outside: the neighbouring blocks, or the documents under a document. Only appending and deleting look at those.
 */
export function revisionOf(tree: Tree, scope: string, subdocuments: readonly string[] = []): string {
  const nodes = coveredBy(tree, scope) ?? []
  const whole = scope === tree.ref.id || scope === OUTLINE
  const body = bodyOf(tree)
  const start = body.indexOf(nodes[0] as TopNode)
  const outside = whole ? subdocuments.toSorted() : [body[start - 1]?.id, body[start + nodes.length]?.id]
  const content = [scope, tree.ref.id, whole && tree.ref.title, nodes.map(({ fingerprint }) => fingerprint)]
  return hash(CONTENT_LETTERS, content) + hash(NEXT_LETTERS, outside)
}

export function outlineRevision(tree: Tree): string {
  return revisionOf(tree, OUTLINE)
}

export function isOutline(scope: string): boolean {
  return scope === OUTLINE
}

/** The reads that would have shown the place: of itself, of what holds it, and of the sections that it is in. */
function scopesOf({ tree, steps }: Place): string[] {
  const around = steps.flatMap(({ siblings, node }) => {
    const heads = (heading: Node): boolean =>
      heading.level !== undefined && extentOf({ siblings, node: heading }).includes(node)
    return [node, ...siblings.filter(heads)].map(({ id }) => id)
  })
  return [...new Set([...around, tree.ref.id, OUTLINE])]
}

/** The id whose read would give this revision now, if there is one. With `strict`, its surroundings count too. */
export function scopeOf(
  place: Place,
  revision: string,
  { strict, subdocuments }: { strict: boolean; subdocuments?: readonly string[] },
): string | undefined {
  return scopesOf(place).find((scope) => {
    const whole = scope === place.tree.ref.id || isOutline(scope)
    const length = strict && (subdocuments || !whole) && !isOutline(scope) ? undefined : CONTENT_LETTERS
    return revisionOf(place.tree, scope, subdocuments).slice(0, length) === revision.slice(0, length)
  })
}
