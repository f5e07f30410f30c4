import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ESC, folder, project } from './support/cli.js'

const WORKFLOW = readFileSync(new URL('../../../examples/memory-review.yml', import.meta.url), 'utf8')

function repository() {
  const moot = project()
  const commit = () => {
    moot.git('add', '-A')
    moot.git('commit', '-q', '--allow-empty', '-m', 'Work')
    return moot.git('rev-parse', '--short=12', 'HEAD').toString().trim()
  }
  return { ...moot, commit }
}

test('diff and log say who did what, in words and in JSON', async () => {
  const { add, seed, commit, ok, json } = repository()
  const id = await add('We chose SQLite.')
  commit()
  expect(await ok('diff')).toBe('No change to memory since main.\n')
  const own = await add('Deploys need the VPN.', { agent: 'bot' })
  await seed((memory) => memory.edit({ id, text: 'We chose\nPostgres.', agent: 'bot' }))
  expect((await ok('diff')).replace(/\d{4}-\d\d-\d\d/g, 'DAY')).toBe(`What people wrote:
${id}  contested  db1
  proposed by bot for ann (agent) on DAY: an edit
    - We chose SQLite.
    + We chose
    + Postgres.

What agents wrote:
${own}  proposed  db1
  added by bot for ann (agent) on DAY
    + Deploys need the VPN.

2 changes to memory since main: 1 proposed, 1 added.
`)
  expect(await ok('log', id)).toMatch(/added by ann \(person\).*proposed by bot for ann \(agent\)/s)
  const proposal = { change: 'proposed', entry: { id }, by: { author: 'ann', agent: 'bot' } }
  expect((await json('diff')).changes).toMatchObject([proposal, { change: 'added' }])
  expect((await json('log', id)).changes).toMatchObject([{ change: 'added' }, proposal])
})

