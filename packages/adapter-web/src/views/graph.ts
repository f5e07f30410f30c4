import type { Entry, Memory } from '@mootbook/core'
import type { Address, Filters, Graph, GraphEdge, GraphNode } from './api.js'
import { cardOf } from './card.js'
import { ignoreDeadEnd, linked } from './linked.js'
import { filterOf, searchAsTyped } from './listing.js'

const MOST_NEIGHBOURS = 24
const MOST_DRAWN = 60
/** How many of the selected entries are looked at for links. */
const MOST_READ = 200
const MOST_REPLACED = 12
/** How many entries that point at one, in one way, are followed. */
const FAN_IN = 8

function nodeId(kb: string | undefined, id: string): string {
  return JSON.stringify([kb, id])
}

function linksOf({ supersedes, supersededBy, related, conflict, id }: Entry): string[] {
  const rivals = conflict ? [conflict.entry, ...conflict.sides.map((side) => side.replacement)] : []
  return [supersedes, supersededBy, ...rivals, ...related].filter(
    (link): link is string => !!link && link !== id,
  )
}

/** Gathers entries until it is full, and then draws the links among them. */
class Drawing {
  private readonly memory: Memory
  private readonly most: number
  private readonly entries: Map<string, Entry> = new Map()
  isCut: boolean = false

  constructor(memory: Memory, most: number) {
    this.memory = memory
    this.most = most
  }

  /** Gives back those that are new. */
  add(entries: readonly Entry[]): Entry[] {
    return entries.filter(
      (entry) => this.hasRoomFor(entry.kb, entry.id) && this.entries.set(nodeId(entry.kb, entry.id), entry),
    )
  }

  async addLinkedFrom(entry: Entry): Promise<Entry[]> {
    const added: Entry[] = []
    for (const id of linksOf(entry)) {
      const other = this.hasRoomFor(entry.kb, id) && (await linked(this.memory, entry.kb, id))
      if (other) added.push(...this.add([other]))
    }
    return added
  }

  /** The entries that list it as related, and the claims that meet its own. */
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
      nodes.set(id, { id, card: cardOf(entry) })
      const drawn = (other: string | null): boolean => other !== null && this.entries.has(nodeId(kb, other))
      if (supersedes && drawn(supersedes))
        link('supersedes', nodeId(kb, supersedes), id, entry.conflict ? 'rival replacement' : 'replaced by')
      // One entry can replace several, and names only one of them.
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

export async function neighbourhood(memory: Memory, { kb, id }: Address): Promise<Graph> {
  const drawing = new Drawing(memory, MOST_NEIGHBOURS)
  let ring = drawing.add([(await memory.get({ kb, id })).entry])
  for (let depth = 0; depth < 2; depth++) {
    const next: Entry[] = []
    for (const entry of ring)
      next.push(...(await drawing.addLinkedFrom(entry)), ...(await drawing.addLinkedTo(entry)))
    ring = next
  }
  return drawing.graph()
}

export async function graph(memory: Memory, filters: Filters): Promise<Graph> {
  const filter = filterOf(filters)
  const drawing = new Drawing(memory, MOST_DRAWN)
  const found = filters.q?.trim()
    ? await searchAsTyped(memory, filters.q, filter, MOST_READ)
    : await memory.list({ ...filter, limit: MOST_READ })
  const selected = 'hits' in found ? found.hits.map(({ entry }) => entry) : found.entries
  drawing.isCut = selected.length === MOST_READ
  // Replacements are few, and a large import of newer entries would push them all out of the picture.
  const isBrowsing = drawing.isCut && !('hits' in found) && !filters.status
  const replaced = isBrowsing
    ? await memory.list({ ...filter, status: ['superseded'], limit: MOST_REPLACED })
    : undefined
  for (const entry of [...(replaced?.entries ?? []), ...selected]) {
    if (!entry.claim && linksOf(entry).length === 0) continue
    drawing.add([entry])
    // The loop takes in what it adds, and so follows a line of replacements to its start.
    const line = [entry]
    for (const each of line) line.push(...(await drawing.addLinkedFrom(each)))
  }
  return { ...drawing.graph(), unanswered: found.unanswered }
}
