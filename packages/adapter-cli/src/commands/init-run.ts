// Runs `moot init`, `moot doctor` and `moot kb` through the sdk, and prints their reports.
import { realpathSync } from 'node:fs'
import { sep } from 'node:path'
import { safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import { type AddKbOptions, addKb, listKbs, removeKb, STORE_OPTIONS } from '@mootbook/sdk'
import {
  diagnose,
  listHosts,
  type SetupOptions,
  type SetupResult,
  setUp,
  undoSetup,
} from '@mootbook/sdk/setup'
import { columns } from '../render/listing.js'
import type { Session } from '../session.js'
import { UsageError } from '../session.js'
import type { Style } from '../terminal/terminal.js'
import { listKeptImports, offerImports, showExample } from './init-offer.js'

export interface InitFlags extends Omit<SetupOptions, 'hosts'> {
  host?: string[]
  undo?: boolean
  yes?: boolean
}

export type KbFlags = Omit<AddKbOptions, 'name'>

const DONE = { create: 'Wrote', update: 'Changed', delete: 'Deleted' } as const
const PLANNED = { create: 'Would write', update: 'Would change', delete: 'Would delete' } as const
const STATUS_COLORS = { ok: 'green', warning: 'yellow', fault: 'red' } as const

/** The script that this run was started from. Forward slashes need no quoting in any shell, and Windows takes them. */
function ownScript(): string {
  return realpathSync(process.argv[1] ?? '.').replaceAll(sep, '/')
}

export async function runInit(
  session: Session,
  { host, undo = false, yes = false, ...flags }: InitFlags,
): Promise<void> {
  const hosts = host?.map((name) => name.toLowerCase())
  const known = [...(await listHosts()).map(({ name }) => name), 'all']
  if (hosts && hosts.join() !== 'none' && !(hosts.length > 0 && hosts.every((name) => known.includes(name))))
    throw new UsageError(`--host takes "none", or some of: ${known.join(', ')}.`)
  const given = STORE_OPTIONS.filter(({ field }) => field in flags)
  const stray = given.find(({ store }) => store !== (flags.store ?? given[0]?.store))
  if (stray) throw new UsageError(`${stray.flag.split(' ')[0]} goes with --store ${stray.store}.`)

  const choose: SetupOptions['choose'] = async (question, choices) => {
    session.io.write(2, choices.map((choice, index) => `${index + 1}. ${safeLine(choice)}\n`).join(''))
    const answer = (await session.io.ask(`${safeLine(question)} `))?.trim() ?? ''
    return /^\d+$/.test(answer) && choices[Number(answer) - 1] ? Number(answer) - 1 : answer || undefined
  }
  const { kb, onWarning } = session.projectOptions
  const options = { ...flags, hosts, kb, onWarning, program: ownScript() }
  if (undo) {
    const result = await undoSetup(session.dir, options)
    if (!hosts) result.notes.push(...(await listKeptImports(session)))
    return session.answer(result, (style) => formatSetup(result, true, style))
  }
  const result = await setUp(session.dir, {
    ...options,
    choose: session.terminal.isInteractive ? choose : undefined,
  })
  if (!session.isJson) await session.answer(result, (style) => formatSetup(result, false, style))
  const found = await offerImports(session, { yes, dryRun: result.dryRun })
  const example = result.dryRun ? undefined : await showExample(session)
  await session.answer({ ...result, found, example }, () => [])
}

function formatSetup(result: SetupResult, isUndo: boolean, { colors }: Style): string[] {
  const { kb, store, hosts, files, notes, dryRun } = result
  const changes = files.flatMap(({ path, action, added, removed }) => {
    if (!dryRun) return safeLine(`${DONE[action]} ${path}`)
    return [
      safeLine(`${PLANNED[action]} ${path}`),
      ...removed.map((line) => colors.red(`  - ${safeLine(line)}`)),
      ...added.map((line) => colors.green(`  + ${safeLine(line)}`)),
    ]
  })
  const state = safeLine(`The KB "${kb}" uses the store "${store}". Hosts: ${hosts.join(', ') || 'none'}.`)
  return [
    ...(changes.length > 0 ? changes : [isUndo ? 'Nothing to undo.' : 'Nothing to change.']),
    ...(isUndo ? [] : [state]),
    ...(notes.length > 0 ? ['', ...notes.map((note) => `- ${safeLine(note)}`)] : []),
  ]
}

export async function runDoctor(session: Session): Promise<void> {
  const diagnosis = await diagnose(session.dir, { kb: session.projectOptions.kb, program: ownScript() })
  const { checks } = diagnosis
  const count = (wanted: string): string =>
    counted(checks.filter(({ status }) => status === wanted).length, wanted)
  const summary = `${count('fault')}, ${count('warning')}.`
  await session.answerCheck(diagnosis, summary, ({ colors }) => [
    ...checks.flatMap(({ status, subject, message, fix }) => [
      `${colors[STATUS_COLORS[status]](status.padEnd(7))}  ${safeLine(`${subject}: ${message}`)}`,
      ...(fix ? [`         ${safeLine(fix)}`] : []),
    ]),
    summary,
  ])
}

export async function runKb(
  session: Session,
  [action = 'list', name]: string[],
  flags: KbFlags,
): Promise<void> {
  const { onWarning } = session.projectOptions
  const [stray] = Object.keys(flags)
  if (!['add', 'list', 'remove'].includes(action))
    throw new UsageError(`"${action}" is not add, list or remove.`)
  if ((action === 'list') !== (name === undefined))
    throw new UsageError(name === undefined ? `"kb ${action}" needs a name.` : '"kb list" takes no name.')
  if (action !== 'add' && stray)
    throw new UsageError(`--${stray.replace(/[A-Z]/g, '-$&').toLowerCase()} goes with "kb add".`)

  if (name === undefined) {
    const kbs = await listKbs(session.dir, { onWarning })
    const rows = kbs.map((kb) => [
      kb.name,
      kb.default ? 'on' : 'off',
      kb.store,
      kb.readOnly ? 'read-only' : `writes ${kb.writes}`,
      `${kb.owner}'s`,
    ])
    await session.answer({ kbs }, () => columns(rows))
  } else if (action === 'add') {
    const added = await addKb(session.dir, { name, ...flags, onWarning })
    const whose = flags.default ? "this project's" : 'your'
    const use = added.default
      ? 'It starts on.'
      : `Use it with --kb ${name}, or list it in ${whose} "defaultKBs".`
    await session.answer({ kb: added }, () => [safeLine(`Added "${name}" to ${added.file}. ${use}`)])
  } else {
    const removed = await removeKb(session.dir, { name, onWarning })
    await session.answer({ kb: removed }, () => [
      safeLine(`Removed "${name}" from ${removed.file}. Its entries stay where they are.`),
    ])
  }
}
