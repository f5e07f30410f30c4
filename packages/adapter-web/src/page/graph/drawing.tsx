import { safe, safeLine } from '@mootbook/core'
import type { VNode } from 'preact'
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Graph, GraphNode } from '../../views/api.js'
import { Badge } from '../parts/bits.js'
import { hrefTo, isOpen } from '../parts/card.js'
import { type Box, type Picture, picturesOf, SMALLEST_SCALE } from './layout.js'
import { cautionOf, isBareClaim } from './node-text.js'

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
  const title = [card.snippet, ...card.dissent.first.map(({ reason }) => `Contested: ${reason}`)].join('\n\n')
  return (
    <a
      class={`node is-${card.status} ${isBareClaim(card) ? 'bare' : ''}`}
      style={style}
      href={hrefTo(card)}
      title={safe(title)}
      aria-current={isOpen(card) ? 'true' : undefined}
    >
      <span class="meta">
        <Badge status={card.status} /> <span class="id end">{safe(card.id)}</span>
      </span>
      <span class={isBareClaim(card) ? 'unseen' : 'snippet'} dir="auto">
        {safe(card.snippet)}
      </span>
      <span class="flag">{cautionOf(card)}</span>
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

export function Drawing({ graph }: { graph: Graph }): VNode {
  const frame = useRef<HTMLDivElement>(null)
  const [room, setRoom] = useState(0)
  useLayoutEffect(() => {
    // In steps, so that dragging a window's edge lays nothing out a hundred times.
    const observer = new ResizeObserver(([seen]) =>
      setRoom(Math.floor((seen?.contentRect.width ?? 0) / 20) * 20),
    )
    if (frame.current) observer.observe(frame.current)
    return () => observer.disconnect()
  }, [])
  const pictures = useMemo(() => (room > 0 ? picturesOf(graph, room) : []), [graph, room])
  return (
    <div class="drawing" ref={frame}>
      {pictures.map((picture) => (
        <Part key={picture.nodes[0]?.node.id} picture={picture} room={room} />
      ))}
    </div>
  )
}
