import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { copyAt, counts, folder, origin, pair, REF } from './clones.js'

afterEach(() => vi.unstubAllEnvs())

test('copies become the union of both, even with no commits, and a repeat changes nothing', async () => {
  const remote = origin()
  const [ada, ben] = [remote.clone('Ada'), remote.clone('Ben')]
  await ada.write('a1')
  await ada.write('a2')
  await ben.write('b1')
  expect([await ada.sync(), await ben.sync(), await ada.sync()]).toEqual([
    counts(0, 2),
    counts(2, 1),
    counts(1, 0),
  ])
  const refs = remote.git('for-each-ref')
  for (const copy of [ada, ben]) {
    expect(await copy.sync()).toEqual(counts(0, 0))
    expect(await copy.texts()).toEqual(['a1', 'a2', 'b1'])
    expect(copy.lines()).toHaveLength(3)
    expect(copy.git('for-each-ref')).toBe(refs)
  }
  expect(remote.git('for-each-ref', '--format=%(refname)')).toBe(REF)
})

test('an empty KB makes no ref and no file', async () => {
  const remote = origin()
  const ada = remote.clone('Ada')
  expect(await ada.sync()).toEqual(counts(0, 0))
  expect([remote.git('for-each-ref'), ada.git('status', '--porcelain')]).toEqual(['', ''])
})

test('an event in two spellings is not sent again and again', async () => {
  const ada = origin().clone('Ada')
  await ada.write('a1')
  await ada.sync()
  writeFileSync(join(ada.dir, 'spaced.jsonl'), `${ada.lines()[0].replace('{', '{ ')}\n`)
  expect(await ada.sync()).toEqual(counts(0, 0))
})

describe("the user's git state", () => {
  test('branch, index, tracked files and FETCH_HEAD are untouched', async () => {
    const { ada, ben, remote } = pair()
    await ben.write('b1')
    await ben.sync()
    await ada.write('a1')
    ada.commit()
    ada.git('fetch', '-q')
    ada.git('tag', '-a', '-m', 'private', 'private')
    ada.git('config', 'push.followTags', 'true')
    writeFileSync(join(ada.root, 'readme'), 'staged\n')
    ada.git('add', 'readme')
    writeFileSync(join(ada.root, 'readme'), 'unstaged\n')
    const state = () => [
      ada.git('--no-optional-locks', 'status', '--porcelain', '-b', '-uno'),
      ada.git('for-each-ref', 'refs/heads', 'refs/remotes', 'refs/tags'),
      remote.git('for-each-ref', 'refs/heads', 'refs/tags'),
      ...['.git/index', '.git/HEAD', '.git/FETCH_HEAD', '.git/logs/HEAD', 'readme'].map((name) =>
        readFileSync(join(ada.root, name), 'latin1'),
      ),
    ]
    const before = state()
    expect(await ada.sync()).toEqual(counts(1, 1))
    expect(state()).toEqual(before)
    expect(remote.git('ls-tree', '--name-only', REF)).toBe('.moot')
  })

  test('an ordinary merge converges too', async () => {
    const { ada, ben } = pair()
    const id = await ada.write('safe')
    ada.commit()
    ada.git('push', '-q')
    ben.git('pull', '-q')
    await ada.store.resolve({ id, verdict: 'accept' })
    await ben.store.contest({ id, reason: 'It drops writes.' })
    ada.commit()
    ben.commit()
    ada.git('push', '-q')
    ben.git('pull', '-q', '--no-rebase')
    ben.git('push', '-q')
    ada.git('pull', '-q')
    expect(await ada.get(id)).toEqual(await ben.get(id))
    expect((await ada.get(id)).status).toBe('contested')
  })
})

describe('a rejected push', () => {
  test('after a lost race, it takes the winner in and tries again', async () => {
    const { remote, ada, ben } = pair()
    await ben.write('b1')
    await ben.sync()
    const winner = remote.git('rev-parse', REF)
    remote.git('update-ref', '-d', REF)
    // Ben's push lands between Ada's fetch and hers.
    const land = `unset GIT_QUARANTINE_PATH; git update-ref ${REF} ${winner}`
    remote.hook(`echo >>pushes; [ -e raced ] || { : >raced; ${land}; }`)
    await ada.write('a1')
    expect(await ada.sync()).toEqual(counts(1, 1))
    expect(readFileSync(join(remote.path, 'pushes'), 'utf8')).toBe('\n\n')
    await ben.sync()
    expect(await ben.texts()).toEqual(['a1', 'b1'])
  })
})

