// Random runs, which the quick tests make once and briefly, and the full tests at length.
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import {
  commit,
  ENTRIES,
  entriesOf,
  filesIn,
  folder,
  git,
  open,
  project,
  repository,
  seeded,
} from './helpers.js'

/** After random changes to the files, the index must equal one that is built anew. */
export async function changeFilesAtRandom(layout, rounds) {
  const random = seeded(7)
  const words = ['cache', 'retry', 'deploying', 'queue', 'lock']
  const text = () => Array.from({ length: 1 + random(9) }, () => words[random(5)]).join(' ')
  const root = project(layout)
  const store = open(root)
  const view = async (each) => ({
    entries: await entriesOf(each),
    topics: await each.topics(),
    search: await each.search({ query: 'cache OR retry OR deployi*', limit: 100 }),
  })
  for (let round = 0; round < rounds; round++) {
    const { id } = await store.save(text())
    if (round % 2) await store.contest({ id, reason: text() })
    else await store.edit({ id, text: `${text()} again`, topics: [words[random(5)]] })
    if (round % 3 === 0) await store.supersede({ id, text: text() })
    const files = filesIn(root)
    const path = files[random(files.length)]
    const before = readFileSync(path, 'utf8')
    const lines = before.split('\n')
    const changes = [
      () => rmSync(path),
      () => writeFileSync(path, before.slice(0, random(before.length))),
      () => writeFileSync(path, lines.toSpliced(random(lines.length), 1).join('\n')),
      () => writeFileSync(path, lines.toReversed().join('\n')),
      () => writeFileSync(path, before.replace('cache', 'queue')),
      () => appendFileSync(path, before),
      () => path.endsWith(ENTRIES) || writeFileSync(path.replace('.jsonl', `${round}.jsonl`), before),
    ]
    changes[random(changes.length)]()
    expect(await view(store)).toEqual(await view(open(root, { cacheDir: folder() })))
  }
}

/** Each writes before and after git has seen the open segment, where reusing it would do harm. */
const MOVES = {
  async commit({ root, act }) {
    await act()
    commit(root)
    await act()
  },
  async amend({ root, act }) {
    await act()
    commit(root)
    await act()
    git(root, 'add', '-A')
    git(root, 'commit', '--amend', '--no-edit')
  },
  ...Object.fromEntries(
    ['soft', 'mixed', 'hard'].map((mode) => [
      `commit, push, reset --${mode}`,
      async ({ root, act, publish }) => {
        await act()
        commit(root)
        publish()
        git(root, 'reset', `--${mode}`, 'HEAD~')
        await act()
      },
    ]),
  ),
  ...Object.fromEntries(
    [[], ['-u']].map((flags) => [
      `stash ${flags}`,
      async ({ root, act }) => {
        await act()
        if (flags.length === 0) git(root, 'add', '-A')
        git(root, 'stash', ...flags)
        await act()
        git(root, 'stash', 'pop')
        await act()
      },
    ]),
  ),
  async branch({ root, act, publish }) {
    await act()
    commit(root)
    const home = git(root, 'branch', '--show-current')
    git(root, 'checkout', '--detach')
    await act()
    commit(root)
    publish()
    git(root, 'checkout', home)
    await act()
  },
  async rebase({ root, other }) {
    commit(root)
    git(root, 'rebase', other)
  },
  async merge({ root, other }) {
    commit(root)
    git(root, 'merge', '--no-edit', other)
  },
  async squash({ root, other, act }) {
    commit(root)
    git(root, 'merge', '--squash', other)
    await act()
  },
  async cherryPick({ root, other }) {
    commit(root)
    const picked = git(root, 'rev-list', '--no-merges', '-1', other)
    git(root, 'cherry-pick', '--allow-empty', '--keep-redundant-commits', picked)
  },
}

/** Two worktrees write between random git commands. No merge may conflict, and no event may be lost. */
export async function mergeAtRandom(seed) {
  const random = seeded(seed)
  const main = repository()
  const linked = join(folder(), 'linked')
  const remote = folder()
  git(remote, 'init', '--bare')
  git(main, 'worktree', 'add', '-b', 'side', linked)
  const texts = []
  const reasons = []
  const published = []
  const sides = [
    [main, 'side'],
    [linked, 'main'],
  ].map(([root, other]) => {
    const store = open(root)
    async function act() {
      texts.push((await store.save(`note ${texts.length}`)).text)
      const entries = await entriesOf(store)
      reasons.push(`objection ${reasons.length}`)
      await store.contest({ id: entries[random(entries.length)].key, reason: reasons.at(-1) })
    }
    function publish() {
      published.push(git(root, 'rev-parse', 'HEAD'))
      git(root, 'push', remote, `HEAD:refs/heads/pushed-${published.length}`)
    }
    return { root, other, store, act, publish }
  })

  const moves = [...Object.values(MOVES), ...Object.values(MOVES)]
  while (moves.length > 0) await moves.splice(random(moves.length), 1)[0](sides[random(2)])
  commit(linked)
  commit(main)
  for (const tip of ['side', ...published]) git(main, 'merge', '--no-edit', tip)

  const entries = await entriesOf(sides[0].store)
  expect(entries.map(({ text }) => text).sort()).toEqual(texts.sort())
  expect(entries.flatMap(({ contests }) => contests.map(({ reason }) => reason)).sort()).toEqual(
    reasons.sort(),
  )
  expect(new Set(entries.map(({ id }) => id)).size).toBe(texts.length)
  // No name ever had two contents, in any commit, even an abandoned one.
  const changes = git(main, 'log', '--all', '--reflog', '--raw', '--no-abbrev', '--no-renames', '--format=')
  const versions = [...changes.matchAll(/ (\w+) [AM]\t(.+)/g)]
  const names = new Set(versions.map(([, , name]) => name))
  expect(names.size).toBeGreaterThan(10)
  expect(new Set(versions.map(([, blob, name]) => blob + name)).size).toBe(names.size)
}

