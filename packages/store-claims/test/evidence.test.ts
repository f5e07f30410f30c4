import { createHash } from 'node:crypto'
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { Copy, codes, folder, refused, Signer } from './support.js'

const sha = (text: string) => createHash('sha256').update(text).digest('hex')
const TEXT = 'one\ntwo\nthree\n'

function project() {
  const copy = new Copy('Ada')
  const save = (text: string) => writeFileSync(join(copy.root, 'report.txt'), text)
  const shown = async (id: string) => (await copy.entry(id)).evidence
  const cite = (...evidence: unknown[]) => copy.claim('x', { evidence })
  save(TEXT)
  return { copy, save, shown, cite }
}

test('a file and its lines are committed to, and checked on every read', async () => {
  const { copy, save, shown, cite } = project()
  const id = await cite('report.txt', 'report.txt:2-3', 'report.txt:1')
  const materials = async () => (await shown(id)).map(({ material }) => material)
  expect((await shown(id)).map(({ sha256 }) => sha256)).toEqual([TEXT, 'two\nthree\n', 'one\n'].map(sha))
  save(TEXT.replaceAll('\n', '\r\n'))
  expect(await materials()).toEqual(['matches', 'matches', 'matches'])
  save('one\n')
  expect(await materials()).toEqual(['differs', 'differs', 'matches'])
  const { ok, notices } = await copy.ledger.verify()
  expect([ok, codes(notices)]).toEqual([true, ['EVIDENCE', 'EVIDENCE']])
  rmSync(join(copy.root, 'report.txt'))
  expect(await materials()).toEqual([undefined, undefined, undefined])
})

test('F38: a replacement keeps a commitment whose material has changed, also when a proposal is taken', async () => {
  const { copy, save, cite } = project()
  const [own, proposed] = [await cite('report.txt'), await cite('report.txt')]
  await copy.store.supersede({ id: proposed, text: 'proposed', agent: 'bot' })
  save('changed')
  const kept = { entry: { evidence: [{ ref: 'report.txt', sha256: sha(TEXT), material: 'differs' }] } }
  const wrong = [{ ref: 'report.txt', sha256: sha('other') }]
  await expect(copy.store.supersede({ id: own, text: 'y', evidence: wrong })).rejects.toMatchObject(
    refused('INVALID_INPUT'),
  )
  expect(await copy.store.supersede({ id: own, text: 'y' })).toMatchObject(kept)
  expect(await copy.store.resolve({ id: proposed, verdict: 'take' })).toMatchObject(kept)
})

test('an empty file is material, and lines past the end are not', async () => {
  const { save, shown, cite } = project()
  expect(await shown(await cite('report.txt:9'))).toEqual([{ ref: 'report.txt:9' }])
  save('')
  const id = await cite('report.txt')
  save('an error')
  expect(await shown(id)).toEqual([{ ref: 'report.txt', sha256: sha(''), material: 'differs' }])
})

test('a given hash is kept, and refused if it is malformed or wrong', async () => {
  const { shown, cite } = project()
  const [ref, sha256] = ['https://example.com/r', sha(TEXT)]
  expect(
    await shown(await cite(`${ref}#sha256=${sha256.toUpperCase()}`, { ref: 'report.txt', sha256 })),
  ).toEqual([
    { ref, sha256 },
    { ref: 'report.txt', sha256, material: 'matches' },
  ])
  for (const bad of [`${ref}#sha256=abc`, { ref, sha256: 5 }, { ref: 'report.txt', sha256: sha('other') }])
    await expect(cite(bad)).rejects.toMatchObject(refused('INVALID_INPUT'))
})

test('files outside the project, or in .git, are not read', async () => {
  const { copy, shown, cite } = project()
  const outside = join(folder(), 'outside.txt')
  mkdirSync(join(copy.root, '.git'))
  for (const file of [outside, join(copy.root, '.git/x')]) writeFileSync(file, TEXT)
  symlinkSync(outside, join(copy.root, 'link'))
  const refs = [outside, relative(copy.root, outside), 'link', 'link:1-3', '.git/x']
  expect(await shown(await cite(...refs))).toEqual(refs.map((ref) => ({ ref })))
  const hashed = refs.map((ref) => ({ ref, sha256: sha(TEXT) }))
  expect(await shown(await cite(...hashed))).toEqual(hashed)
})

test("a signer's own word on the material is never shown", async () => {
  const { copy, cite } = project()
  const id = await cite({ ref: 'absent', material: 'matches' })
  expect(copy.events()[0]).toHaveProperty('evidence', [{ ref: 'absent' }])
  const evidence = ['absent', 'report.txt'].map((ref) => ({ ref, sha256: sha('other'), material: 'matches' }))
  for (const type of ['support', 'contest', 'evidence'])
    new Signer('Eve').put(copy, type, { entry: id, evidence })
  const entry = await copy.entry(id)
  for (const holder of [entry, entry.supports[0], entry.contests[0]])
    expect(holder?.evidence.map(({ material }) => material)).toEqual([undefined, 'differs'])
})

test('rivals across copies show each other, and claims are selected by their parts', async () => {
  const [ada, bob] = [new Copy('Ada'), new Copy('Bob')]
  const about = (subject: string, object: string) => ({ claim: { subject, predicate: 'is', object } })
  const safe = await ada.claim('x', about('foo', 'safe'))
  const other = await ada.claim('x', about('bar', 'unsafe'))
  const unsafe = await bob.claim('x', about('foo', 'unsafe'))
  expect((await ada.pull(bob).entry(safe)).rivals).toMatchObject([
    { id: unsafe.slice(0, 6), object: 'unsafe' },
  ])
  const keys = async (filter: object) => (await ada.store.list(filter)).entries.map(({ key }) => key).sort()
  expect(await keys({ claim: { object: 'unsafe' } })).toEqual([other, unsafe].sort())
  await ada.store.resolve({ id: unsafe, verdict: 'retract' })
  expect(await keys({ claim: { subject: 'foo' }, status: ['retracted'] })).toEqual([unsafe])
  expect((await ada.entry(safe)).rivals).toBeUndefined()
})
