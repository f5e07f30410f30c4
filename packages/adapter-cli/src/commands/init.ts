import { STORE_OPTIONS } from '@mootbook/sdk'
import type { SetupRequest } from '@mootbook/sdk/setup'
import { Option } from 'commander'
import { collectList } from '../arguments.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

type InitOptions = Omit<SetupRequest, 'dir' | 'kb' | 'choose' | 'onWarning'> & { undo?: boolean }

export const init: Verb<InitOptions> = {
  usage: 'init',
  summary: "set up the store, AGENTS.md, a git hook, and each host's MCP and hooks",
  options: () => [
    new Option(
      '--store <name>',
      'jsonl (the default), claims, siyuan, postgres, or one that your own config allows',
    ),
    new Option('--notebook <id|name>', 'your SiYuan notebook for this project'),
    new Option('--shared-name <name>', "this KB's name in PostgreSQL (else from the git remote)"),
    new Option(
      '--host <names>',
      'claude, codex, gemini, cursor, vscode, opencode, pi, all or none (else those found)',
    ).argParser(collectList),
    new Option('--command <line>', 'how hosts run moot, if it is not on PATH'),
    new Option('--dry-run', 'show the changes, and write nothing'),
    new Option('--undo', 'take out what init added').conflicts([
      'store',
      'notebook',
      'sharedName',
      'command',
    ]),
  ],
  async run(session, _, options) {
    const { HOSTS, setUp, setupAsText, undo } = await import('../setup/index.js')
    const host = options.host?.map((name) => name.toLowerCase())
    const known = [...HOSTS.map(({ name }) => name), 'all']
    if (host && host.join() !== 'none' && !(host.length > 0 && host.every((name) => known.includes(name))))
      throw new UsageError(`--host takes "none", or some of: ${known.join(', ')}.`)
    const given = STORE_OPTIONS.filter(({ field }) => field in options)
    const store = options.store ?? given[0]?.store
    const stray = given.find((option) => option.store !== store)
    if (stray) throw new UsageError(`${stray.flag.split(' ')[0]} goes with --store ${stray.store}.`)
    const choose = async (
      question: string,
      choices: readonly string[],
    ): Promise<number | string | undefined> => {
      session.terminal.notice(choices.map((choice, index) => `${index + 1}. ${choice}`))
      const answer = (await session.io.ask(`${question} `))?.trim() || undefined
      return /^\d+$/.test(answer ?? '') && choices[Number(answer) - 1] ? Number(answer) - 1 : answer
    }

    const { kb, onWarning } = session.projectOptions
    const request = {
      ...options,
      store,
      host,
      kb,
      onWarning,
      dir: session.dir,
      choose: session.terminal.isInteractive ? choose : undefined,
    }
    const result = await (options.undo ? undo : setUp)(request)
    await session.answer(result, (style) => setupAsText(result, options.undo === true, style))
  },
}
