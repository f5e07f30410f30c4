import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { copyAt, origin, REF } from './clones.js'

async function committed() {
  const ada = origin().clone('Ada')
  await ada.write('first')
  await ada.write('newest')
  return { ada, commit: ada.commit(), newest: ada.idOf('newest') }
}

test('F27: a commit, however it is named, shows a dropped event once', async () => {
  const { ada, commit, newest } = await committed()
  ada.git('tag', '-a', '-m', 'v1', 'v1')
  ada.drop('newest')
  for (const ref of [commit, commit.slice(0, 8), 'HEAD', 'main', 'v1', ':/Work'])
    expect(await ada.verify(ref), ref).toMatchObject({
      ok: false,
      problems: [{ code: 'DROPPED', event: newest }],
    })
})

test('F27: deleting the whole graph names every event', async () => {
  const { ada } = await committed()
  rmSync(ada.dir, { recursive: true })
  expect((await ada.verify('HEAD')).problems.map(({ code }) => code)).toEqual(['DROPPED', 'DROPPED'])
})

test('F28: newer events and renamed files pass', async () => {
  const { ada } = await committed()
  renameSync(ada.files()[0], join(ada.dir, 'renamed.jsonl'))
  await ada.write('later')
  expect(await ada.verify('HEAD')).toEqual({ ok: true, events: 3, problems: [], notices: [] })
})

test('an altered line of the commit need not be kept', async () => {
  const { ada } = await committed()
  ada.rewrite((text) => text.replace('newest', 'forged'))
  ada.commit()
  ada.drop('forged')
  expect([(await ada.verify('HEAD')).ok, (await ada.verify('HEAD~')).ok]).toEqual([true, false])
})

test.each([
  ['the top KB', '.', undefined],
  ['a project in a subfolder', 'app', undefined],
  ['a second KB', '.', '.moot/kbs/second/claims'],
])('F27: the sync ref stands for the last sync of %s', async (_, path, logDir) => {
  const top = origin().clone('Ada')
  const kb = copyAt(join(top.root, path), 'Ben', logDir)
  await expect(kb.verify(REF)).rejects.toThrow('has not synced')
  await top.write('top')
  await top.sync()
  await kb.write('newest')
  await kb.sync()
  expect((await kb.verify(REF)).ok).toBe(true)
  const event = kb.idOf('newest')
  kb.drop('newest')
  expect((await kb.verify(REF)).problems).toMatchObject([{ code: 'DROPPED', event }])
})

test('a ref that names no commit is refused, never passed', async () => {
  const { ada } = await committed()
  for (const ref of ['nowhere', 'HEAD~9', 'HEAD^{tree}', 'HEAD..HEAD', '^HEAD', '0'.repeat(40)])
    await expect(ada.verify(ref), ref).rejects.toMatchObject({ code: 'NOT_FOUND' })
  for (const ref of ['', '--all'])
    await expect(ada.verify(ref), ref).rejects.toMatchObject({ code: 'INVALID_INPUT' })
})

test('F27: a commit whose file git has lost does not pass', async () => {
  const { ada } = await committed()
  const blob = ada.git('hash-object', ada.files()[0])
  ada.drop('newest')
  rmSync(join(ada.root, '.git/objects', blob.slice(0, 2), blob.slice(2)))
  await expect(ada.verify('HEAD')).rejects.toMatchObject({
    code: 'STORAGE',
    message: expect.stringContaining(blob),
  })
})