test('F71: stored text stays text in a diff', async () => {
  const { segment, commit, ok } = repository()
  commit()
  const text = `<img src=x> [a](https://example.com) @all a@b.example #12 \`x\n# Title${ESC}[2J\u202e\u{e0041}`
  segment([{ id: '<b>id', topics: ['<i>'], text, author: '@octocat <u>', evidence: [{ ref: '![x](y)' }] }])
  const markdown = await ok('diff', '--markdown')
  expect(markdown).toContain('\\<img src=x\\> \\[a\\](https\\://example.com) `@all` `a@b.example` `#12` \\`x')
  expect(markdown).toContain('> \\# Title')
  expect(markdown.replace(/\\./g, '').replace(/`[^`]+`/g, '')).not.toMatch(/[<[@]/)
  for (const hidden of [ESC, '\u202e', '\u{e0041}', '\u2060'])
    expect(markdown + (await ok('diff'))).not.toContain(hidden)
})

test('F42: every format of the check names the loss and the command that mends it', async () => {
  const { root, add, commit, run, ok } = repository()
  const id = await add('Lesson')
  const base = commit()
  rmSync(join(root, '.moot/log'), { recursive: true })
  for (const format of ['text', 'markdown', 'github']) {
    const { status, out } = await run(['check', '--since', 'main', '--format', format])
    expect(status).toBe(1)
    expect(out).toMatch(new RegExp(`${id}.*Lesson.*deleted.*moot restore ${base}`, 's'))
  }
  expect(await ok('restore', base)).toContain('Restored 1 event.')
  expect(await ok('restore', base)).toContain('Nothing was deleted')
  expect(await ok('check', '--since', 'main')).toMatch(/^The check passed/)
})

test('F69, F70: the check fails on a promoted line and an export that a merge left behind', async () => {
  const { root, add, seed, put, ok, run } = repository()
  const [rule, secret] = [await add('Always use WAL.'), await add('Hush, this is private.')]
  await seed((memory) => memory.resolve({ id: rule, verdict: 'accept' }))
  await ok('promote', rule, '--to', 'agents')
  const [agents, exported] = [readFileSync(join(root, 'AGENTS.md'), 'utf8'), await ok('export')]
  await seed(async (memory) => {
    await memory.resolve({ id: rule, verdict: 'retract' })
    await memory.remove({ ids: [secret], purge: true })
  })
  put('AGENTS.md', agents)
  put('backup.jsonl', exported)
  const { status, out } = await run(['check'])
  expect(status).toBe(1)
  expect(out).toMatch(/outdated promotion: AGENTS.md.*moot promote --sync/)
  expect(out).toContain('copy of purged text: backup.jsonl')
  expect(out).not.toContain('Hush')
})

test('F68: verify prints the one command that brings a reverted event back', async () => {
  const { put, add, commit, git, run, ok } = repository()
  put('.moot/config.json', { kbs: { project: { store: 'claims' } } })
  const commits = []
  for (const text of ['One', 'Two', 'Three']) {
    await add(text)
    commits.push(commit())
  }
  git('revert', '--no-edit', commits[1])
  expect((await run(['verify'])).out.trimEnd().split('\n').at(-1)).toBe(
    `To bring back what is missing, run: moot restore ${commits[1]}`,
  )
  await ok('restore', commits[1])
  await ok('verify', '--strict')
})

test("F42, F43: the workflow's own commands work in a shallow, detached checkout of the merge", async () => {
  const origin = repository()
  const edit = (text) => origin.seed((memory) => memory.edit({ id, text }))
  const id = await origin.add('Port is 1')
  origin.commit()
  await origin.add('Lesson')
  const lesson = origin.commit()
  for (const name of ['good', 'bad']) origin.git('branch', name)
  await edit('Port is 3')
  origin.commit()
  origin.git('switch', '-q', 'good')
  await origin.add('Harmless')
  origin.commit()
  origin.git('switch', '-q', 'bad')
  await edit('Port is 2')
  origin.commit()
  origin.git('revert', '--no-edit', lesson)

  const commands = [...WORKFLOW.matchAll(/^ +run: ((?:git|moot) .*)$/gm)].map(([, command]) => command)
  expect(commands).toHaveLength(3)

  async function runWorkflow(branch) {
    origin.git('switch', '-q', '--detach', 'main')
    origin.git('merge', '-q', '--no-ff', '--no-edit', branch)
    origin.git('update-ref', `refs/pull/${branch}/merge`, 'HEAD')
    origin.git('switch', '-q', 'main')
    const runner = project()
    runner.git('remote', 'add', 'origin', `file://${origin.root}`)
    runner.git('fetch', '-q', '--depth=1', 'origin', `+refs/pull/${branch}/merge:refs/remotes/pull/1/merge`)
    runner.git('checkout', '-q', '--detach', 'refs/remotes/pull/1/merge')
    runner.git('fetch', '-q', '--depth=1', 'origin', 'main')
    expect(await runner.run(['check', '--since', 'origin/main'])).toMatchObject({
      status: 1,
      err: expect.stringContaining('git fetch --unshallow'),
    })

    const summary = join(folder(), 'summary.md')
    const env = { GITHUB_BASE_REF: 'main', GITHUB_STEP_SUMMARY: summary }
    const results = commands.map((command) => runner.shell(command, { env }))
    return {
      statuses: results.map(({ status }) => status),
      out: results[2].out,
      summary: readFileSync(summary, 'utf8'),
    }
  }

  expect(await runWorkflow('good')).toMatchObject({
    statuses: [0, 0, 0],
    summary: expect.stringContaining('1 change to memory since origin/main: 1 added.'),
  })
  const bad = await runWorkflow('bad')
  expect(bad.statuses).toEqual([0, 0, 1])
  expect(bad.summary).toMatch(/Lesson.*Old:\*\* Port is 1.*New:\*\* Port is 2/s)
  expect(bad.out).toMatch(
    /^::error file=.moot\/log\/\S+,title=Memory%3A deletion::.*\n::error title=Memory%3A conflict::/,
  )
})
