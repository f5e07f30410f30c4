// Shell completion: the scripts, and the candidates that they ask for.
import type { Command, Option } from 'commander'
import type { Verb } from '../session.js'

// Each script asks `moot` at every Tab, so a saved one never goes out of date. With no answer it offers files.

const BASH = `_moot() {
  local word rest
  COMPREPLY=()
  while IFS=$'\\t' read -r word rest; do
    [ -n "$word" ] && COMPREPLY+=("$word")
  done <<<"$(command moot completion bash -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)"
  return 0
}
complete -o default -F _moot moot`

const ZSH = `#compdef moot
_moot() {
  local -a found
  found=(\${(f)"$(command moot completion zsh -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  found=("\${(@)found/$'\\t'/:}")
  if (( $#found )) && [[ -n $found[1] ]]; then _describe moot found; else _files; fi
}
if [[ $funcstack[1] == _moot ]]; then _moot "$@"; else compdef _moot moot; fi`

const FISH = `function __moot_candidates
  set -l before (commandline -opc)
  set -e before[1]
  set -l typed (commandline -ct)
  set -l found (command moot completion fish -- $before "$typed" 2>/dev/null)
  if set -q found[1]
    printf '%s\\n' $found
  else
    __fish_complete_path "$typed"
  end
end
complete -c moot -f -a '(__moot_candidates)'`

export const SCRIPTS: ReadonlyMap<string, string> = new Map(
  Object.entries({ bash: BASH, zsh: ZSH, fish: FISH }),
)

type Candidate = [word: string, description: string]

/** In a usage such as `<id|topic>`, these stand for the user's text. Other alternatives are typed as they are. */
const PLACEHOLDERS: readonly string[] = ['id', 'member']

function undescribed(words: readonly string[]): Candidate[] {
  return words.map((word) => [word, ''])
}

function listCommands(program: Command): Candidate[] {
  return program.commands.map((command) => [command.name(), command.description()])
}

function listArguments(program: Command, command: Command, at: number, verbs: readonly Verb[]): Candidate[] {
  const verb = verbs.find(({ usage }) => usage.split(' ')[0] === command.name())
  if (at === 0 && verb?.firstWords) return undescribed(verb.firstWords())
  if (at === 1 && verb?.secondWords) return undescribed(verb.secondWords)
  const words = command.registeredArguments[at]?.name().split('|') ?? []
  if (words.length < 2 || words.some((word) => PLACEHOLDERS.includes(word))) return []
  return words.flatMap((word) => (word === 'command' ? listCommands(program) : undescribed([word])))
}

/** Returns the completions of the last of `words`, which follow `moot`. It opens no project. */
export function findCandidates(
  program: Command,
  verbs: readonly Verb[],
  words: readonly string[],
): Candidate[] {
  let command: Command | undefined
  const options = (): Option[] =>
    [...(command ? [command] : []), program].flatMap((each) => each.createHelp().visibleOptions(each))
  const findOption = (word: string): Option | undefined =>
    options().find(({ long, short }) => word === long || word === short)

  let awaited: Option | undefined
  let operands = 0
  // Bash makes three words of `--format=text`.
  for (const word of words.slice(0, -1).filter((each) => each !== '=')) {
    if (word === '--') return []
    if (awaited) awaited = undefined
    else if (word.startsWith('-')) awaited = findOption(word)?.required ? findOption(word) : undefined
    else if (command) operands++
    else {
      command = program.commands.find((each) => each.name() === word)
      if (!command) return []
    }
  }

  const typed = words.at(-1) === '=' ? '' : (words.at(-1) ?? '')
  const [, joined] = /^(--[^=]+)=/.exec(typed) ?? []
  const all = (): Candidate[] => {
    if (awaited) return undescribed(awaited.argChoices ?? [])
    if (joined)
      return undescribed(findOption(joined)?.argChoices?.map((choice) => `${joined}=${choice}`) ?? [])
    if (typed.startsWith('-'))
      return [...new Map(options().map(({ long, short, description }) => [long ?? short ?? '', description]))]
    return command ? listArguments(program, command, operands, verbs) : listCommands(program)
  }
  return all().filter(([word]) => word.startsWith(typed))
}
