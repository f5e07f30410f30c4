import { expect, test } from 'vitest'
import { findRenames } from '../src/renames.js'
import { repository } from './repository.js'

function withTrial() {
  const made = repository()
  made.commit('start')
  const tried = made.commit('Cache the prices in Redis\n\nThe page was slow.', { 'prices.ts': '1' })
  return { ...made, tried, store: made.open() }
}

test('a revert joins the commit that it undoes, until it is reverted itself', async () => {
  const { tried, revert, store, git } = withTrial()
  expect((await store.entry(tried)).kind).toBe('note')
  const undo = revert(tried, 'Customers saw stale totals.')
  const { kind, text } = await store.entry(tried)
  expect(kind).toBe('rejected')
  expect(text).toMatch(
    new RegExp(
      `^Tried, and reverted: Cache the prices in Redis\n\nReverted in ${undo.slice(0, 12)} \\(Ann, .*\\) because: Customers saw stale totals.\n\nThe page was slow.$`,
    ),
  )
  for (const found of [
    store.find('redis'),
    store.find('stale totals'),
    store.all(),
    store.all({ kind: 'rejected' }),
  ])
    expect(await found).toEqual([tried])
  expect((await store.entry(undo)).commit).toBe(tried)

  revert(undo, 'The cache now expires.')
  expect(await store.entry(tried)).toMatchObject({
    kind: 'note',
    text: expect.stringMatching(/^Cache the.*stale totals.*Restored in .* because: The cache now expires/s),
  })
  expect(await store.all()).toEqual([tried])
  git('checkout', '-q', tried)
  expect((await store.entry(tried)).text).not.toContain('Reverted')
})

test.each([
  [
    'a hash that a rebase has changed',
    () => `Revert "Cache the prices in Redis"\n\nThis reverts commit ${'1'.repeat(40)}.`,
  ],
  ['a squashed pull request', () => 'Revert "Cache the prices in Redis (#3)" (#4)\n\nReverts shop/web#3'],
  [
    'a subject of its own',
    (hash) => `Read the prices directly\n\nThis reverts commit\n${hash}, which broke totals.`,
  ],
  [
    'talk of a part',
    (hash) => `Back out\n\nThis reverts commit ${hash}.\n\nA partial revert was not enough.`,
  ],
  ['no quotes', () => 'Revert cache the prices in Redis'],
  ['a hash for its subject', (hash) => `Revert commit ${hash.slice(0, 8)}`],
  ['a reference', (hash) => `revert(shop): drop the cache\n\nRefs: ${hash.slice(0, 8)}`],
  ['a short sentence', (hash) => `Back out\n\nReverts commit ${hash.slice(0, 8)}, which broke totals.`],
  ['a conventional subject', () => 'revert: Cache the prices in Redis'],
])('a revert is understood with %s', async (_, message) => {
  const { tried, commit, store } = withTrial()
  commit(message(tried))
  expect(await store.all({ kind: 'rejected' })).toEqual([tried])
  expect(await store.all()).toEqual([tried])
})

test('a commit about a feature named "revert" is none, and links to issues are no reason', async () => {
  const { tried, commit, store } = withTrial()
  expect((await store.entry(commit('revert: accept a range of versions'))).kind).toBe('note')
  commit('Revert "Cache the prices in Redis"\n\nReverts shop/web#70 Closes #14, fixes #15')
  expect((await store.entry(tried)).text).toMatch(/Reverted in .*\)\.\n/)
})

test('a commit that is named, or only partly reverted, stands and shows the later one', async () => {
  const { tried, commit, store } = withTrial()
  const partly = commit(`Do not cache discounts\n\nThis partially reverts commit ${tried}.`)
  const fix = commit(`Expire the prices\n\nFixes: ${tried.slice(0, 9)} ("Cache the prices in Redis")`)
  const { kind, text, related } = await store.entry(tried)
  expect([kind, related]).toEqual(['note', [fix.slice(0, 12), partly.slice(0, 12)]])
  expect(text).toMatch(new RegExp(`${fix.slice(0, 12)} .*: Expire the prices`))
  expect((await store.entry(fix)).related).toEqual([tried.slice(0, 12)])
})

