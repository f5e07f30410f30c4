import { Command } from 'commander'
import manifest from '../package.json' with { type: 'json' }
import { isOptionShaped, unmarked } from './arguments.js'
import { check } from './commands/check.js'
import { compact } from './commands/compact.js'
import { completionFor } from './commands/completion.js'
import { confirm } from './commands/confirm.js'
import { conformance } from './commands/conformance.js'
import { contest } from './commands/contest.js'
import { context } from './commands/context.js'
import { diff } from './commands/diff.js'
import { doc } from './commands/doc.js'
import { doctor } from './commands/doctor.js'
import { edit } from './commands/edit.js'
import { evidence } from './commands/evidence.js'
import { exportVerb } from './commands/export.js'
import { graph } from './commands/graph.js'
import { helpFor } from './commands/help.js'
import { hook } from './commands/hook.js'
import { importVerb } from './commands/import.js'
import { init } from './commands/init.js'
import { kb } from './commands/kb.js'
import { key } from './commands/key.js'
import { latest } from './commands/latest.js'
import { log } from './commands/log.js'
import { mcp } from './commands/mcp.js'
import { migrate } from './commands/migrate.js'
import { policy } from './commands/policy.js'
import { promote } from './commands/promote.js'
import { reindex } from './commands/reindex.js'
import { resolve } from './commands/resolve.js'
import { restore } from './commands/restore.js'
import { rm } from './commands/rm.js'
import { search } from './commands/search.js'
import { show } from './commands/show.js'
import { sql } from './commands/sql.js'
import { supersede } from './commands/supersede.js'
import { support } from './commands/support.js'
import { sync } from './commands/sync.js'
import { topics } from './commands/topics.js'
import { verify } from './commands/verify.js'
import { view } from './commands/view.js'
import { write } from './commands/write.js'
import { type GlobalOptions, Session } from './session.js'
import type { Io } from './terminal/io.js'
import { UsageError } from './usage-error.js'
import type { Verb } from './verb.js'

const VERBS: readonly Verb[] = [
  search,
  show,
  latest,
  topics,
  context,
  view,
  write,
  support,
  contest,
  evidence,
  supersede,
  resolve,
  edit,
  rm,
  diff,
  log,
  check,
  restore,
  confirm,
  promote,
  init,
  doctor,
  kb,
  mcp,
  hook,
  importVerb,
  exportVerb,
  migrate,
  reindex,
  compact,
  graph,
  verify,
  sync,
  key,
  policy,
  doc,
  sql,
  conformance,
]

function register(program: Command, verb: Verb, io: Io): void {
  const command = program.command(verb.usage).description(verb.summary)
  for (const option of verb.options?.() ?? []) {
    // Any value may carry the mark that lets text begin with a dash.
    command.addOption(option.required && !option.parseArg ? option.argParser(unmarked) : option)
  }
  command.allowUnknownOption(verb.takesUnknownOptions === true)
  command.allowExcessArguments().action(async () => {
    const expected = command.registeredArguments
    if (command.args.length > expected.length && !expected.at(-1)?.variadic) {
      const advice = expected.length > 0 ? ' Put quotes around text of several words.' : ''
      throw new UsageError(`Too many arguments for "moot ${verb.usage}".${advice}`)
    }
    const slip = verb.takesUnknownOptions && command.args.length > 1 && command.args.find(isOptionShaped)
    if (slip) throw new UsageError(`Unknown option '${slip}'. To use it as text, put "--" before it.`)
    const session = new Session(io, program.opts<GlobalOptions>())
    try {
      await verb.run(session, command.args.map(unmarked), command.opts())
    } finally {
      await session.close()
    }
  })
}

/** `show` is handed the text of `--help` and `--version`, which commander would print itself. */
export function buildProgram(io: Io, show: (text: string) => void): Command {
  const helpWidth = (): number => (io.isTerminal(1) && io.columns()) || 80
  const program = new Command('moot')
    .description(
      'Memory for coding agents that a team can trust: why things are as they are, and who disagrees.\n\n' +
        'Run "moot help plan" before a task, and "moot help review" after it.',
    )
    .version(manifest.version, '--version', 'print the version')
    .helpOption('-h, --help', "list a command's options")
    .option('--json', 'print one JSON object')
    .option('--kb <name>', 'use only this knowledge base, these (a,b) or all', unmarked)
    .option('-C <dir>', 'run as if started in this folder', unmarked)
    .option('--author <name>', "who speaks (else MOOT_AUTHOR, else git's user)", unmarked)
    .option(
      '--agent <name>',
      'the agent that acts for the author (else MOOT_AGENT, else the one whose shell this is)',
      unmarked,
    )
    .option('--allow-secret', 'save text that looks like a credential; never for an agent')
    .helpCommand(false)
    .configureHelp({
      showGlobalOptions: true,
      minWidthToWrap: 16,
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
    })
    .configureOutput({
      writeOut: show,
      writeErr: show,
      outputError: () => {},
      getOutHelpWidth: helpWidth,
      getErrHelpWidth: helpWidth,
      getOutHasColors: () => false,
      getErrHasColors: () => false,
    })
    .exitOverride()
  for (const verb of [...VERBS, completionFor(program, VERBS), helpFor(program)]) register(program, verb, io)
  return program
}
