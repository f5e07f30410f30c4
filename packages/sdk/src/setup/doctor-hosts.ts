// Checks all that init sets up for the hosts.
import { type HealthCheck, MootError, messageOf } from '@mootbook/core'
import type { Drafts } from '../files/drafts.js'
import { about, type Check, fault, ok, warning } from './checks.js'
import { adviceOnMissing, DEFAULT_COMMAND, fetchesPackage, findMissingPart } from './command.js'
import { checkSwitches } from './doctor-switches.js'
import { AGENTS_FILE, HOSTS, type Host, hostFiles, isInstalled, isUsedIn, SERVER_NAME } from './hosts.js'
import { JOURNAL_FILE, Journal, openDrafts } from './journal.js'
import { getField, readSetting } from './settings-file.js'
import {
  addedCommands,
  findHook,
  findServer,
  HOOK_TIMEOUT_SECONDS,
  inspectPi,
  isBareHook,
  mcpFile,
  missingInstructions,
  seesInstructions,
  type Wired,
} from './wiring.js'

/** One part of a host's set-up, as it was found. */
interface Findings {
  wired: Wired[]
  /** What init would add. */
  missing: string[]
  /** What is there, and will not work. */
  broken: HealthCheck[]
}

/** A link out of the repository may well be meant, as into a folder of dotfiles, so it is only a warning. */
function unlessLinkedOut(work: () => HealthCheck[]): HealthCheck[] {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof MootError && error.code === 'UNTRUSTED')) throw error
    return [warning(`Not checked. ${error.message}`)]
  }
}

export async function checkHosts(root: string, program: string | undefined): Promise<Check[]> {
  const drafts = await openDrafts(root)
  const checks: Check[] = [...drafts.textLinks.keys()].map((subject) => ({
    subject,
    ...warning(
      'It is a link that git has checked out as text, so a host on this machine cannot follow it.',
      'Where links can be made, run "git config core.symlinks true", delete it, and check it out again.',
    ),
  }))
  let journal: Journal | undefined
  try {
    journal = new Journal(drafts)
  } catch (error) {
    checks.push({ subject: JOURNAL_FILE, ...fault(messageOf(error)) })
  }
  checks.push(...(await about(AGENTS_FILE, () => unlessLinkedOut(() => [checkAgentsFile(drafts)]))))
  const commands: string[][] = []
  for (const host of HOSTS)
    checks.push(
      ...(await about(host.title, () =>
        unlessLinkedOut(() => checkHost(drafts, journal, host, commands, program)),
      )),
    )
  return [...checks, ...(await about('command', () => checkCommands(root, commands, program)))]
}

function checkAgentsFile(drafts: Drafts): HealthCheck {
  const draft = drafts.open(AGENTS_FILE)
  const missing = missingInstructions(draft)
  if (missing.length === 0) return ok('sends agents to memory')
  return fault(
    draft.text === undefined ? 'There is none.' : `It lacks: ${missing.join(' ')}`,
    'Run: moot init',
  )
}

/** Adds the commands that the host's settings name to `commands`. */
function checkHost(
  drafts: Drafts,
  journal: Journal | undefined,
  host: Host,
  commands: string[][],
  program: string | undefined,
): HealthCheck[] {
  const wasSetUp = journal?.files().some((file) => hostFiles(host).includes(file)) === true
  const isUsed = isUsedIn(drafts.root, host)
  if (!wasSetUp && !isUsed && !isInstalled(host)) return []
  if (host.name === 'pi') {
    const { hasAdapter, advice } = inspectPi(drafts, host, program)
    if (!advice) return [ok('the adapter is installed')]
    return [
      hasAdapter
        ? fault('It has both the adapter and the MCP server.', advice)
        : warning('The adapter is not installed.', advice),
    ]
  }

  const found: Findings = { wired: [], missing: [], broken: [] }
  inspectServer(drafts, host, found)
  inspectHooks(drafts, journal, host, found)
  if (host.plugin && !drafts.has(host.plugin)) found.missing.push(`There is no ${host.plugin}.`)
  commands.push(...found.wired.map(({ words }) => words).filter((words) => words.length > 0))
  const fix = `Run: moot init --host ${host.name}`
  // A host that was never set up is a choice, and so only a warning.
  if (!wasSetUp && found.wired.length === 0)
    return [warning(`It ${isUsed ? 'seems to be in use' : 'is on this machine'}, and is not set up.`, fix)]
  if (!seesInstructions(drafts, host))
    found.missing.unshift(
      `${host.instructions?.file} has neither the two lines nor an import of ${AGENTS_FILE}.`,
    )
  const checks = [
    ...found.missing.map((message) => (wasSetUp ? fault : warning)(message, fix)),
    ...found.broken,
    ...checkSwitches(drafts, host),
  ]
  return checks.length > 0 ? checks : [ok(`MCP server and ${host.plugin ? 'plugin' : 'hooks'}`)]
}

