// What the page reads from memory. None of it does I/O of its own, so a static site runs it in the browser.

import { digest, type Entry, type Memory, MootError, type ValueCount } from '@mootbook/core'
import { type Inbox, LookAlikes, WAIT_REASONS } from '@mootbook/core/driver'
import { followReplacements } from '@mootbook/core/view'
import type { Address, Card, CodeChange, Detail, InboxPart, Overview, Views } from './api.js'
import {
  getLinked,
  listCards,
  PAGE_SIZE,
  readCapabilities,
  searchCommits,
  toCard,
  toCards,
  toFilter,
} from './cards.js'
import { readGraph, readNeighbourhood } from './graph.js'
import { buildTree } from './tree.js'

/** A filter offers this many of its most used values. Any other is a click away, on an entry that has it. */
const MAX_CHOICES = 500
/** How many entries each part of the inbox shows at first, so that no long part hides the others. */
export const PART_SIZE = 10

/** What only the server knows. A static site holds no code, no names of other files, and no events. */
export interface Repository extends Pick<Views, 'history' | 'branch'> {
  /** Changes with the settings, and with each commit or switch of branch. */
  stamp(): string
  listFiles(): Promise<string[] | undefined>
  compareCode(entry: Entry): Promise<CodeChange[]>
}

/** Stands for the code that a person was shown, so that they confirm no other. */
export function stampCode(code: readonly CodeChange[]): string {
  return digest(JSON.stringify(code.map(({ now }) => now)))
}

export function toLines(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || [])
}

async function refuse(): Promise<never> {
  throw new MootError('UNSUPPORTED', 'This copy holds no history. "moot view" in the repository shows it.')
}

export function createViews(
  memory: Memory,
  inbox: Inbox,
  about: Omit<Overview, 'kbs' | 'home'>,
  repository?: Repository,
): Views {
  return {
    async overview() {
      const kbs = memory.kbs().map(async (kb) => ({ ...kb, can: await readCapabilities(memory, kb.name) }))
      return { ...about, home: memory.kb, kbs: await Promise.all(kbs) }
    },
    async pulse() {
      const { total, stamp } = await inbox.count()
      return { total, stamp: digest(stamp + repository?.stamp()) }
    },
    async choices(request) {
      const { kb, status, all } = toFilter(request)
      const count = async (by: 'topic' | 'kind' | 'author'): Promise<ValueCount[]> =>
        (await memory.count({ by, kb, status, all })).counts.slice(0, MAX_CHOICES)
      return { topics: await count('topic'), kinds: await count('kind'), authors: await count('author') }
    },
    entries: (request) => listCards(memory, request),
    commits: (request) => searchCommits(memory, request),
    async inbox({ kb, ...limits }) {
      const { counts, unanswered } = await inbox.count({ kb })
      const parts: InboxPart[] = []
      for (const reason of WAIT_REASONS.filter((each) => counts[each] > 0)) {
        const { entries } = await inbox.list({ kb, reason, limit: Number(limits[reason] ?? PART_SIZE) })
        parts.push({ reason, count: counts[reason], cards: toCards(entries) })
      }
      return { parts, unanswered }
    },
    async pairs({ kb, limit }) {
      const { pairs, hasMore } = await inbox.lookAlikes({ kb, limit: Number(limit ?? PAGE_SIZE) })
      return { pairs: pairs.map(({ why, entries }) => ({ why, cards: toCards(entries) })), hasMore }
    },
    entry: (request) => readDetail(memory, request, repository),
    async alikes({ kb, id }) {
      const { entry } = await memory.get({ kb, id })
      const store = await memory.store({ kb: entry.kb })
      const pairs = store.capabilities.readOnly ? [] : await new LookAlikes(store).of(entry)
      return pairs.map(({ why, entries: [, other] }) => ({ why, entry: other }))
    },
    neighbourhood: (request) => readNeighbourhood(memory, request),
    graph: (request) => readGraph(memory, request),
    async tree({ kb, file = '' }) {
      const [places, files] = await Promise.all([inbox.places({ kb }), repository?.listFiles()])
      return { rows: buildTree(places, files, file), unanswered: places.unanswered }
    },
    async context({ query = '', files = '' }) {
      const paths = toLines(files)
      const { text, entries, unanswered } = await memory.context({
        ...(query.trim() !== '' && { query }),
        ...(paths.length > 0 && { files: paths }),
      })
      return { text, cards: toCards(entries), unanswered }
    },
    history: repository?.history ?? refuse,
    branch: repository?.branch ?? refuse,
  }
}

async function readDetail(
  memory: Memory,
  address: Address,
  repository: Repository | undefined,
): Promise<Detail> {
  const { entry } = await memory.get({ kb: address.kb, id: address.id })
  const { kb = memory.kb, key } = entry
  async function readLinks(ids: readonly string[] = []): Promise<(Card | string)[]> {
    const links: (Card | string)[] = []
    for (const id of ids) {
      const other = await getLinked(memory, kb, id)
      links.push(other ? toCard(other) : id)
    }
    return links
  }
  const { earlier, later } = await followReplacements(memory, entry)
  const { entries } = await memory.list({ kb, relatedTo: key, limit: PAGE_SIZE })
  return {
    entry: { ...entry, kb },
    earlier: toCards(earlier),
    later: toCards(later),
    merged: (await readLinks(entry.alsoSupersedes)).filter((link) => typeof link !== 'string'),
    related: await readLinks(entry.related),
    linkedFrom: toCards(entries),
    code: (await repository?.compareCode(entry)) ?? [],
  }
}