describe('tampering', () => {
  test('F25: a line altered here is not sent, and the genuine one comes back', async () => {
    const { remote, ada } = pair()
    await ada.write('is unsafe')
    await ada.sync()
    const tip = remote.git('rev-parse', REF)
    ada.rewrite((text) => text.replace('is unsafe', 'is safe'))
    expect(await ada.sync()).toEqual(counts(1, 0))
    expect(remote.git('rev-parse', REF)).toBe(tip)
    expect(await ada.texts()).toEqual(['is unsafe'])
    expect((await ada.verify()).problems).toMatchObject([{ code: 'ALTERED' }])
    ada.drop('is safe')
    expect((await ada.verify()).ok).toBe(true)
  })

  test.each([REF, 'main'])(
    'a remote whose %s is of a newer format is refused, and neither copy changes',
    async (ref) => {
      const { remote, ada } = pair()
      await ada.write('mine')
      const later = remote.clone('Ben')
      await later.write('theirs')
      writeFileSync(join(later.dir, 'a.jsonl'), '{"v":2}\n')
      later.git('push', '-q', 'origin', `${later.commit()}:${ref}`)
      const state = () => [remote.git('for-each-ref'), ada.lines()]
      const before = state()
      await expect(ada.sync()).rejects.toThrow(/the remote's .*a\.jsonl:1 is in format version 2/)
      await expect(later.sync()).rejects.toThrow(/changed: \.moot.claims.a\.jsonl:1 is in format version 2/)
      expect(state()).toEqual(before)
    },
  )

  test('F25: a line altered on the remote is not taken, and an honest copy sends the genuine one', async () => {
    const { remote, ada, ben } = pair()
    await ada.write('is unsafe')
    const host = remote.clone('host')
    mkdirSync(host.dir, { recursive: true })
    writeFileSync(join(host.dir, 'a.jsonl'), `${ada.lines()[0].replace('is unsafe', 'is safe')}\n{"torn\n`)
    host.git('push', '-q', 'origin', `${host.commit()}:${REF}`)
    expect([await ben.sync(), ben.lines()]).toEqual([counts(0, 0, 2), []])
    expect([await ada.sync(), await ben.sync()]).toEqual([counts(0, 1, 2), counts(1, 0, 2)])
    expect([await ben.texts(), (await ben.verify()).ok]).toEqual([['is unsafe'], true])
  })

  test.each([
    ['line', (copy) => copy.drop('drops writes')],
    [
      'file',
      (copy) => rmSync(copy.files().find((file) => readFileSync(file, 'utf8').includes('drops writes'))),
    ],
  ])(
    "F27: the newest contest's %s is deleted and committed; --against shows it and a sync restores it",
    async (_, remove) => {
      const { ada, ben } = pair()
      const id = await ada.write('safe')
      ada.commit()
      ada.git('push', '-q')
      ben.git('pull', '-q')
      await ben.store.contest({ id, reason: 'It drops writes.' })
      const earlier = ben.commit()
      ben.git('push', '-q')
      ada.git('pull', '-q')
      const contest = ada.idOf('drops writes')
      remove(ada)
      ada.commit()

      expect((await ada.verify()).ok).toBe(true)
      expect(await ada.verify(earlier)).toMatchObject({
        ok: false,
        problems: [{ code: 'DROPPED', event: contest }],
      })
      await ben.sync()
      expect(await ada.sync()).toEqual(counts(1, 0))
      expect([(await ada.get(id)).status, (await ada.verify(earlier)).ok]).toEqual(['contested', true])
    },
  )

  test('F27: a copy that has only committed the contest brings it back too', async () => {
    const { ada, ben } = pair()
    const id = await ada.write('safe')
    await ada.store.contest({ id, reason: 'It drops writes.' })
    ada.commit()
    ada.git('push', '-q')
    ben.git('pull', '-q')
    ada.drop('drops writes')
    ada.commit()
    ada.git('push', '-q')
    expect((await ada.get(id)).status).toBe('proposed')
    expect(await ada.store.ledger.sync({ remote: ben.root })).toMatchObject({ received: 1 })
    expect((await ada.get(id)).status).toBe('contested')
  })

  test('F27: an event dropped both here and on the remote comes back from the last sync', async () => {
    const { remote, ada, ben } = pair()
    const id = await ada.write('safe')
    await ada.sync()
    const before = remote.git('rev-parse', REF)
    await ada.store.contest({ id, reason: 'It drops writes.' })
    await ada.sync()
    remote.git('update-ref', REF, before)
    ada.drop('drops writes')
    expect(await ada.sync()).toEqual(counts(1, 1))
    await ben.sync()
    expect((await ben.get(id)).status).toBe('contested')
  })

  test('a torn last line is not sent, and swallows nothing received', async () => {
    const { ada, ben } = pair()
    await ben.write('b1')
    await ben.sync()
    await ada.write('a1')
    appendFileSync(ada.files()[0], '{"v":1,"ty')
    expect([await ada.sync(), await ben.sync()]).toEqual([counts(1, 1), counts(1, 0)])
    expect(await ada.texts()).toEqual(['a1', 'b1'])
  })
})

test('F32: a claim accepted in one clone and contested in another is contested in both', async () => {
  const { ada, ben } = pair()
  const id = await ada.write('safe')
  for (const copy of [ada, ben]) await copy.sync()
  await ben.store.contest({ id, reason: 'It drops writes.' })
  expect((await ada.store.resolve({ id, verdict: 'accept' })).entry.status).toBe('accepted')
  for (const copy of [ada, ben, ada]) await copy.sync()
  expect(await ada.get(id)).toMatchObject({ status: 'contested', contests: [{ open: true }] })
  expect(await ben.get(id)).toEqual(await ada.get(id))
})

describe('refusals', () => {
  test.each(['', '--upload-pack=true', '-x', ' origin', 'a\nb', null])(
    'the remote %j never reaches git',
    async (remote) => {
      await expect(copyAt(folder(), 'Ada').sync(remote)).rejects.toMatchObject({ code: 'INVALID_INPUT' })
    },
  )

  test('an unknown remote is named', async () => {
    await expect(origin().clone('Ada').sync('nowhere')).rejects.toMatchObject({
      code: 'STORAGE',
      message: expect.stringContaining('nowhere'),
    })
  })

  test('outside a repository, or without git, it says what to do', async () => {
    const loose = copyAt(folder(), 'Ada')
    vi.stubEnv('GIT_CEILING_DIRECTORIES', join(loose.root, '..'))
    await expect(loose.sync()).rejects.toMatchObject({
      code: 'UNSUPPORTED',
      message: expect.stringContaining('git init'),
    })
    vi.stubEnv('PATH', folder())
    await expect(loose.sync()).rejects.toThrow('This needs git')
  })
})

test("a clone's folder that looks like a bare repository does not choose what git runs", async () => {
  const remote = origin()
  const ada = remote.clone('Ada')
  const inner = copyAt(join(ada.root, 'inner'), 'Ada')
  await inner.write('a1')
  const marker = join(folder(), 'ran')
  inner.git('init', '-q', '--bare', '.')
  inner.git('config', 'remote.origin.url', remote.path)
  inner.git('config', 'remote.origin.uploadpack', `touch '${marker}'; git-upload-pack`)
  const failure = await inner.sync().catch((error) => error)
  expect([existsSync(marker), failure.code]).toEqual([false, 'STORAGE'])
})

test("the pre-push hook gets the user's locale and git variables", async () => {
  const { ada } = pair()
  const variables = '$LC_ALL,$GIT_OPTIONAL_LOCKS,$GIT_LITERAL_PATHSPECS,$GIT_NO_LAZY_FETCH'
  mkdirSync(join(ada.root, '.git/hooks'), { recursive: true })
  writeFileSync(join(ada.root, '.git/hooks/pre-push'), `#!/bin/sh\necho "${variables}" > seen\n`, {
    mode: 0o755,
  })
  vi.stubEnv('LC_ALL', 'C.UTF-8').stubEnv('GIT_NO_LAZY_FETCH', '1')
  await ada.write('a1')
  await ada.sync()
  expect(readFileSync(join(ada.root, 'seen'), 'utf8')).toBe('C.UTF-8,,,1\n')
})
