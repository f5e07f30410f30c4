import type { Command } from 'commander'
import { guidanceOn } from '../guidance.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

export function helpFor(program: Command): Verb {
  return {
    usage: 'help [plan|review|command]',
    summary: "how to use memory before and after a task, or a command's options",
    async run(session, [subject]) {
      const command =
        subject === undefined ? program : program.commands.find((each) => each.name() === subject)
      const text = guidanceOn(subject) ?? command?.helpInformation().trimEnd()
      if (text === undefined)
        throw new UsageError(`There is no help on "${subject}". Try plan, review or a command's name.`)
      await session.answer({ text }, () => [text])
    },
  }
}
