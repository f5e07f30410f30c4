// What a read shows, and its revision: a hash of what was shown, so that nothing has to be remembered.
// The scope of a read is the id that was read, or `OUTLINE`.
import { createHash } from 'node:crypto'
import type { DocumentView, Keyed } from '@mootbook/core/extensions'
import type { DocumentNode } from '../kernel/api.js'
import {
  findTopNode,
  type Node,
  readChildren,
  type Target,
  type TopNode,
  type Tree,
  toBlock,
  withSection,
} from './tree.js'

export const OUTLINE = 'outline'
const CONTENT_LETTERS = 12
const NEIGHBOUR_LETTERS = 4

function hash(length: number, value: unknown): string {
  return createHash('sha256')
    .update(JSON.stringify([value]))
    .digest('hex')
    .slice(0, length)
}

function isWholeDocument(tree: Tree, scope: string): boolean {
  return scope === tree.ref.id || scope === OUTLINE
}

/** Returns the top-level blocks that a read of this scope covers, or nothing if its block is gone. */
export function nodesInScope(tree: Tree, scope: string): TopNode[] | undefined {
  if (isWholeDocument(tree, scope)) return tree.body
  const node = findTopNode(tree, scope)
  return node && (withSection({ siblings: tree.nodes, node }) as TopNode[])
}

/** The last letters stand for the neighbouring blocks, or for a document's subdocuments. */
export function computeRevision(tree: Tree, scope: string, subdocuments: readonly string[] = []): string {
  const { ref, body } = tree
  const nodes = nodesInScope(tree, scope) ?? []
  const isWhole = isWholeDocument(tree, scope)
  const start = body.indexOf(nodes[0] as TopNode)
  const neighbours = isWhole ? subdocuments.toSorted() : [body[start - 1]?.id, body[start + nodes.length]?.id]
  const content = [scope, ref.id, isWhole && ref.title, nodes.map(({ fingerprint }) => fingerprint)]
  return hash(CONTENT_LETTERS, content) + hash(NEIGHBOUR_LETTERS, neighbours)
}

/**
 * Returns the scope that shows the target and would give this revision now, or nothing if the revision is stale.
 * The neighbouring blocks count only with `neighbours`, and the subdocuments only if they are given.
 */
export function findScope(
  { tree, path }: Target,
  revision: string,
  also: { neighbours?: boolean; subdocuments?: readonly string[] },
): string | undefined {
  const enclosing = path.flatMap(({ siblings, node }) => {
    const isAbove = (heading: Node): boolean =>
      heading.level !== undefined && withSection({ siblings, node: heading }).includes(node)
    return [node, ...siblings.filter(isAbove)].map(({ id }) => id)
  })
  return [...new Set([...enclosing, tree.ref.id, OUTLINE])].find((scope) => {
    const isStrict = scope !== OUTLINE && (scope === tree.ref.id ? also.subdocuments : also.neighbours)
    const length = isStrict ? undefined : CONTENT_LETTERS
    return computeRevision(tree, scope, also.subdocuments).slice(0, length) === revision.slice(0, length)
  })
}

function readSubdocuments({ mirror, idPath }: Tree): Promise<DocumentNode[]> {
  return mirror.kernel.listSubdocuments(mirror.notebook, `/${idPath.join('/')}`)
}

function flattenIds(documents: readonly DocumentNode[]): string[] {
  return documents.flatMap(({ id, children = [] }) => [id, ...flattenIds(children)])
}

/** Returns the ids of the documents under this one at any depth, each before those under it. */
export async function readDescendants(tree: Tree): Promise<string[]> {
  return flattenIds(await readSubdocuments(tree))
}

async function readShownBlocks({ tree, path }: Target): Promise<Node[]> {
  const position = path.at(-1)
  if (!position) return tree.body
  const children = position.node.isContainer ? await readChildren(tree.mirror.kernel, position.node.id) : []
  return children.length > 0 ? children : withSection(position)
}

export async function readView(target: Target, outlineOnly: boolean = false): Promise<Keyed<DocumentView>> {
  const { tree } = target
  const id = outlineOnly ? tree.ref.id : target.id
  const subdocuments = id === tree.ref.id ? await readSubdocuments(tree) : []
  return {
    document: tree.ref,
    id,
    revision: outlineOnly
      ? computeRevision(tree, OUTLINE)
      : computeRevision(tree, id, flattenIds(subdocuments)),
    outline: tree.body.flatMap(({ id, level, text }) =>
      level === undefined ? [] : { id, level, text: text.replace(/^#+ ?/, '') },
    ),
    blocks: outlineOnly ? [] : (await readShownBlocks(target)).map(toBlock),
    subdocuments: subdocuments.map(({ id }) => {
      const title = tree.mirror.catalog.doc(id)?.attributes.title ?? ''
      return { id, title, path: `${tree.ref.path}/${title}` }
    }),
    key: tree.key,
  }
}
