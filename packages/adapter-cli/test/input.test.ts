import { existsSync, readFileSync } from 'node:fs'
import { beforeEach, describe, expect, test } from 'vitest'
import { BIN, HAS_SCRIPT, NO_SCRIPT, project } from './support/cli.js'

const TEXT = 'Zoë 缓存\nsecond line'
const WINDOWS = `\ufeff${TEXT.replace('\n', '\r\n')}\r\n`

const written = (p, args, input?) => JSON.parse(p.run(['--json', ...args], { input }).out)

describe('standard input', () => {
  test.each([
    ['UTF-8', `${TEXT}\n`],
    ['a BOM and CRLF', WINDOWS],
    ['UTF-16LE', Buffer.from(WINDOWS, 'utf16le')],
    ['UTF-16BE', Buffer.from(WINDOWS, 'utf16le').swap16()],
  ])('reads %s', (_, input) => {
    expect(written(project(), ['write', 'db'], input).entry.text).toBe(TEXT)
  })

  test('serves every command that takes text', async () => {
    const p = project()
    const id = await p.add('First')
    expect(written(p, ['edit', id], 'a').entry.text).toBe('a')
    expect(written(p, ['edit', id, '-', '--kind', 'rule'], 'b').entry).toMatchObject({
      text: 'b',
      kind: 'rule',
    })
    expect(written(p, ['support', id, '-', '--author', 'bob'], 'c').entry.supports[0].note).toBe('c')
    expect(written(p, ['contest', id, '-'], 'd').entry.contests[0].reason).toBe('d')
    expect(written(p, ['resolve', id, 'accept', '-'], 'e').entry.resolution.note).toBe('e')
    expect(written(p, ['supersede', id], 'f').entry.text).toBe('f')
  })

  test.each([
    ['invalid bytes', Buffer.from('café au lait', 'latin1'), 'not valid UTF-8'],
    ['UTF-16 with no BOM', Buffer.from('text', 'utf16le'), 'UTF-16'],
    ['one byte over 1 MB', 'x'.repeat(2 ** 20 + 1), '1 MB'],
  ])('refuses %s', (_, input, cause) => {
    const p = project()
    expect(p.run(['write', 'db'], { input })).toEqual({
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
  [['--', '--json'], '--json'],
  [[WINDOWS], TEXT],
])('the argument %j is text, and wins over standard input', (args, text) => {
  expect(written(project(), ['write', 'db', ...args], 'unread').entry.text).toBe(text)
})

test('a value or a query may begin with a dash', () => {
  const p = project()
  const { entry } = p.json('write', 'db', 'Never pass --force', '--evidence', '--no-verify')
  expect(entry.evidence).toEqual([{ ref: '--no-verify' }])
  expect(p.ok('search', '--force', '--limit', '1')).toContain(entry.id)
  expect(p.ok('search', 'pass', '--', '--force')).toContain(entry.id)
})

describe('$EDITOR', () => {
  let p: ReturnType<typeof project>
  let id: string
  beforeEach(async ({ skip }) => {
    skip(!HAS_SCRIPT, NO_SCRIPT)
    p = project()
    id = await p.add('Old text')
  })
  const edit = (script, rest = '') =>
    p.terminal(`moot edit ${id} ${rest}`, {
      env: { NO_COLOR: '1', EDITOR: `sh '${p.put('my editor', script)}'` },
    })
  const draftOf = (out) => readFileSync(/draft is kept in (\S+)/.exec(out)[1], 'utf8')

  test('saves text and topics, and leaves no file behind', async () => {
    expect(edit(`sed -i 's/Old/New/; s/db1/ci, api/; s/$/\\r/' "$1"; printf %s "$1" > path`).status).toBe(0)
    expect(await p.get(id)).toMatchObject({ text: 'New text', topics: ['ci', 'api'] })
    expect(existsSync(p.files().path)).toBe(false)
  })

  test('an untouched file changes nothing', () => {
    expect(edit('true')).toEqual({ status: 0, out: 'no changes\n' })
  })

  test('draws on the terminal when the answer is redirected', () => {
    expect(edit('echo screen', '--json > answer').out).toBe('screen\n')
    expect(JSON.parse(p.files().answer).entry.id).toBe(id)
  })

  test.each([
    ['a bad related id', `sed -i 's/Related:/Related: oooooo/' "$1"`, '"oooooo"'],
    ['a lost divider', `sed -i '/---/d' "$1"`, '# ---'],
    ['an editor that fails', 'exit 3', 'failed'],
  ])('keeps the draft after %s', async (_, script, cause) => {
    const { status, out } = edit(`echo 'An hour of work' >> "$1"; ${script}`)
    expect([status, out]).toEqual([1, expect.stringContaining(cause)])
    expect(draftOf(out)).toContain('An hour of work')
    expect((await p.get(id)).text).toBe('Old text')
  })

  test('does not overwrite a change made meanwhile', async () => {
    const { out } = edit(`echo Mine >> "$1"; '${process.execPath}' '${BIN}' edit ${id} Theirs`)
    expect(draftOf(out)).toContain('Mine')
    expect((await p.get(id)).text).toBe('Theirs')
  })

  test('is not opened for an entry that cannot be edited', async () => {
    await p.seed((memory) => memory.contest({ id, reason: 'No' }))
    expect(edit('touch opened')).toEqual({ status: 1, out: expect.stringContaining('contested') })
    expect(p.files()).not.toHaveProperty('opened')
  })
})
