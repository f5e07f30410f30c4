// A pi extension: an offline model that makes the calls in a script, and reports what it received.

import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  fauxAssistantMessage,
  fauxProvider,
  fauxToolCall,
  getCurrentSystemPrompt,
  getCurrentTools,
} from '@earendil-works/pi-ai'

const dir = process.env.PI_CODING_AGENT_DIR

const textOf = ({ content }) =>
  typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('')

/** Takes the next turn off the script that the test has left. */
function nextTurn() {
  const [turn, ...rest] = JSON.parse(readFileSync(join(dir, 'script.json'), 'utf8'))
  writeFileSync(join(dir, 'script.json'), JSON.stringify(rest))
  return turn
}

export default function (pi) {
  const faux = fauxProvider({ provider: 'faux', models: [{ id: 'm' }], tokenSize: { min: 5000, max: 5000 } })
  const respond = ({ messages }) => {
    faux.appendResponses([respond])
    const received = {
      system: getCurrentSystemPrompt(messages),
      tools: getCurrentTools(messages),
      messages: messages
        .filter(({ role }) => role !== 'system')
        .map((message) => ({ ...message, content: undefined, text: textOf(message) })),
    }
    writeFileSync(join(dir, 'received.json'), JSON.stringify(received))
    const turn = nextTurn()
    if (!turn) return fauxAssistantMessage('Done.')
    const calls = turn.map(({ tool, args, id }) => fauxToolCall(tool, args, { id }))
    return fauxAssistantMessage(calls, { stopReason: 'toolUse' })
  }
  faux.setResponses([respond])
  pi.registerProvider(faux.provider)

  // RPC does not say when a dialog closes.
  pi.on('ui_prompt_start', (_, ctx) => ctx.ui.setTitle('asking'))
  pi.on('ui_prompt_end', (_, ctx) => ctx.ui.setTitle('idle'))

  // What the TUI has as built-in commands, and RPC lacks.
  pi.registerCommand('test-reload', { handler: (_, ctx) => ctx.reload() })
  pi.registerCommand('test-tree', { handler: (id, ctx) => ctx.navigateTree(id) })
}
