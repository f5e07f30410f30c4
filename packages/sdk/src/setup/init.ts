import { MootError, type StoreSetupResult } from '@mootbook/core'
import { saveProjectSetting } from '../config/edit.js'
import { CONFIG_VERSION } from '../config/json-file.js'
import { settingsIn } from '../config/kbs.js'
import { readUserConfig } from '../config/read.js'
import { requireCheckedOut } from '../config/root.js'
import { setUpStore } from '../config/stores.js'
import type { Drafts } from '../files/drafts.js'
import { type InitResult, planStore, serverSettings } from '../project/manage.js'
import { DEFAULT_COMMAND, parseCommand } from './command.js'
import { addValue, addVersion, describe } from './files/additions.js'
import { findTextLinks, LinkedDrafts } from './files/text-links.js'
import { installGitHook } from './git-hook/install.js'
import { filesOf, HOSTS, type Host, isUsedIn } from './hosts.js'
import { AGENTS_FILE, AGENTS_LINES, addInstructions, addPointer, seesInstructions } from './instructions.js'
import { CONFIG_FILE, type FileChange, JOURNAL_FILE, Journal, KNOWN_FILES } from './journal.js'
import { isHome, notesOnCommand, notesOnGit, notesOnHosts, notesOnOtherHosts } from './notes.js'
import { hostsNamed, runAll, type SetupRequest, type SetupResult } from './request.js'
import { addHooks, addServer, filesNotUsing, guardHooks, mcpFileOf } from './wiring.js'

/** The store's plan, and the project's links that are checked out as text. */
interface Project extends InitResult {
  root: string
  links: ReadonlyMap<string, string>
}

interface Plan {
  drafts: Drafts
  journal: Journal
  notes: string[]
}

function hostsFor(root: string, names: readonly string[] | undefined): Host[] {
  if (!isHome(root)) return names ? hostsNamed(names) : HOSTS.filter((host) => isUsedIn(root, host))
  if (hostsNamed(names ?? []).length === 0) return []
  throw new MootError(
    'REFUSED',
    `${root} is the home folder, where a host's settings apply to every project. Run this in a repository.`,
  )
}

function planAgentsFile({ journal, notes }: Plan, command: readonly string[]): void {
  try {
    journal.add(AGENTS_FILE, (draft) => addInstructions(draft, command))
  } catch (error) {
    // Unlike a host, it cannot be left out, so it must not stop the rest.
    if (!(error instanceof MootError && error.code === 'UNTRUSTED')) throw error
    notes.push(
      `${AGENTS_FILE} is a link that leaves the repository, so add this yourself: ${AGENTS_LINES.join(' ')}`,
    )
  }
}

function stepsFor({ drafts, journal }: Plan, host: Host, command: readonly string[]): (() => void)[] {
  const { name, instructions, mcp, hooks } = host
  return [
    () => {
      if (instructions && !seesInstructions(drafts, host))
        journal.add(instructions.file, (draft) => addPointer(draft, instructions.importLine, command))
    },
    () => mcp && journal.add(mcpFileOf(drafts, mcp), (draft) => addServer(draft, mcp, command)),
    () => hooks && guardHooks(journal, hooks, name),
    () =>
      hooks &&
      journal.add(hooks.file, (draft) =>
        addHooks(draft, hooks, name, command, journal.recordOf(hooks.file).added),
      ),
  ]
}

/** `replaced` are the files whose earlier additions make way for a new command. */
function plan(
  store: Project,
  hosts: readonly Host[],
  command: readonly string[],
  replaced: readonly string[],
): Plan {
  const drafts = new LinkedDrafts(store.root, store.links)
  const planned: Plan = { drafts, journal: new Journal(drafts), notes: [] }
  const { journal } = planned
  const setStore = (): void =>
    journal.add(CONFIG_FILE, (draft) => [
      ...addVersion(draft, CONFIG_VERSION),
      ...addValue(draft, { at: ['kbs', store.kb, 'store'], value: store.store }),
    ])
  runAll(
    [
      ...journal.files().flatMap((name) => (replaced.includes(name) ? () => journal.takeBack(name) : [])),
      ...(store.changed ? [setStore] : []),
      () => planAgentsFile(planned, command),
      ...hosts.flatMap((host) => stepsFor(planned, host, command)),
    ],
    'Run the command again once that is mended, or leave a host out with --host.',
  )
  return planned
}

