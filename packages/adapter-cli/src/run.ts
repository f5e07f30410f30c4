import { MootError, messageOf } from '@mootbook/core'
import { type Command, CommanderError } from 'commander'
import { prepareArguments, unmarked } from './arguments.js'
import { CheckFailed } from './check-failed.js'
import { isHookLine, startHook } from './commands/hook.js'
import { buildProgram } from './program.js'
import { type Io, processIo } from './terminal/io.js'
import { Terminal } from './terminal/terminal.js'
import { UsageError } from './usage-error.js'

const EXIT_REFUSED = 1
const EXIT_USAGE = 2

/** How commander ends after `--help`, `--version` or a line with no command. */
const SHOWN: readonly string[] = ['commander.help', 'commander.helpDisplayed', 'commander.version']

function sentenceOf({ code, message }: CommanderError): string {
  const [problem = '', suggestion] = unmarked(message)
    .replace(/^error: /, '')
    .split('\n(Did you mean ')
  const sentence = `${problem.charAt(0).toUpperCase()}${problem.slice(1)}.`
  if (suggestion) return `${sentence} Did you mean ${suggestion.slice(0, -1)}`
  return code === 'commander.unknownOption' ? `${sentence} To use it as text, put "--" before it.` : sentence
}

function describe(error: unknown): { code: string; message: string; status: number } {
  if (error instanceof MootError && error.code === 'SECRET') {
    const message = `${error.message} A person who is sure can add --allow-secret.`
    return { code: error.code, message, status: EXIT_REFUSED }
  }
  if (error instanceof MootError) return { code: error.code, message: error.message, status: EXIT_REFUSED }
  if (error instanceof UsageError) return { code: 'USAGE', message: error.message, status: EXIT_USAGE }
  if (error instanceof CommanderError)
    return { code: 'USAGE', message: sentenceOf(error), status: EXIT_USAGE }
  return { code: 'INTERNAL', message: messageOf(error), status: EXIT_REFUSED }
}

function usageHint(program: Command, args: readonly string[]): string {
  // `program.args` is empty when the line was refused before commander read it.
  const name = program.args[0] ?? args[0]
  const command = program.commands.find((each) => each.name() === name && name !== 'help')
  return command
    ? `Usage: moot ${name} ${command.usage()}. For more, run "moot help ${name}".`
    : 'Run "moot help" for the commands and their arguments.'
}

/** Runs one command line, and resolves to its exit status. */
export async function run(args: readonly string[], io: Io = processIo): Promise<number> {
  if (isHookLine(args, () => buildProgram(io, () => {}))) return startHook(args)
  // Read from the raw line, because parsing may stop before it gets there.
  const json = (args.includes('--') ? args.slice(0, args.indexOf('--')) : args).includes('--json')
  const terminal = new Terminal(io)
  const program = buildProgram(io, (text) =>
    json ? terminal.printJson({ text: text.trimEnd() }) : terminal.print([text.trimEnd()]),
  )
  try {
    await program.parseAsync(prepareArguments(args, program), { from: 'user' })
    return 0
  } catch (error) {
    if (error instanceof CommanderError && SHOWN.includes(error.code)) return 0
    if (error instanceof CheckFailed) return EXIT_REFUSED
    const { code, message, status } = describe(error)
    // When standard output itself has failed, only standard error can say so.
    const outputFailed = error instanceof Error && 'syscall' in error && error.syscall === 'write'
    if (outputFailed) terminal.error(`The command ran, but its output could not be written: ${message}`)
    else if (json)
      terminal.printJson({
        error: { code, message, ...(error instanceof MootError && { details: error.details }) },
      })
    else terminal.error(status === EXIT_USAGE ? `${message}\n${usageHint(program, args)}` : message)
    return status
  }
}
