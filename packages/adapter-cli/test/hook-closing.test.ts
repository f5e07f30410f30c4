import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CODE, hooked, POOL, RETRIES, textOf } from './support/hook.js'

const QUESTION = 'has this work taught you something'
const LINES = 'one\ntwo\nthree\nfour\n'

/** A session of one host, whose tools really change the files. */
async function session(host = 'claude', env = {}) {
  const p = hooked()
  const ids = await p.fill()
  const say = async (hook_event_name, fields = {}) =>
    textOf((await p.send({ hook_event_name, ...fields }, host, env)).out)
  const used = (tool_name, tool_input, fields = {}) =>
    say('PostToolUse', { tool_name, tool_input, ...fields })
  return {
    ...p,
    ids,
    say,
    used,
    prompt: (prompt) => say('UserPromptSubmit', { prompt }),
    stop: (fields?) => say('Stop', fields),
    write(file_path, content, fields?) {
      p.put(file_path, content)
      return used('Write', { file_path, content }, fields)
    },
    bash(command) {
      p.shell(command)
      return used('Bash', { command })
    },
  }
}

test('real work is asked about once, at the end of its turn, and never in a loop', async () => {
  const { prompt, write, stop } = await session()
  await prompt('Add the numbers.')
  expect(await write('src/numbers.txt', LINES)).toBe('')
  expect(await stop({ stop_hook_active: true })).toBe('')
  expect(await stop()).toMatch(/at most three entries.*Saving nothing is a good answer.*do not repeat it/s)
  await write('src/more.txt', LINES)
  await prompt('<task-notification>A job has ended.</task-notification>')
  expect(await stop()).toBe('')

  await prompt('What did you add?')
  expect(await stop()).toBe('')
  await prompt('Add the letters.')
  await write('src/letters.txt', LINES)
  expect(await stop()).toContain(QUESTION)
})

test.each([
  ['claude', { CLAUDE_CODE_SESSION_ATTENDED: '0' }],
  ['claude', { CLAUDE_CODE_ENTRYPOINT: 'sdk-ts' }],
  ['codex', {}],
  ['vscode', {}],
])('%s with %j is asked before its answer, and never after it', async (host, env) => {
  const { prompt, write, stop } = await session(host, env)
  await prompt('Add the numbers.')
  expect(await write('a.txt', 'one\ntwo\n')).toBe('')
  expect(await write('b.txt', 'three\nfour\n')).toContain(QUESTION)
  expect([await write('c.txt', LINES), await stop()]).toEqual(['', ''])
})

const edit = (old_string, new_string) => ({ file_path: 'src/other.ts', old_string, new_string })

test.each([
  ['a file that a shell writes', true, (s) => s.bash(`cat > notes.txt <<'END'\n${LINES}END`)],
  ['an approach that is given up', true, (s) => s.bash('git restore src')],
  ['the work of a subagent', true, (s) => s.write('a.txt', LINES, { agent_id: 'sub' })],
  ['a correction', true, (s) => s.prompt('No, we never use floats for money.')],
  ['a correction in the middle', true, (s) => s.prompt("Hm, that's wrong: the proxy drops it.")],
  [
    'a refusal with a small change',
    true,
    async (s) => [await s.prompt('No, use pnpm.'), await s.write('a.txt', 'pnpm')],
  ],
  ['a limit on a question', false, (s) => s.prompt("Don't change anything, just explain how it works.")],
  ['a goodbye', false, (s) => s.prompt('No, that is all for today, thanks.')],
  ['a file that git ignores', false, (s) => s.put('.gitignore', 'out/') && s.write('out/a.txt', LINES)],
  [
    'a file written whole for one line',
    false,
    (s) => s.write('a.txt', `${LINES}b`, { tool_response: { originalFile: `${LINES}a` } }),
  ],
  ['a plain no', false, (s) => s.prompt('No, thanks.')],
  ['a doubt', false, (s) => s.prompt('Wait, why does it need a second pool?')],
  ['one line among many', false, (s) => s.used('Edit', edit(`${LINES}a`, `${LINES}b`))],
  [
    'an edit that two hooks report',
    false,
    (s) => Promise.all([1, 2].map(() => s.used('Edit', edit('a\nb', 'c\nd')))),
  ],
  [
    'an edit that was not allowed',
    false,
    (s) => s.say('PreToolUse', { tool_name: 'Edit', tool_input: edit('', LINES) }),
  ],
  ['an edit that failed', false, (s) => s.used('replace', edit('', LINES), { tool_response: { error: {} } })],
  ['a plan outside the project', false, (s) => s.write(join(s.cache, 'plan.md'), LINES)],
  ['a long command that only reads', false, (s) => s.bash(`cat src/pool.ts\n${'true\n'.repeat(9)}`)],
  [
    'reading what a build has made',
    false,
    async (s) => [await s.bash('for n in 1 2 3 4; do echo > $n.out; done'), await s.bash('cat *.out')],
  ],
  ['unstaging', false, (s) => s.bash('git restore --staged src')],
])('%s is real work: %s', async (_, isAsked, act) => {
  const s = await session()
  await s.prompt('Have a look.')
  await act(s)
  expect((await s.stop()).includes(QUESTION)).toBe(isAsked)
})