/** Only files in which the command differs are redone, so that a second run moves nothing. */
function planWithCommand(store: Project, hosts: readonly Host[], command: readonly string[]): Plan {
  const names = [AGENTS_FILE, ...hosts.flatMap(filesOf)]
  const before = new Journal(new LinkedDrafts(store.root, store.links))
  const after = plan(store, hosts, command, names).journal
  const contentOf = (journal: Journal, name: string): string =>
    journal.recordOf(name).added.flatMap(describe).sort().join()
  return plan(
    store,
    hosts,
    command,
    names.filter((name) => contentOf(before, name) !== contentOf(after, name)),
  )
}

/** Saves what a store's set-up has settled in the user's config. */
function savePlace(
  root: string,
  kb: string,
  { settings, label }: StoreSetupResult,
  dryRun: boolean,
): FileChange[] {
  // Read anew, since a question may have waited for a long time.
  const user = readUserConfig()
  const earlier = settingsIn(root, user).get(kb)?.settings ?? {}
  const changed = Object.entries(settings).filter(([field, value]) => earlier[field] !== value)
  if (changed.length === 0) return []
  if (!dryRun)
    for (const [field, value] of changed) saveProjectSetting(root, kb, readUserConfig(), field, value)
  const added = changed.map(
    ([field, value]) => `projects.${root}.kbs.${kb}.${field}: "${value}"${label ? ` (${label})` : ''}`,
  )
  return [
    { path: user.file, action: Object.keys(user.raw).length > 0 ? 'update' : 'create', added, removed: [] },
  ]
}

/** Sets a repository up. Everything is checked before the first write. */
export async function setUp(request: SetupRequest): Promise<SetupResult> {
  const { dryRun = false, onWarning } = request
  const given = request.command === undefined ? undefined : parseCommand(request.command)
  const store = await planStore(request.dir, { kb: request.kb, store: request.store, onWarning })
  const { root, file, kb } = store
  const hosts = hostsFor(root, request.host)
  await requireCheckedOut(root, [CONFIG_FILE, JOURNAL_FILE, AGENTS_FILE, ...hosts.flatMap(filesOf)])
  const project = { ...store, links: await findTextLinks(root, KNOWN_FILES) }
  const { drafts, journal, notes } = given
    ? planWithCommand(project, hosts, given)
    : plan(project, hosts, DEFAULT_COMMAND, [])
  const files: FileChange[] = journal.close()

  const place = await setUpStore({ name: kb, store: store.store }, readUserConfig(), {
    root,
    given: serverSettings(request),
    dryRun,
    choose: request.choose,
  })
  drafts.check()

  if (given || files.some(({ path, added }) => path !== CONFIG_FILE && added.length > 0))
    notes.push(...notesOnCommand(root, given ?? DEFAULT_COMMAND))
  const stale = given ? hosts.flatMap((host) => filesNotUsing(drafts, host, given)) : []
  if (stale.length > 0)
    notes.push(`What was written by hand keeps its command. Change it in ${stale.join(', ')}.`)
  if (!request.host) notes.push(...notesOnOtherHosts(root, hosts))
  notes.push(...notesOnHosts(drafts, hosts, files))

  files.push(...savePlace(root, kb, place, dryRun))
  notes.unshift(...(place.notes ?? []))
  if (!dryRun) drafts.save()
  const hook = await installGitHook(root, dryRun)
  files.push(...hook.files)
  notes.push(...hook.notes)
  if (!dryRun) notes.push(...(await notesOnGit(root, files)))
  const names = hosts.map(({ name }) => name)
  return { file, kb, store: store.store, changed: files.length > 0, dryRun, hosts: names, files, notes }
}
