import type { Command, Option } from 'commander'
import type { Verb } from '../verb.js'

export type Candidate = [word: string, description: string]

/** In a usage such as `<id|topic>`, these stand for the user's text. Other alternatives are typed as they are. */
const PLACEHOLDERS: readonly string[] = ['id', 'member']

function plain(words: readonly string[]): Candidate[] {
  return words.map((word) => [word, ''])
}

function commandsOf(program: Command): Candidate[] {
  return program.commands.map((command) => [command.name(), command.description()])
}

function argumentsAt(program: Command, command: Command, at: number, verbs: readonly Verb[]): Candidate[] {
  const verb = verbs.find(({ usage }) => usage.split(' ')[0] === command.name())
  if (at === 0 && verb?.firstWords) return plain(verb.firstWords())
  if (at === 1 && verb?.secondWords) return plain(verb.secondWords)
  const words = command.registeredArguments[at]?.name().split('|') ?? []
  if (words.length < 2 || words.some((word) => PLACEHOLDERS.includes(word))) return []
  return words.flatMap((word) => (word === 'command' ? commandsOf(program) : plain([word])))
}

/** What may stand in place of the last of `words`, which follow `moot`. It opens no project. */
export function candidatesFor(
  program: Command,
  verbs: readonly Verb[],
  words: readonly string[],
): Candidate[] {
  let command: Command | undefined
  const options = (): Option[] =>
    [...(command ? [command] : []), program].flatMap((each) => each.createHelp().visibleOptions(each))
  const named = (word: string): Option | undefined =>
    options().find(({ long, short }) => word === long || word === short)

  let awaited: Option | undefined
  let operands = 0
  // Bash makes three words of `--format=text`.
  for (const word of words.slice(0, -1).filter((each) => each !== '=')) {
    if (word === '--') return []
    if (awaited) awaited = undefined
    else if (word.startsWith('-')) awaited = named(word)?.required ? named(word) : undefined
    else if (command) operands++
    else {
      command = program.commands.find((each) => each.name() === word)
      if (!command) return []
    }
  }

  const typed = words.at(-1) === '=' ? '' : (words.at(-1) ?? '')
  const [, joined] = /^(--[^=]+)=/.exec(typed) ?? []
  const all = (): Candidate[] => {
    if (awaited) return plain(awaited.argChoices ?? [])
    if (joined) return plain(named(joined)?.argChoices?.map((choice) => `${joined}=${choice}`) ?? [])
    if (typed.startsWith('-'))
      return [...new Map(options().map(({ long, short, description }) => [long ?? short ?? '', description]))]
    return command ? argumentsAt(program, command, operands, verbs) : commandsOf(program)
  }
  return all().filter(([word]) => word.startsWith(typed))
}
