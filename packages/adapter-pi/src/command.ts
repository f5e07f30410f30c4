import type { ExtensionContext, RegisteredCommand } from '@earendil-works/pi-coding-agent'
import { MootError, messageOf, safeLine, TOOL_ACCESS } from '@mootbook/core'
import type { Project } from '@mootbook/sdk'
import type { Session } from './session.js'
import { describeKb, within } from './session.js'
import type { Toolbox } from './tools.js'

const USAGE = 'Use /kb, /kb <name>|all on|off, or /kb tools read|write|off.'
const SWITCH: readonly string[] = ['on', 'off']
const DONE = 'Done'
/** A KB that takes longer is reported when it answers, by its dot. */
const PROBE_MS = 3000

function listCompletions(session: Session, typed: string): { value: string; label: string }[] | null {
  const names = [...(session.memory?.kbs().map(({ name }) => name) ?? []), 'all']
  const lines = [
    ...names.flatMap((name) => SWITCH.map((word) => `${name} ${word}`)),
    ...TOOL_ACCESS.map((access) => `tools ${access}`),
  ]
  const prefix = typed.trimStart().replace(/\s+/g, ' ').toLowerCase()
  // Offering a line that is typed in full would make Enter pick it, and not run it.
  const fits = lines.filter((line) => line.toLowerCase().startsWith(prefix) && line.toLowerCase() !== prefix)
  return fits.length > 0 ? fits.map((line) => ({ value: line, label: line })) : null
}

function switchKb(session: Session, memory: Project, typed: string, isOn: boolean): void {
  const known = memory.kbs().map(({ name }) => name)
  const name = known.includes(typed) ? typed : typed.toLowerCase()
  if (name !== 'all' && !known.includes(name)) {
    throw new MootError(
      'NOT_FOUND',
      `There is no KB named "${typed}". The KBs here are: ${known.join(', ')}.`,
    )
  }
  const named = name === 'all' ? known : [name]
  const others = memory.scope().filter((each) => !named.includes(each))
  session.setScope(memory, isOn ? [...others, ...named] : others)
}

/** Probes the KBs that are on, updates the tools to match, and returns the lines that describe both. */
async function refresh(session: Session, toolbox: Toolbox, memory: Project): Promise<string[]> {
  const inTime = await within(PROBE_MS, Promise.all([session.probe(memory), toolbox.register()]))
  const kbs = memory
    .kbs()
    .map((kb) => describeKb({ ...kb, message: safeLine(kb.message ?? '') }, session.access))
  return [...kbs, `Tools: ${session.access}${inTime ? '' : '. A KB has not answered yet: watch its dot.'}`]
}

/** Shows the KBs, and turns each one that is picked on or off, until the user is done. */
async function pickFromList(
  session: Session,
  toolbox: Toolbox,
  memory: Project,
  ctx: ExtensionContext,
): Promise<void> {
  while (session.isLive) {
    const state = await refresh(session, toolbox, memory)
    const choices = memory.kbs().map(({ name, state }) => ({
      name,
      isOn: state === 'off',
      label: `Turn ${name} ${state === 'off' ? 'on' : 'off'}`,
    }))
    const labels = choices.map(({ label }) => label)
    const answer = await ctx.ui.select(['Knowledge bases', '', ...state].join('\n'), [DONE, ...labels])
    const choice = choices.find(({ label }) => label === answer)
    if (!choice) return
    switchKb(session, memory, choice.name, choice.isOn)
  }
}

async function runCommand(
  session: Session,
  toolbox: Toolbox,
  line: string,
  ctx: ExtensionContext,
): Promise<void> {
  const [subject, given = '', ...rest] = line.split(/\s+/).filter(Boolean)
  const word = given.toLowerCase()
  const isTools = subject?.toLowerCase() === 'tools'
  const access = isTools ? TOOL_ACCESS.find((each) => each === word) : undefined
  if (subject !== undefined && (rest.length > 0 || (isTools ? !access : !SWITCH.includes(word))))
    throw new MootError('INVALID_INPUT', USAGE)
  if (access) {
    session.access = access
    toolbox.activate()
    session.updateFooter()
  }
  // A run may be using the memory that is open.
  if (ctx.isIdle()) session.dropIfOutdated()
  const memory = await session.open()
  if (subject === undefined && ctx.hasUI) return pickFromList(session, toolbox, memory, ctx)
  if (subject !== undefined && !isTools) switchKb(session, memory, subject, word === 'on')
  session.notify((await refresh(session, toolbox, memory)).join('\n'))
}

export function kbCommand(
  session: Session,
  toolbox: Toolbox,
): Omit<RegisteredCommand, 'name' | 'sourceInfo'> {
  return {
    description: 'Show and pick knowledge bases: <name>|all on|off, tools read|write|off',
    getArgumentCompletions: (typed) => listCompletions(session, typed),
    handler: (line, ctx) =>
      runCommand(session, toolbox, line, ctx).catch((error: unknown) =>
        session.notify(safeLine(messageOf(error)), 'error'),
      ),
  }
}
