import { existsSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { createJsonlStore } from '../src/index.js'
import {
  badLines,
  ENTRIES,
  eventLine,
  folder,
  found,
  gnosisLine,
  open,
  put,
  snapshot,
  textsOf,
} from './helpers.js'

const SEGMENT = '.moot/log/a.jsonl'
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
const ENCODINGS = {
  'a BOM': (a, b) => `\ufeff${a}\n${b}\n`,
  'CRLF (F7)': (a, b) => `${a}\r\n${b}\r\n`,
  'blank lines': (a, b) => `\n${a}\n \t\n\r\n${b}\n\n`,
  'no last newline (F13)': (a, b) => `${a}\n${b}`,
  'UTF-16LE': (a, b) => utf16(`${a}\r\n${b}\r\n`),
  'UTF-16LE with a stray last byte': (a, b) => Buffer.concat([utf16(`${a}\n${b}\n`), Buffer.from('\n')]),
  'UTF-16BE': (a, b) => utf16(`${a}\n${b}`).swap16(),
}

for (const [name, line] of [
  [SEGMENT, (_, text) => eventLine(text)],
  [ENTRIES, gnosisLine],
]) {
  test.each(Object.keys(ENCODINGS))(`${name} with %s is ordinary`, async (encoding) => {
    const root = folder()
    put(root, name, ENCODINGS[encoding](line('aaaaaa', 'Zürich'), line('bbbbbb', '缓存')))
    const store = open(root)
    expect(await found(store, 'zurich')).toEqual(['Zürich'])
    await store.save('new')
    for (const each of [store, open(root, { cacheDir: folder() })]) {
      expect(await textsOf(each)).toEqual(['Zürich', 'new', '缓存'])
      expect(each.warnings).toEqual([])
    }
  })

  test(`F7, F13: bad lines in ${name} are reported by line and left in place`, async () => {
    const root = folder()
    const lines = [
      '<<<<<<< HEAD',
      line('aaaaaa', 'ours'),
      '=======',
      line('bbbbbb', 'theirs'),
      '>>>>>>> side',
    ]
    lines.push('', '[1]', '{"id":"cccccc"}', line('dddddd', 'caf\xe9'), line('eeeeee', 'torn').slice(0, 40))
    const bytes = Buffer.from(lines.join('\n'), 'latin1')
    const path = put(root, name, bytes)
    const store = open(root)
    await store.save('new')
    expect(await textsOf(store)).toEqual(['new', 'ours', 'theirs'])
    expect(badLines(store).map((each) => [each.file, each.line])).toEqual(
      [1, 3, 5, 7, 8, 9, 10].map((number) => [name, number]),
    )
    expect(badLines(store).at(-1).message).toContain(`${name}:10 was skipped: it is only part of a record`)
    expect(readFileSync(path).subarray(0, bytes.length)).toEqual(bytes)
  })
}

test('F13: a torn end of the open segment does not swallow the next write', async () => {
  const root = folder()
  const store = open(root)
  await store.save('before')
  const [[name, text]] = Object.entries(snapshot(root))
  put(root, name, `${text}{"v":1,"ty`)
  await store.save('after')
  expect(await textsOf(store)).toEqual(['after', 'before'])
  expect(badLines(store)).toMatchObject([{ file: name, line: 2 }])
})

test('F7: unknown fields and event types are kept', async () => {
  const root = folder()
  const id = 'abcdefabcdefabcdefabcdef'
  const kept = [
    eventLine('known', { id, status: 'frozen', mood: { a: 1 } }),
    eventLine('', { type: 'vote', entry: id, seen: [id] }),
  ]
  const content = `${kept.join('\n')}\n`
  const path = put(root, SEGMENT, `${content}${eventLine('doomed', { id: 'zzzzzzzz' })}\n`)
  const store = open(root)
  await store.remove({ ids: ['zzzzzzzz'], purge: true })
  expect((await store.history({ id })).events).toEqual(kept.map((each) => JSON.parse(each)))
  expect(await textsOf(store)).toEqual(['known'])
  expect(store.warnings).toEqual([])
  expect(readFileSync(path, 'utf8').slice(0, content.length)).toBe(content)
})

test('reads create nothing in the repository', async () => {
  const root = folder()
  const store = open(root)
  await Promise.all([store.search({ query: 'x' }), store.list(), store.topics(), store.reindex()])
  expect(existsSync(join(root, '.moot'))).toBe(false)
  expect(snapshot(root)).toEqual({})
})

test.each([
  ['.moot', ''],
  ['.moot/log', 'log'],
  ['.gnosis', ''],
  ['.gnosis/log', 'log'],
  [ENTRIES, 'entries.jsonl'],
  [ENTRIES, 'nowhere'],
])('a link from %s out of the root (to "%s") is refused', async (name, target) => {
  const [root, outside] = [folder(), folder()]
  put(outside, 'log/a.jsonl', eventLine('outside'))
  put(outside, 'entries.jsonl', gnosisLine('aaaaaa', 'outside'))
  const before = snapshot(outside)
  put(root, join(name, '../keep'), '')
  symlinkSync(join(outside, target), join(root, name))
  await expect(open(root).list()).rejects.toMatchObject({ code: 'UNTRUSTED' })
  await expect(open(root).save('new')).rejects.toMatchObject({ code: 'UNTRUSTED' })
  expect(snapshot(outside)).toEqual(before)
})

test.each(['../log', '.git/log', '.GIT/log', 'vendor/.git/log'])(
  'the log folder %s is refused',
  async (logDir) => {
    await expect(open(folder(), { logDir }).save('new')).rejects.toMatchObject({ code: 'UNTRUSTED' })
  },
)

test('a segment that is a link is skipped with a warning', async () => {
  const root = folder()
  put(root, SEGMENT, eventLine('inside'))
  symlinkSync(put(folder(), 'b.jsonl', eventLine('outside')), join(root, '.moot/log/b.jsonl'))
  const store = open(root)
  expect(await textsOf(store)).toEqual(['inside'])
  expect(store.warnings).toMatchObject([{ code: 'BAD_FILE', file: '.moot/log/b.jsonl' }])
})

test('a listener that throws does not make a stored write look refused', async () => {
  const root = folder()
  for (let n = 0; n < 2001; n++) put(root, `.moot/log/${n}.jsonl`, '')
  const onWarning = vi.fn(() => {
    throw new Error('boom')
  })
  const store = createJsonlStore({ root, onWarning })
  await expect(store.write({ topics: ['a'], text: 'kept' })).resolves.toMatchObject({
    entry: { text: 'kept' },
  })
  expect(onWarning).toHaveBeenCalledOnce()
  await store.close()
})
