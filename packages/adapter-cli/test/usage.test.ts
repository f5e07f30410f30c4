import { beforeAll, describe, expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { folder, key, project } from './support/cli.js'

describe('bad input names its cause and leaves the log alone', () => {
  let p: ReturnType<typeof project>
  beforeAll(() => {
    p = project()
    p.segment(['abcdef', 'abcxyz'].map((id) => ({ id: key(id), topics: ['db'], text: id })))
  })

  test.each([
    [['write', 'db', ' \n'], 1, 'INVALID_INPUT', 'text is blank'],
    [['write', ',', 'Text'], 1, 'INVALID_INPUT', 'at least one topic'],
    [['write', 'db', 'Text', '--confidence', '101'], 1, 'INVALID_INPUT', '0 to 100, not 101'],
    [['write', 'db', 'Text', '--related', 'zzz'], 1, 'NOT_FOUND', '"zzz"'],
    [['contest', 'zzzzzz', 'No'], 1, 'NOT_FOUND', '"zzzzzz"'],
    [['contest', 'abcdef', ''], 1, 'INVALID_INPUT', 'reason is blank'],
    [['edit', 'abc', 'Text'], 1, 'AMBIGUOUS_ID', 'abcdef, abcxyz'],
    [['show', 'abc'], 1, 'AMBIGUOUS_ID', 'abcdef, abcxyz'],
    [['show', 'nothing'], 1, 'NOT_FOUND', 'No topic has that name'],
    [['latest', '--status', 'odd'], 1, 'INVALID_INPUT', '"odd"'],
    [['latest', '--kb', 'nope'], 1, 'NOT_FOUND', 'no KB named "nope"'],
    [['latest', '-C', 'nope'], 1, 'INVALID_INPUT', '"nope" is not a folder'],
    [['serach', 'x'], 2, 'USAGE', "Unknown command 'serach'. Did you mean search?"],
    [['serach', 'write'], 2, 'USAGE', 'Did you mean search?'],
    [['help', 'nope'], 2, 'USAGE', 'no help on "nope"'],
    [['search'], 2, 'USAGE', "'query'"],
    [['search', 'x', '--limt', '--', 'y'], 2, 'USAGE', "'--limt'"],
    [['latest', '--limit', '0'], 2, 'USAGE', '1 or more, not "0"'],
    [['write', 'db'], 2, 'USAGE', 'text is missing'],
    [['edit', 'abcdef'], 2, 'USAGE', 'text is missing'],
    [['write', 'db', 'two', 'words'], 2, 'USAGE', 'Put quotes around'],
    [['write', 'db', '--force'], 2, 'USAGE', 'put "--" before it'],
    [['write', 'db', 'Text', '--confidence', 'high'], 2, 'USAGE', '0 to 100, not "high"'],
    [['write', 'db', 'Text', '--claim', 'a', 'b'], 2, 'USAGE', 'three arguments'],
    [['write', 'db', 'Text', '--claim=a'], 2, 'USAGE', 'three arguments'],
    [['write', 'db', 'Text', '--author', '--json'], 2, 'USAGE', '--author needs a value'],
    [['write', 'db', 'Text', '--kind', '--confidence', '5'], 2, 'USAGE', '--kind needs a value'],
    [['resolve', 'abcdef'], 2, 'USAGE', '"accept" or "retract"'],
    [['resolve', 'abcdef', 'accepted'], 2, 'USAGE', '"accept" or "retract"'],
  ])('%j', async (args, status, code, cause) => {
    const before = p.files()
    const result = await p.run(['--json', ...args])
    expect([result.status, JSON.parse(result.out)]).toEqual([
      status,
      { error: { code, message: expect.stringContaining(cause) } },
    ])
    expect(p.files()).toEqual(before)
  })

  test('without --json it goes to standard error, with the usage when that was wrong', async () => {
    expect(await p.run(['rm', 'zzz'])).toEqual({
      status: 1,
      out: '',
      err: expect.stringMatching(/^moot: No entry.*\n$/),
    })
    expect(await p.run(['-C', '.', 'contest'])).toEqual({
      status: 2,
      out: '',
      err: expect.stringContaining('Usage: moot contest [options] <id> <reason>'),
    })
  })
})

test('global options work anywhere on the line', async () => {
  const p = project()
  p.put('.moot/config.json', { kbs: { design: { store: 'jsonl' } } })
  for (const at of [0, 1, 2, 3]) {
    const args = ['write', `db${at}`, 'Text'].toSpliced(
      at,
      0,
      '--json',
      '-C',
      p.root,
      '--kb',
      'design',
      '--author',
      'bob',
      '--agent=pi',
    )
    expect(JSON.parse((await p.run(args, { cwd: folder() })).out).entry).toMatchObject({
      author: 'bob',
      agent: 'pi',
      text: 'Text',
    })
  }
  expect([
    (await p.json('latest')).entries.length,
    (await p.json('latest', '--kb=design')).entries.length,
  ]).toEqual([0, 4])
})

test('the author is --author, else MOOT_AUTHOR, else git, else the login with a warning', async () => {
  const p = project()
  let count = 0
  const write = async (env, ...options) => {
    const { out, err } = await p.run(['write', 'db', `Text${count++}`, '--json', ...options], { env })
    return { ...JSON.parse(out).entry, err }
  }
  expect(await write({ MOOT_AUTHOR: '', USER: 'login' })).toMatchObject({
    author: 'login',
    err: expect.stringContaining('user.name'),
  })
  p.git('config', 'user.name', 'Zoë')
  p.git('config', 'user.email', 'zoe@example.com')
  expect((await write({ MOOT_AUTHOR: '' })).author).toBe('Zoë <zoe@example.com>')
  expect(await write({ MOOT_AGENT: 'pi' })).toMatchObject({ author: 'ann', agent: 'pi' })
  expect((await write({}, '--author', 'bob')).author).toBe('bob')
})

describe('help', () => {
  const p = project()

  test('no command, help and --help say the same, and point to the guidance', async () => {
    const help = await p.ok('help')
    expect(help).toMatch(/moot help plan.*moot help review.*contest <id> <reason>/s)
    expect([await p.ok(), await p.ok('--help')]).toEqual([help, help])
    expect(await p.ok('write', '-h')).toBe(await p.ok('help', 'write'))
  })

  test('--help and --version honour --json', async () => {
    expect(await p.ok('--version')).toBe(`${manifest.version}\n`)
    expect(await p.json('--version')).toEqual({ text: manifest.version })
    expect((await p.json('rm', '--help')).text).toContain('--purge')
  })

  test.each([
    ['plan', /Search before.*what the code already says.*contest it/s],
    ['review', /what a person told you.*experiment.*Contest rather than overwrite/s],
  ])(
    '%s gives its guidance, even with a broken config, and names only real commands',
    async (subject, advice) => {
      p.put('.moot/config.json', '{')
      const text = await p.ok('help', subject)
      expect(text).toMatch(advice)
      const commands = (await p.ok('help')).match(/(?<=^ {2})[a-z]+/gm)
      expect(commands).toEqual(expect.arrayContaining(text.match(/(?<=moot )[a-z]+/g)))
    },
  )
})
