import { messageOf } from '@mootbook/core'
import { DEFAULT_STORE, STORE_OPTIONS } from '../config/built-in.js'
import { saveProjectSetting } from '../config/edit.js'
import { settingsIn } from '../config/kbs.js'
import { OWN_KB, readProjectConfig, readUserConfig } from '../config/read.js'
import { findRoot, requireCheckedOut } from '../config/root.js'
import type { Drafts } from '../files/drafts.js'
import { describeContents } from '../project/manage.js'
import { takeBack } from './files/additions.js'
import { fieldOf, settingsOf } from './files/settings.js'
import { findTextLinks, LinkedDrafts } from './files/text-links.js'
import { removeGitHook } from './git-hook/install.js'
import { filesOf, HOSTS } from './hosts.js'
import { CONFIG_FILE, JOURNAL_FILE, Journal, KNOWN_FILES } from './journal.js'
import { hostsNamed, runAll, type SetupRequest, type SetupResult } from './request.js'

function storeIn(settings: unknown, kb: string): string | undefined {
  const store = fieldOf(settings, 'kbs', kb, 'store')
  return typeof store === 'string' ? store.trim() : kb === OWN_KB ? DEFAULT_STORE : undefined
}

/** The KBs whose store would change if the config were put back, with the store that they have now. */
function switchedKbs(drafts: Drafts, journal: Journal): [kb: string, store: string | undefined][] {
  const trial = { ...drafts.open(CONFIG_FILE) }
  const now = settingsOf(trial)
  for (const addition of journal.recordOf(CONFIG_FILE).added.toReversed()) takeBack(trial, addition)
  return Object.keys(fieldOf(now, 'kbs') ?? {})
    .filter((kb) => storeIn(now, kb) !== storeIn(settingsOf(trial), kb))
    .map((kb) => [kb, storeIn(now, kb)])
}

/** Why the config must stay, if it must. A store that does not answer may hold entries. */
async function objectionTo(root: string, kb: string): Promise<string | undefined> {
  const stays = `${CONFIG_FILE} stays, since without it`
  try {
    const contents = await describeContents(root, kb, () => {})
    return contents && `${stays} the KB "${kb}", which has ${contents}, would be hidden.`
  } catch (error) {
    return `${stays} any entries of the KB "${kb}" would be hidden, and it could not be read: ${messageOf(error)}`
  }
}

/** Takes out what init added: everything, or only the files of some hosts. */
export async function undo(request: SetupRequest): Promise<SetupResult> {
  const { dryRun = false, kb = OWN_KB, host } = request
  const root = findRoot(request.dir)
  const { file } = readProjectConfig(root, () => {})
  const drafts = new LinkedDrafts(root, await findTextLinks(root, KNOWN_FILES))
  const journal = new Journal(drafts)
  const chosen = journal.files().filter((name) => !host || hostsNamed(host).flatMap(filesOf).includes(name))
  await requireCheckedOut(root, [JOURNAL_FILE, ...chosen])

  const switched = chosen.includes(CONFIG_FILE) ? switchedKbs(drafts, journal) : []
  const objections = await Promise.all(switched.map(([name]) => objectionTo(root, name)))
  const notes = objections.filter((objection) => objection !== undefined)
  const keepsConfig = notes.length > 0
  const names = chosen.filter((name) => name !== CONFIG_FILE || !keepsConfig)
  const folders: [path: string, count: number][] = []
  const undoFile = (name: string): void => {
    const { made } = journal.recordOf(name)
    const kept = journal.takeBack(name)
    const draft = drafts.open(name)
    if (made > 0 && draft.text?.trim() === '') draft.text = undefined
    if (kept.length > 0)
      notes.push(`${name} keeps what was edited by hand since init added: ${kept.join(' ')}`)
    folders.push([draft.path, made - 1])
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

  if (!dryRun) {
    drafts.save()
    for (const [path, count] of folders) drafts.prune(path, count)
  }
  if (!host) {
    const hook = await removeGitHook(root, dryRun)
    files.push(...hook.files)
    notes.push(...hook.notes)
  }
  for (const [name, store] of keepsConfig ? [] : switched) {
    const user = readUserConfig(() => {})
    const field = STORE_OPTIONS.find((option) => option.store === store && option.isOnServer)?.field
    const place = field && settingsIn(root, { ...user, kbs: new Map() }).get(name)?.settings[field]
    if (!field || !place) continue
    const removed = [`projects.${root}.kbs.${name}.${field}: "${place}"`]
    files.push({ path: user.file, action: 'update', added: [], removed })
    if (!dryRun) saveProjectSetting(root, name, user, field)
  }
  const hosts = HOSTS.filter((each) => filesOf(each).some((name) => names.includes(name))).map(
    ({ name }) => name,
  )
  const store = storeIn(settingsOf(drafts.open(CONFIG_FILE)), kb) ?? DEFAULT_STORE
  return { file, kb, store, changed: files.length > 0, dryRun, hosts, files, notes }
}
