import { existsSync, readFileSync } from 'node:fs'
import { beforeEach, describe, expect, test } from 'vitest'
import { BIN, HAS_SCRIPT, NO_SCRIPT, project } from './support/cli.js'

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
