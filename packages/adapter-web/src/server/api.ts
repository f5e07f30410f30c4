import { basename } from 'node:path'
import { MootError } from '@mootbook/core'
import type { Answer, Change, Views } from '../views/api.js'
import { viewsOf } from '../views/views.js'
import type { Changes } from './changes.js'
import type { OpenMemory } from './open-memory.js'

/** Answers `POST /api/<name>`. Reads are posted too, since a pasted query can outgrow an address. */
export async function callApi(
  name: string,
  body: Record<string, unknown>,
  memory: OpenMemory,
  changes: Changes,
): Promise<unknown> {
  if (name === 'change') return changes.make(body as unknown as Change)
  if (name === 'answer') return changes.answer(body as unknown as Answer)
  for (const [field, value] of Object.entries(body))
    if (typeof value !== 'string')
      throw new MootError('INVALID_INPUT', `${JSON.stringify(field)} must be a string.`)
  return memory.use((project): Promise<unknown> => {
    const views = viewsOf(project, { name: basename(project.root) })
    if (!Object.hasOwn(views, name)) throw new MootError('NOT_FOUND', 'There is no such call.')
    return views[name as keyof Views](body as never)
  })
}
