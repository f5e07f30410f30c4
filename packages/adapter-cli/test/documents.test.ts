import { expect, test as plainTest } from 'vitest'
import { forEachKernel } from '../../store-siyuan/test/support/kernels.js'
import { notes } from '../../store-siyuan/test/support/notes.js'
import { ESC, project } from './support/cli.js'

/** The CLI in a project whose user has a SiYuan KB. */
async function cli(kernel, writes = 'allow') {
  const user = await notes(kernel)
  const { run, ok, userConfig } = project()
  const team = { store: 'siyuan', notebook: user.notebook, writes }
  userConfig({ siyuan: { url: kernel.url, token: kernel.token }, kbs: { team }, defaultKBs: ['team'] })
  return { ...user, run: (args, input?) => run(args, { input }), ok }
}

const revisionIn = (out) => /^revision (\w+)$/m.exec(out)[1]

plainTest.each([
  [['doc', 'read', 'abc'], 1, 'UNSUPPORTED'],
  [['doc', 'create', 'Title'], 1, 'UNSUPPORTED'],
  [['sql', 'SELECT 1'], 1, 'UNSUPPORTED'],
  [['doc', 'rename', 'abc'], 2, 'no doc action "rename"'],
  [['doc', 'delete', 'abc'], 2, 'needs --revision'],
  [['doc', 'delete', 'abc', 'text', '--revision', 'r'], 2, 'takes no text'],
  [['doc', 'read', 'abc', '--confirm'], 2, 'does not take --confirm'],
  [['doc', 'append', 'abc', 'x', '--revision', 'r', '--at', 'middle'], 2, 'start, end'],
  [['sql', 'SELECT 1', '--offset', '-1'], 2, '0 or more'],
])('%j in a KB without documents', async (args, status, cause) => {
  const result = await project().run(['--json', ...args])
  expect([result.status, JSON.stringify(JSON.parse(result.out).error).replaceAll('\\', '')]).toEqual([
    status,
    expect.stringContaining(cause),
  ])
})

forEachKernel(({ test, start }) => {
  test('moot doc makes each of the seven changes, passing the revision from one to the next', async () => {
    const { ok, run, texts } = await cli(await start())
    const made = await run(
      ['--json', 'doc', 'create', 'Guide', '-'],
      '\ufeff# A\r\n\r\none\r\n\r\n# B\r\n\r\ntwo\r\n\r\n# C\r\n',
    )
    const [doc, a, one, b, two, c] = JSON.parse(made.out).blocks.map(({ id }) => id)
    expect(await ok('doc', 'read', doc, '--outline')).toContain(`${a}  # A\n${b}  # B`)
    let out = await ok('doc', 'read', doc)
    expect(out).toContain(`${one} paragraph\n  one\n`)
    const changes = [
      ['edit', one, 'uno'],
      ['append', a, '- more', '--at', 'start'],
      ['replace-section', c, 'three'],
      ['move', two, '--to', a],
      ['delete', c],
      ['delete-section', b],
    ]
    for (const change of changes) out = await ok('doc', ...change, '--revision', revisionIn(out))
    expect(out).toContain(`removed ${b} heading\n  # B\n`)
    expect(await texts(doc)).toEqual(['# A', '- more', 'uno', 'two'])
  })

  test('a refusal comes with the current content or the matches, and "deny" stops a change', async () => {
    const { ok, run, note, retype } = await cli(await start())
    const { doc, ids } = await note()
    const args = ['doc', 'delete', ids['Run it.'], '--revision', revisionIn(await ok('doc', 'read', doc))]
    await retype(ids['Run it.'], `Run it ${ESC}[2J twice.`)
    const { status, out, err } = await run(args)
    expect([status, err]).toEqual([1, expect.stringContaining('Nothing was changed')])
    expect(out).toMatch(/^revision \w+$[\s\S]*twice/m)
    expect(out).not.toContain(ESC)
    const { error } = JSON.parse((await run(['--json', ...args])).out)
    expect(error).toMatchObject({ code: 'CONFLICT', details: { current: { revision: revisionIn(out) } } })
    expect(await run(['doc', 'create', 'guide'])).toMatchObject({ status: 1, out: `${doc}  /Guide\n` })
    const denied = await (await cli(await start(), 'deny')).run(['--json', 'doc', 'create', 'New'])
    expect(JSON.parse(denied.out).error.code).toBe('DENIED')
  })

  test('moot sql prints rows and dissent, and says how to get the rest', async () => {
    const { ok, run, note, store } = await cli(await start())
    const { doc } = await note('a\nb\n\nc\n\nd')
    await store.contest({ id: doc, reason: 'Too terse.', author: 'bob' })
    const sql = `SELECT content, kb, root_id FROM blocks WHERE parent_id = '${doc}' ORDER BY content`
    const first = await run(['sql', '--limit', '2'], sql)
    expect(first.out).toBe(
      `content\tkb\troot_id\na\\nb\tteam\t${doc}\nc\tteam\t${doc}\n\nentry ${doc}  contested  kb:team  ${doc}\n  ! contested by bob: Too terse.\n`,
    )
    expect(first.err).toContain('add --offset 2')
    expect(JSON.parse(await ok('--json', 'sql', sql, '--offset', '2'))).toMatchObject({
      rows: [['d', 'team', doc]],
      next: null,
    })
  })
})
