import { MootError, quoted } from '../errors.js'
import type { Memory } from '../memory/api.js'
import { advised } from './failure.js'

/** The KB that a model means. Unlike the library's refusal, this one names no KB that is off. */
export function namedKb(memory: Memory, typed: string): string | undefined {
  const names = memory.kbs().map(({ name }) => name)
  const plain = typed.trim().toLowerCase()
  const name = names.find((each) => each === typed) ?? names.find((each) => each.toLowerCase() === plain)
  if (name !== undefined || plain === 'all') return name ?? plain
  if (plain === 'default') return undefined
  const message = `There is no KB named ${quoted(typed)}. The KBs that are on: ${memory.scope().join(', ') || 'none'}.`
  throw advised(new MootError('NOT_FOUND', message), 'Name one of those, or leave kb out.', undefined)
}
