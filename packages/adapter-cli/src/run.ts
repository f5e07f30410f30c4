import { startHook } from './commands/hook.js'
import { type Io, processIo } from './terminal/io.js'

/** Runs one command line, and resolves to its exit status. */
export async function run(args: readonly string[], io: Io = processIo): Promise<number> {
  // A hook runs before every prompt and tool call, so it does not wait for the other commands to load.
  if (args[0] === 'hook' && !args.includes('--help') && !args.includes('-h')) return startHook(args, io)
  return (await import('./program.js')).runProgram(args, io)
}
