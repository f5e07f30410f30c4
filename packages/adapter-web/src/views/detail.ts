import type { Memory } from '@mootbook/core'
import { lineOf } from '@mootbook/core/view'
import type { Address, Detail } from './api.js'
import { cardOf } from './card.js'
import { linked } from './linked.js'
import { PAGE_SIZE } from './listing.js'

export async function detail(memory: Memory, address: Address): Promise<Detail> {
  const { entry } = await memory.get({ kb: address.kb, id: address.id })
  const { kb = memory.kb, key } = entry
  const { earlier, later } = await lineOf(memory, entry)
  const related: Detail['related'] = []
  for (const id of entry.related) {
    const other = await linked(memory, kb, id)
    related.push(other ? cardOf(other) : id)
  }
  const { entries } = await memory.list({ kb, relatedTo: key, limit: PAGE_SIZE })
  return {
    entry: { ...entry, kb },
    earlier: earlier.map((each) => cardOf(each)),
    later: later.map((each) => cardOf(each)),
    related,
    linkedFrom: entries.map((each) => cardOf(each)),
  }
}
