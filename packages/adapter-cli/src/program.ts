// The table of commands, and the parsing and error reporting that they all share.

import { MootError, messageOf } from '@mootbook/core'
import { planGuidance, reviewGuidance, type Spelling } from '@mootbook/core/view'
import { Command, CommanderError, Help, type Option } from 'commander'
import manifest from '../package.json' with { type: 'json' }
import { hook, isHookLine, startHook } from './commands/hook.js'
import { doctor, init, kb } from './commands/init.js'
import { READ_VERBS } from './commands/read.js'
import { REVIEW_VERBS } from './commands/review.js'
import { SERVE_VERBS } from './commands/serve.js'
import { graph, show } from './commands/show.js'
import { SIGNING_VERBS } from './commands/signing.js'
import { STORE_VERBS } from './commands/store.js'
import { exportVerb, importVerb, migrate, promote } from './commands/transfer.js'
import { WRITE_VERBS } from './commands/write.js'
import { MARK, OPTION_SHAPE, prepareArguments, unmark } from './options.js'
import { CheckFailed, type GlobalOptions, Session, UsageError, type Verb } from './session.js'
import type { Io } from './terminal/io.js'
import { Terminal } from './terminal/terminal.js'

/** Under their headings in `moot help`. To add a command, add an entry to the list of its family. */
const FAMILIES: Readonly<Record<string, readonly Verb[]>> = {
  'Reading:': [...READ_VERBS, show, graph],
  'Changing entries:': WRITE_VERBS,
  'Reviewing:': REVIEW_VERBS,
  'Setting up and serving:': [init, doctor, kb, hook, ...SERVE_VERBS],
  'Moving memory in and out:': [promote, importVerb, exportVerb, migrate],
  'Signed KBs:': SIGNING_VERBS,
  'Stores:': STORE_VERBS,
}
const VERBS: readonly Verb[] = Object.values(FAMILIES).flat()
/** `moot help` opens with these. */
const EVERYDAY: readonly string[] = ['init', 'search', 'show', 'write', 'contest', 'resolve', 'view']

const EXIT_REFUSED = 1
const EXIT_USAGE = 2
/** The codes that commander throws after `--help`, `--version` or a line with no command. */
const HELP_CODES: readonly string[] = ['commander.help', 'commander.helpDisplayed', 'commander.version']

