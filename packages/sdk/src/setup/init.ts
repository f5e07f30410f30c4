// `moot init`: plans every edit on drafts, runs the store's set-up, and only then writes.
import { isAbsolute } from 'node:path'
import { MootError, messageOf, type StoreSetupContext, type StoreSetupResult } from '@mootbook/core'
import { CONFIG_FILE, gitLine } from '@mootbook/node'
import { HISTORY_KB, HISTORY_STORE, type ServerPlace } from '../config/built-in.js'
import { saveProjectSetting } from '../config/edit.js'
import { CONFIG_VERSION } from '../config/json-file.js'
import { readConfigs, settingsIn } from '../config/kbs.js'
import { readUserConfig } from '../config/read.js'
import { isHome, requireCheckedOut } from '../config/root.js'
import { setUpStore } from '../config/stores.js'
import { Drafts } from '../files/drafts.js'
import { type InitOptions, type InitResult, pickServerPlace, planStore } from '../project/manage.js'
import {
  adviceOnMissing,
  DEFAULT_COMMAND,
  findMissingPart,
  isPinned,
  LAUNCHER_FILE,
  PINNED_COMMAND,
  parseCommand,
  shellLine,
} from './command.js'
import { planCopilotApproval } from './copilot.js'
import { installGitHook } from './git-hook.js'
import { AGENTS_FILE, HOSTS, type Host, hostFiles, hostsNamed, isInstalled, isUsedIn } from './hosts.js'
import {
  addLines,
  addValue,
  addVersion,
  describeAddition,
  type FileChange,
  JOURNAL_FILE,
  Journal,
  openDrafts,
  runAll,
} from './journal.js'
import { addPlugin } from './opencode-plugin.js'
import { addLauncher, findInOwnCopy, notesOnOwnCopy } from './pinned.js'
import {
  AGENTS_LINES,
  addApprovals,
  addHooks,
  addInstructions,
  addServer,
  findHook,
  findServer,
  inspectPi,
  mcpFile,
  seesInstructions,
  type Wired,
} from './wiring.js'

export interface UndoOptions {
  kb?: string
  /** Hosts' names, `all` or `none`. By default, set-up takes those that it finds, and undo takes everything out. */
  hosts?: readonly string[]
  dryRun?: boolean
  /** The path of the `moot` script. The git hook tries it before PATH, and advice names it. */
  program?: string
}

export interface SetupOptions
  extends UndoOptions,
    InitOptions,
    ServerPlace,
    Pick<StoreSetupContext, 'choose'> {
  /** The command line by which hosts run Mootbook. By default `moot`, or the project's own copy if `program` is that. */
  command?: string
}

/** `changed` is whether any file changed, or in a dry run would. */
export interface SetupResult extends InitResult {
  dryRun: boolean
  hosts: string[]
  files: FileChange[]
  /** What the user should know or do next. */
  notes: string[]
}

interface Plan {
  journal: Journal
  notes: string[]
}