test('a reverted merge takes its commits with it, and a revert of a bare commit stands alone', async () => {
  const { commit, git, head, revert, store } = withTrial()
  git('checkout', '-qb', 'side')
  const inner = commit('Render the invoices in a worker', { 'worker.ts': '1' })
  git('checkout', '-q', 'main')
  git('merge', '--no-ff', '-m', "Merge branch 'side'", 'side')
  const undo = revert(head(), 'Workers ran out of memory.', '-m', '1')
  expect((await store.entry(inner)).text).toMatch(/^Tried, and reverted.*Workers ran out of memory/s)
  expect(await store.all({ kind: 'rejected' })).toEqual([undo, inner])
})

test("a forge's revert of a pull request, which quotes only its title, takes its commits and can be undone", async () => {
  const { commit, git, store } = withTrial()
  function merge(number, title, message) {
    git('checkout', '-qb', `pr${number}`)
    const hash = commit(message)
    git('checkout', '-q', 'main')
    git(
      'merge',
      '--no-ff',
      '-m',
      `Merge pull request #${number} from ann/pr${number}\n\n${title}`,
      `pr${number}`,
    )
    return hash
  }
  const title = 'Make the invoices much quicker'
  const inner = merge(1, title, 'Render the invoices in a worker')
  merge(2, `Revert "${title}"`, `Revert "${title}"`)
  expect((await store.entry(inner)).kind).toBe('rejected')
  merge(3, `Revert "Revert "${title}""`, `Revert "Revert "${title}""`)
  expect(await store.all({ kind: 'rejected' })).toEqual([])
})

test('files are followed through renames, on the branch that made them', async () => {
  const { commit, git, open } = repository()
  const first = commit('Round the totals half to even', { 'src/sum.js': 'one' })
  const store = open()
  await store.all()
  commit('move', { 'src/sum.js': null, 'lib/total.js': 'one' })
  commit('types', { 'lib/total.js': null, 'lib/total.ts': 'changed too' })
  const later = commit('Add up the taxes in a new file', { 'src/sum.js': 'another' })
  // One index has followed the commits, and the other reads them all at once.
  for (const each of [store, open({ cacheDir: undefined })]) {
    expect((await each.entry(first)).scope).toEqual(['lib/total.ts'])
    expect(await each.all({ file: 'lib/total.ts' })).toEqual([first])
    expect(await each.find('"lib/total.ts"')).toEqual([first])
    expect(await each.all({ file: 'src/sum.js' })).toEqual([later])
  }
  git('checkout', '-q', first)
  expect((await store.entry(first)).scope).toEqual(['src/sum.js'])
  expect(await store.all({ file: 'lib/total.ts' })).toEqual([])
})

test('a rename is guessed only where one deleted file fits one added file', () => {
  const change = (line, at) => ({ status: line[0], path: line.slice(2), object: String(at) })
  const guess = (...lines) => findRenames(lines.map(change)).map(({ from, to }) => `${from} ${to}`)
  expect(guess('D a/x/index.ts', 'D a/y/index.ts', 'A b/y/index.ts', 'A b/x/index.ts')).toEqual([
    'a/x/index.ts b/x/index.ts',
    'a/y/index.ts b/y/index.ts',
  ])
  expect(guess('D a/pool.ts', 'A a/pool-size.ts', 'M a/other.ts')).toEqual(['a/pool.ts a/pool-size.ts'])
  expect(guess('D a/pool.ts', 'A a/pool-one.ts', 'A a/pool-two.ts')).toEqual([])
  expect(guess('D a/old.ts', 'A a/new.ts')).toEqual([])
  expect(guess('D a/Pool.ts', 'A a/ConnectionPool.ts')).toEqual(['a/Pool.ts a/ConnectionPool.ts'])
  expect(guess('D t/test_auth.py', 'A t/test_billing.py', 'D useAuth.ts', 'A useCart.ts')).toEqual([])
})

test('a search gives a commit and its cherry-pick once', async () => {
  const { commit, git, open } = repository()
  commit('start')
  git('branch', 'stable')
  const fix = commit('Vary the response by its cookie', { 'session.py': '1' })
  git('checkout', '-q', 'stable')
  git('cherry-pick', '-x', fix)
  git('merge', '--no-edit', 'main')
  const store = open()
  expect([(await store.all()).length, (await store.find('cookie')).length]).toEqual([2, 1])
  commit('Vary the response by its cookie', { 'login.py': '1' })
  expect(await store.find('cookie')).toHaveLength(2)
})
