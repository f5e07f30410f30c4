import { rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { folder, project } from './support/cli.js'

describe('moot kb', () => {
  test('says so when the project keeps a new default off', async () => {
    const p = project()
    p.put('.moot/config.json', { defaultKBs: [] })
    expect(await p.ok('kb', 'add', 'notes', '--path', folder(), '--default')).toContain(
      `this project's "defaultKBs"`,
    )
  })

  test('adds, lists and removes, and reads span the KBs that are on', async () => {
    const p = project()
    const notes = folder()
    expect(await p.ok('kb', 'add', 'team', '--store', 'claims')).toMatch(/\.moot.config\.json.*--kb team/)
    await p.ok('kb', 'add', 'notes', '--path', notes, '--writes', 'allow', '--default')
    expect(await p.ok('kb')).toMatch(
      /^project +on +jsonl +writes allow +project's\nteam +off +claims .*\nnotes +on .*user's\n$/,
    )

    const [own, team, mine] = await Promise.all(
      ['project', 'team', 'notes'].map(async (kb) =>
        (await p.ok('write', 'db', `SQLite in ${kb}`, '--kb', kb)).trim(),
      ),
    )
    expect(await p.ok('search', 'sqlite')).toBe(
      `${own}  proposed  db  SQLite in project\n${mine}  proposed  kb:notes  db  SQLite in notes\n`,
    )
    expect((await p.json('latest', '--kb', 'all')).entries.map(({ kb }) => kb)).toEqual([
      'notes',
      'team',
      'project',
    ])
    expect(await p.ok('contest', mine, 'No.')).toBe(`${mine}  contested  kb:notes\n`)
    expect((await p.run(['show', team])).status).toBe(1)

    rmSync(notes, { recursive: true })
    for (const args of [
      ['search', 'sqlite'],
      ['latest'],
      ['topics'],
      ['show', 'db'],
      ['show', own],
      ['graph'],
    ])
      expect(await p.run(args), args[0]).toMatchObject({
        status: 0,
        out: expect.stringMatching(/db|SQLite in project/),
        err: expect.stringContaining('"notes" did not answer'),
      })
    expect((await p.json('kb', 'remove', 'notes')).kb).toMatchObject({ name: 'notes', owner: 'user' })
    expect((await p.json('kb', 'list')).kbs.map(({ name }) => name)).toEqual(['project', 'team'])
  })

  test.each([
    ['add'],
    ['rename', 'a'],
    ['list', 'a'],
    ['remove', 'a', '--default'],
    ['add', 'a', '--writes', 'maybe'],
  ])('kb %s %s is wrong usage', async (...args) => {
    const p = project()
    expect([(await p.run(['kb', ...args])).status, p.files()]).toEqual([2, {}])
  })
})

describe('keeping it clean', () => {
  test('F22, F23: a repeat prints the earlier id, and a rival is shown beside the new one', async () => {
    const p = project()
    const id = await p.ok('write', 'api', 'API port is 8080')
    expect(await p.run(['write', 'api', 'API port is 8080', '--kind', 'decision'])).toMatchObject({
      status: 0,
      out: id,
      err: expect.stringMatching(/already.*Not saved: kind/s),
    })
    expect(await p.json('write', 'api', 'API port is 8080')).toMatchObject({
      entry: { id: id.trim() },
      repeat: true,
    })
    expect((await p.run(['write', 'api', 'API logs are JSON'])).err).not.toMatch(/earlier/)
    const rival = await p.run(['write', 'api', 'API port is 9090'])
    expect(rival.out).toMatch(/^[a-z]{6}\n$/)
    expect(rival.err).toMatch(new RegExp(`${id.trim()} +proposed .*8080.*moot supersede`, 's'))
    expect((await p.json('latest')).entries.map(({ status }) => status)).toEqual(Array(3).fill('proposed'))
  })

  test('F22, F23: a memory shows who saved it and when; retiring and replacing are explicit, and keep it', async () => {
    const p = project()
    const joke = (
      await p.ok('write', 'rules', 'Never deploy on a full moon', '--author', 'bob', '--agent', 'pi')
    ).trim()
    const port = await p.add('API port is 8080')
    const shown = await p.ok('show', joke)
    for (const fact of ['bob', 'pi', (await p.get(joke)).createdAt.slice(0, 10)])
      expect(shown).toContain(fact)
    await p.ok('resolve', joke, 'retract')
    await p.ok('supersede', port, 'API port is 9090')
    const listed = async (...more) =>
      (await p.json('latest', ...more)).entries.map(({ text, status }) => `${status}: ${text}`)
    expect(await listed()).toEqual(['proposed: API port is 9090'])
    expect((await listed('--all')).slice(1)).toEqual([
      'superseded: API port is 8080',
      'retracted: Never deploy on a full moon',
    ])
  })

  test('F24: a secret reaches no file and no output, unless a person overrides', async () => {
    const p = project()
    const cache = folder()
    const run = (...more) =>
      p.run(['write', 'db', 'Use postgres://app:tusk42@db/app', ...more], { env: { XDG_CACHE_HOME: cache } })
    for (const more of [[], ['--json'], ['--allow-secret', '--agent', 'bot']]) {
      const { status, out, err } = await run(...more)
      expect([status, /URL with a password/.test(out + err), /tusk42/.test(out + err)]).toEqual([
        1,
        true,
        false,
      ])
    }
    expect([p.files(), p.shell(`grep -rl tusk42 "${cache}"`).out]).toEqual([{}, ''])
    expect(JSON.parse((await run('--allow-secret', '--json')).out).entry.text).toContain('tusk42')
  })
})
