import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, test } from 'vitest'
import { BIN, folder } from '../../adapter-cli/test/support/cli.js'
import { connect } from './support.js'

/** A person with a clone, a home of their own, and `moot` on their PATH. */
function person(name, origin) {
  const home = folder()
  const bin = join(home, 'bin')
  mkdirSync(bin)
  writeFileSync(join(bin, 'moot'), `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`, { mode: 0o755 })
  writeFileSync(
    join(home, '.gitconfig'),
    `[user]\nname = ${name}\nemail = ${name}@example.com\n[pull]\nrebase = true\n`,
  )
  const env = {
    ...process.env,
    HOME: home,
    XDG_CACHE_HOME: join(home, 'cache'),
    XDG_CONFIG_HOME: join(home, 'config'),
    PATH: bin + delimiter + process.env.PATH,
  }
  const root = join(home, 'shop')
  execFileSync('git', ['clone', '-q', origin, root], { env, stdio: 'pipe' })
  const run = (args, more = {}) =>
    spawnSync(process.execPath, [BIN, '--json', ...args], {
      cwd: root,
      env: { ...env, ...more },
      encoding: 'utf8',
    })
  const moot = (args, more?) => {
    const { status, stdout, stderr } = run(args, more)
    expect([status, stderr], `${args.join(' ')}: ${stdout}`).toEqual([0, ''])
    return JSON.parse(stdout)
  }
  const git = (...args) =>
    execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim()
  /** Changes some code, and commits without ever naming memory's files. */
  const commit = (message) => {
    writeFileSync(join(root, `${name}.txt`), `${message}\n`)
    git('commit', '-qam', message)
  }
  /** What `moot diff` says, as one line for each change. */
  const diff = (...args) =>
    moot(['diff', ...args])
      .changes.map(
        ({ change, entry, by }) => `${change} ${entry.id} by ${by.agent ?? by.author.split(' ')[0]}`,
      )
      .sort()
  return { root, home, env, run, moot, git, commit, diff }
}

const IN_SHELL = { CLAUDE_CODE_CHILD_SESSION: '1' }

