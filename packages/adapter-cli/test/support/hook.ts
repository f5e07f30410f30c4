import { folder, key, project } from './cli.js'

export const RETRIES = 'Webhook retries stop at three.'
export const POOL = 'One connection only.'
export const CODE = 'export const pool = connect({ size: 1 })\n'

/** The tests may be run by a coding agent. */
const NO_HOST = { CLAUDE_CODE_SESSION_ATTENDED: '', CLAUDE_CODE_ENTRYPOINT: '', COPILOT_PROJECT_DIR: '' }

export const textOf = (out) => (out === '' ? '' : JSON.parse(out).hookSpecificOutput.additionalContext)

export const notes = (count, text = (at) => `Note ${at} on invoices.`) =>
  Array.from({ length: count }, (_, at) => ({
    id: key([...at.toString().padStart(6, '0')].map((digit) => 'bcdefghjkm'[digit]).join('')),
    topics: ['notes'],
    text: text(at),
  }))

/**
 * A project, and ways to call its hooks as a host does, from another folder. They run in this process unless
 * `inProcess` is false, which is for tests of pipes, deadlines and parallel calls.
 */
export function hooked({ inProcess = true } = {}) {
  const made = project()
  const cache = folder()
  // The deadline is generous unless a test is about it, since the machine may be busy.
  const env = { XDG_CACHE_HOME: cache, MOOT_HOOK_SECONDS: '50', ...NO_HOST }
  /** `feed` is the input, or for a real process a function that is handed the pipe. */
  const raw = (args, feed, more = {}) => {
    const options = { cwd: cache, env: { ...env, ...more } }
    if (inProcess) return made.run(args, { ...options, input: feed })
    return new Promise((resolve) => {
      const child = made.start(args, options)
      const said = { out: '', err: '' }
      child.stdout.setEncoding('utf8').on('data', (text) => (said.out += text))
      child.stderr.setEncoding('utf8').on('data', (text) => (said.err += text))
      child.stdin.on('error', () => {})
      child.on('close', (status) => resolve({ status, ...said }))
      if (typeof feed === 'function') feed(child.stdin)
      else child.stdin.end(feed)
    })
  }
  const input = (fields) => JSON.stringify({ session_id: 's1', cwd: made.root, ...fields })
  const send = (fields, host = 'claude', more?) => raw(['hook', host], input(fields), more)
  const said = async (fields, host?) => textOf((await send(fields, host)).out)
  return {
    ...made,
    cache,
    raw,
    input,
    send,
    start: (source = 'startup', fields = {}) => said({ hook_event_name: 'SessionStart', source, ...fields }),
    ask: (prompt, fields = {}, host?) =>
      said({ hook_event_name: 'UserPromptSubmit', prompt, ...fields }, host),
    edit: (file_path) =>
      said({ hook_event_name: 'PreToolUse', tool_name: 'Edit', tool_input: { file_path } }),
    async fill() {
      made.put('src/pool.ts', CODE)
      return { pool: await made.add(POOL, { evidence: ['src/pool.ts:1'] }), retries: await made.add(RETRIES) }
    },
  }
}