export async function setUp(dir: string, options: SetupOptions): Promise<SetupResult> {
  const { dryRun = false, program, choose } = options
  const named = options.command === undefined ? undefined : parseCommand(options.command)
  const { place, store } = pickServerPlace(options)
  const { root, ...target } = await planStore(dir, { ...options, store })
  const hosts = chooseHosts(root, options.hosts)
  requireCheckedOut(root, [CONFIG_FILE, JOURNAL_FILE, AGENTS_FILE, ...hosts.flatMap(hostFiles)])

  const { textLinks } = await openDrafts(root)
  const newJournal = (): Journal => new Journal(new Drafts(root, textLinks))
  // Only a user who runs the project's own copy has agreed to its code, so no other `moot` sends hosts to it.
  const ownCopy = findInOwnCopy(root, program)
  const given = named ?? (ownCopy && !hasOtherCommand(newJournal(), hosts) ? PINNED_COMMAND : undefined)
  const stores = new Map(target.changed ? [[target.kb, target.store]] : [])
  if (await lacksHistory(root, target.kb, newJournal())) stores.set(HISTORY_KB, HISTORY_STORE)
  const plan = (redone: readonly string[]): Plan => planEdits(newJournal(), stores, hosts, given, redone)
  const names = [...(given ? [AGENTS_FILE] : []), ...hosts.flatMap(given ? hostFiles : settingsFiles)]
  const { journal, notes } = plan(findOutdated(names, newJournal(), plan))
  const { drafts } = journal
  const files = journal.close()
  const kb = { name: target.kb, store: target.store }
  const storeSetup = await setUpStore(kb, readUserConfig(), { root, given: place, dryRun, choose })
  drafts.check()

  if (!given) notes.push(...notesOnOwnCopy(drafts))
  if (given || files.some(({ path, added }) => path !== CONFIG_FILE && added.length > 0))
    notes.push(...notesOnCommand(drafts, given ? hosts : [], given ?? DEFAULT_COMMAND, program))
  if (!options.hosts) notes.push(...notesOnOtherHosts(root, hosts))
  const copilot = hosts.find(({ name }) => name === 'copilot')
  const approval =
    copilot && usesCopilot(root, copilot, options.hosts)
      ? planCopilotApproval(root, copilot, 'add')
      : undefined
  notes.push(...notesOnApprovals(hosts, files, approval && copilot))
  notes.push(...notesOnHosts(drafts, hosts, files, program))
  if (stores.get(HISTORY_KB) === HISTORY_STORE)
    notes.unshift(`The KB "${HISTORY_KB}" searches the commit messages, and adds nothing to the repository.`)
  notes.unshift(...(storeSetup.notes ?? []))

  files.push(...saveStoreSettings(root, target.kb, storeSetup, dryRun))
  if (!dryRun) drafts.save()
  if (!dryRun) approval?.save()
  if (approval) files.push(approval.change)
  const hook = await installGitHook(root, dryRun, ownCopy ?? program)
  files.push(...hook.files)
  notes.push(...hook.notes, ...(dryRun ? [] : await notesOnGit(root, files)))
  return { ...target, changed: files.length > 0, dryRun, hosts: hosts.map(({ name }) => name), files, notes }
}

function chooseHosts(root: string, names: readonly string[] | undefined): Host[] {
  const named = names && hostsNamed(names)
  if (!isHome(root)) return named ?? HOSTS.filter((host) => isUsedIn(root, host))
  if (!named?.length) return []
  throw new MootError(
    'REFUSED',
    `${root} is the home folder, where a host's settings apply to every project. Run this in a repository.`,
  )
}

/** A teammate's host gets no file in this user's home. */
function usesCopilot(root: string, copilot: Host, named: readonly string[] = []): boolean {
  return named.includes(copilot.name) || isInstalled(copilot) || !findMissingPart(root, [copilot.name])
}

/** A team that has removed the KB which init added does not want it back from the next teammate's run. */
async function lacksHistory(root: string, kb: string, journal: Journal): Promise<boolean> {
  const { kbs, project } = readConfigs(root)
  const names = [kb, ...project.kbs.keys(), ...kbs.map(({ name }) => name)]
  if (names.some((name) => name.toLowerCase() === HISTORY_KB)) return false
  if (kbs.some(({ store }) => store === HISTORY_STORE)) return false
  if (journal.record(CONFIG_FILE).added.some((each) => 'at' in each && each.at[1] === HISTORY_KB))
    return false
  return !isHome(root) && (await gitLine(root, 'rev-parse', '--git-dir')) !== undefined
}

