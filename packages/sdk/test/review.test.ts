import { execFileSync } from 'node:child_process'
import { existsSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { seedsFor } from '../../../test/support/fuzz.js'
import { checkProject, diffProject, logEntry, restoreProject } from '../src/index.js'
import { failure, folder, open, projectFile, put, texts, userFile } from './folders.js'
import { branchedHistory, dumpOf } from './histories.js'
import { testLayout } from './review-layouts.js'
import { AGENT, GNOSIS, gnosisLine, LAYOUTS, QUIET, repository } from './review-repository.js'

describe('diff', () => {
  test('names each kind of change and who made it, with what people wrote first', async () => {
    const { root, memory, write, branch, commit, diff } = await repository()
    put(join(root, 'a.ts'), 'const port = readPort()\n')
    const own = await write('Agent note', AGENT)
    const ids = {}
    for (const name of ['edit', 'support', 'contest', 'take', 'decline', 'replace', 'remove', 'purge'])
      ids[name] = await write(`To ${name}`)
    const cited = await write('Cited', { evidence: ['a.ts:1'] })
    branch()
    await memory.edit({ id: own, text: 'Agent note, better', ...AGENT })
    await memory.edit({ id: ids.edit, text: 'Edited', author: 'bob' })
    await memory.support({ id: ids.support, note: 'Seen it.', ...AGENT })
    await memory.addEvidence({ id: ids.support, evidence: ['https://example.com/a'] })
    await memory.contest({ id: ids.contest, reason: 'No.', author: 'bob' })
    await memory.resolve({ id: ids.contest, verdict: 'accept' })
    commit()
    for (const verdict of ['take', 'decline']) {
      await memory.edit({ id: ids[verdict], text: `Proposed to ${verdict}`, ...AGENT })
      await memory.resolve({ id: ids[verdict], verdict })
    }
    const { entry: replacement } = await memory.supersede({ id: ids.replace, text: 'Replacement' })
    await memory.remove({ ids: [ids.remove] })
    await memory.remove({ ids: [ids.purge], purge: true })
    put(join(root, 'a.ts'), '\nconst port = readPort()\n')
    await memory.confirm({ id: cited })
    await write('New', AGENT)

    const changes = await diff()
    const of = (id) => changes.filter(({ entry }) => entry.id === id)
    expect(of(ids.edit)).toMatchObject([
      { change: 'edited', by: { author: 'bob' }, old: { text: 'To edit' }, new: { text: 'Edited' } },
    ])
    expect(of(ids.support)).toMatchObject([
      { change: 'supported', by: { author: 'ann', agent: 'bot' }, note: 'Seen it.' },
      { change: 'evidence added', evidence: ['https://example.com/a'] },
    ])
    expect(of(ids.contest)).toMatchObject([
      { change: 'contested', note: 'No.' },
      { change: 'resolved', action: 'accept' },
    ])
    const proposed = { change: 'proposed', by: AGENT, action: 'edit' }
    expect(of(ids.take)).toMatchObject([proposed, { change: 'taken', new: { text: 'Proposed to take' } }])
    expect(of(ids.decline)).toMatchObject([
      { ...proposed, old: { text: 'To decline' } },
      { change: 'declined' },
    ])
    expect(of(ids.replace)).toMatchObject([
      { change: 'superseded', replacement: replacement.id, new: { text: 'Replacement' } },
    ])
    expect([ids.remove, ids.purge, cited].flatMap(of).map(({ change }) => change)).toEqual([
      'removed',
      'purged',
      'confirmed',
    ])
    expect(changes).toHaveLength(15)
    expect(changes.slice(-2).map(({ change, affects }) => `${change} ${affects}`)).toEqual([
      'edited agent',
      'added agent',
    ])
    expect(JSON.stringify(changes)).not.toContain('To purge')
  })

  test('the default is the main branch, and on main what is not pushed', async () => {
    const { root, git, write, commit } = await repository()
    const byDefault = async () => {
      const { since, changes } = await diffProject(root, QUIET)
      return [since, ...changes.map(({ entry }) => entry.text).sort()]
    }
    await write('Pushed')
    expect(await byDefault()).toEqual(['main', 'Pushed'])
    git('update-ref', 'refs/remotes/origin/trunk', commit())
    git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/trunk')
    await write('Unpushed')
    commit()
    expect(await byDefault()).toEqual(['origin/trunk', 'Unpushed'])
  })

  test('before the first commit, everything is added', async () => {
    const root = folder()
    execFileSync('git', ['init', '-q'], { cwd: root })
    await (await open(root)).write({ topics: ['db'], text: 'First' })
    expect(await diffProject(root, QUIET)).toMatchObject({ base: null, changes: [{ change: 'added' }] })
  })

  test("what main did since, and a second copy of an old event, are not this branch's", async () => {
    const { root, git, write, branch, commit, words, stored } = await repository()
    await write('Old')
    branch()
    put(join(root, '.moot/log/copy.jsonl'), stored())
    commit()
    git('switch', '-q', 'main')
    await write('On main')
    commit()
    git('switch', '-q', 'work')
    expect(await words()).toEqual([])
  })

  test('it reads from git only the files that differ', async () => {
    const { git, write, branch, words, files, remove } = await repository()
    await write('Old')
    branch()
    const blob = git('rev-parse', `HEAD:${files()[0]}`)
    await write('New')
    git(
      'update-index',
      '--assume-unchanged',
      files().find((name) => git('hash-object', name) === blob),
    )
    remove(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`)
    expect(await words()).toEqual(['added: New'])
  })

  test('F40: an event that only the safety copy holds is shown', async () => {
    const { git, write, words } = await repository()
    await write('Uncommitted')
    git('clean', '-fdq')
    expect(await words()).toEqual(['added: Uncommitted'])
  })

  test('what gn adds, rewords and deletes is shown, and a deleted line comes back', async () => {
    const lines = ['aaaaaa', 'bbbbbb', 'cccccc'].map((id) => gnosisLine(id, `Line ${id}`))
    const { root, memory, branch, commit, diff, restore, stored } = await repository((dir) =>
      put(join(dir, GNOSIS), lines.join('')),
    )
    branch()
    put(join(root, GNOSIS), gnosisLine('aaaaaa', 'Reworded') + lines[2] + gnosisLine('dddddd', 'By gn'))
    await memory.remove({ ids: ['cccccc'] })
    commit()
    expect(await diff()).toMatchObject([
      {
        change: 'deleted',
        entry: { text: 'Line bbbbbb' },
        by: { author: 'Gus <gus@example.com>' },
        was: { by: { author: 'gina' } },
      },
      { change: 'edited', old: { text: 'Line aaaaaa' }, new: { text: 'Reworded' } },
      { change: 'removed', entry: { id: 'cccccc' } },
      { change: 'added', by: { author: 'gina' }, entry: { text: 'By gn' } },
    ])
    await restore('main')
    expect(stored()).toContain(lines[1].slice(0, 50))
    expect((await texts(memory)).sort()).toEqual(['By gn', 'Line bbbbbb', 'Reworded'])
  })

  test('a KB outside git, a folder outside git and an unknown ref are refused', async () => {
    const { root, diff } = await repository((dir) => put(projectFile(dir), {}))
    put(userFile(), { kbs: { mine: { store: 'jsonl', path: folder() } } })
    expect(await failure(diffProject(root, { kb: 'mine' }))).toMatchObject({
      code: 'UNSUPPORTED',
      message: expect.stringContaining('"mine"'),
    })
    expect((await failure(diffProject(folder()))).code).toBe('UNSUPPORTED')
    for (const ref of ['nowhere', '--all', '', 'main..main'])
      expect((await failure(diff(ref))).code, ref).toBe('NOT_FOUND')
  })
})

// The full tests run these in the Gnosis layout.
describe.each(['own', 'signed'] as const)('in the %s layout', testLayout)

describe.each(['own', 'gnosis'])('purged text in the %s layout', (layout) => {
  test('a purge passes the check, and its text is neither shown nor restored, even if the purge is deleted too', async () => {
    const { memory, write, branch, commit, diff, check, restore, remove, stored } = await repository(
      LAYOUTS[layout],
    )
    const id = await write('Hush one')
    await memory.edit({ id, text: 'Hush two' })
    await write('Kept')
    branch()
    await memory.remove({ ids: [id], purge: true })
    commit()
    expect(await diff()).toMatchObject([{ change: 'purged' }])
    expect((await check('main')).ok).toBe(true)
    expect((await restore('main')).changes).toEqual([])

    for (const name of ['.moot', '.gnosis']) remove(name)
    commit()
    const said = [await diff(), await check('main'), await restore('main'), await logEntry(memory, { id })]
    expect(JSON.stringify(said) + stored()).not.toContain('Hush')
    expect(await texts(memory)).toEqual(['Kept'])
    expect(await diff()).toMatchObject([{ change: 'purged' }])
  })
})

test('a purge that the branch made and dropped again excuses no alteration', async () => {
  const { root, memory, write, branch, commit, check, rewrite, remove } = await repository()
  const { key } = (await memory.get({ id: await write('Lesson') })).entry
  branch()
  put(
    join(root, '.moot/log/x.jsonl'),
    `${JSON.stringify({ v: 1, type: 'redact', id: 'x', entry: key, at: '', author: 'x', seen: [] })}\n`,
  )
  commit()
  remove('.moot/log/x.jsonl')
  rewrite((text) => text.replace('Lesson', 'Other'))
  commit()
  expect((await check('main')).problems).toMatchObject([{ code: 'ALTERED' }])
})

test.each(['claims', 'postgres'])(
  'F42: changing the store to %s hides nothing from the check',
  async (store) => {
    const { root, git, write, branch, commit, words, check } = await repository()
    await write('Lesson')
    branch()
    put(projectFile(root), { kbs: { project: { store } } })
    commit()
    expect(await words()).toEqual(['deleted: Lesson'])
    const { ok, problems } = await check('main')
    expect(ok).toBe(false)
    git(...problems[0].remedy.split('run: git ')[1].split(' '))
    expect((await check('main')).ok).toBe(true)
  },
)

test('F42: an extra KB is covered unasked, and comes back with its config', async () => {
  const config = { kbs: { team: { store: 'jsonl' }, audit: { store: 'claims' } } }
  const { root, write, branch, diff, check, restore, remove } = await repository(
    (dir) => put(projectFile(dir), config),
    { kb: 'all' },
  )
  for (const kb of ['team', 'audit']) await write(`In ${kb}`, { kb })
  branch()
  remove('.moot')
  expect((await diff()).map(({ change, entry }) => `${change} ${entry.kb}`)).toEqual([
    'deleted team',
    'deleted audit',
  ])
  expect((await check('main')).ok).toBe(false)
  expect((await restore('main')).config).toBe(true)
  expect((await texts(await open(root, { kb: 'all' }))).sort()).toEqual(['In audit', 'In team'])
})

test('F42: a project below the top of the repository is found after its folder is deleted', async () => {
  const { root, branch, remove } = await repository((dir) => put(projectFile(join(dir, 'app')), {}))
  const app = join(root, 'app')
  put(join(app, 'readme'), '')
  await (await open(app)).write({ topics: ['db'], text: 'Below' })
  branch()
  remove('app/.moot')
  expect((await checkProject(app, { ...QUIET, since: 'main' })).ok).toBe(false)
  await restoreProject(app, { ...QUIET, from: 'main' })
  expect([await texts(await open(app)), existsSync(join(root, '.moot'))]).toEqual([['Below'], false])
})

test.each(['own', 'signed'])('restore obeys the write gate in the %s layout', async (layout) => {
  const { root, write, branch, restore, files, remove } = await repository(LAYOUTS[layout], {
    allowSecrets: true,
  })
  await write(`The token is ghp_${'aB3dE5gH7j'.repeat(4).slice(0, 36)}`)
  branch()
  remove(files()[0])
  expect((await failure(restore('main'))).code).toBe('SECRET')
  put(userFile(), { kbs: { project: { writes: 'deny' } } })
  expect((await failure(restore('main', { allowSecrets: true }))).code).toBe('DENIED')
  expect(files()).toEqual([])
  put(userFile(), {})
  await restore('main', { allowSecrets: true })
  expect(await texts(await open(root))).toHaveLength(1)
})

test("restore leaves a branch's newer events to the merge, and takes all of a commit that was reset away", async () => {
  const { git, memory, write, commit, restore } = await repository()
  git('branch', 'work')
  await write('Later')
  const later = commit()
  git('switch', '-q', 'work')
  expect((await restore('main')).changes).toEqual([])
  await restore(later)
  expect(await texts(memory)).toEqual(['Later'])
})

test('F67: an entry that lacks an edit fails the check, which names the commit that has it', async () => {
  const { git, memory, write, commit, check, restore } = await repository()
  const id = await write('Port is 1')
  commit()
  await memory.edit({ id, text: 'Port is 2' })
  const edit = commit().slice(0, 12)
  await memory.resolve({ id, verdict: 'accept' })
  commit()
  git('revert', '--no-edit', edit)
  expect(await check()).toMatchObject({
    ok: false,
    problems: [{ code: 'MISSING_EVENT', id, remedy: expect.stringContaining(`moot restore ${edit}`) }],
  })
  await restore(edit)
  expect((await memory.get({ id })).entry).toMatchObject({ text: 'Port is 2', status: 'accepted' })
})

test('F68: verify names the commit that has a reverted event, and restore brings it back signed', async () => {
  const { git, memory, write, commit, restore } = await repository(LAYOUTS.signed)
  const commits = []
  for (const text of ['One', 'Two', 'Three']) {
    await write(text)
    commits.push(commit().slice(0, 12))
  }
  git('revert', '--no-edit', commits[1])
  const { problems } = await memory.ledger.verify()
  expect(problems[0]).toMatchObject({
    code: 'MISSING',
    commit: commits[1],
    message: expect.stringContaining(commits[1]),
  })
  await restore(problems[0].commit)
  expect(await memory.ledger.verify()).toEqual({ ok: true, events: 3, problems: [], notices: [] })
})

test.each(seedsFor(2, 12))(
  'diff names each event of a random history once, and restore brings all back (seed %i)',
  async (seed) => {
    const { memory, diff, commit, remove, restore } = await repository()
    const source = await branchedHistory(seed, 40)
    await memory.load({ batches: source.dump() })
    const { events } = await dumpOf(memory)
    const ids = events.flatMap(({ id, type }) => (type === 'record' ? [] : id)).sort()
    expect((await diff()).map(({ event }) => event).sort()).toEqual(ids)
    commit()
    remove('.moot')
    expect((await diff()).map(({ change, event }) => change === 'deleted' && event).sort()).toEqual(ids)
    await restore('main')
    expect((await dumpOf(memory)).events).toEqual(events)
  },
)

test("log tells what gn did to its line, before and after Mootbook's events", async () => {
  const { root, memory } = await repository((dir) => put(join(dir, GNOSIS), gnosisLine('aaaaaa', 'First')))
  await memory.contest({ id: 'aaaaaa', reason: 'No.' })
  put(join(root, GNOSIS), gnosisLine('aaaaaa', 'Second'))
  expect((await logEntry(memory, { id: 'aaaaaa' })).changes).toMatchObject([
    { change: 'added', by: { author: 'gina' }, new: { text: 'First' } },
    { change: 'contested' },
    { change: 'edited', old: { text: 'First' }, new: { text: 'Second' } },
  ])
})

test('F44: memory that a sparse checkout leaves out is never called deleted', async () => {
  const { git, write, branch, diff } = await repository(LAYOUTS.signed)
  await write('Lesson')
  branch()
  git('sparse-checkout', 'set', 'src')
  expect(await failure(diff())).toMatchObject({
    code: 'UNSUPPORTED',
    message: expect.stringContaining('git sparse-checkout add .moot'),
  })
})

test('a deleted file that git was told to assume unchanged shows as deleted', async () => {
  const { git, write, branch, words, files, remove } = await repository()
  await write('Lesson')
  branch()
  git('update-index', '--assume-unchanged', files()[0])
  remove(files()[0])
  expect(await words()).toEqual(['deleted: Lesson'])
})

test('moving the log behind a link fails the check, and a log that is there already is refused', async () => {
  const { root, write, branch, commit, diff, check } = await repository()
  await write('Lesson')
  branch()
  renameSync(join(root, '.moot/log'), join(root, 'elsewhere'))
  symlinkSync('../elsewhere', join(root, '.moot/log'))
  commit()
  expect([(await check('main')).ok, (await failure(diff('HEAD'))).code]).toEqual([false, 'UNSUPPORTED'])
})

test('an event whose entry no commit has is reported, in an extra KB too', async () => {
  const { root, check } = await repository((dir) =>
    put(projectFile(dir), { kbs: { team: { store: 'jsonl' } } }),
  )
  const contest = {
    v: 1,
    type: 'contest',
    id: 'c',
    entry: 'gone',
    at: '',
    author: 'bob',
    seen: [],
    reason: 'Not so.',
  }
  put(join(root, '.moot/kbs/team/a.jsonl'), `${JSON.stringify(contest)}\n`)
  expect(await check()).toMatchObject({
    ok: false,
    problems: [
      {
        code: 'MISSING_ENTRY',
        events: ['c'],
        message: expect.stringContaining('Not so.'),
        remedy: expect.stringContaining('delete the lines'),
      },
    ],
  })
})

test('under a policy, diff and log tell what an event counts as', async () => {
  const { memory, write, branch, diff } = await repository(LAYOUTS.signed)
  const id = await write('Lesson')
  branch()
  await memory.ledger.amend({ action: 'found' })
  await memory.ledger.amend({ action: 'set', anyone: ['contest', 'write'] })
  await memory.supersede({ id, text: 'Instead', author: 'bob' })
  const proposed = {
    change: 'proposed',
    action: 'supersede',
    entry: { status: 'contested' },
    new: { text: 'Instead' },
  }
  const policy = { change: 'policy changed', entry: null }
  expect(await diff()).toMatchObject([proposed, policy, policy])
  expect((await logEntry(memory, { id })).changes).toMatchObject([{ change: 'added' }, proposed])
})

test('F67: log keeps the order of older events across a reverted one', async () => {
  const { root, git, memory, commit } = await repository()
  const event = (id, type, seen, fields = {}) => ({
    v: 1,
    id,
    type,
    at: '',
    author: 'ann',
    entry: 'w',
    seen,
    ...fields,
  })
  const events = [
    event('w', 'write', [], { entry: undefined, topics: ['db'], text: 'Port is 1' }),
    event('z', 'edit', ['w'], { topics: ['db'], text: 'Port is 2' }),
    event('s', 'support', ['z']),
    event('a', 'resolve', ['s'], { verdict: 'retract' }),
  ]
  const commits = events.map((each) => {
    put(join(root, `.moot/log/${each.id}.jsonl`), `${JSON.stringify(each)}\n`)
    return commit()
  })
  git('revert', '--no-edit', commits[2])
  const { changes } = await logEntry(memory, { id: 'w' })
  expect(changes.map(({ change }) => change)).toEqual(['added', 'edited', 'resolved'])
})
