import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ESC, folder, project } from './support/cli.js'

const lines = (name) =>
  Array.from({ length: 30 }, (_, at) => `const ${name}${at + 1} = readTheSetting(${at + 1})\n`).join('')
const DB = lines('db')

/** A committed repository in which one decision cites `src/db.ts:10-12`. */
async function cited(text = 'Use WAL.', prepare = (_) => {}) {
  const moot = project()
  await prepare(moot)
  moot.put('src/db.ts', DB)
  const id = await moot.add(text, { kind: 'decision', evidence: ['src/db.ts:10-12'] })
  const commit = () => {
    moot.git('add', '-A')
    moot.git('commit', '-qm', 'Work')
  }
  commit()
  return { ...moot, id, commit, change: () => moot.put('src/db.ts', `\n${DB.replace('(11)', '(0)')}`) }
}

test('a citation is shown as it stands, fails the check when stale, and passes once confirmed', async () => {
  const { id, ok, run, json, put, change } = await cited()
  expect(await ok('show', id)).toContain('evidence src/db.ts:10-12 (fresh)')
  expect(await ok('check')).toBe('Checked: 1 entry with 1 citation.\n')

  put('src/db.ts', `\n${DB}`)
  expect(await ok('check')).toContain('moved src/db.ts:10-12 is now at src/db.ts:11-13')

  change()
  for (const view of [['search', 'wal'], ['latest'], ['graph']])
    expect(await ok(...view)).toContain('! stale src/db.ts:10-12')
  expect(await run(['check'])).toMatchObject({
    status: 1,
    out: expect.stringContaining('likely at src/db.ts:11-13'),
  })
  const failed = await run(['check', '--json'])
  expect(failed.status).toBe(1)
  expect(JSON.parse(failed.out)).toMatchObject({
    ok: false,
    error: { code: 'CHECK_FAILED' },
    citations: [{ id, ref: 'src/db.ts:10-12', freshness: 'stale' }],
    entries: [{ id }],
  })

  expect(await ok('confirm', id)).toContain('anchored to src/db.ts:11-13, was src/db.ts:10-12')
  expect(await json('check')).toMatchObject({ ok: true, citations: [] })
})

test('paths are taken from the working directory, and one outside the repository is refused', async () => {
  const { id, root, json, run } = await cited()
  const { entry } = await json(
    '-C',
    join(root, 'src'),
    'write',
    'db',
    'From below',
    '--evidence',
    'db.ts#L1-L2',
  )
  expect(entry.evidence).toMatchObject([{ ref: 'src/db.ts:1-2', freshness: 'fresh' }])
  expect((await json('-C', 'src', 'latest', '--file', 'db.ts')).entries).toHaveLength(2)
  expect((await json('latest', '--file', 'db.ts')).entries).toEqual([])
  expect(await run(['evidence', id, '../db.ts:1'])).toMatchObject({
    status: 1,
    err: expect.stringContaining('outside the repository'),
  })
})

test('contests and dangling links are listed and pass, as do retired entries; a bad line fails', async () => {
  const { id, root, add, seed, ok, run, put } = await cited()
  const gone = await add('Gone')
  const linking = await add('Linking', { related: [id, gone] })
  await seed(async (memory) => {
    await memory.remove({ ids: [gone] })
    await memory.contest({ id: linking, author: 'bob', reason: 'Not so.', evidence: ['src/db.ts:1'] })
    await memory.resolve({ id, verdict: 'retract' })
  })
  rmSync(join(root, 'src/db.ts'))
  const out = await ok('check')
  expect(out).toContain('! contested by bob: Not so.')
  expect(out).toContain(`dangling link to ${gone}`)
  expect(out).toContain('1 contested, 1 dangling link.')

  put('.moot/log/broken.jsonl', '<<<<<<< HEAD\n')
  expect(await run(['check'])).toMatchObject({
    status: 1,
    err: '',
    out: expect.stringContaining('bad line: .moot/log/broken.jsonl:1'),
  })
  expect((await run(['check', '--format', 'github'])).out).toContain(
    '::error file=.moot/log/broken.jsonl,line=1,',
  )
})

test('--since shows what this branch touches, and neither what it only shifts nor what others did', async () => {
  const { id, add, put, git, commit, change, run, ok } = await cited()
  for (const name of ['old', 'theirs', 'named']) put(`${name}.ts`, lines(name))
  await add('Shifted', { evidence: ['src/db.ts:20-22'] })
  await add('Stale before', { evidence: ['old.ts:1'] })
  await add('Changed on main', { evidence: ['theirs.ts:1'] })
  const renamed = await add('Renamed', { evidence: ['named.ts:1-3'] })
  const folder = await add('Folder', { evidence: ['src/'] })
  put('old.ts', 'changed\n')
  commit()
  git('branch', 'work')
  put('theirs.ts', 'changed\n')
  commit()
  git('checkout', '-q', 'work')
  expect(await ok('check', '--since', 'main')).toContain('touches 0 of 6 entries')

  git('mv', 'named.ts', 'renamed.ts')
  commit()
  change()
  const touched = async () => {
    const { status, out } = await run(['check', '--since', 'main', '--json'])
    return {
      status,
      ...Object.fromEntries(JSON.parse(out).citations.map((each) => [each.id, each.freshness ?? null])),
    }
  }
  expect(await touched()).toEqual({ status: 1, [id]: 'stale', [renamed]: 'moved', [folder]: null })
  await ok('confirm', id)
  expect(await touched()).toEqual({ status: 0, [id]: 'fresh', [renamed]: 'moved', [folder]: null })

  for (const ref of ['nowhere', '--output=x', 'main..work'])
    expect(await run(['check', `--since=${ref}`])).toMatchObject({
      status: 1,
      err: expect.stringContaining('knows no commit'),
    })
  expect((await run(['check', '--format', 'html'])).status).toBe(2)
})

