import { type Across, type Entry, type Memory, MootError, safeLine } from '@mootbook/core'
import { counted, followReplacements } from '@mootbook/core/view'
import { allOption, filterOptions, type ListingOptions, markdownOption, toFilter } from '../options.js'
import { spaced } from '../render/listing.js'
import type { Verb } from '../session.js'

export const show: Verb<{ all?: boolean; markdown?: boolean }> = {
  usage: 'show <id|topic>',
  summary: 'show an entry with its argument, or every entry of a topic',
  options: () => [allOption(), markdownOption()],
  async run(session, [target = ''], { all = false, markdown }) {
    const memory = await session.memory()
    const found = await findEntry(memory, target)
    const entry = found instanceof Error ? undefined : found
    const { entries, unanswered } = session.reported(await listTopic(memory, target, all))
    if (found instanceof Error && entries.length === 0) {
      const asTopic = found.code === 'NOT_FOUND' ? ' No topic has that name either.' : ''
      throw new MootError(found.code, found.message + asTopic)
    }
    await session.answer(
      { entry, entries: entries.length > 0 ? entries : undefined, unanswered },
      async (style) => {
        const { entryAsMarkdown, renderEntry } = await import('../render/entry.js')
        // The entries of a topic may all be in one chain, which each `get` would fold again.
        const listed = new Map(entries.map((each) => [`${each.kb} ${each.id}`, each]))
        const get = async (request: { id: string; kb?: string }): Promise<{ entry: Entry }> => ({
          entry: listed.get(`${request.kb} ${request.id}`) ?? (await memory.get(request)).entry,
        })
        const render = async (each: Entry): Promise<string[]> =>
          (markdown ? entryAsMarkdown : renderEntry)(each, await followReplacements({ get }, each), style)
        const blocks = entry ? [await render(entry)] : []
        if (entries.length > 0 && !markdown) {
          const count = counted(entries.length, 'entry', 'entries')
          blocks.push([`${style.colors.dim('topic:')} ${style.colors.blue(safeLine(target))} (${count})`])
        }
        for (const each of entries) blocks.push(await render(each))
        return spaced(blocks, true)
      },
    )
  },
}

/** Returns an error instead of throwing it, since the word may still be a topic. */
async function findEntry(memory: Memory, id: string): Promise<Entry | MootError> {
  try {
    return (await memory.get({ id })).entry
  } catch (error) {
    if (error instanceof MootError) return error
    throw error
  }
}

/** Oldest first. A topic with no live entry gives its retracted and superseded ones. */
async function listTopic(memory: Memory, topic: string, all: boolean): Promise<Across<{ entries: Entry[] }>> {
  const { entries, unanswered } = await memory.list({ topic, all, limit: Number.MAX_SAFE_INTEGER })
  return entries.length > 0 || all
    ? { entries: entries.reverse(), unanswered }
    : listTopic(memory, topic, true)
}

export const graph: Verb<ListingOptions & { markdown?: boolean }> = {
  usage: 'graph',
  summary: 'list every claim by subject and predicate, with its rivals and contests',
  options: () => [...filterOptions(), markdownOption()],
  async run(session, _, { markdown, ...options }) {
    const memory = await session.memory()
    const page = session.reported(await memory.list({ ...toFilter(options), limit: Number.MAX_SAFE_INTEGER }))
    const entries = page.entries.reverse()
    await session.answer({ entries }, async (style) => {
      const { graphAsMarkdown, renderGraph } = await import('../render/entry.js')
      if (markdown) return graphAsMarkdown(entries)
      return entries.length === 0 && style.roomy ? ['No entries.'] : renderGraph(entries, style)
    })
  },
}
