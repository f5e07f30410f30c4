import { join } from 'node:path'
import { fold, parseQuery, rankEntries } from '@mootbook/core'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { makeProject } from '../project.js'
import { seeded } from '../text.js'
import { byAuthor, eventsOf } from './events.js'
import { DEPTH } from './metrics.js'
import { POSTGRES } from './postgres.js'
import type { Document, RetrievalSet } from './sets.js'
import type { System } from './system.js'

const DISTRACTOR_LENGTH = 400
/** Words copied at a time: enough for real pairs of words, too few to copy an answer. */
const SCRAP = 3

/** The sets as one, scattered among distractors that are made of their own words. */
export function crowded(sets: readonly RetrievalSet[], distractors: number): RetrievalSet {
  const random = seeded(1)
  const real = sets.flatMap(({ documents }, set) =>
    documents.map(({ id, text }) => ({ id: `${set}/${id}`, text })),
  )
  const words = real.flatMap(({ text }) => text.split(/\s+/))
  const made = Array.from({ length: distractors }, (_, index): Document => {
    const scraps: string[] = []
    for (let length = 0; length < DISTRACTOR_LENGTH; length += scraps.at(-1)?.length || 1) {
      const start = Math.floor(random() * words.length)
      scraps.push(words.slice(start, start + SCRAP).join(' '))
    }
    return { id: `distractor/${index}`, text: scraps.join(' ') }
  })
  const documents = [...real, ...made]
    .map((document) => ({ document, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ document }) => document)
  const queries = sets.flatMap((each, set) =>
    each.queries.map(({ text, answers }) => ({
      text,
      answers: new Map([...answers].map(([id, grade]) => [`${set}/${id}`, grade])),
    })),
  )
  const name = `${sets[0]?.group} among ${distractors.toLocaleString('en')}`
  return { name, group: name, documents, queries }
}

/** The stores, each given its history whole, and the same ranking with no short cut: every match is scored. */
export const CROWD_SYSTEMS: readonly System[] = [
  {
    name: 'jsonl',
    async load(documents, root) {
      makeProject(root, 'jsonl', eventsOf(documents))
      return byAuthor(createJsonlStore({ root, cacheDir: join(root, 'cache') }))
    },
  },
  POSTGRES,
  {
    name: 'exhaustive',
    async load(documents) {
      const entries = fold(eventsOf(documents))
      const ids = new Map(entries.map(({ key, author }) => [key, author]))
      return {
        async search(query) {
          const { plain } = parseQuery(query)
          return (plain ? rankEntries(entries, plain) : [])
            .slice(0, DEPTH)
            .map(({ key }) => ids.get(key) ?? key)
        },
        close: async () => {},
      }
    },
  },
]
