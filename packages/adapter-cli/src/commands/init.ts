// `moot init` and `moot doctor`. Their work and their reports are in ../setup, which no other command loads.
import { BUILT_IN_STORES, DEFAULT_STORE, STORE_OPTIONS } from '@mootbook/sdk'
import { Option } from 'commander'
import { collectList } from '../options.js'
import type { Verb } from '../session.js'
import type { InitFlags } from '../setup/index.js'

/** `--store`, and the options by which stores name a place on a server. `kb add` takes them too. */
export function storeOptions(prefix: string = ''): Option[] {
  const names = BUILT_IN_STORES.map((name) => (name === DEFAULT_STORE ? `${name} (the default)` : name))
  return [
    new Option('--store <name>', `${prefix}${names.join(', ')}, or one that your own config allows`),
    ...STORE_OPTIONS.filter(({ isOnServer }) => isOnServer).map(
      ({ flag, help }) => new Option(flag, prefix + help),
    ),
  ]
}

export const init: Verb<InitFlags> = {
  usage: 'init',
  summary: "set up the store, AGENTS.md, a git hook, and each host's MCP and hooks",
  options: () => [
    ...storeOptions(),
    new Option(
      '--host <names>',
      'claude, codex, gemini, cursor, vscode, opencode, pi, all or none (else those found)',
    ).argParser(collectList),
    new Option('--command <line>', 'how hosts run moot, if it is not on PATH'),
    new Option('--dry-run', 'show the changes, and write nothing'),
    new Option('--undo', 'take out what init added').conflicts([
      'store',
      'command',
      ...STORE_OPTIONS.map(({ field }) => field),
    ]),
  ],
  run: async (session, _, flags) => (await import('../setup/index.js')).runInit(session, flags),
}

export const doctor: Verb = {
  usage: 'doctor',
  summary: 'check the configs, stores and hosts, and say how to mend each fault',
  run: async (session) => (await import('../setup/index.js')).runDoctor(session),
}
