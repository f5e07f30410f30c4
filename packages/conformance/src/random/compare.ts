import type { MemoryStore } from '@mootbook/core'
import { assertRejects, assertSame } from '../support/assertions.js'
import { found, idsOf, listAll, read } from '../support/entries.js'
import { actualView, currentVersion, expectedView, isLive, type Note } from './model.js'

export async function compareEntry(store: MemoryStore, note: Note): Promise<void> {
  if (note.fate === 'removed')
    await assertRejects('NOT_FOUND', () => store.get({ id: note.id }), `get ${note.id}`)
  else assertSame(actualView(await read(store, note.id)), expectedView(note), `get ${note.id}`)
}

export async function compareStore(store: MemoryStore, notes: readonly Note[]): Promise<void> {
  const shown = notes.filter(({ fate }) => fate !== 'removed')
  const live = notes.filter(isLive)
  const listed = await listAll(store, { all: true, limit: 7 })
  assertSame(
    Object.fromEntries(listed.map((entry) => [entry.id, actualView(entry)])),
    Object.fromEntries(shown.map((note) => [note.id, expectedView(note)])),
    'list with all',
  )
  assertSame(idsOf(await listAll(store)).sort(), idsOf(live).sort(), 'list')

  const counts: Record<string, number> = {}
  for (const { topic } of live) counts[topic] = (counts[topic] ?? 0) + 1
  const { topics } = await store.topics()
  assertSame(Object.fromEntries(topics.map(({ topic, count }) => [topic, count])), counts, 'topics')

  for (const note of notes) {
    const answers = note.fate === 'removed' ? [] : [currentVersion(note)].filter(isLive)
    assertSame(idsOf(await found(store, note.text)), idsOf(answers), `search for ${note.text}`)
  }
}
