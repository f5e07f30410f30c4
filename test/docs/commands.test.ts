import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { buildProgram } from '../../packages/adapter-cli/src/program.js'
import { processIo } from '../../packages/adapter-cli/src/terminal/io.js'
import { blocksIn, PAGES, parsePage } from './pages.js'

const program = buildProgram(processIo, () => {})
const optionsOf = (command) => command.createHelp().visibleOptions(command).concat(command.options)
const optionNamed = (word, command) =>
  [program, ...(command ? [command] : [])]
    .flatMap(optionsOf)
    .find(({ long, short }) => [long, short].includes(word.split('=')[0]))

/** The lines of shell blocks, and inline code. */
function linesOf(page) {
  const linesIn = (...languages) =>
    blocksIn([page], ...languages).flatMap(({ text }) => text.replaceAll('\\\n', ' ').split('\n'))
  return [
    ...linesIn('sh', 'bash', 'shell'),
    ...linesIn('console').flatMap((line) => (line.startsWith('$ ') ? line.slice(2) : [])),
    ...page.ofType('codespan').map(({ text }) => text),
  ]
}

/** The words of each simple command in a line, with quoted text blanked. */
function commandsIn(line) {
  return line
    .replace(/"[^"]*"|'[^']*'/g, 'TEXT')
    .replace(/(^|\s)#.*/, '')
    .split(/\s\|\s|&&|[;()]|\s>/)
    .map((part) => part.replace(/^\s*(\w+=\S*\s+)*(npx )?/, '').replace(/^npm start --/, 'moot'))
    .map((part) => part.split(/[\s[\]]+/).filter(Boolean))
}

function faultsOfMoot(words) {
  const at = words.findIndex(
    (word, index) => !word.startsWith('-') && !optionNamed(words[index - 1] ?? '')?.required,
  )
  const name = /^[a-z][a-z-]*$/.exec(words[at] ?? '')?.[0]
  const command = program.commands.find((each) => each.name() === name)
  if (name !== undefined && !command) return [`moot has no command ${name}`]
  const flags = words.slice(0, words.includes('--') ? words.indexOf('--') : undefined)
  return flags.flatMap((word, index) => {
    if (!/^--?[a-z][\w-]*(=|$)/i.test(word)) return []
    const option = optionNamed(word, command)
    if (!option) return `moot ${name} has no option ${word}`
    const value = /^[a-z]+$/.exec(flags[index + 1] ?? '')?.[0]
    return value && option.argChoices?.includes(value) === false ? `${word} takes no ${value}` : []
  })
}

function faultsIn(page) {
  return linesOf(page)
    .flatMap(commandsIn)
    .flatMap(([first, ...rest]) => {
      if (first === 'moot') return faultsOfMoot(rest)
      const script = first === 'npm' && rest[0] === 'run' ? rest[1] : undefined
      return script && !(script in manifest.scripts) ? `npm has no script ${script}` : []
    })
}

test.each(PAGES.map((page) => [page.name, page]))('the commands and flags in %s exist', (_, page) => {
  expect(faultsIn(page)).toEqual([])
})

test('every command is in the reference, and every flag is on some page', () => {
  const reference = PAGES.find(({ name }) => name === 'docs/cli.md').text
  const words = new Set(PAGES.flatMap(({ text }) => text.match(/--[a-z-]+/g) ?? []))
  const missing = [program, ...program.commands].flatMap((command) => [
    ...(new RegExp(`\`(moot )?${command.name()}\\b`).test(reference) ? [] : [command.name()]),
    ...command.options
      .filter(({ long, hidden }) => long && !hidden && !words.has(long))
      .map(({ long }) => `${command.name()} ${long}`),
  ])
  expect(missing).toEqual([])
})

test('a wrong command, flag, choice or script is caught', () => {
  const text = [
    'Run `moot -C here serch` or `npm run tests`.',
    '```sh\nid=$(A=1 moot search "--fine" --purge) # moot nothing\n```',
    '```console\n$ moot kb add a --writes maybe --json\nmoot said --this\n```',
  ]
  expect(faultsIn(parsePage('wrong.md', text.join('\n\n'))).sort()).toEqual([
    '--writes takes no maybe',
    'moot has no command serch',
    'moot search has no option --purge',
    'npm has no script tests',
  ])
})
