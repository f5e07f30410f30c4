import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { forEachKernel } from '../../../store-siyuan/test/support/kernels.js'
import { folder, runMoot } from '../support/cli.js'
import { GIT_HOOK, setup } from '../support/setup.js'

/** A user whose environment names the test's kernel. */
function userOf(kernel, root) {
  const config = folder()
  const file = join(config, 'mootbook/config.json')
  const connection = { MOOT_SIYUAN_URL: kernel.url, MOOT_SIYUAN_TOKEN: kernel.token }
  const env = { ...process.env, ...setup().env, ...connection, XDG_CONFIG_HOME: config, MOOT_AUTHOR: 'ann' }
  const run = async (args, more = {}, options = {}) => {
    const { status, out, err } = await runMoot(args, { cwd: root, env: { ...env, ...more }, ...options })
    expect(out + err).not.toContain(kernel.token)
    return { status, text: out + err }
  }
  return { file, run, config: () => JSON.parse(readFileSync(file, 'utf8')) }
}

const said = (status, text) => ({ status, text: expect.stringContaining(text) })
const SIYUAN = ['init', '--store', 'siyuan']

forEachKernel(({ test, start }) => {
  test('init lists the notebooks, and each teammate picks their own', async () => {
    const kernel = await start()
    const [mine, theirs] = [await kernel.newNotebook('Ann’s work'), await kernel.newNotebook('Other work')]
    const p = setup()
    const ann = userOf(kernel, p.root)
    const listed = await ann.run(SIYUAN)
    expect([listed, listed]).toEqual([said(1, `${mine} Ann’s work`), said(1, '--notebook')])
    expect(await ann.run([...SIYUAN, '--notebook', mine, '--dry-run'])).toEqual(
      said(0, `notebook: "${mine}"`),
    )
    expect([p.snapshot(), existsSync(ann.file)]).toEqual([{}, false])

    expect((await ann.run([...SIYUAN, '--notebook', 'ann’s WORK'])).status).toBe(0)
    expect(p.settings('.moot/config.json')).toEqual({
      version: 1,
      kbs: { project: { store: 'siyuan' }, history: { store: 'git' } },
    })
    expect(JSON.stringify(p.snapshot())).not.toMatch(new RegExp(`${mine}|${kernel.token}|127.0.0.1`))
    expect(ann.config()).toEqual({
      version: 1,
      projects: { [p.root]: { kbs: { project: { notebook: mine } } } },
    })
    expect(statSync(ann.file).mode & 0o777).toBe(0o600)
    expect(await ann.run(SIYUAN)).toEqual(said(0, 'Nothing to change'))
    expect((await ann.run(['doctor'])).text).toMatch(
      /ok +KB project: store siyuan, writes ask, SiYuan 3.*Ann’s work/,
    )

    const clone = folder()
    p.git('add', '-A')
    p.git('commit', '-qm', 'Set up')
    p.git('clone', '-q', '.', clone)
    const bob = userOf(kernel, clone)
    expect(await bob.run(['doctor'])).toEqual(said(1, 'Run "moot init --store siyuan" to pick one'))
    expect(await bob.run(['init', '--undo', '--dry-run'])).toEqual(said(0, 'config.json stays'))
    const { files } = JSON.parse((await bob.run([...SIYUAN, '--notebook', theirs, '--json'])).text)
    expect(files.map(({ path }) => path)).toEqual([bob.file, ...GIT_HOOK])
    expect(await bob.run(['doctor'])).toEqual(said(0, theirs))
  })

  test('a wrong token, or a notebook that is missing, closed or one of two, changes nothing', async () => {
    const kernel = await start()
    const twins = [await kernel.newNotebook('Twin'), await kernel.newNotebook('Twin')]
    const p = setup()
    const { run, file } = userOf(kernel, p.root)
    const wrong = { MOOT_SIYUAN_TOKEN: 'wrong-token' }
    expect(await run(SIYUAN, wrong)).toEqual(said(1, 'token'))
    expect(await run(['init', '--notebook', 'Nope'])).toEqual(said(1, 'no notebook "Nope"'))
    expect(await run(['init', '--notebook', 'Twin'])).toEqual(said(1, 'Several notebooks'))
    await kernel.data('notebook/closeNotebook', { notebook: twins[0] })
    expect(await run(['init', '--notebook', twins[0]])).toEqual(said(1, 'is closed'))
    expect([p.snapshot(), existsSync(file)]).toEqual([{}, false])

    expect((await run(['init', '--notebook', twins[1]])).status).toBe(0)
    expect((await run(['doctor'], wrong)).text).toMatch(/fault +KB project: .*token/)
    await kernel.data('notebook/closeNotebook', { notebook: twins[1] })
    expect(await run(['doctor'])).toEqual(said(1, 'is closed'))
  })

  test("undo forgets an empty notebook and keeps one with entries, and the user's other settings stay", async () => {
    const kernel = await start()
    const notebook = await kernel.newNotebook()
    const p = setup()
    const { run, file, config } = userOf(kernel, p.root)
    const mine = { version: 1, projects: { [`${p.root}/.`]: { kbs: { team: { writes: 'allow' } } } } }
    p.put(file, mine)
    const init = ['init', '--kb', 'team', '--notebook', notebook]
    await run(init)
    expect(Object.values(config().projects)).toEqual([{ kbs: { team: { writes: 'allow', notebook } } }])
    await run(['init', '--undo'])
    expect([p.snapshot(), config()]).toEqual([{}, mine])
    await run(init)
    expect((await run(['--kb', 'team', 'write', 'db', 'We chose SQLite.'])).status).toBe(0)
    expect(await run(['init', '--undo'])).toEqual(said(0, 'which has entries'))
    expect(await run(['--kb', 'team', 'latest'])).toEqual(said(0, 'We chose SQLite.'))
  })

  test('in a terminal, it asks', async () => {
    const kernel = await start()
    const notebook = await kernel.newNotebook()
    const p = setup()
    const { run, config } = userOf(kernel, p.root)
    const unanswered = await run(SIYUAN, {}, { terminal: true })
    expect(unanswered).toEqual(said(1, 'Which notebook'))
    const [, number] = new RegExp(`(\\d+)\\. ${notebook}`).exec(unanswered.text)
    expect((await run(SIYUAN, {}, { terminal: true, input: `${number}\n` })).status).toBe(0)
    expect(config().projects[p.root].kbs.project.notebook).toBe(notebook)
  })
})
