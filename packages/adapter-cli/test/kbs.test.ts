import { rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { BIN, folder, HAS_SCRIPT, NO_SCRIPT, project } from './support/cli.js'

describe('moot kb', () => {
  test('says so when the project keeps a new default off', () => {
    const p = project()
    p.put('.moot/config.json', { defaultKBs: [] })
    expect(p.ok('kb', 'add', 'notes', '--path', folder(), '--default')).toContain(
      `this project's "defaultKBs"`,
    )
  })

  test('adds, lists and removes, and reads span the KBs that are on', () => {
    const p = project()
    const notes = folder()
    expect(p.ok('kb', 'add', 'team', '--store', 'claims')).toMatch(/\.moot.config\.json.*--kb team/)
    p.ok('kb', 'add', 'notes', '--path', notes, '--writes', 'allow', '--default')
    expect(p.ok('kb')).toMatch(
      /^project +on +jsonl +writes allow +project's\nteam +off +claims .*\nnotes +on .*user's\n$/,
    )

    const [own, team, mine] = ['project', 'team', 'notes'].map((kb) =>
      p.ok('write', 'db', `SQLite in ${kb}`, '--kb', kb).trim(),
    )
    expect(p.ok('search', 'sqlite')).toBe(
      `${own}  proposed  db  SQLite in project\n${mine}  proposed  kb:notes  db  SQLite in notes\n`,
    )
    expect(p.json('latest', '--kb', 'all').entries.map(({ kb }) => kb)).toEqual(['notes', 'team', 'project'])
    expect(p.ok('contest', mine, 'No.')).toBe(`${mine}  contested  kb:notes\n`)
    expect(p.run(['show', team]).status).toBe(1)

    rmSync(notes, { recursive: true })
    for (const args of [
      ['search', 'sqlite'],
      ['latest'],
      ['topics'],
      ['show', 'db'],
      ['show', own],
      ['graph'],
    ])
      expect(p.run(args), args[0]).toMatchObject({
        status: 0,
        out: expect.stringMatching(/db|SQLite in project/),
        err: expect.stringContaining('"notes" did not answer'),
      })
    expect(p.json('kb', 'remove', 'notes').kb).toMatchObject({ name: 'notes', owner: 'user' })
    expect(p.json('kb', 'list').kbs.map(({ name }) => name)).toEqual(['project', 'team'])
  })

  test.each([
    ['add'],
    ['rename', 'a'],
    ['list', 'a'],
    ['remove', 'a', '--default'],
    ['add', 'a', '--writes', 'maybe'],
  ])('kb %s %s is wrong usage', (...args) => {
    const p = project()
    expect([p.run(['kb', ...args]).status, p.files()]).toEqual([2, {}])
  })

  test.skipIf(!HAS_SCRIPT)(`a question in a terminal times out${HAS_SCRIPT ? '' : ` (${NO_SCRIPT})`}`, () => {
    const p = project()
    p.userConfig({ writes: 'ask', writeConfirmTimeout: 0.05 })
    // Input stays open and silent until the command has ended.
    const { out } = p.shell(`mkfifo in; script -qec "$RUN" /dev/null <in & exec 3>in; wait`, {
      env: { RUN: `"${process.execPath}" "${BIN}" write db x`, SHELL: '/bin/sh' },
    })
    expect(out).toMatch(/Change the KB "project"\?.*no answer came in 0\.05 s/s)
  })
})

describe('keeping it clean', () => {
  test('F22, F23: a repeat prints the earlier id, and a rival is shown beside the new one', () => {
    const p = project()
    const id = p.ok('write', 'api', 'API port is 8080')
    expect(p.run(['write', 'api', 'API port is 8080', '--kind', 'decision'])).toMatchObject({
      status: 0,
      out: id,
      err: expect.stringMatching(/already.*Not saved: kind/s),
    })
    expect(p.json('write', 'api', 'API port is 8080')).toMatchObject({
      entry: { id: id.trim() },
      repeat: true,
    })
    expect(p.run(['write', 'api', 'API logs are JSON']).err).not.toMatch(/earlier/)
    const rival = p.run(['write', 'api', 'API port is 9090'])
    expect(rival.out).toMatch(/^[a-z]{6}\n$/)
    expect(rival.err).toMatch(new RegExp(`${id.trim()} +proposed .*8080.*moot supersede`, 's'))
    expect(p.json('latest').entries.map(({ status }) => status)).toEqual(Array(3).fill('proposed'))
  })

  test('F22, F23: a memory shows who saved it and when; retiring and replacing are explicit, and keep it', async () => {
    const p = project()
    const joke = p
      .ok('write', 'rules', 'Never deploy on a full moon', '--author', 'bob', '--agent', 'pi')
      .trim()
    const port = await p.add('API port is 8080')
    const shown = p.ok('show', joke)
    for (const fact of ['bob', 'pi', (await p.get(joke)).createdAt.slice(0, 10)])
      expect(shown).toContain(fact)
    p.ok('resolve', joke, 'retract')
    p.ok('supersede', port, 'API port is 9090')
    const listed = (...more) =>
      p.json('latest', ...more).entries.map(({ text, status }) => `${status}: ${text}`)
    expect(listed()).toEqual(['proposed: API port is 9090'])
    expect(listed('--all').slice(1)).toEqual([
      'superseded: API port is 8080',
      'retracted: Never deploy on a full moon',
    ])
  })

  test('F24: a secret reaches no file and no output, unless a person overrides', () => {
    const p = project()
    const cache = folder()
    const run = (...more) =>
      p.run(['write', 'db', 'Use postgres://app:tusk42@db/app', ...more], { env: { XDG_CACHE_HOME: cache } })
    for (const more of [[], ['--json'], ['--allow-secret', '--agent', 'bot']]) {
      const { status, out, err } = run(...more)
      expect([status, /URL with a password/.test(out + err), /tusk42/.test(out + err)]).toEqual([
        1,
        true,
        false,
      ])
    }
    expect([p.files(), p.shell(`grep -rl tusk42 "${cache}"`).out]).toEqual([{}, ''])
    expect(JSON.parse(run('--allow-secret', '--json').out).entry.text).toContain('tusk42')
  })
})
