import { spawnSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { BIN, folder, project } from './support/cli.js'

const here = project()
const bin = folder()
symlinkSync(BIN, join(bin, 'moot'))
here.put('notes.jsonl', '')

const has = (program) => spawnSync(program, ['--version']).status === 0

function inShell(shell, flags, script, ...args) {
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH, TERM: 'dumb' }
  const options = { cwd: here.root, env, encoding: 'utf8', timeout: 60_000 }
  return spawnSync(shell, [...flags, '-c', script, ...args], options).stdout
}

/** zsh's pseudo-terminal types the line and a Tab into a real shell, then has it print the line as completed. */
function typedInto(start, setUp, line) {
  const script = `zmodload zsh/zpty; zpty shell "$1"
    zpty -w shell "$2; echo READY''NOW"; zpty -r shell seen '*READYNOW*'
    zpty -w shell "$3"$'\\t\\C-a'"printf '<%s>' "$'\\C-e'"; echo END''ED"; zpty -r shell seen '*ENDED*'
    print -r -- $seen; zpty -d shell`
  return /<moot>.*(?=ENDED)/.exec(inShell('zsh', ['-f'], script, 'zsh', start, setUp, line))?.[0]
}

const SHELLS = {
  bash: (line) => typedInto('bash --norc -i', 'eval "$(moot completion bash)"', line),
  zsh: (line) =>
    typedInto(
      'zsh -f -i',
      'bindkey -e; autoload compinit; compinit -u -D; eval "$(moot completion zsh)"',
      line,
    ),
  fish(line) {
    const [word] = inShell('fish', [], 'moot completion fish | source; complete -C $argv[1]', line).split(
      /[\t\n]/,
    )
    return [...line.split(' ').slice(0, -1), word].map((each) => `<${each}>`).join('')
  },
}

for (const [shell, complete] of Object.entries(SHELLS)) {
  const missing = [shell, ...(shell === 'bash' ? ['zsh'] : [])].find((program) => !has(program))
  describe.skipIf(missing)(`real ${shell}${missing ? ` (skipped: ${missing} is not installed)` : ''}`, () => {
    test.each([
      ['moot --json sea', '<moot><--json><search>'],
      ['moot search --li', '<moot><search><--limit>'],
      ['moot check --format=g', '<moot><check><--format=github>'],
      ['moot export not', '<moot><export><notes.jsonl>'],
    ])('completes %s', (line, expected) => {
      expect(complete(line)).toBe(expected)
    })
  })
}
