import { type Across, type Entry, type Memory, MootError, safeLine } from '@mootbook/core'
import { counted, lineOf } from '@mootbook/core/view'
import { allOption, markdownOption } from '../options.js'
import { renderEntry } from '../render/entry.js'
import { spaced } from '../render/listing.js'
import { entryAsMarkdown } from '../render/markdown.js'
import type { Verb } from '../verb.js'

/** A failure is no reason to stop, since the word may be a topic. */
async function byId(memory: Memory, id: string): Promise<Entry | MootError> {
  try {
    return (await memory.get({ id })).entry
  } catch (error) {
    if (error instanceof MootError) return error
    throw error
  }
}

/** Oldest first, to be read as a story. A topic with nothing live shows what it had. */
async function byTopic(memory: Memory, topic: string, all: boolean): Promise<Across<{ entries: Entry[] }>> {
  const { entries, unanswered } = await memory.list({ topic, all, limit: Number.MAX_SAFE_INTEGER })
  return entries.length > 0 || all ? { entries: entries.reverse(), unanswered } : byTopic(memory, topic, true)
}

export const show: Verb<{ all?: boolean; markdown?: boolean }> = {
  usage: 'show <id|topic>',
  summary: 'show an entry with its argument, or every entry of a topic',
  options: () => [allOption(), markdownOption()],
  async run(session, [target = ''], { all = false, markdown }) {
    const memory = await session.memory()
    const found = await byId(memory, target)
    const entry = found instanceof Error ? undefined : found
    const { entries, unanswered } = session.reported(await byTopic(memory, target, all))
    if (found instanceof Error && entries.length === 0) {
      const asTopic = found.code === 'NOT_FOUND' ? ' No topic has that name either.' : ''
      throw new MootError(found.code, found.message + asTopic)
    }
    await session.answer(
      { entry, entries: entries.length > 0 ? entries : undefined, unanswered },
      async (style) => {
        const render = async (each: Entry): Promise<string[]> =>
          (markdown ? entryAsMarkdown : renderEntry)(each, await lineOf(memory, each), style)
        const blocks: string[][] = []
        if (entry) blocks.push(await render(entry))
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