/** Makes every edit on the journal's drafts. `stores` is by KB. The earlier additions to the files in `redone` are taken out first. */
function planEdits(
  journal: Journal,
  stores: ReadonlyMap<string, string>,
  hosts: readonly Host[],
  given: readonly string[] | undefined,
  redone: readonly string[],
): Plan {
  const { drafts } = journal
  const notes: string[] = []
  const steps: (() => void)[] = []
  const commands = new Map<Host, readonly string[] | undefined>()
  for (const host of hosts) steps.push(() => commands.set(host, given ?? findEarlierCommand(journal, host)))
  for (const name of journal.files())
    if (redone.includes(name)) steps.push(() => journal.removeAdditions(name))
  for (const [kb, store] of stores)
    steps.push(() =>
      journal.add(CONFIG_FILE, (draft) => [
        ...addVersion(draft, CONFIG_VERSION),
        ...addValue(draft, { at: ['kbs', kb, 'store'], value: store }),
      ]),
    )
  if (given && isPinned(given)) steps.push(() => journal.add(LAUNCHER_FILE, addLauncher))
  steps.push(() => {
    try {
      journal.add(AGENTS_FILE, (draft) => addInstructions(draft, given ?? DEFAULT_COMMAND))
    } catch (error) {
      // Unlike a host, this file cannot be left out, so it must not stop the rest.
      if (!(error instanceof MootError && error.code === 'UNTRUSTED')) throw error
      notes.push(
        `${AGENTS_FILE} is a link that leaves the repository, so add this yourself: ${AGENTS_LINES.join(' ')}`,
      )
    }
  })
  for (const host of hosts) {
    const { name, instructions, mcp, hooks, plugin } = host
    const command = (): readonly string[] => commands.get(host) ?? DEFAULT_COMMAND
    if (instructions)
      steps.push(() => {
        if (seesInstructions(drafts, host)) return
        // A file with text of its own gets only the two lines: an import would change what else the host is told.
        journal.add(instructions.file, (draft) =>
          draft.text?.trim() ? addInstructions(draft, command()) : addLines(draft, [instructions.importLine]),
        )
      })
    if (mcp) steps.push(() => journal.add(mcpFile(drafts, mcp), (draft) => addServer(draft, mcp, command())))
    if (hooks) steps.push(() => addHooks(journal, hooks, name, command()))
    if (mcp?.approvals) steps.push(() => addApprovals(journal, host))
    if (plugin) steps.push(() => journal.add(plugin, (draft) => addPlugin(draft, command())))
  }
  runAll(steps, 'Run the command again once that is mended, or leave a host out with --host.')
  return { journal, notes }
}

function settingsFiles(host: Host): string[] {
  return hostFiles(host).filter((name) => name !== host.instructions?.file)
}

/** Reads the host's own settings, since the journal could name a program that nobody has agreed to run. */
function findEarlierCommand(journal: Journal, { mcp }: Host): string[] | undefined {
  const file = mcp && mcpFile(journal.drafts, mcp)
  if (!file || journal.record(file).added.length === 0) return undefined
  const words = findServer(journal.drafts.open(file), mcp.section)?.words ?? []
  return words.includes('mcp') ? words.slice(0, words.lastIndexOf('mcp')) : undefined
}

/** Whether an earlier `--command` chose how hosts run Mootbook. */
function hasOtherCommand(journal: Journal, hosts: readonly Host[]): boolean {
  const commands = hosts.map((host) => findEarlierCommand(journal, host) ?? DEFAULT_COMMAND)
  return commands.some((words) => !isPinned(words) && words.join() !== DEFAULT_COMMAND.join())
}

/** The files to which init would now add something else. Only those are redone, so a second run moves nothing. */
function findOutdated(
  names: readonly string[],
  before: Journal,
  plan: (redone: readonly string[]) => Plan,
): string[] {
  if (!before.files().some((name) => names.includes(name))) return []
  const after = plan(names).journal
  const additions = (journal: Journal, name: string): string =>
    journal.record(name).added.flatMap(describeAddition).sort().join()
  return names.filter((name) => additions(before, name) !== additions(after, name))
}

/** Saves what the store's set-up has settled, in the user's config. */
function saveStoreSettings(
  root: string,
  kb: string,
  { settings, label }: StoreSetupResult,
  dryRun: boolean,
): FileChange[] {
  // Read again, since a question may have waited for a long time.
  const user = readUserConfig()
  const earlier = settingsIn(root, user).get(kb)?.settings ?? {}
  const added: string[] = []
  for (const [field, value] of Object.entries(settings)) {
    if (earlier[field] === value) continue
    if (!dryRun) saveProjectSetting(root, kb, readUserConfig(), field, value)
    added.push(`projects.${root}.kbs.${kb}.${field}: "${value}"${label ? ` (${label})` : ''}`)
  }
  const action = Object.keys(user.raw).length > 0 ? 'update' : 'create'
  return added.length > 0 ? [{ path: user.file, action, added, removed: [] }] : []
}

// The notes say what init cannot do itself, or has done with a catch.

function keepText(notes: readonly unknown[]): string[] {
  return notes.filter((note) => typeof note === 'string')
}

