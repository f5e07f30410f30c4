import type { Drafts } from '../../files/drafts.js'
import { fieldOf, settingsOf } from '../files/settings.js'
import {
  filesOf,
  type HookSettings,
  type Host,
  isInstalled,
  isUsedIn,
  type McpSettings,
  SERVER_NAME,
} from '../hosts.js'
import { AGENTS_FILE, seesInstructions } from '../instructions.js'
import type { Journal } from '../journal.js'
import { adviceOnPi, piState } from '../pi.js'
import {
  commandsIn,
  findHook,
  findServer,
  isUnguarded,
  mcpFileOf,
  TIMEOUT_SECONDS,
  type Wired,
} from '../wiring.js'
import { type Check, fault, ok, warning } from './check.js'

/** One part of a host's set-up, as it was found. */
interface Part {
  wired: Wired[]
  /** What init would add. */
  missing: string[]
  /** What is there, and will not work. */
  broken: Pick<Check, 'message' | 'fix'>[]
}

export interface HostChecks {
  checks: Check[]
  /** Each command that its settings name. */
  commands: string[][]
}

function serverPart(drafts: Drafts, mcp: McpSettings): Part {
  const file = mcpFileOf(drafts, mcp)
  const server = findServer(fieldOf(settingsOf(drafts.open(file)), mcp.section))
  if (!server) return { wired: [], missing: [`${file} has no MCP server for Mootbook.`], broken: [] }
  const broken: Part['broken'] = []
  if (fieldOf(server.settings, 'enabled') === false || fieldOf(server.settings, 'disabled') === true)
    broken.push({ message: `The server in ${file} is turned off.`, fix: 'Turn it on there.' })
  if (!server.words.includes('mcp') && !fieldOf(server.settings, 'url'))
    broken.push({
      message: `The server "${SERVER_NAME}" in ${file} does not run "moot mcp".`,
      fix: 'Delete it there, and run "moot init".',
    })
  return { wired: [server], missing: [], broken }
}

function hooksPart(drafts: Drafts, journal: Journal | undefined, host: string, hooks: HookSettings): Part {
  const { file, events, unitsPerSecond = 1, version } = hooks
  const draft = drafts.open(file)
  const earlier = journal?.recordOf(file).added ?? []
  const known = commandsIn(earlier)
  const found = events.map((event) => findHook(draft, event, host, known))
  const wired = found.filter((hook) => hook !== undefined)
  const absent = events.filter((_, index) => !found[index])
  const missing = absent.length > 0 ? [`${file} has no "moot hook ${host}" for ${absent.join(', ')}.`] : []
  const broken: Part['broken'] = []
  if (wired.length === 0) return { wired, missing, broken }
  const settings = settingsOf(draft)
  if (version && fieldOf(settings, 'version') === undefined) missing.push(`${file} has no "version".`)
  if (wired.some((hook) => isUnguarded(hook.settings, host, earlier)))
    broken.push({
      message: `The hooks in ${file} fail for a teammate who has no moot, and can lock them out.`,
      fix: `Run: moot init --host ${host}`,
    })
  if (fieldOf(settings, 'disableAllHooks') === true)
    broken.push({ message: `${file} turns all hooks off.`, fix: 'Take "disableAllHooks" out.' })
  if (wired.some((hook) => Number(fieldOf(hook.settings, 'timeout')) < unitsPerSecond))
    broken.push({
      message: `A hook in ${file} has less than a second to run.`,
      fix: `Set its "timeout" to ${TIMEOUT_SECONDS * unitsPerSecond}, which is ${TIMEOUT_SECONDS} seconds for this host.`,
    })
  return { wired, missing, broken }
}

function checkPi(drafts: Drafts, pi: Host): Check[] {
  const state = piState(drafts, pi)
  const advice = adviceOnPi(state)
  if (!advice) return [ok(pi.title, 'the adapter is installed')]
  if (state.hasAdapter) return [fault(pi.title, 'It has both the adapter and the MCP server.', advice)]
  return [warning(pi.title, 'The adapter is not installed.', advice)]
}

/** A host that was never set up is a choice, and so only a warning. */
export function checkHost(drafts: Drafts, journal: Journal | undefined, host: Host): HostChecks {
  const { name, title, mcp, hooks, instructions } = host
  const wasSetUp = journal?.files().some((file) => filesOf(host).includes(file)) === true
  const isUsed = isUsedIn(drafts.root, host)
  if (!wasSetUp && !isUsed && !isInstalled(host)) return { checks: [], commands: [] }
  if (name === 'pi') return { checks: checkPi(drafts, host), commands: [] }

  const parts = [mcp && serverPart(drafts, mcp), hooks && hooksPart(drafts, journal, name, hooks)].filter(
    (part) => part !== undefined,
  )
  const commands = parts
    .flatMap(({ wired }) => wired.map(({ words }) => words))
    .filter(({ length }) => length > 0)
  const fix = `Run: moot init --host ${name}`
  if (!wasSetUp && parts.every(({ wired }) => wired.length === 0))
    return {
      checks: [
        warning(title, `It ${isUsed ? 'seems to be in use' : 'is on this machine'}, and is not set up.`, fix),
      ],
      commands,
    }

  const missing = parts.flatMap((part) => part.missing)
  if (!seesInstructions(drafts, host))
    missing.unshift(`${instructions?.file} has neither the two lines nor an import of ${AGENTS_FILE}.`)
  const checks = [
    ...missing.map((message) => (wasSetUp ? fault : warning)(title, message, fix)),
    ...parts.flatMap(({ broken }) => broken.map((each) => fault(title, each.message, each.fix))),
  ]
  return {
    checks: checks.length > 0 ? checks : [ok(title, hooks ? 'MCP server and hooks' : 'MCP server')],
    commands,
  }
}
