// Lays a graph out with dagre and draws it: for the Graph tab, and around one entry.

import {
  Graph as Dagre,
  type EdgeLabel,
  type GraphLabel,
  layout,
  type NodeLabel,
  type Point,
} from '@dagrejs/dagre'
import { safe, safeLine } from '@mootbook/core'
import type { VNode } from 'preact'
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Address, Filters, Graph, GraphEdge, GraphNode } from '../views/api.js'
import { FilterBar } from './lists.js'
import { Badge, Empty, hrefTo, isOpen, Problem, UnansweredKbs } from './parts.js'
import { useView } from './state.js'

/** Below this the words cannot be read, so a wider picture scrolls. */
const SMALLEST_SCALE = 0.7
const LONGEST_LABEL = 24
const LETTER_WIDTH = 7

interface Box extends Point {
  width: number
  height: number
}

/** One connected part of a graph, with a place for everything. A box is placed by its centre. */
interface Picture {
  width: number
  height: number
  nodes: { node: GraphNode; box: Box }[]
  edges: { edge: GraphEdge; path: string; label: string; at: Point }[]
}

function shorten(text: string): string {
  return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text
}

function nodeSize(node: GraphNode): { width: number; height: number } {
  if ('term' in node) return { width: shorten(node.term).length * LETTER_WIDTH + 36, height: 30 }
  return node.isBare ? { width: 150, height: 32 } : { width: 200, height: 90 }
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
  for (const node of nodes) graph.setNode(node.id, nodeSize(node))
  for (const { from, to, label, type } of edges)
    graph.setEdge(
      from,
      to,
      { width: shorten(label).length * LETTER_WIDTH, height: label ? 16 : 0, labelpos: 'c' },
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
      return { edge, path: curveThrough(points), label: shorten(edge.label), at: { x, y } }
    }),
  }
}

/** Each connected part is laid out alone: across if that fits `room`, and else whichever way is narrower. */
function layOut({ nodes, edges }: Graph, room: number): Picture[] {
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

function Node({ node, box: { x, y, width, height } }: { node: GraphNode; box: Box }): VNode {
  const style = {
    left: `${x - width / 2}px`,
    top: `${y - height / 2}px`,
    width: `${width}px`,
    height: `${height}px`,
  }
  if ('term' in node)
    return (
      <bdi class="node term" style={style} title={safe(node.term)}>
        {safe(node.term)}
      </bdi>
    )
  const { card } = node
  const title = [
    card.snippet,
    ...card.notices.map(({ label, text }) => (text ? `${label}: ${text}` : label)),
  ].join('\n\n')
  return (
    <a
      class={`node is-${card.status} ${node.isBare ? 'bare' : ''}`}
      style={style}
      href={hrefTo(card)}
      title={safe(title)}
      aria-current={isOpen(card) ? 'true' : undefined}
    >
      <span class="meta">
        <Badge status={card.status} commit={card.commit} /> <span class="id end">{safe(card.id)}</span>
      </span>
      <span class={node.isBare ? 'unseen' : 'snippet'} dir="auto">
        {safe(card.snippet)}
      </span>
      <span class="flag">{safe(card.flags)}</span>
    </a>
  )
}

function Part({ picture: { width, height, nodes, edges }, room }: { picture: Picture; room: number }): VNode {
  const arrow = useId()
  const zoom = Math.max(SMALLEST_SCALE, Math.min(1, room / width))
  const names = new Map(nodes.map(({ node }) => [node.id, 'card' in node ? node.card.id : node.term]))
  const scroller = useRef<HTMLDivElement>(null)
  // A wide picture opens on the open entry, or else on its top, where it could otherwise be blank.
  const centre = (
    nodes.find(({ node }) => 'card' in node && isOpen(node.card)) ??
    nodes.toSorted((a, b) => a.box.y - b.box.y)[0]
  )?.box.x
  useLayoutEffect(() => {
    if (centre !== undefined) scroller.current?.scrollTo(centre * zoom - room / 2, 0)
  }, [centre])
  return (
    <div class="scroller" ref={scroller}>
      <div class="picture" style={{ width: `${width}px`, height: `${height}px`, zoom: String(zoom) }}>
        <svg width={width} height={height} aria-hidden="true">
          <marker
            id={arrow}
            viewBox="0 0 8 8"
            refX="7"
            refY="4"
            markerWidth="6"
            markerHeight="6"
            orient="auto"
          >
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {edges.map(({ edge, path, label, at }) => (
            <g key={edge.type + edge.from + edge.to} class={`edge ${edge.type}-edge`}>
              <path d={path} marker-end={`url(#${arrow})`} />
              <text x={at.x} y={at.y}>
                {safeLine(label)}
              </text>
            </g>
          ))}
        </svg>
        {nodes.map(({ node, box }) => (
          <Node key={node.id} node={node} box={box} />
        ))}
      </div>
      <ul class="unseen" aria-label="Links">
        {edges.map(({ edge: { type, from, to, label } }) => (
          <li key={type + from + to}>{safeLine(`${names.get(from)} ${label || 'says'} ${names.get(to)}`)}</li>
        ))}
      </ul>
    </div>
  )
}

function Drawing({ graph }: { graph: Graph }): VNode {
  const frame = useRef<HTMLDivElement>(null)
  const [room, setRoom] = useState(0)
  useLayoutEffect(() => {
    // The width is rounded, so that dragging a window's edge does not redo the layout at every pixel.
    const observer = new ResizeObserver(([seen]) =>
      setRoom(Math.floor((seen?.contentRect.width ?? 0) / 20) * 20),
    )
    if (frame.current) observer.observe(frame.current)
    return () => observer.disconnect()
  }, [])
  const pictures = useMemo(() => (room > 0 ? layOut(graph, room) : []), [graph, room])
  return (
    <div class="drawing" ref={frame}>
      {pictures.map((picture) => (
        <Part key={picture.nodes[0]?.node.id} picture={picture} room={room} />
      ))}
    </div>
  )
}

export function Neighbourhood(address: Address): VNode | null {
  const { data, error } = useView('neighbourhood', address)
  if (!data?.edges.length) return <Problem error={error} />
  return (
    <section aria-label="Graph">
      <h3>Graph</h3>
      <Drawing graph={data} />
      {data.isCut && (
        <p class="aside">More links lead out of this picture. Open an entry in it to go on from there.</p>
      )}
    </section>
  )
}

export function GraphTab({ filters }: { filters: Filters }): VNode {
  const { data, error, isLoading } = useView('graph', filters)
  return (
    <section class="list wide" aria-label="Graph of the memory" aria-busy={isLoading}>
      <FilterBar filters={filters} />
      <p class="tally">
        Replacements, related entries and claims.
        {data?.isCut && ' Only the first entries are drawn: search or filter for others.'}
      </p>
      <Problem error={error} />
      <UnansweredKbs kbs={data?.unanswered} />
      {data && data.edges.length > 0 && <Drawing graph={data} />}
      {data?.edges.length === 0 && (
        <Empty title="No links to draw">
          <p>An entry is drawn when it replaces another, lists one as related, or makes a claim.</p>
        </Empty>
      )}
    </section>
  )
}
