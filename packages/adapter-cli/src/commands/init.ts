// `moot init`, `moot doctor` and `moot kb`. Their work is in init-run.ts, which no other command loads.
import { WRITE_MODES } from '@mootbook/core'
import { BUILT_IN_STORES, DEFAULT_STORE, STORE_OPTIONS } from '@mootbook/sdk'
import { Option } from 'commander'
import { listOption } from '../options.js'
import type { Verb } from '../session.js'
import type { InitFlags, KbFlags } from './init-run.js'

/** `--store`, and the options by which stores name a place on a server. */
function storeOptions(prefix: string = ''): Option[] {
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
  summary: "set up the store, git's history and each host, and offer what can be imported",
  options: () => [
    ...storeOptions(),
    listOption(
      '--host <names>',
      'claude, codex, gemini, copilot, opencode, pi, cursor, vscode, all or none (else those found)',
    ),
    new Option('--command <line>', 'how hosts run moot, if it is not on PATH'),
    new Option('-y, --yes', 'import what is found in the repository, but no private notes'),
    new Option('--dry-run', 'show the changes, and write nothing'),
    new Option('--undo', 'take out what init added').conflicts([
      'store',
      'command',
      'yes',
      ...STORE_OPTIONS.map(({ field }) => field),
    ]),
  ],
  run: async (session, _, flags) => (await import('./init-run.js')).runInit(session, flags),
}

export const doctor: Verb = {
  usage: 'doctor',
  summary: 'check the configs, stores and hosts, and say how to mend each fault',
  run: async (session) => (await import('./init-run.js')).runDoctor(session),
}

export const kb: Verb<KbFlags> = {
  usage: 'kb [add|list|remove] [name]',
  summary: 'list the knowledge bases, add one, or remove one from the config',
  options: () => [
    ...storeOptions('add: '),
    new Option('--path <folder>', 'add: keep it in a folder of your own, for use in every project'),
    new Option('--writes <mode>', 'add: allow in the repository and ask elsewhere, by default').choices(
      WRITE_MODES,
    ),
    new Option('--default', 'add: have it start on'),
  ],
  run: async (session, args, flags) => (await import('./init-run.js')).runKb(session, args, flags),
}
