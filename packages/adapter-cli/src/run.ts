import { MootError, messageOf } from '@mootbook/core'
import { CommanderError } from 'commander'
import { prepareArguments } from './arguments.js'
import { buildProgram } from './program.js'
import { printError, printJson } from './terminal/output.js'
import { UsageError } from './usage-error.js'

const EXIT_REFUSED = 1
const EXIT_USAGE = 2

function describe(error: unknown): { code: string; message: string; status: number } {
  if (error instanceof MootError) return { code: error.code, message: error.message, status: EXIT_REFUSED }
  if (error instanceof UsageError || error instanceof CommanderError) {
    const message = error.message.replace(/^error: /, '').replaceAll('\n', ' ')
    return { code: 'USAGE', message, status: EXIT_USAGE }
  }
  return { code: 'INTERNAL', message: messageOf(error), status: EXIT_REFUSED }
}

/** Runs one command line, and resolves to its exit status. */
export async function run(args: readonly string[]): Promise<number> {
  const program = buildProgram()
  try {
    await program.parseAsync(prepareArguments(args, program), { from: 'user' })
    return 0
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0
    const { code, message, status } = describe(error)
    // Read from the raw line, because parsing may have stopped before it got there.
    const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args
    // When standard output itself has failed, only standard error can say so.
    if (
      options.includes('--json') &&
      !(error instanceof Error && 'syscall' in error && error.syscall === 'write')
    )
      printJson({ error: { code, message } })
    else
      printError(
        status === EXIT_USAGE ? `${message}\nRun "moot help" for the commands and their arguments.` : message,
      )
    return status
  }
}
