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