function inspectServer(drafts: Drafts, { mcp }: Host, { wired, missing, broken }: Findings): void {
  if (!mcp) return
  const file = mcpFile(drafts, mcp)
  const server = findServer(drafts.open(file), mcp.section)
  if (!server) {
    missing.push(`${file} has no MCP server for Mootbook.`)
    return
  }
  wired.push(server)
  if (getField(server.settings, 'enabled') === false || getField(server.settings, 'disabled') === true)
    broken.push(fault(`The server in ${file} is turned off.`, 'Turn it on there.'))
  if (!server.words.includes('mcp') && !getField(server.settings, 'url'))
    broken.push(
      fault(
        `The server "${SERVER_NAME}" in ${file} does not run "moot mcp".`,
        'Delete it there, and run "moot init".',
      ),
    )
}

function inspectHooks(
  drafts: Drafts,
  journal: Journal | undefined,
  { name, hooks }: Host,
  findings: Findings,
): void {
  if (!hooks) return
  const { wired, missing, broken } = findings
  const { file, unitsPerSecond = 1, version } = hooks
  const events = Object.keys(hooks.events)
  const draft = drafts.open(file)
  const known = addedCommands(journal, file)
  const absent = events.filter((event) => !findHook(draft, event, name, known, hooks.events[event]))
  if (absent.length > 0) missing.push(`${file} has no "moot hook ${name}" for ${absent.join(', ')}.`)
  const found = events.flatMap((event) => findHook(draft, event, name, known) ?? [])
  if (found.length === 0) return

  wired.push(...found)
  if (version && readSetting(draft, 'version') === undefined) missing.push(`${file} has no "version".`)
  if (found.some((hook) => isBareHook(hook.settings, name, known))) {
    const message = `The hooks in ${file} fail for a teammate who has no moot, and can lock them out.`
    broken.push(fault(message, `Run: moot init --host ${name}`))
  }
  for (const [event, flag] of Object.entries(hooks.flags ?? {}))
    if (JSON.stringify(findHook(draft, event, name, known)?.settings ?? flag).includes(flag) === false)
      broken.push(
        fault(`The hook for ${event} in ${file} lacks ${flag}.`, 'Delete it there, and run "moot init".'),
      )
  if (found.some((hook) => Number(getField(hook.settings, 'timeout')) < unitsPerSecond)) {
    const fix = `Set its "timeout" to ${HOOK_TIMEOUT_SECONDS * unitsPerSecond}, which is ${HOOK_TIMEOUT_SECONDS} seconds for this host.`
    broken.push(fault(`A hook in ${file} has less than a second to run.`, fix))
  }
}

function checkCommands(
  root: string,
  commands: readonly string[][],
  program: string | undefined,
): HealthCheck[] {
  // With no host set up, only the lines in AGENTS.md need `moot`, and those may say what it stands for.
  const [needed, kind] = commands.length > 0 ? [commands, fault] : [[DEFAULT_COMMAND], warning]
  if (needed.some(fetchesPackage))
    return [
      fault(
        "A host's settings fetch it by a package name, which is not Mootbook's on npm.",
        'Put "moot" or its path there.',
      ),
    ]
  const missing = new Set(needed.flatMap((words) => findMissingPart(root, words) ?? []))
  if (missing.size === 0) return [ok(`found ${[...new Set(needed.map(([first]) => first))].join(', ')}`)]
  return [...missing].map((part) => kind(`"${part}" cannot be found.`, adviceOnMissing(part, program)))
}