/** Everyday commands that delete files. `model` follows what each should do to the acknowledged events. */
const DESTRUCTIVE = {
  clean: ({ root }) => git(root, 'clean', '-fdx'),
  'add, reset --hard'({ root }) {
    git(root, 'add', '-A')
    git(root, 'reset', '--hard')
  },
  async 'stash, pop'({ root, act }) {
    await act()
    git(root, 'stash', '-u')
    await act()
    git(root, 'stash', 'pop')
  },
  async 'stash, drop'({ root, act }) {
    await act()
    git(root, 'stash', '-u')
    git(root, 'stash', 'drop')
  },
  async 'worktree removed'({ root, model }) {
    const path = join(folder(), 'task')
    git(root, 'worktree', 'add', '--detach', path)
    model.expected.add((await open(path).save(`task ${model.made++}`)).text)
    git(root, 'worktree', 'remove', '--force', path)
  },
  async 'worktree deleted by hand'({ root, model }) {
    const path = join(folder(), 'task')
    git(root, 'worktree', 'add', '--detach', path)
    model.expected.add((await open(path).save(`task ${model.made++}`)).text)
    rmSync(path, { recursive: true })
  },
  async revert({ root, commitAlone }) {
    await commitAlone()
    git(root, 'revert', '--no-edit', 'HEAD')
  },
  async 'commit, reset --hard'({ root, commitAlone }) {
    await commitAlone()
    git(root, 'reset', '--hard', 'HEAD~')
  },
  async 'cherry-pick one of two'({ root, model, commitAlone }) {
    await commitAlone(() => git(root, 'checkout', '--detach'))
    const picked = await commitAlone(undefined, false)
    const tip = git(root, 'rev-parse', 'HEAD')
    git(root, 'checkout', 'main')
    git(root, 'cherry-pick', tip)
    for (const text of picked) model.expected.add(text)
  },
  async commit({ root, act }) {
    await act()
    commit(root)
  },
}

/** Runs each destructive command `repeats` times, in random order. Every acknowledged event must be accounted for. */
export async function destroyAtRandom(seed, repeats) {
  const random = seeded(seed)
  const root = repository()
  const store = open(root)
  const model = { made: 0, expected: new Set() }
  const stored = async (each) =>
    (await entriesOf(each)).flatMap(({ text, contests }) => [text, ...contests.map(({ reason }) => reason)])
  async function write() {
    const entries = await entriesOf(store)
    const { text } = await store.save(`note ${model.made++}`)
    const target = entries.filter((entry) => model.expected.has(entry.text))[random(entries.length)]
    if (!target) return [text]
    await store.contest({ id: target.key, reason: `objection to ${text}` })
    return [text, `objection to ${text}`]
  }
  async function act() {
    for (const text of await write()) model.expected.add(text)
  }
  /** Commits all that came before, and then one write in a commit of its own, which is not expected to stay. */
  async function commitAlone(between, commitsEarlier = true) {
    if (commitsEarlier) await DESTRUCTIVE.commit({ root, act })
    between?.()
    const texts = await write()
    commit(root)
    return texts
  }

  const moves = Array(repeats).fill(Object.entries(DESTRUCTIVE)).flat()
  while (moves.length > 0) {
    const [[name, move]] = moves.splice(random(moves.length), 1)
    if (random(2)) await act()
    await move({ root, model, act, commitAlone })
    // A read tidies up, so most moves must do without one.
    if (random(3) === 0) expect(new Set(await stored(store)), name).toEqual(model.expected)
  }
  await DESTRUCTIVE.commit({ root, act })
  const clone = folder()
  git(clone, 'clone', root, '.')
  for (const each of [store, open(clone)])
    expect((await stored(each)).sort()).toEqual([...model.expected].sort())
  expect(git(root, 'log', '--all', '--reflog', '--diff-filter=M', '--name-only', '--format=')).toBe('')
  expect(store.warnings).toEqual([])
}
