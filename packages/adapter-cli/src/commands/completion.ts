import type { Command } from 'commander'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

export function completionFor(program: Command, verbs: readonly Verb[]): Verb {
  return {
    usage: 'completion <bash|zsh|fish> [word...]',
    summary: 'print the script that completes commands in your shell, which calls back with the words typed',
    async run(session, [shell = '', ...words]) {
      const text = (await import('../completion/scripts.js')).SCRIPTS.get(shell)
      if (text === undefined)
        throw new UsageError(`There is no completion for "${shell}". Use bash, zsh or fish.`)
      if (words.length === 0) return session.answer({ text }, () => [text])
      const candidates = (await import('../completion/candidates.js')).candidatesFor(program, verbs, words)
      await session.answer({ candidates }, () => candidates.map((parts) => parts.filter(Boolean).join('\t')))
    },
  }
}
