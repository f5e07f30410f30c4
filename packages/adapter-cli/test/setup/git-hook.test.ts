import { chmodSync, existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { parse as parseYaml } from 'yaml'
import { folder } from '../support/cli.js'
import { GIT_HOOK, setup, snapshot } from '../support/setup.js'

const HOOK = '.git/hooks/pre-commit'
const TEXT = 'We chose SQLite.'
const COMMIT = 'echo more >> code; git commit -qam Work'

/** A repository with one commit. Files that begin with `#!` are executable. */
function started(files = {}) {
  const p = setup({ code: 'one\n', ...files })
  for (const [name, text] of Object.entries(files))
    if (String(text).startsWith('#!')) chmodSync(join(p.root, name), 0o755)
  p.sh('git add -A; git commit -qm Start --no-verify')
  return {
    ...p,
    isCommitted: (text = TEXT, ref = 'HEAD') => p.shell(`git grep -qF '${text}' ${ref}`).status === 0,
    status: () => p.sh('git status --porcelain'),
  }
}

async function ready(...options) {
  const p = started()
  await p.ok('init', ...options)
  p.sh('git add -A; git commit -qm Init')
  return p
}

describe('F41 what a commit takes', () => {
  test.each([
    ['the own layout', [], []],
    ['claims', ['--store', 'claims'], []],
    ['a further KB', ['--kb', 'design'], ['--kb', 'design']],
  ])('commit -am takes memory in %s', async (_, options, kb) => {
    const p = await ready(...options)
    await p.ok('write', 'db', TEXT, ...kb)
    p.sh(COMMIT)
    expect([p.isCommitted(), p.status()]).toEqual([true, ''])
  })

  test('a plain commit takes the Gnosis file with its segments, and no other file', async () => {
    const p = started({ '.gnosis/entries.jsonl': '' })
    await p.ok('init')
    await p.add(TEXT)
    p.sh('echo more >> code; git add code; git commit -qm Work')
    expect(p.sh('git show HEAD:.gnosis/entries.jsonl')).toContain(TEXT)
    expect(p.status()).toBe('?? .moot/init.json\n?? AGENTS.md\n')
  })

  test('a project in a sub-folder, in a linked worktree, with no moot on PATH', async () => {
    const name = "a [b] it's"
    const p = started({ [`${name}/.moot/config.json`]: '{}', 'samples/.moot/config.json': '{}' })
    await p.ok('-C', name, 'init')
    const tree = join(folder(), 'tree')
    p.git('worktree', 'add', '-q', tree)
    await p.ok('-C', join(tree, name), 'write', 'db', TEXT)
    await p.ok('-C', join(tree, 'samples'), 'write', 'db', 'Only a sample.')
    p.sh(COMMIT, { cwd: tree, env: { PATH: process.env.PATH, GIT_LITERAL_PATHSPECS: '1' } })
    expect([p.isCommitted(TEXT, 'tree'), p.isCommitted('Only a sample.', 'tree')]).toEqual([true, false])
  })

  test.each([
    ['of named paths', 'echo more >> code; git commit -qm Work code'],
    ['that only rewords', 'git commit -q --amend -m Reworded'],
    ['with nothing staged', '! git commit -qm Work'],
    ['-a that is given up', 'echo more >> code; ! git commit -qam ""; git checkout -q code'],
  ])('a commit %s leaves memory and the index alone', async (_, line) => {
    const p = await ready()
    await p.add(TEXT)
    p.sh(line)
    expect([p.isCommitted(), p.status()]).toEqual([false, '?? .moot/log/\n'])
  })

  test('memory alone is taken by --amend -a and by --allow-empty -a', async () => {
    const p = await ready()
    for (const flag of ['--amend', '--allow-empty']) {
      await p.add(`Saved before ${flag}.`)
      p.sh(`git commit -qam Memory ${flag}`)
      expect([p.isCommitted(`Saved before ${flag}.`), p.status()]).toEqual([true, ''])
    }
  })

  test.each([
    ['git clean', 'moot write db "$TEXT"; git clean -qfd'],
    [
      'the removal of its worktree',
      'git worktree add -q "$TREE"; moot -C "$TREE" write db "$TEXT"; git worktree remove -f "$TREE"',
    ],
  ])('memory that is left only in its safety copy by %s is committed', async (_, line) => {
    const p = await ready()
    p.sh(`${line}; ${COMMIT}`, { env: { TEXT, TREE: join(folder(), 'tree'), PATH: process.env.PATH } })
    expect([p.isCommitted(), p.status()]).toEqual([true, ''])
  })

  test('a Gnosis line that git reset took is committed', async () => {
    const p = started({ '.gnosis/entries.jsonl': '' })
    await p.ok('init')
    await p.add(TEXT)
    p.sh(`git reset -q --hard; ${COMMIT}`)
    expect(p.sh('git show HEAD:.gnosis/entries.jsonl')).toContain(TEXT)
  })

  test.each([
    ['a migration', ['write db SQLite', 'migrate --to claims'], '.moot/log'],
    ['kb remove', ['kb add team', '--kb team write db SQLite', 'kb remove team'], '.moot/kbs'],
  ])('a log that %s left behind stays deleted', async (_, lines, left) => {
    const p = await ready()
    for (const line of lines) await p.ok(...line.split(' '))
    p.sh(`rm -r ${left}; ${COMMIT}`)
    expect([p.sh(`git ls-files ${left}`), existsSync(join(p.root, left)), p.status()]).toEqual([
      '',
      false,
      '',
    ])
  })

  test.each([
    ['claims', ['--store', 'claims'], []],
    ['a further KB', ['--kb', 'claims'], ['--kb', 'claims']],
    ['a further KB of claims', ['--kb', 'design', '--store', 'claims'], ['--kb', 'design']],
  ])('what git clean took from %s is committed', async (_, options, kb) => {
    const p = await ready(...options)
    await p.ok('write', 'db', TEXT, ...kb)
    p.sh(`git clean -qfd; ${COMMIT}`)
    expect([p.isCommitted(), p.status()]).toEqual([true, ''])
  })

  test('a migration is committed whole, so that a teammate is not told of unread entries', async () => {
    const p = started({ '.gnosis/entries.jsonl': '' })
    await p.ok('init')
    p.sh('git add -A; git commit -qm Init')
    await p.add(TEXT)
    await p.ok('migrate', '--to', 'jsonl')
    p.sh(COMMIT)
    const clone = folder()
    p.git('clone', '-q', '.', clone)
    expect([p.status(), (await p.run(['latest'], { cwd: clone })).err]).toEqual(['', ''])
  })

  test('F70 text that was purged after a failed commit had staged it is not committed', async () => {
    const p = await ready()
    const id = (await p.ok('write', 'db', TEXT)).trim()
    p.sh('echo more >> code; git add code; ! git commit -qm ""')
    expect(p.sh('git diff --cached')).toContain(TEXT)
    await p.ok('rm', '--purge', id)
    p.sh('git commit -qm Work')
    expect([p.isCommitted(), p.status()]).toEqual([false, ''])
  })

  test('ignored memory stays out, and so does what is being taken out of git', async () => {
    const p = await ready()
    await p.add(TEXT)
    p.sh(`echo .moot/log > .git/info/exclude; ${COMMIT}`)
    expect(p.isCommitted()).toBe(false)
    p.sh(`rm .git/info/exclude; ${COMMIT}`)
    expect(p.isCommitted()).toBe(true)
    p.sh('git rm -rq --cached .moot; git commit -qm Untrack')
    expect(p.sh('git ls-files .moot')).toBe('')
  })

  test('a sparse checkout commits new memory, and keeps what it leaves out', async () => {
    const p = await ready()
    await p.add(TEXT)
    p.sh(`${COMMIT}; git sparse-checkout set src`)
    await p.add('Written in a sparse checkout.')
    p.sh(COMMIT)
    expect([p.isCommitted(), p.isCommitted('in a sparse checkout'), p.status()]).toEqual([true, true, ''])
  })

  test('stash, switch, rebase, pull, merge and cherry-pick leave it untracked, also after a conflict', async () => {
    const p = await ready()
    // Git's own sample of this hook runs pre-commit.
    chmodSync(p.put('.git/hooks/pre-merge-commit', `#!/bin/sh\nexec ${HOOK}\n`), 0o755)
    p.sh(`git switch -qc clash; echo clash > code; git commit -qam Clash
      git switch -qc side main; touch side; git add side; git commit -qm Side; git switch -q main; ${COMMIT}`)
    await p.add(TEXT)
    for (const line of [
      'echo draft >> code; git stash -q; git stash pop -q; git checkout -q code',
      'git switch -qc rebased side; git pull -q --rebase . main; git switch -q main',
      'git merge -q side',
      '! git cherry-pick clash; echo picked > code; git commit -qa',
      '! git merge clash; echo merged > code; git commit -qa',
      'git switch -q clash; ! git rebase rebased; echo both > code; git commit -qam Both; git rebase --continue',
    ]) {
      p.sh(line)
      expect([p.isCommitted(), p.status()], line).toEqual([false, '?? .moot/log/\n'])
    }
  })
})

describe("F41 the project's own hooks", () => {
  const REFUSES = 'echo ran >> .git/ran; test ! -e .git/refuse'
  const HUSKY = `#!/usr/bin/env sh\nsh -e "$(dirname "$0")/../\${0##*/}"`

  test.each([
    ['a shell script that ends in exec', { [HOOK]: `#!/bin/sh -e\nexec sh -c '${REFUSES}'\n` }, ''],
    [
      'a program that reads its name and its neighbours',
      {
        [HOOK]: `#!${process.execPath}\nrequire('child_process').execSync('sh ' + __filename + '.steps')`,
        [`${HOOK}.steps`]: REFUSES,
      },
      '',
    ],
    [
      'a link to a dispatcher',
      { 'tools/hook': `#!/bin/sh\ncase $0 in */pre-commit) ${REFUSES};; esac\n` },
      `ln -s ../../tools/hook ${HOOK}; ln -s ../../tools/hook .git/hooks/post-commit`,
    ],
    [
      'a committed folder',
      { '.githooks/pre-commit': `#!/bin/bash\n${REFUSES}\nexit\n` },
      'git config core.hooksPath .githooks',
    ],
    [
      'husky',
      { '.husky/pre-commit': REFUSES, '.husky/_/pre-commit': HUSKY },
      'git config core.hooksPath .husky/_',
    ],
    [
      'the pre-commit tool',
      {
        [HOOK]: `#!/bin/sh\n# File generated by pre-commit\n[ ! -x "$0.legacy" ] || "$0.legacy"\n${REFUSES}\n`,
      },
      '',
    ],
  ])('%s still runs once and can refuse, and undo gives it back', async (_, files, prepare) => {
    const p = started(files)
    p.sh(prepare)
    const generated = () =>
      [HOOK, '.husky/_/pre-commit'].filter((name) => /generated|sh -e "/.test(files[name])).map(p.read)
    const [before, theirs] = [snapshot(join(p.root, '.git/hooks')), generated()]
    await p.ok('init')
    expect([(await p.json('init')).changed, generated()]).toEqual([false, theirs])
    await p.add(TEXT)
    p.sh(
      'touch .git/refuse; echo more >> code; ! git commit -qam Refused; rm .git/refuse; git commit -qam Work',
    )
    expect([p.isCommitted(), p.read('.git/ran')]).toEqual([true, 'ran\nran\n'])
    await p.ok('init', '--undo')
    expect(snapshot(join(p.root, '.git/hooks'))).toEqual(before)
    expect(
      readdirSync(join(p.root, '.git')).filter((name) => name.includes('moot') && name !== 'mootbook'),
    ).toEqual([])
    for (const [name, text] of Object.entries(files)) expect(p.read(name)).toBe(text)
  })

  test.each([
    [
      'commands',
      'pre-commit:\r\n    parallel: true\r\n    commands:\r\n        # Ours\r\n        lint:\r\n            run: lint',
    ],
    [
      'jobs',
      'pre-commit: # Ours\n\n  jobs:\n  - run: lint\npre-push:\n  commands:\n    test: { run: test }\n',
    ],
  ])('lefthook rewrites its hook, so a config with %s gets the line', async (_, config) => {
    const p = started({ 'lefthook.yml': config, [HOOK]: '#!/bin/sh\nlefthook run pre-commit\n' })
    expect((await p.json('init')).files.at(-1).path).toBe('lefthook.yml')
    const wanted = parseYaml(config)
    const mootbook = { run: expect.stringMatching(/^sh .*mootbook-commit.*true$/) }
    wanted['pre-commit'].commands = { ...wanted['pre-commit'].commands, mootbook }
    expect([parseYaml(p.read('lefthook.yml')), (await p.json('init')).changed]).toEqual([wanted, false])
    await p.ok('init', '--undo')
    expect(p.read('lefthook.yml')).toBe(config)
  })

  test('a hook that is turned off stays off', async () => {
    const p = started()
    p.put(HOOK, '#!/bin/sh\nexit 1\n')
    await p.ok('init')
    await p.add(TEXT)
    p.sh(COMMIT)
    expect(p.isCommitted()).toBe(true)
  })

  test.each([
    ["the user's global folder", (outside) => `git config --global core.hooksPath ${outside}`],
    [
      'a cloned link to a folder',
      (outside) => `ln -s ${outside} .githooks; git config core.hooksPath .githooks`,
    ],
    [
      'a cloned link to a file',
      (outside) =>
        `mkdir .githooks; ln -s ${outside}/pre-commit .githooks; git config core.hooksPath .githooks`,
    ],
    [
      'a folder that a cloned config names',
      (outside) =>
        `git config -f .gitconfig core.hooksPath ${outside}; git config include.path ../.gitconfig`,
    ],
  ])('%s is left alone, and the line that init prints works there', async (_, prepare) => {
    const p = started()
    const outside = folder()
    const hook = p.put(join(outside, 'pre-commit'), '#!/bin/sh\n')
    chmodSync(hook, 0o755)
    p.sh(prepare(outside))
    const before = snapshot(outside)
    const [line] = /sh "\$.*/.exec(await p.ok('init'))
    expect(snapshot(outside)).toEqual(before)
    expect((await p.doctor()).found.join()).toContain(line)
    p.put(hook, `#!/bin/sh\n${line}\n`)
    await p.add(TEXT)
    p.sh(COMMIT)
    expect([p.isCommitted(), (await p.doctor()).found.join().includes(line)]).toEqual([true, false])
  })

  test('a committed line does nothing in a fresh clone, until init runs there', async () => {
    const p = started({ '.githooks/pre-commit': '#!/bin/sh -e\n' })
    p.sh('git config core.hooksPath .githooks; moot init; git add -A; git commit -qm Init')
    const cwd = folder()
    p.git('clone', '-q', '-c', 'core.hooksPath=.githooks', '.', cwd)
    expect(p.sh(`moot write db '${TEXT}' >/dev/null; ${COMMIT} 2>&1; git status --porcelain`, { cwd })).toBe(
      '?? .moot/log/\n',
    )
    expect((await p.doctor({ cwd })).found.join()).toMatch(/no git hook.*Run: moot init/)
    expect((await p.json('-C', cwd, 'init')).files.map(({ path }) => path)).toEqual([GIT_HOOK[0]])
    expect(p.sh(`${COMMIT}; git status --porcelain`, { cwd })).toBe('')
  })
})

test('the hook stays until the last project is undone, and a dry run or one host leaves it', async () => {
  const p = started({ 'sub/.moot/config.json': '{}' })
  const isThere = () => GIT_HOOK.map((name) => existsSync(join(p.root, name)))
  expect(await p.ok('init', '--dry-run')).toContain(`Would write ${HOOK}`)
  expect(isThere()).toEqual([false, false])
  for (const line of ['init', '-C sub init', 'init --undo', '-C sub init --undo --host claude'])
    await p.ok(...line.split(' '))
  expect(isThere()).toEqual([true, true])
  await p.ok('-C', 'sub', 'init', '--undo')
  expect(isThere()).toEqual([false, false])
})
