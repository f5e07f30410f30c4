// `moot init --undo`: takes out what the journal lists, and never hides an entry by doing so.
import { messageOf } from '@mootbook/core'
import { CONFIG_FILE } from '@mootbook/node'
import { BUILT_IN, DEFAULT_STORE, isReadOnly } from '../config/built-in.js'
import { saveProjectSetting } from '../config/edit.js'
import { settingsIn } from '../config/kbs.js'
import { OWN_KB, readProjectConfig, readUserConfig } from '../config/read.js'
import { findRoot, requireCheckedOut } from '../config/root.js'
import { setUpStore } from '../config/stores.js'
import type { Draft } from '../files/drafts.js'
import { describeContents } from '../project/manage.js'
import { planCopilotApproval } from './copilot.js'
import { removeGitHook } from './git-hook.js'
import { HOSTS, hostFiles, hostsNamed } from './hosts.js'
import type { SetupResult, UndoOptions } from './init.js'
import { type FileChange, JOURNAL_FILE, Journal, openDrafts, removeAddition, runAll } from './journal.js'
import { readSetting } from './settings-file.js'

export async function undoSetup(dir: string, options: UndoOptions): Promise<SetupResult> {
  const { dryRun = false, kb = OWN_KB } = options
  const onlyFiles = options.hosts && hostsNamed(options.hosts).flatMap(hostFiles)
  const root = findRoot(dir)
  const { file } = readProjectConfig(root)
  const drafts = await openDrafts(root)
  const journal = new Journal(drafts)
  const chosen = journal.files().filter((name) => !onlyFiles || onlyFiles.includes(name))
  requireCheckedOut(root, [JOURNAL_FILE, ...chosen])

  const switched = chosen.includes(CONFIG_FILE) ? switchedKbs(journal) : []
  const reasons = await Promise.all(switched.map(({ name }) => whyConfigStays(root, name)))
  const notes = reasons.filter((reason) => reason !== undefined)
  const keepsConfig = notes.length > 0
  const names = chosen.filter((name) => name !== CONFIG_FILE || !keepsConfig)
  const madeParts: [path: string, count: number][] = []
  const undoFile = (name: string): void => {
    const kept = journal.removeAdditions(name)
    const draft = drafts.open(name)
    const { made } = journal.record(name)
    madeParts.push([draft.path, made])
    if (made > 0 && draft.text?.trim() === '') draft.text = undefined
    if (kept.length > 0)
      notes.push(`${name} keeps what was edited by hand since init added: ${kept.join(' ')}`)
    journal.forget(name)
  }
  runAll(
    names.map((name) => () => undoFile(name)),
    'Run the command again once that is mended.',
  )
  const files = journal.close()
  drafts.check()
  if (!drafts.has(JOURNAL_FILE))
    notes.push(`There is no ${JOURNAL_FILE}, where init lists what it has added.`)
  const store = configuredStore(drafts.open(CONFIG_FILE), kb) ?? DEFAULT_STORE
  const hosts = HOSTS.filter((host) => hostFiles(host).some((name) => names.includes(name)))
  const copilot = hosts.find(({ name }) => name === 'copilot')
  const approval = copilot && planCopilotApproval(root, copilot, 'remove')
  if (approval) files.push(approval.change)

  if (!dryRun) {
    drafts.save()
    approval?.save()
    for (const [path, count] of madeParts) drafts.prune(path, count - 1)
  }
  if (!onlyFiles) {
    const hook = await removeGitHook(root, dryRun, options.program)
    files.push(...hook.files)
    notes.push(...hook.notes)
  }
  for (const each of keepsConfig ? [] : switched) {
    const fields = await listSetUpFields(root, each).catch((error: unknown) => {
      notes.push(
        `Your config keeps any settings of the KB "${each.name}", since its store failed: ${messageOf(error)}`,
      )
      return []
    })
    files.push(...forgetSettings(root, each.name, fields, dryRun))
  }
  return {
    file,
    kb,
    store,
    changed: files.length > 0,
    dryRun,
    hosts: hosts.map(({ name }) => name),
    files,
    notes,
  }
}

interface SwitchedKb {
  name: string
  store: string
}

function configuredStore(config: Draft, kb: string): string | undefined {
  const store = readSetting(config, 'kbs', kb, 'store')
  return typeof store === 'string' ? store.trim().toLowerCase() : kb === OWN_KB ? DEFAULT_STORE : undefined
}

/** The KBs that can hold entries and whose store would change if the config were put back, each with its store now. */
function switchedKbs(journal: Journal): SwitchedKb[] {
  const now = journal.drafts.open(CONFIG_FILE)
  const undone = { ...now }
  for (const addition of journal.record(CONFIG_FILE).added.toReversed()) removeAddition(undone, addition)
  return Object.keys(readSetting(now, 'kbs') ?? {})
    .filter((name) => configuredStore(now, name) !== configuredStore(undone, name))
    .map((name) => ({ name, store: configuredStore(now, name) ?? '' }))
    .filter(({ store }) => !isReadOnly(store))
}

/** Resolves to undefined if the KB is known to be empty. A store that does not answer may hold entries. */
async function whyConfigStays(root: string, kb: string): Promise<string | undefined> {
  const stays = `${CONFIG_FILE} stays, since without it`
  try {
    const contents = await describeContents(root, kb, () => {})
    return contents && `${stays} the KB "${kb}", which has ${contents}, would be hidden.`
  } catch (error) {
    return `${stays} any entries of the KB "${kb}" would be hidden, and it could not be read: ${messageOf(error)}`
  }
}

/** Names the settings that a store's set-up saves. The journal is committed, so it cannot list them. */
async function listSetUpFields(root: string, kb: SwitchedKb): Promise<string[]> {
  const builtIn = BUILT_IN.get(kb.store)
  if (builtIn) return builtIn.option?.isOnServer ? [builtIn.option.field] : []
  const { settings } = await setUpStore(kb, readUserConfig(), { root, given: {}, dryRun: true })
  return Object.keys(settings)
}

/** Deletes settings of a KB from this project's section of the user's config. Those for all projects stay. */
function forgetSettings(root: string, kb: string, fields: readonly string[], dryRun: boolean): FileChange[] {
  if (fields.length === 0) return []
  const user = readUserConfig()
  const saved = settingsIn(root, { ...user, kbs: new Map() }).get(kb)?.settings ?? {}
  const removed: string[] = []
  for (const field of fields.filter((each) => saved[each])) {
    if (!dryRun) saveProjectSetting(root, kb, readUserConfig(), field)
    removed.push(`projects.${root}.kbs.${kb}.${field}: "${saved[field]}"`)
  }
  return removed.length > 0 ? [{ path: user.file, action: 'update', added: [], removed }] : []
}