function notesOnCommand(
  drafts: Drafts,
  hosts: readonly Host[],
  command: readonly string[],
  program?: string,
): string[] {
  // The launcher is not saved yet, and its path holds in any folder.
  const checked = isPinned(command) ? command.slice(0, 1) : command
  const missing = findMissingPart(drafts.root, checked)
  const paths = checked.filter((word) => /[/\\]/.test(word))
  const differs = (wired: Wired | undefined): boolean =>
    wired !== undefined && !command.every((word, index) => wired.words[index] === word)
  const byHand = new Set<string>()
  for (const { name, mcp, hooks } of hosts) {
    const server = mcp && drafts.open(mcpFile(drafts, mcp))
    if (server && differs(findServer(server, mcp.section))) byHand.add(server.name)
    if (
      hooks &&
      Object.keys(hooks.events).some((event) => differs(findHook(drafts.open(hooks.file), event, name, [])))
    )
      byHand.add(hooks.file)
  }
  return keepText([
    missing &&
      `"${missing}" cannot be found, so agents cannot run it yet. ${adviceOnMissing(missing, program)}`,
    paths.some(isAbsolute) && 'The command holds a path of this machine, which a teammate may not have.',
    !paths.every(isAbsolute) &&
      "The command holds a relative path, so start each host in the project's folder.",
    byHand.size > 0 && `What was written by hand keeps its command. Change it in ${[...byHand].join(', ')}.`,
  ])
}

function notesOnOtherHosts(root: string, found: readonly Host[]): string[] {
  const names = (hosts: readonly Host[]): string[] => hosts.map(({ name }) => name)
  const others = isHome(root) ? [] : HOSTS.filter((host) => !found.includes(host) && isInstalled(host))
  if (others.length > 0)
    return [
      `Not set up, since only your home shows them. For those you use here: moot init --host ${names(others).join()}`,
    ]
  return found.length > 0 ? [] : [`No host was found. Name yours with --host: ${names(HOSTS).join(', ')}.`]
}

const APPROVAL: RegExp = /^permissions\.allow|^default_tools_approval_mode|"trust":true/

function notesOnApprovals(hosts: readonly Host[], files: readonly FileChange[], other?: Host): string[] {
  const isApproved = (host: Host): boolean =>
    files.some(
      ({ path, added }) => hostFiles(host).includes(path) && added.some((line) => APPROVAL.test(line)),
    )
  const titles = hosts.filter((host) => host === other || isApproved(host)).map(({ title }) => title)
  return keepText([
    titles.length > 0 &&
      `Approved Mootbook's own tools, and nothing else, in ${titles.join(', ')}. An agent can now save and contest entries without asking, and still cannot overrule a person.`,
  ])
}

function notesOnHosts(
  drafts: Drafts,
  hosts: readonly Host[],
  files: readonly FileChange[],
  program?: string,
): string[] {
  const find = (...names: string[]): Host | undefined => hosts.find(({ name }) => names.includes(name))
  const pi = find('pi')
  let piAdvice: string | undefined
  try {
    piAdvice = pi && inspectPi(drafts, pi, program).advice
  } catch (error) {
    piAdvice = messageOf(error)
  }
  const isAgentsFileNew = files.some(({ path, action }) => path === AGENTS_FILE && action === 'create')
  return keepText([
    ...hosts.map((host) => files.some(({ path }) => hostFiles(host).includes(path)) && host.nextStep),
    piAdvice && `For pi: ${piAdvice}`,
    isAgentsFileNew &&
      find('pi', 'opencode') &&
      drafts.has('CLAUDE.md') &&
      `pi and opencode read ${AGENTS_FILE} in place of CLAUDE.md. Move there what they should still be told.`,
    find('codex', 'pi') &&
      drafts.has('AGENTS.override.md') &&
      `Codex and pi read AGENTS.override.md in place of ${AGENTS_FILE}. Copy the two lines there.`,
  ])
}

async function notesOnGit(root: string, files: readonly FileChange[]): Promise<string[]> {
  const paths = files.map(({ path }) => path).filter((path) => !isAbsolute(path) && !path.startsWith('.git/'))
  if (paths.length === 0 || !(await gitLine(root, 'rev-parse', '--git-dir'))) return []
  const ignored =
    (await gitLine(root, '--no-literal-pathspecs', 'check-ignore', '--', ...paths))?.split('\n') ?? []
  const shared = paths.filter((path) => !ignored.includes(path))
  return keepText([
    ignored.length > 0 && `Git ignores ${ignored.join(', ')}, so a teammate must run "moot init" too.`,
    shared.length > 0 && `To share the set-up: git add ${shellLine(shared)}`,
  ])
}
