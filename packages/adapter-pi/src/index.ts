import type { ExtensionAPI } from '@earendil-works/pi-coding-agent'
import { messageOf, TOOL_INSTRUCTIONS } from '@mootbook/core'
import { kbCommand } from './command.js'
import { registerRecall } from './recall.js'
import { Session, within } from './session.js'
import { Toolbox } from './tools.js'

const SECTION = 'memory'
/** How long a prompt waits for the memory to open. */
const OPEN_MS = 3000

function guidance({ memory, access }: Session): string {
  const readOnly = access === 'read' ? ' The user has turned off the tools that change memory.' : ''
  return `${TOOL_INSTRUCTIONS}\nThe KBs that are on: ${memory?.scope().join(', ')}.${readOnly}`
}

/** Mootbook as a pi extension. pi calls it once for each session. */
export default async function mootbook(pi: ExtensionAPI): Promise<void> {
  const session = new Session(pi)
  const toolbox = new Toolbox(pi, session)
  const isInUse = (): boolean => session.isOn && toolbox.isInUse
  let starting: Promise<void> | undefined

  async function openMemory(hasFooter: boolean): Promise<void> {
    try {
      const memory = await session.open()
      if (hasFooter) void session.probe(memory)
      await toolbox.register()
    } catch (error) {
      session.warn(messageOf(error))
    }
  }

  await toolbox.register()
  pi.registerCommand('kb', kbCommand(session, toolbox))

  pi.on('session_start', ({ reason }, ctx) => {
    session.start(ctx, reason)
    // Resuming, like moving in the tree, brings back the tools that were active then.
    toolbox.activate()
    // Not awaited: start-up never waits on a store.
    starting = openMemory(ctx.hasUI)
  })
  pi.on('session_tree', () => toolbox.activate())

  pi.on('before_agent_start', async ({ systemPromptOptions }, ctx) => {
    if (session.dropIfOutdated()) starting = openMemory(ctx.hasUI)
    if (starting) await within(OPEN_MS, starting)
    starting = undefined
    if (isInUse()) systemPromptOptions.sections[SECTION] = guidance(session)
  })
  registerRecall(pi, session, isInUse)
  pi.on('agent_settled', () => session.memory?.endInteraction())

  pi.on('session_shutdown', ({ reason }) => session.close(reason))
}
