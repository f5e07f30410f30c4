import { planGuidance, reviewGuidance, type Spelling } from '@mootbook/core/view'
import type { Command } from 'commander'
import { UsageError, type Verb } from '../session.js'

const AS_COMMANDS: Spelling = {
  search: 'moot search "why do webhooks retry?"',
  topics: 'moot topics',
  read: 'moot show <id|topic>',
  write: 'moot write <topics> "<text>" --evidence <ref>',
  support: 'moot support <id> "<what you saw>"',
  contest: 'moot contest <id> "<why>" --evidence <ref>',
  supersede: 'moot supersede <id> "<what holds now, and why>"',
  edit: 'moot edit <id> "<text>"',
  confirm: 'moot confirm <id>',
}

function helpText(program: Command, subject: string | undefined): string {
  // The lines that `moot init` adds to AGENTS.md send an agent to these two.
  if (subject === 'plan')
    return `${planGuidance(AS_COMMANDS)}\n\nWhen the task is done, run: moot help review`
  if (subject === 'review') return reviewGuidance(AS_COMMANDS)
  const command = subject === undefined ? program : program.commands.find((each) => each.name() === subject)
  if (command) return command.helpInformation().trimEnd()
  throw new UsageError(`There is no help on "${subject}". Try plan, review or a command's name.`)
}

/** The commands that describe the other commands. */
export function helpVerbs(program: Command, verbs: readonly Verb[]): Verb[] {
  return [
    {
      usage: 'completion <bash|zsh|fish> [word...]',
      summary:
        'print the script that completes commands in your shell, which calls back with the words typed',
      async run(session, [shell = '', ...words]) {
        const { SCRIPTS, findCandidates } = await import('./completion.js')
        const text = SCRIPTS.get(shell)
        if (text === undefined)
          throw new UsageError(`There is no completion for "${shell}". Use bash, zsh or fish.`)
        if (words.length === 0) return session.answer({ text }, () => [text])
        const candidates = findCandidates(program, verbs, words)
        await session.answer({ candidates }, () =>
          candidates.map((parts) => parts.filter(Boolean).join('\t')),
        )
      },
    },
    {
      usage: 'help [plan|review|command]',
      summary: "how to use memory before and after a task, or a command's options",
      async run(session, [subject]) {
        const text = helpText(program, subject)
        await session.answer({ text }, () => [text])
      },
    },
  ]
}
