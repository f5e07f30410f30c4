import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { project } from '../support/cli.js'

test.each([
  ['own', '.moot/log'],
  ['gnosis', '.gnosis/log'],
  ['claims', '.moot/claims'],
])('a store of a newer format is read with a warning, and not changed (%s)', async (kind, dir) => {
  const p = project()
  if (kind === 'gnosis') p.put('.gnosis/entries.jsonl', '')
  if (kind === 'claims') p.put('.moot/config.json', { kbs: { project: { store: 'claims' } } })
  const id = await p.add('Known.')
  for (const name of 'abcde') p.put(`${dir}/${name}.jsonl`, '\n')
  // Behind more bad lines than are named.
  const file = p.put(`${dir}/later.jsonl`, `${'torn\n'.repeat(30)}{"v":2,"shape":"unknown"}\n`)
  p.git('add', '-A')
  const before = p.files()
  const message = `${dir}/later.jsonl:31 is in format version 2, and this Mootbook knows version 1.`

  const read = await p.run(['latest'])
  expect(read).toMatchObject({ status: 0, out: expect.stringContaining('Known.') })
  expect(read.err).toContain(message)
  const changes = [
    ['write', 'db', 'New.'],
    ['contest', id, 'No.'],
    ['compact'],
    kind === 'claims' ? ['policy', 'init'] : ['rm', '--purge', id],
  ]
  for (const args of changes) {
    const { error } = JSON.parse((await p.run([...args, '--json'])).out)
    expect(error).toEqual({
      code: 'UNSUPPORTED',
      message: `Nothing was changed: ${message} Upgrade Mootbook.`,
    })
  }
  expect(p.files()).toEqual(before)
  rmSync(file)
  await p.ok('write', 'db', 'New.')
})

test.each(['project', 'user'])(
  "the %s's config of a newer version stops every command, and stays as it is",
  async (whose) => {
    const p = project()
    const config = { version: 2, kbs: 'of another shape' }
    const file = whose === 'user' ? p.userConfig(config) : p.put('.moot/config.json', config)
    const state = () => [p.files(), p.shell(`cat '${file}'`).out]
    const before = state()
    for (const args of [['latest'], ['write', 'db', 'New.'], ['kb', 'add', 'team', '--default'], ['init']])
      expect(await p.run(args)).toMatchObject({
        status: 1,
        err: expect.stringContaining('version 2. Upgrade Mootbook'),
      })
    expect(state()).toEqual(before)
  },
)
