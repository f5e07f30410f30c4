// The cases of sync that take many rounds among several clones.
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { copyAt, counts, folder, origin, pair } from './clones.js'

afterEach(() => vi.unstubAllEnvs())

test.each(['--no-rebase', '--rebase'])(
  'git pull %s is not blocked when the same events come by commit',
  async (how) => {
    const { ada, ben } = pair()
    await ada.write('a1')
    await ada.sync()
    await ben.sync()
    ada.commit()
    ada.git('push', '-q')
    ben.git('pull', '-q', how)
    // Now with commits on both sides, each holding the other's synced events.
    await ada.write('a2')
    await ben.write('b1')
    for (const copy of [ada, ben, ada]) await copy.sync()
    ada.commit()
    ben.commit()
    ada.git('push', '-q')
    ben.git('pull', '-q', how)
    expect(await ben.texts()).toEqual(['a1', 'a2', 'b1'])
    expect(await ben.verify()).toEqual({ ok: true, events: 3, problems: [], notices: [] })
    expect(await ben.sync()).toEqual(counts(0, 0))
  },
)

test('a hook that always refuses is quoted, and nothing is lost', async () => {
  const { remote, ada, ben } = pair()
  await ben.write('b1')
  await ben.sync()
  await ada.write('a1')
  remote.hook('echo "only branches here" >&2; exit 1')
  await expect(ada.sync()).rejects.toMatchObject({
    code: 'STORAGE',
    message: expect.stringMatching(
      /^Received 1 event, but could not send 1\. Nothing is lost.*only branches here/s,
    ),
  })
  expect(await ada.texts()).toEqual(['a1', 'b1'])
  remote.hook('exit 0')
  expect(await ada.sync()).toEqual(counts(0, 1))
})

test('five clones that sync at once all get through', async () => {
  const remote = origin()
  const names = ['a', 'b', 'c', 'd', 'e']
  const copies = names.map((name) => remote.clone(name))
  for (const [index, copy] of copies.entries()) await copy.write(names[index])
  const results = await Promise.all(copies.map((copy) => copy.sync()))
  expect(results.map(({ sent }) => sent)).toEqual([1, 1, 1, 1, 1])
  await Promise.all(copies.map((copy) => copy.sync()))
  for (const copy of copies) expect(await copy.texts()).toEqual(names)
})

describe('layouts', () => {
  test('a linked worktree syncs beside its main one', async () => {
    const { ada } = pair()
    const path = join(folder(), 'linked')
    ada.git('worktree', 'add', '-q', path)
    const linked = copyAt(path, 'Lin')
    await ada.write('main')
    await linked.write('linked')
    for (let round = 0; round < 2; round++) await Promise.all([ada.sync(), linked.sync()])
    for (const copy of [ada, linked]) expect(await copy.texts()).toEqual(['linked', 'main'])
  })

  test('a project in a subfolder and a second KB each keep to themselves', async () => {
    const { ada, ben } = pair()
    const kbsOf = ({ root }, name) => [
      copyAt(root, name),
      copyAt(join(root, ' app [é]*'), name),
      copyAt(root, name, '.moot/kbs/second/claims'),
    ]
    for (const [index, kb] of kbsOf(ada, 'Ada').entries()) {
      await kb.write(`kb ${index}`)
      await kb.sync()
    }
    for (const [index, kb] of kbsOf(ben, 'Ben').entries()) {
      await kb.sync()
      expect(await kb.texts()).toEqual([`kb ${index}`])
    }
  })

  test("run from a git hook, a subfolder's KB is not taken for the top one", async () => {
    const { ada, ben } = pair()
    const app = copyAt(join(ada.root, 'app'), 'Ada')
    await app.write('app')
    vi.stubEnv('GIT_DIR', join(ada.root, '.git'))
    await app.sync()
    vi.unstubAllEnvs()
    expect([await ben.sync(), await copyAt(join(ben.root, 'app'), 'Ben').sync()]).toEqual([
      counts(0, 0),
      counts(1, 0),
    ])
  })

  test('a remote may be a path, and events pass from one remote to the next', async () => {
    const { ada, ben } = pair()
    const other = origin()
    await ben.write('b1')
    await ben.sync()
    await ada.sync()
    expect(await ada.sync(other.path)).toEqual(counts(0, 1))
    expect(await other.clone('Cleo').sync()).toEqual(counts(1, 0))
  })
})
