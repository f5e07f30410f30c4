// opencode has no hooks, so init gives it a plugin that makes the same calls.
import type { Draft } from '../files/drafts.js'
import { shellLine } from './command.js'
import { type Addition, addLines } from './journal.js'

/** The orientation goes in the system prompt, which outlasts a compaction. `exec` also finds a `.cmd` on Windows. */
const PLUGIN: string = `// Added by "moot init". Passes opencode's events to Mootbook, and does nothing where that is not installed.
import { exec } from 'node:child_process'
const COMMAND = %COMMAND%
export const Mootbook = async ({ directory, worktree }) => {
  const [parents, orientations] = [new Map(), new Map()]
  const ask = (id, hook_event_name, fields) =>
    new Promise((resolve) => {
      const session = parents.get(id) ? { session_id: parents.get(id), agent_id: id } : { session_id: id }
      const { stdin } = exec(COMMAND, { cwd: worktree, timeout: 10000 }, (_, out) => resolve(out))
      stdin.on('error', () => {}).end(JSON.stringify({ hook_event_name, cwd: directory, ...session, ...fields }))
    })
      .then((out) => JSON.parse(out).hookSpecificOutput.additionalContext)
      .catch(() => '')
  const orient = (id, source) => orientations.set(id, ask(id, 'SessionStart', { source })).get(id)
  const orientation = (id) => orientations.get(id) ?? orient(id, 'resume')
  return {
    async event({ event: { type, properties } }) {
      if (type === 'session.created') parents.set(properties.info.id, properties.info.parentID)
      if (type === 'session.compacted') orient(properties.sessionID, 'compact')
    },
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      const text = sessionID && (await orientation(sessionID))
      if (text) system[0] += \`\\n\\n\${text}\`
    },
    async 'chat.message'({ sessionID }, { parts }) {
      const typed = parts.filter((part) => part.type === 'text' && !part.synthetic)
      await orientation(sessionID)
      const text = await ask(sessionID, 'UserPromptSubmit', { prompt: typed.map((part) => part.text).join('\\n') })
      if (text && typed[0]) parts.push({ ...typed[0], id: \`\${parts.at(-1).id}m\`, text, synthetic: true })
    },
    async 'tool.execute.after'({ sessionID, tool, args }, result) {
      if (!/^(read|edit|write|apply_patch|bash|task)$/.test(tool)) return
      const text = await ask(sessionID, 'PostToolUse', { tool_name: tool, tool_input: args })
      if (text) result.output += \`\\n\\n\${text}\`
    },
  }
}`

/** A file that is already there is the user's, or has been edited by them. */
export function addPlugin(draft: Draft, command: readonly string[]): Addition[] {
  if (draft.text?.trim()) return []
  const line = JSON.stringify(shellLine([...command, 'hook', 'opencode']))
  return addLines(draft, PLUGIN.replace('%COMMAND%', () => line).split('\n'))
}