/** How the guidance of `moot help plan` and `moot help review` spells each step. */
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
function helpVerbs(program: Command): Verb[] {
  return [
    {
      usage: 'completion <bash|zsh|fish> [word...]',
      summary:
        'print the script that completes commands in your shell, which calls back with the words typed',
      async run(session, [shell = '', ...words]) {
        const { SCRIPTS, findCandidates } = await import('./commands/completion.js')
        const text = SCRIPTS.get(shell)
        if (text === undefined)
          throw new UsageError(`There is no completion for "${shell}". Use bash, zsh or fish.`)
        if (words.length === 0) return session.answer({ text }, () => [text])
        const candidates = findCandidates(program, VERBS, words)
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

/** Has the option drop the mark that lets its value begin with a dash. */
function acceptMarkedValue(option: Option): Option {
  const { parseArg = (value: string) => value } = option
  return option.required ? option.argParser((value, earlier) => parseArg(unmark(value), earlier)) : option
}

function addVerb(program: Command, verb: Verb, io: Io, heading: string = 'Help:'): void {
  const command = program.command(verb.usage).description(verb.summary).helpGroup(heading)
  for (const option of verb.options?.() ?? []) command.addOption(acceptMarkedValue(option))
  command.allowUnknownOption(verb.takesUnknownOptions === true)
  command.allowExcessArguments().action(async () => {
    const { args, registeredArguments: expected } = command
    if (args.length > expected.length && !expected.at(-1)?.variadic) {
      const advice = expected.length > 0 ? ' Put quotes around text of several words.' : ''
      throw new UsageError(`Too many arguments for "moot ${verb.usage}".${advice}`)
    }
    const stray = verb.takesUnknownOptions && args.length > 1 && args.find((word) => OPTION_SHAPE.test(word))
    if (stray) throw new UsageError(`Unknown option '${stray}'. To use it as text, put "--" before it.`)
    const session = new Session(io, program.opts<GlobalOptions>())
    try {
      await verb.run(session, args.map(unmark), command.opts())
    } finally {
      await session.close()
    }
  })
}

/** Returns the command that the line names, unless the line asks for help. */
function findVerb({ options }: Command, args: readonly string[]): Verb | undefined {
  if (args.includes('--help') || args.includes('-h')) return undefined
  const takesValue = (word?: string): boolean =>
    options.some(
      ({ required, long, short }) => required && word !== undefined && [long, short].includes(word),
    )
  const name = args.find((word, at) => !word.startsWith('-') && !takesValue(args[at - 1]))
  return verbNamed(name)
}

function verbNamed(name: string | undefined): Verb | undefined {
  return VERBS.find(({ usage }) => usage.split(' ')[0] === name)
}

function addAllVerbs(program: Command, io: Io): void {
  const everyday = EVERYDAY.flatMap((name) => verbNamed(name) ?? [])
  for (const verb of everyday) addVerb(program, verb, io, 'Everyday:')
  for (const [heading, verbs] of Object.entries(FAMILIES))
    for (const verb of verbs) if (!everyday.includes(verb)) addVerb(program, verb, io, heading)
  for (const verb of helpVerbs(program)) addVerb(program, verb, io)
}

/** Commander lists the options first, and a newcomer wants the commands. */
function formatHelp(command: Command, helper: Help): string {
  const text = Help.prototype.formatHelp.call(helper, command, helper)
  return command.parent ? text : text.replace(/(\nOptions:\n.*?\n)(\n.*)/s, '$2$1')
}

/**
 * Adds only the command that `args` names, if they name one, because adding all takes a few milliseconds.
 * `print` is handed the text of `--help` and `--version`, which commander would print itself.
 */
export function buildProgram(io: Io, print: (text: string) => void, args: readonly string[] = []): Command {
  const helpWidth = (): number => (io.isTerminal(1) && io.columns()) || 80
  const program = new Command('moot')
    .description(
      'Memory for coding agents that a team can trust: why things are as they are, and who disagrees.\n\n' +
        'Run "moot help plan" before a task, and "moot help review" after it.',
    )
    .version(manifest.version, '--version', 'print the version')
    .helpOption('-h, --help', "list a command's options")
    .option('--json', 'print one JSON object')
    .option('--kb <name>', 'use only this knowledge base, these (a,b) or all', unmark)
    .option('-C <dir>', 'run as if started in this folder', unmark)
    .option('--author <name>', "who speaks (else MOOT_AUTHOR, else git's user)", unmark)
    .option(
      '--agent <name>',
      'the agent that acts for the author (else MOOT_AGENT, else the one whose shell this is)',
      unmark,
    )
    .option('--allow-secret', 'save text that looks like a credential; never for an agent')
    .helpCommand(false)
    .configureHelp({
      formatHelp,
      showGlobalOptions: true,
      minWidthToWrap: 16,
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
    })
    .configureOutput({
      writeOut: print,
      writeErr: print,
      outputError: () => {},
      getOutHelpWidth: helpWidth,
      getErrHelpWidth: helpWidth,
    })
    .exitOverride()
  const named = findVerb(program, args)
  if (named) addVerb(program, named, io)
  else addAllVerbs(program, io)
  return program
}

function rewordParserError({ code, message }: CommanderError): string {
  const [problem = '', suggestion] = message
    .replaceAll(MARK, '')
    .replace(/^error: /, '')
    .split('\n(Did you mean ')
  const sentence = `${problem.charAt(0).toUpperCase()}${problem.slice(1)}.`
  if (suggestion) return `${sentence} Did you mean ${suggestion.slice(0, -1)}`
  return code === 'commander.unknownOption' ? `${sentence} To use it as text, put "--" before it.` : sentence
}

/** Returns the error as `--json` prints it. */
function describeError(error: unknown): { code: string; message: string; details?: unknown } {
  if (error instanceof UsageError) return { code: 'USAGE', message: error.message }
  if (error instanceof CommanderError) return { code: 'USAGE', message: rewordParserError(error) }
  if (!(error instanceof MootError)) return { code: 'INTERNAL', message: messageOf(error) }
  const advice = error.code === 'SECRET' ? ' A person who is sure can add --allow-secret.' : ''
  return { code: error.code, message: error.message + advice, details: error.details }
}

function usageHint(program: Command, args: readonly string[]): string {
  // `program.args` is empty when the line was refused before commander read it.
  const name = program.args[0] ?? args[0]
  const command = program.commands.find((each) => each.name() === name && name !== 'help')
  return command
    ? `Usage: moot ${name} ${command.usage()}. For more, run "moot help ${name}".`
    : 'Run "moot help" for the commands and their arguments.'
}

export async function runProgram(args: readonly string[], io: Io): Promise<number> {
  const terminal = new Terminal(io)
  // Read from the raw line, because parsing may stop before it gets there.
  const isJson = (args.includes('--') ? args.slice(0, args.indexOf('--')) : args).includes('--json')
  const print = (text: string): void =>
    isJson ? terminal.printJson({ text: text.trimEnd() }) : terminal.print([text.trimEnd()])
  const program = buildProgram(io, print, args)
  if (isHookLine(args, () => program)) return startHook(args, io)
  try {
    await program.parseAsync(prepareArguments(args, program), { from: 'user' })
    return 0
  } catch (thrown) {
    if (thrown instanceof CommanderError && HELP_CODES.includes(thrown.code)) return 0
    if (thrown instanceof CheckFailed) return EXIT_REFUSED
    const error = describeError(thrown)
    const isUsage = error.code === 'USAGE'
    // When standard output itself has failed, only standard error can say so.
    if (thrown instanceof Error && 'syscall' in thrown && thrown.syscall === 'write')
      terminal.error(`The command ran, but its output could not be written: ${error.message}`)
    else if (isJson) terminal.printJson({ error })
    else terminal.error(isUsage ? `${error.message}\n${usageHint(program, args)}` : error.message)
    return isUsage ? EXIT_USAGE : EXIT_REFUSED
  }
}
