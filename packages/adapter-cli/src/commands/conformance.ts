import { Option } from 'commander'
import { collect, unmarked } from '../arguments.js'
import { CheckFailed } from '../check-failed.js'
import type { SuiteOptions } from '../conformance/run-suite.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

function numberOption(flags: string, help: string, shape: RegExp, wanted: string): Option {
  const option = new Option(flags, help)
  return option.argParser((value) => {
    if (shape.test(unmarked(value))) return Number(unmarked(value))
    throw new UsageError(`${option.long} must be ${wanted}, not "${unmarked(value)}".`)
  })
}

export const conformance: Verb<SuiteOptions> = {
  usage: 'conformance <module>',
  summary: 'test a store, given by path, package or name, on throwaway KBs',
  options: () => [
    new Option('--only <text>', 'run one capability, or the tests whose titles hold this text'),
    new Option('--set <name=value>', 'a setting for the store; repeatable').argParser(collect),
    numberOption('--timeout <seconds>', 'for each test: 30 by default', /^[1-9]\d{0,5}$/, 'from 1 to 999999'),
    numberOption('--seed <n>', 'picks the random sequences: 1 by default', /^-?\d{1,15}$/, 'a whole number'),
  ],
  async run(session, [module = ''], options) {
    if (module.trim() === '') throw new UsageError('Name a store: a path, a package, or a built-in one.')
    if (options.set?.some((setting) => setting.indexOf('=') < 1))
      throw new UsageError('--set takes a name, "=" and a value, as in --set port=6379.')
    const { reportAsText, runSuite, summaryOf } = await import('../conformance/index.js')
    const report = await runSuite(module, session, options)
    const error = report.ok ? undefined : { code: 'CHECK_FAILED', message: summaryOf(report) }
    await session.answer({ ...report, error }, (style) => reportAsText(report, style))
    if (error) throw new CheckFailed()
  },
}
