import type { MemoryEvent } from '../../src/index.js'

/** A hand-made event, about the entry `w` unless `fields` says otherwise. */
export function event(type: string, id: string, seen: string[], fields: object = {}) {
  const envelope = { v: 1, type, id, at: '2025-01-01T00:00:00.000Z', author: `by-${id}`, seen }
  const content = ['write', 'edit', 'supersede'].includes(type) && { topics: ['t'], text: `text of ${id}` }
  return { ...envelope, ...(type !== 'write' && { entry: 'w' }), ...content, ...fields } as MemoryEvent
}

export const write = event('write', 'w', [])
