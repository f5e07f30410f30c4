import { describe, expect, test } from 'vitest'
import { project } from './support/cli.js'

const TEXT = 'Zoë 缓存\nsecond line'
const WINDOWS = `\ufeff${TEXT.replace('\n', '\r\n')}\r\n`

const written = async (p, args, input?) => JSON.parse((await p.run(['--json', ...args], { input })).out)

describe('standard input', () => {
  test.each([
    ['UTF-8', `${TEXT}\n`],
    ['a BOM and CRLF', WINDOWS],
    ['UTF-16LE', Buffer.from(WINDOWS, 'utf16le')],
    ['UTF-16BE', Buffer.from(WINDOWS, 'utf16le').swap16()],
  ])('reads %s', async (_, input) => {
    expect((await written(project(), ['write', 'db'], input)).entry.text).toBe(TEXT)
  })

  test('serves every command that takes text', async () => {
    const p = project()
    const id = await p.add('First')
    expect((await written(p, ['edit', id], 'a')).entry.text).toBe('a')
    expect((await written(p, ['edit', id, '-', '--kind', 'rule'], 'b')).entry).toMatchObject({
      text: 'b',
      kind: 'rule',
    })
    expect((await written(p, ['support', id, '-', '--author', 'bob'], 'c')).entry.supports[0].note).toBe('c')
    expect((await written(p, ['contest', id, '-'], 'd')).entry.contests[0].reason).toBe('d')
    expect((await written(p, ['resolve', id, 'accept', '-'], 'e')).entry.resolution.note).toBe('e')
    expect((await written(p, ['supersede', id], 'f')).entry.text).toBe('f')
  })

  test.each([
    ['invalid bytes', Buffer.from('café au lait', 'latin1'), 'not valid UTF-8'],
    ['UTF-16 with no BOM', Buffer.from('text', 'utf16le'), 'UTF-16'],
    ['one byte over 1 MB', 'x'.repeat(2 ** 20 + 1), '1 MB'],
  ])('refuses %s', async (_, input, cause) => {
    const p = project()
    expect(await p.run(['write', 'db'], { input })).toEqual({
      status: 1,
      out: '',
      err: expect.stringContaining(cause),
    })
    expect(p.files()).toEqual({})
  })

  test('stops reading endless input', () => {
    expect(project().shell('yes | moot write db')).toMatchObject({
      status: 1,
      err: expect.stringContaining('1 MB'),
    })
  })
})

test.each([
  [['- a list item'], '- a list item'],
  [['--force is banned'], '--force is banned'],
  [['-1'], '-1'],
  [['--limit=5 is too few'], '--limit=5 is too few'],
  [['--', '--json'], '--json'],
  [[WINDOWS], TEXT],
])('the argument %j is text, and wins over standard input', async (args, text) => {
  expect((await written(project(), ['write', 'db', ...args], 'unread')).entry.text).toBe(text)
})

test('a value or a query may begin with a dash', async () => {
  const p = project()
  const { entry } = await p.json('write', 'db', 'Never pass --force', '--evidence', '--no-verify')
  expect(entry.evidence).toEqual([{ ref: '--no-verify' }])
  expect(await p.ok('search', '--force', '--limit', '1')).toContain(entry.id)
  expect(await p.ok('search', 'pass', '--', '--force')).toContain(entry.id)
})

test('in a terminal, edit with no text opens $EDITOR', async () => {
  const p = project()
  const id = await p.add('Old text')
  const env = { EDITOR: `cp '${p.put('draft', '# Topics: ci\n# ---\nNew text')}'` }
  expect((await p.run(['edit', id], { terminal: true, env })).status).toBe(0)
  expect(await p.get(id)).toMatchObject({ text: 'New text', topics: ['ci'] })
})
