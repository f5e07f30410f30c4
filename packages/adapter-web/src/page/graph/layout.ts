import {
  Graph as Dagre,
  type EdgeLabel,
  type GraphLabel,
  layout,
  type NodeLabel,
  type Point,
} from '@dagrejs/dagre'
import type { Graph, GraphEdge, GraphNode } from '../../views/api.js'
import { isBareClaim } from './node-text.js'

/** Below this the words cannot be read, so a wider picture scrolls. */
export const SMALLEST_SCALE = 0.7
const LONGEST_LABEL = 24
const LETTER_WIDTH = 7

export interface Box extends Point {
  width: number
  height: number
}

/** One connected part of a graph, with a place for everything. A box is placed by its centre. */
export interface Picture {
  width: number
  height: number
  nodes: { node: GraphNode; box: Box }[]
  edges: { edge: GraphEdge; path: string; label: string; at: Point }[]
}

function short(text: string): string {
  return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text
}

function sizeOf(node: GraphNode): { width: number; height: number } {
  if ('term' in node) return { width: short(node.term).length * LETTER_WIDTH + 36, height: 30 }
  return isBareClaim(node.card) ? { width: 150, height: 32 } : { width: 200, height: 90 }
}

function curveThrough([start, ...rest]: readonly Point[]): string {
  const steps = rest.map(({ x, y }, at) => {
    const next = rest[at + 1]
    if (!next) return `L${x} ${y}`
    return `Q${x} ${y} ${at === rest.length - 2 ? `${next.x} ${next.y}` : `${(x + next.x) / 2} ${(y + next.y) / 2}`}`
  })
  return `M${start?.x} ${start?.y}${(steps.length > 1 ? steps.slice(0, -1) : steps).join('')}`
}

function place(nodes: readonly GraphNode[], edges: readonly GraphEdge[], rankdir: 'LR' | 'TB'): Picture {
  const graph = new Dagre<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true })
  graph.setGraph({ rankdir, nodesep: 18, ranksep: 36, edgesep: 12, marginx: 6, marginy: 6 })
  for (const node of nodes) graph.setNode(node.id, sizeOf(node))
  for (const { from, to, label, type } of edges)
    graph.setEdge(
      from,
      to,
      { width: short(label).length * LETTER_WIDTH, height: label ? 16 : 0, labelpos: 'c' },
      type,
    )
  layout(graph)
  const { width = 0, height = 0 } = graph.graph()
  return {
    width,
    height,
    nodes: nodes.map((node) => ({ node, box: graph.node(node.id) as Box })),
    edges: edges.map((edge) => {
      const { points = [], x = 0, y = 0 } = graph.edge(edge.from, edge.to, edge.type)
      return { edge, path: curveThrough(points), label: short(edge.label), at: { x, y } }
    }),
  }
}

/** Each connected part is laid out alone: across if that fits `room`, and else whichever way is narrower. */
export function picturesOf({ nodes, edges }: Graph, room: number): Picture[] {
  const left = new Set(nodes.map(({ id }) => id))
  const pictures: Picture[] = []
  for (const first of left) {
    const part = new Set([first])
    for (const id of part) {
      left.delete(id)
      for (const { from, to } of edges) if (from === id || to === id) part.add(from).add(to)
    }
    if (part.size === 1) continue
    const own = [nodes.filter(({ id }) => part.has(id)), edges.filter(({ from }) => part.has(from))] as const
    const across = place(...own, 'LR')
    const down = across.width * SMALLEST_SCALE > room ? place(...own, 'TB') : across
    pictures.push(down.width < across.width ? down : across)
  }
  return pictures
}