test('a first prompt corrects nobody', async () => {
  const { prompt, stop } = await session()
  await prompt("Don't touch anything, and describe the layout.")
  expect(await stop()).toBe('')
})

test.each([
  [
    'an agent has saved an entry',
    '',
    (s) => s.run(['write', 'mail', 'Sent at night.', '--agent', 'claude-code']),
  ],
  ['only a person has', QUESTION, (s) => s.add('Sent at night.')],
  ['the project turns it off', '', (s) => s.put('.moot/config.json', { closingQuestion: false })],
  ['the user turns it off', '', (s) => s.userConfig({ closingQuestion: false })],
  ['writes are denied', '', (s) => s.put('.moot/config.json', { writes: 'deny' })],
])('when %s, the agent is asked %j', async (_, asked, act) => {
  const s = await session()
  await s.prompt('Add the numbers.')
  await s.write('a.txt', LINES)
  await act(s)
  expect((await s.stop()).match(QUESTION)?.[0] ?? '').toBe(asked)
})

test('changing one line that a shown entry cites brings one reminder, and not the entry again', async () => {
  const { prompt, used, write, stop, ids } = await session()
  await prompt('Make it two.')
  expect(await used('Read', { file_path: 'src/pool.ts' })).toContain(POOL)
  await write('src/pool.ts', `${CODE}// The cited line is as it was.\n`)
  expect(await stop()).toBe('')
  expect(await write('src/pool.ts', CODE.replace('1', '2'))).toBe('')
  const text = await stop()
  expect(text).toMatch(new RegExp(`shown: ${ids.pool}\\.\\n.*confirm.*memory_contest`))
  expect(text).not.toContain(QUESTION)
  await prompt('Make it three.')
  await write('src/pool.ts', CODE.replace('1', '3'))
  expect(await stop()).toBe('')
})

test.each([
  ['cat src/pool.ts', true],
  ["sed -n '1,20p' ./src/pool.ts | head", true],
  ['cd src && nl -ba "pool.ts"', true],
  ['cat src/*.ts', true],
  ['/bin/cat src/*', true],
  ['mkdir -p a\\ \\(b\\) && cat a\\ \\(b\\)/../src/pool.ts', true],
  ["bash -lc 'rg -n size src/pool.ts'", true],
  ["sed -i 's/$/ /' src/pool.ts", true],
  [`node -e "fs.appendFileSync('src/pool.ts', ' ')"`, true],
  ['git add src/pool.ts', false],
  ['ls src/pool.ts', false],
  ['grep -r size src', false],
  ['cat pool.ts', false],
])('the command %s brings the rules of the file: %s', async (command, isBrought) => {
  const { prompt, bash } = await session()
  await prompt('Have a look.')
  // File times come from a coarser clock than the hook's.
  await new Promise((resolve) => setTimeout(resolve, 30))
  expect((await bash(command)).includes(POOL)).toBe(isBrought)
})

test('Gemini CLI gets the orientation with its next call after each compression, and only then', async () => {
  const { say, prompt } = await session('gemini')
  const request = (summary) =>
    say('BeforeModel', {
      llm_request: { messages: [{ content: `<state_snapshot>${summary}</state_snapshot>` }] },
    })
  const isOriented = async (text) => (await prompt(text)).includes(RETRIES)
  expect(await say('SessionStart')).toContain(RETRIES)
  await say('PreCompress', { trigger: 'auto' })
  expect(await isOriented('Go on.')).toBe(false)
  await say('PreCompress', { trigger: 'manual' })
  expect(await isOriented('Yes.')).toBe(true)
  await request('by hand')
  expect(await isOriented('Go on.')).toBe(false)
  // This one compresses nothing, so it does not account for the next summary.
  await say('PreCompress', { trigger: 'manual' })
  await prompt('Fine.')
  await prompt('Good.')
  await request('by itself')
  expect(await isOriented('Yes.')).toBe(true)
  await request('by itself')
  expect(await isOriented('Go on.')).toBe(false)
})

test('a file in another worktree brings the rules of that checkout', async () => {
  const { git, bash } = await session('codex')
  git('add', '-A')
  git('commit', '-qm', 'Start')
  git('worktree', 'add', '-q', '.worktrees/side')
  expect(await bash('cd .worktrees/side && cat src/pool.ts')).toContain(POOL)
})

test("in a submodule that has no memory, the project's is used", async () => {
  const { root, git, fill, send } = hooked()
  await fill()
  git('init', '-q', 'vendor/lib')
  const call = {
    hook_event_name: 'UserPromptSubmit',
    prompt: 'webhook retries',
    cwd: join(root, 'vendor/lib'),
  }
  expect((await send(call)).out).toBe('')
  expect((await send(call, 'claude', { CLAUDE_PROJECT_DIR: root })).out).toContain(RETRIES)
})