test('a week in two clones loses no write, overrules nobody, and shows every change', {
  timeout: 300_000,
}, async () => {
  const origin = folder()
  execFileSync('git', ['init', '-q', '--bare', '-b', 'main', origin])
  const ann = person('ann', origin)
  const write = (who, text, ...more) => who.moot(['write', 'release', text, ...more]).entry.id

  // Monday. Ann sets the project up and writes down two rules.
  for (const name of ['ann.txt', 'bo.txt']) writeFileSync(join(ann.root, name), '')
  ann.moot(['init'])
  ann.git('add', '-A')
  ann.git('commit', '-qm', 'Start')
  const start = ann.git('rev-parse', 'HEAD')
  const approvals = write(ann, 'Deploys need two approvals.', '--kind', 'constraint')
  const fridays = write(ann, 'Nobody deploys on Fridays.')
  expect(ann.diff()).toEqual([`added ${approvals} by ann`, `added ${fridays} by ann`].sort())
  ann.commit('Write the rules down')
  ann.git('push', '-qu', 'origin', 'main')

  // Tuesday. Bo's agent writes over MCP, Bo objects, and the agent cannot get past either person.
  const bo = person('bo', origin)
  bo.moot(['init'])
  const transport = new StdioClientTransport({
    command: 'moot',
    args: ['mcp', '--structured'],
    cwd: bo.root,
    env: bo.env,
    stderr: 'ignore',
  })
  const agent = await connect(transport, { name: 'claude-code' })
  const canary = (
    await agent.ok('memory_write', { topics: ['release'], text: 'The canary runs for one minute.' })
  ).entry.id
  bo.moot(['contest', canary, 'It runs for ten.'])
  expect(await agent.refused('memory_write', { action: 'resolve', id: canary, verdict: 'accept' })).toMatch(
    /^DENIED/,
  )
  for (const args of [
    ['resolve', canary, 'accept'],
    ['rm', approvals, '--purge'],
  ])
    expect(JSON.parse(bo.run(args, IN_SHELL).stdout).error.code).toBe('DENIED')
  expect(
    await agent.ok('memory_write', { action: 'edit', id: approvals, text: 'Deploys need one approval.' }),
  ).toMatchObject({ proposed: true })
  expect(bo.moot(['edit', fridays, 'Nobody deploys on Fridays after noon.'], IN_SHELL).proposed).toBe(true)
  expect(bo.diff()).toEqual(
    [
      `added ${canary} by claude-code`,
      `contested ${canary} by bo`,
      `proposed ${approvals} by claude-code`,
      `proposed ${fridays} by claude-code`,
    ].sort(),
  )
  bo.commit('Work on the canary')
  bo.git('push', '-q')

  // Wednesday. Ann answers, and then cleans her tree before she has committed.
  ann.git('pull', '-q')
  expect(ann.moot(['search', 'approvals']).hits[0].entry.text).toBe('Deploys need two approvals.')
  ann.moot(['resolve', approvals, 'decline', 'The audit requires two.'])
  ann.moot(['resolve', fridays, 'take'])
  const longer = ann.moot(['supersede', canary, 'The canary runs for ten minutes.']).entry.id
  ann.moot(['resolve', longer, 'accept'])
  expect(ann.git('clean', '-fd')).toContain('.moot/log')
  expect(ann.diff()).toEqual(
    [
      `declined ${approvals} by ann`,
      `taken ${fridays} by ann`,
      `superseded ${canary} by ann`,
      `resolved ${longer} by ann`,
    ].sort(),
  )
  ann.commit('Answer the proposals')
  ann.git('push', '-q')

  // Thursday. Bo's pull request brings a lesson, Ann supports it, and then the pull request is reverted.
  bo.git('pull', '-q')
  bo.git('switch', '-qc', 'cache')
  const lesson = (
    await agent.ok('memory_write', { topics: ['cache'], text: 'The cache must be warm before a deploy.' })
  ).entry.id
  bo.commit('Warm the cache')
  expect(bo.diff()).toEqual([`added ${lesson} by claude-code`])
  bo.git('switch', '-q', 'main')
  expect(bo.run(['show', lesson]).status).toBe(1)
  bo.git('merge', '-q', '--no-ff', '-m', 'Merge the cache', 'cache')
  const merge = bo.git('rev-parse', 'HEAD')
  bo.git('push', '-q')
  ann.git('pull', '-q')
  ann.moot(['support', lesson])
  expect(ann.diff()).toEqual([`supported ${lesson} by ann`])
  ann.commit('Try the warm cache')
  ann.git('push', '-q')
  bo.git('pull', '-q')
  bo.git('switch', '-qc', 'undo')
  bo.git('revert', '--no-edit', '-m', '1', merge)
  expect(bo.diff()).toEqual([`deleted ${lesson} by bo`])
  expect(bo.run(['check', '--since', 'main']).status).toBe(1)
  bo.moot(['restore', 'main'])
  bo.commit('Keep the lesson')
  expect(bo.moot(['check', '--since', 'main']).ok).toBe(true)
  bo.git('switch', '-q', 'main')
  bo.git('merge', '-q', 'undo')
  bo.git('push', '-q')

  // Friday. The agent writes in a worktree that is then thrown away, and Bo doubts what was accepted.
  const worktree = join(bo.home, 'spike')
  bo.git('worktree', 'add', '-q', worktree)
  const spike = bo.moot(['-C', worktree, 'write', 'cache', 'Redis was slower than the disk.'], IN_SHELL).entry
    .id
  bo.git('worktree', 'remove', '--force', worktree)
  expect((await agent.ok('memory_search', { query: 'redis' })).hits[0].entry.id).toBe(spike)
  bo.moot(['contest', longer, 'It was cut to five today.'])
  expect(bo.diff()).toEqual([`added ${spike} by claude-code`, `contested ${longer} by bo`].sort())
  bo.commit('End the week')
  bo.git('push', '-q')

  // A newcomer has only what git holds.
  ann.git('pull', '-q')
  for (const who of [ann, bo, person('cy', origin)]) {
    const { entries } = who.moot(['latest', '--all'])
    expect(Object.fromEntries(entries.map(({ id, status, text }) => [id, `${status}: ${text}`]))).toEqual({
      [approvals]: 'proposed: Deploys need two approvals.',
      [fridays]: 'proposed: Nobody deploys on Fridays after noon.',
      [canary]: 'superseded: The canary runs for one minute.',
      [longer]: 'contested: The canary runs for ten minutes.',
      [lesson]: 'supported: The cache must be warm before a deploy.',
      [spike]: 'proposed: Redis was slower than the disk.',
    })
    const log = join(who.root, '.moot/log')
    const lines = readdirSync(log).flatMap((name) => readFileSync(join(log, name), 'utf8').trim().split('\n'))
    const stored = new Set(lines.map((line) => JSON.parse(line).id))
    expect(stored.size).toBe(14)
    expect(new Set(who.moot(['diff', start]).changes.map(({ event }) => event))).toEqual(stored)
    expect(who.moot(['check', '--since', start]).ok).toBe(true)
    expect(who.git('status', '--porcelain')).toBe('')
  }
})
