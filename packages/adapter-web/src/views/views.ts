import type { Memory } from '@mootbook/core'
import type { Overview, Views } from './api.js'
import { detail } from './detail.js'
import { graph, neighbourhood } from './graph.js'
import { listing } from './listing.js'
import { queue } from './queue.js'

/** A filter offers the most used of its values. Any other is a click away, on an entry that has it. */
const MOST_CHOICES = 500

/** Everything that the page reads. It does no I/O of its own, so a static site runs it in the browser. */
export function viewsOf(memory: Memory, about: Omit<Overview, 'kbs'>): Views {
  return {
    overview: async () => ({ ...about, kbs: memory.kbs() }),
    async choices({ kb }) {
      const { topics } = await memory.topics({ kb })
      const { kinds, authors, unanswered } = await memory.facets({ kb })
      return {
        topics: topics.slice(0, MOST_CHOICES),
        kinds: kinds.slice(0, MOST_CHOICES),
        authors: authors.slice(0, MOST_CHOICES),
        unanswered,
      }
    },
    entries: (request) => listing(memory, request),
    queue: (request) => queue(memory, request),
    entry: (request) => detail(memory, request),
    neighbourhood: (request) => neighbourhood(memory, request),
    graph: (request) => graph(memory, request),
  }
}