test('an entry stays text in Markdown and in annotations', async () => {
  const { id, change, run, seed } = await cited(`100% <b>@all</b> [x](y)\n::error::forged${ESC}[2J`)
  await seed((memory) => memory.contest({ id, author: 'bob', reason: 'No\r\n::stop-commands::x' }))
  change()
  const markdown = (await run(['check', '--since', 'HEAD', '--format', 'markdown'])).out
  expect(markdown).toContain('100% \\<b\\>`@all`\\</b\\> \\[x\\](y)')
  expect(markdown).toContain('stale src/db.ts:10-12')

  const { out } = await run(['check', '--since', 'HEAD', '--format', 'github'])
  expect(out.trimEnd().split('\n')).toEqual([
    expect.stringMatching(
      /^::error file=src\/db.ts,line=11,endLine=13,title=[^:,]+::.*100%25 <b>.*%0A! contested by bob/,
    ),
    expect.stringMatching(/^::warning title=/),
    expect.stringMatching(/^The change since HEAD/),
  ])
  expect(out + markdown).not.toContain(ESC)
})

test('an annotation names its file from the top of the repository, escaped', async () => {
  const { put, ok, run, git } = project()
  put('app/.moot/config.json', {})
  put('app/a,b%.ts', DB)
  await ok('-C', 'app', 'write', 'db', 'Below', '--evidence', 'a,b%.ts:2')
  git('add', '-A')
  git('commit', '-qm', 'Work')
  put('app/a,b%.ts', DB.replace('(2)', '(0)'))
  expect((await run(['-C', 'app', 'check', '--since', 'HEAD', '--format', 'github'])).out).toContain(
    '::error file=app/a%2Cb%25.ts,line=2,',
  )
})

test('in a signed KB the hash and the fingerprint tell one story, and confirming renews both', async () => {
  const { id, ok, put, change, json } = await cited('Signed', (moot) => moot.ok('init', '--store', 'claims'))
  const shown = async () => /evidence \S+ \(sha256 \w{12}, (.*)\)/.exec(await ok('show', id))?.[1]
  expect(await shown()).toBe('fresh')
  put('src/db.ts', DB.replaceAll('const', '  const'))
  expect(await shown()).toBe('fresh, only white space differs')
  put('src/db.ts', `\n${DB}`)
  expect(await shown()).toBe('moved to src/db.ts:11-13')
  change()
  expect(await shown()).toBe('stale: has changed since')
  expect((await json('confirm', id)).entry.evidence).toMatchObject([
    { freshness: 'fresh', material: 'matches' },
  ])
  expect(await ok('verify', '--strict')).toContain('0 problems, 0 notices')
})

test('verify --strict fails on a changed hash only until the entry is confirmed or retired', async () => {
  const { id, ok, run, put, change } = await cited('Signed', (moot) => moot.ok('init', '--store', 'claims'))
  const strict = async () => (await run(['verify', '--strict'])).status
  put('src/db.ts', DB.replaceAll('const', '  const'))
  expect(await strict()).toBe(1)
  await ok('confirm', id)
  expect(await strict()).toBe(0)
  change()
  expect(await strict()).toBe(1)
  await ok('resolve', id, 'retract')
  expect(await strict()).toBe(0)
})

test('context gives a citation whose file has both changed its folder and been edited', async () => {
  const { id, ok, put, root } = await cited()
  rmSync(join(root, 'src/db.ts'))
  put('lib/db.ts', DB.replaceAll('const', 'let'))
  expect(await ok('context', '--files', 'lib/db.ts')).toMatch(new RegExp(`${id}.*MISSING`, 's'))
})

test('a KB outside the repository is checked when named, and passes in another project', async () => {
  const [home, other] = [await cited(), project()]
  const mine = { store: 'jsonl', path: folder(), writes: 'allow' }
  for (const { userConfig } of [home, other]) userConfig({ kbs: { mine }, defaultKBs: ['mine'] })
  await home.ok('--kb', 'mine', 'write', 'db', 'Personal', '--evidence', 'src/db.ts:1')
  home.put('src/db.ts', DB.replace('(1)', '(0)'))
  expect(await home.ok('check')).toContain('1 entry with 1 citation.')
  expect(await home.run(['check', '--kb', 'all'])).toMatchObject({
    status: 1,
    out: expect.stringContaining('2 citations: 1 stale.'),
  })
  expect(await other.ok('check', '--kb', 'all')).toContain('1 entry with 0 citations.')
})

test('F39 confirm takes several ids, and refuses words in place of a ref', async () => {
  const { id, add, run, ok, json, change } = await cited()
  const other = await add('Keep the pool small.', { evidence: ['src/db.ts:11'] })
  change()
  expect(await run(['confirm', id, 'still true'])).toMatchObject({
    status: 1,
    err: expect.stringContaining('--gone'),
  })
  expect((await run(['confirm', id, other, 'zzzzzz'])).status).toBe(1)
  expect(await json('confirm', id, other)).toMatchObject({
    entries: [{ id }, { id: other }],
    reanchored: [{ to: 'src/db.ts:11-13' }, { to: 'src/db.ts:12' }],
  })
  expect(await ok('check')).toContain('2 citations')
})
