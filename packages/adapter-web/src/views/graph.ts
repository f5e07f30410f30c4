// Chooses the entries and links that the page draws as a graph.

import type { Entry, Memory } from '@mootbook/core'
import { listFlags, viewEntry } from '@mootbook/core/view'
import type { Address, Filters, Graph, GraphEdge, GraphNode } from './api.js'
import { getLinked, ignoreDeadEnd, searchAsTyped, toCard, toFilter } from './cards.js'

const MAX_NEIGHBOURS = 24
const MAX_DRAWN = 60
/** How many of the selected entries are looked at for links. */
const MAX_READ = 200
const MAX_REPLACED = 12
/** How many entries that point at one, in one way, are followed. */
const FAN_IN = 8

function nodeId(kb: string | undefined, id: string): string {
  return JSON.stringify([kb, id])
}

function linkedIds({
  supersedes,
  alsoSupersedes = [],
  supersededBy,
  related,
  conflict,
  id,
}: Entry): string[] {
  const rivals = conflict ? [conflict.entry, ...conflict.sides.map((side) => side.replacement)] : []
  return [supersedes, ...alsoSupersedes, supersededBy, ...rivals, ...related].filter(
    (link): link is string => !!link && link !== id,
  )
}

/** Whether the text only spells out the claim, and nothing casts doubt on it but rivals, which are drawn beside it. */
function isBareClaim(entry: Entry): boolean {
  const { claim, text } = entry
  const words = (phrase: string): string => phrase.replace(/[\s_.]+/g, ' ').trim()
  if (!claim || words(text) !== words(`${claim.subject} ${claim.predicate} ${claim.object}`)) return false
  return listFlags({ ...viewEntry(entry), rivals: [] }).length === 0
}

/** Gathers entries until it is full, and then draws the links among them. */
class GraphBuilder {
  private readonly memory: Memory
  private readonly most: number
  private readonly entries: Map<string, Entry> = new Map()
  isCut = false

  constructor(memory: Memory, most: number) {
    this.memory = memory
    this.most = most
  }

  /** Returns the entries that were not there yet. */
  add(entries: readonly Entry[]): Entry[] {
    return entries.filter(
      (entry) => this.hasRoomFor(entry.kb, entry.id) && this.entries.set(nodeId(entry.kb, entry.id), entry),
    )
  }

  /** Adds the entries that this one links to. */
  async addLinkedFrom(entry: Entry): Promise<Entry[]> {
    const added: Entry[] = []
    for (const id of linkedIds(entry)) {
      const other = this.hasRoomFor(entry.kb, id) && (await getLinked(this.memory, entry.kb, id))
      if (other) added.push(...this.add([other]))
    }
    return added
  }

  /** Adds the entries that list this one as related, and those whose claims share a term with its own. */
  async addLinkedTo({ kb, key, claim }: Entry): Promise<Entry[]> {
    const meeting = claim
      ? [{ subject: claim.subject }, { subject: claim.object }, { object: claim.subject }]
      : []
    const added: Entry[] = []
    for (const filter of [{ relatedTo: key }, ...meeting.map((part) => ({ claim: part }))]) {
      const page = await this.memory.list({ ...filter, kb, limit: FAN_IN }).catch(ignoreDeadEnd)
      this.isCut ||= Boolean(page?.cursor)
      added.push(...this.add(page?.entries ?? []))
    }
    return added
  }

  graph(): Graph {
    const nodes = new Map<string, GraphNode>()
    const edges = new Map<string, GraphEdge>()
    const link = (type: GraphEdge['type'], from: string, to: string, label: string): void => {
      // Two entries that name each other as related have one link.
      if (from !== to && !edges.has(type + to + from)) edges.set(type + from + to, { type, from, to, label })
    }
    for (const [id, entry] of this.entries) {
      const { kb, claim, supersedes, supersededBy } = entry
      nodes.set(id, { id, card: toCard(entry), isBare: isBareClaim(entry) })
      const drawn = (other: string | null): boolean => other !== null && this.entries.has(nodeId(kb, other))
      if (supersedes && drawn(supersedes))
        link('supersedes', nodeId(kb, supersedes), id, entry.conflict ? 'rival replacement' : 'replaced by')
      // One entry can replace several, and `supersedes` names only the first.
      if (supersededBy && drawn(supersededBy)) link('supersedes', id, nodeId(kb, supersededBy), 'replaced by')
      for (const other of entry.related.filter(drawn)) link('related', id, nodeId(kb, other), 'related')
      if (!claim) continue
      const [subject = '', object = ''] = [claim.subject, claim.object].map((term) => {
        const termId = JSON.stringify([kb, 'term', term])
        nodes.set(termId, { id: termId, term })
        return termId
      })
      link('claim', subject, id, claim.predicate)
      link('claim', id, object, '')
    }
    return { nodes: [...nodes.values()], edges: [...edges.values()], isCut: this.isCut }
  }

  private hasRoomFor(kb: string | undefined, id: string): boolean {
    if (this.entries.has(nodeId(kb, id))) return false
    this.isCut ||= this.entries.size >= this.most
    return this.entries.size < this.most
  }
}

export async function readNeighbourhood(memory: Memory, { kb, id }: Address): Promise<Graph> {
  const builder = new GraphBuilder(memory, MAX_NEIGHBOURS)
  let ring = builder.add([(await memory.get({ kb, id })).entry])
  for (let depth = 0; depth < 2; depth++) {
    const next: Entry[] = []
    for (const entry of ring)
      next.push(...(await builder.addLinkedFrom(entry)), ...(await builder.addLinkedTo(entry)))
    ring = next
  }
  return builder.graph()
}

export async function readGraph(memory: Memory, filters: Filters): Promise<Graph> {
  const filter = toFilter(filters)
  const builder = new GraphBuilder(memory, MAX_DRAWN)
  const found = filters.q?.trim()
    ? await searchAsTyped(memory, filters.q, filter, MAX_READ)
    : await memory.list({ ...filter, limit: MAX_READ })
  const selected = 'hits' in found ? found.hits.map(({ entry }) => entry) : found.entries
  builder.isCut = selected.length === MAX_READ
  // Replacements are few, and a large import of newer entries would push them all out of the picture.
  const isBrowsing = builder.isCut && !('hits' in found) && !filters.status
  const replaced = isBrowsing
    ? await memory.list({ ...filter, status: ['superseded'], limit: MAX_REPLACED })
    : undefined
  for (const entry of [...(replaced?.entries ?? []), ...selected]) {
    if (!entry.claim && linkedIds(entry).length === 0) continue
    builder.add([entry])
    // The loop also visits what it appends, and so follows a line of replacements to its start.
    const line = [entry]
    for (const each of line) line.push(...(await builder.addLinkedFrom(each)))
  }
  return { ...builder.graph(), unanswered: found.unanswered }
}
