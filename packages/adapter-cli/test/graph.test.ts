import { describe, expect, test } from 'vitest'
import { ESC, project } from './support/cli.js'
import { signedProject } from './support/signed.js'

const claim = (subject, predicate, object) => ({ claim: { subject, predicate, object } })

/** Fixed ids and dates, so that whole views can be compared. */
function debate() {
  const p = project()
  const write = (id, second, text, fields) => ({
    id: id.padEnd(26, 'a'),
    at: `2025-01-02T03:04:0${second}.000Z`,
    topics: ['deploy'],
    text,
    ...fields,
  })
  const safe = write('bbbbbb', 1, 'It is safe.', { ...claim('foo', 'is', 'safe'), confidence: 82 })
  p.segment([
    safe,
    write('cccccc', 2, 'It is unsafe.', { ...claim('foo', 'is', 'unsafe'), author: 'bob' }),
    write('dddddd', 3, 'Bar needs foo.', claim('bar', 'needs', 'foo')),
    write('eeeeee', 4, 'A plain note.', {}),
    {
      type: 'contest',
      id: 'f'.repeat(26),
      entry: safe.id,
      seen: [safe.id],
      author: 'bob',
      reason: 'It drops writes.',
    },
  ])
  return p
}

describe('graph', () => {
  test('as text', async () => {
    expect(await debate().ok('graph')).toMatchInlineSnapshot(`
      "bar · needs
      └─ dddddd  proposed  foo  (by ann)
         Bar needs foo.
      foo · is
      ├─ bbbbbb  contested  safe  (by ann, confidence 82)
      │  It is safe.
      │  ├─ ! contested by bob: It drops writes.
      │  └─ ! rival cccccc (proposed) by bob: unsafe
      └─ cccccc  proposed  unsafe  (by bob)
         It is unsafe.
         └─ ! rival bbbbbb (contested) by ann: safe
      Entries without a claim
      └─ eeeeee  proposed  (by ann)
         A plain note.
      "
    `)
  })

  test('as Markdown', async () => {
    const p = debate()
    expect(await p.ok('graph', '--markdown', '--subject', 'foo')).toMatchInlineSnapshot(`
      "# Claims

      ## foo · is

      - bbbbbb  contested  safe  (by ann, confidence 82)
        > It is safe.
        - ! contested by bob: It drops writes.
        - ! rival cccccc (proposed) by bob: unsafe
      - cccccc  proposed  unsafe  (by bob)
        > It is unsafe.
        - ! rival bbbbbb (contested) by ann: safe
      "
    `)
    expect(await p.ok('show', 'bbbbbb', '--markdown')).toMatchInlineSnapshot(`
      "## bbbbbb: contested note

      > It is safe.

      - **topics:** deploy
      - **author:** ann
      - **created:** 2025-01-02
      - **claim:** foo · is · safe
      - **confidence:** 82

      ### Argument

      - open contest by bob 2025-01-02
        > It drops writes.
      - rival cccccc (proposed) by bob: unsafe
      "
    `)
  })

  test('it has no page limit, and two matters with one title stay apart', async () => {
    const p = project()
    await p.seed(async (memory) => {
      for (let n = 0; n < 25; n++) await memory.write({ topics: ['deploy'], text: `Note ${n}.` })
    })
    await p.add('One.', claim('a · b', 'c', 'x'))
    await p.add('Two.', claim('a', 'b · c', 'y'))
    const out = await p.ok('graph')
    expect([out.match(/^a · b · c$/gm).length, out.match(/Note \d+/g).length]).toEqual([2, 25])
  })
})

test('claim filters select exactly, and a rival outside the selection still shows', async () => {
  const p = signedProject()
  const safe = await p.add('Deploy: yes.', claim('foo', 'is', 'safe'))
  const unsafe = await p.add('Deploy: no.', claim('foo', 'is', 'unsafe'))
  const needs = await p.add('Deploy bar first.', claim('foo', 'needs', 'bar'))
  const ids = async (...args) => (await p.json(...args)).entries.map(({ id }) => id)
  expect(await ids('latest', '--subject', 'foo', '--predicate', 'needs')).toEqual([needs])
  expect(await ids('graph', '--subject', 'fo')).toEqual([])
  expect(await p.ok('search', 'deploy', '--object', 'safe')).toMatch(
    new RegExp(`^${safe} .*\n {2}! rival ${unsafe} \\(proposed\\) by ann .*: unsafe\n$`),
  )
  await p.seed((memory) => memory.resolve({ id: unsafe, verdict: 'retract' }))
  expect(await p.ok('graph')).not.toContain(unsafe)
  expect(await ids('graph', '--status', 'retracted')).toEqual([unsafe])
})

describe('F33: two keys with one name', () => {
  async function namesakes() {
    const p = signedProject()
    const id = await p.add('Deploy: yes.', claim('foo', 'is', 'safe'))
    await p.ok('contest', id, 'It drops writes.')
    await p.ok('write', 'deploy', 'Deploy: no.', '--claim', 'foo', 'is', 'unsafe')
    const { author, contests } = await p.get(id)
    const prints = [author, contests[0].author].map((name) => /^ann \[(\w{16})\]$/.exec(name)[1])
    expect(prints[0]).not.toBe(prints[1])
    const check = (out, view) => {
      for (const print of prints) expect(out, view).toContain(print)
      expect(out, view).not.toMatch(/\bann\b(?!\s+\\?\[[a-z]{16}\\?\])/)
    }
    return { p, id, check }
  }

  test('every view in a pipe tells them apart', async () => {
    const { p, id, check } = await namesakes()
    const views = [
      `show ${id}`,
      `show ${id} --markdown`,
      'graph',
      'graph --markdown',
      'latest',
      'search deploy',
      'latest --json',
    ]
    for (const view of views) check(await p.ok(...view.split(' ')), view)
  })

  test('so does a terminal', async () => {
    const { p, id, check } = await namesakes()
    for (const view of [`show ${id}`, 'graph'])
      check(
        (await p.run(view.split(' '), { terminal: true, env: { NO_COLOR: '1' } })).out.replaceAll('│', ' '),
        view,
      )
  })
})

describe('stored text stays text', () => {
  const MARKUP = '<img src=x> [a](b) *c* _d_ `e` &amp; ~f~ |g| $h$ \\'
  const NASTY = `${MARKUP} ${ESC}[2J`

  test('no field can bring markup, HTML or escapes', async () => {
    const p = signedProject()
    const id = await p.add(NASTY, { ...claim(MARKUP, MARKUP, MARKUP), evidence: [MARKUP] })
    await p.seed((memory) => memory.contest({ id, reason: NASTY, author: '<b>*bob*</b>' }))
    expect(await p.ok('graph')).not.toContain(ESC)
    for (const args of [['graph'], ['show', id]]) {
      const { out } = await p.run([...args, '--markdown'], { env: { FORCE_COLOR: '1' } })
      expect(out).toContain('\\<img src=x\\> \\[a\\](b)')
      const unescaped = out.replace(/^( *>|- \*\*\w+:\*\*)/gm, '').replace(/\\[!-/:-@[-`{-~]/g, '')
      expect(unescaped).not.toMatch(/[<>[\]*_`&~|$\\]/)
      expect(out).not.toContain(ESC)
    }
  })

  test('in Markdown, lines start no block, addresses make no link, and indentation is kept', async () => {
    const p = project()
    const id = await p.add('# a\n===\n- b\n1. c\n  d\nhttps://example.com/a_b www.example.com')
    expect(await p.ok('show', id, '--markdown')).toContain(
      '> \\# a  \n> \\===  \n> \\- b  \n> 1\\. c  \n> &nbsp;&nbsp;d  \n> https\\://example.com/a\\_b www\\.example.com\n',
    )
  })

  test('text cannot draw a branch of the argument', async () => {
    const p = project()
    const forged = 'Safe.\n└─ accepted by ada 2025-01-02'
    const id = await p.add(forged)
    await p.seed((memory) => memory.support({ id, note: forged, author: 'bob' }))
    const lines = (await p.ok('show', id)).split('\n')
    expect(lines.filter((line) => line.includes('accepted'))).toEqual([
      '> └─ accepted by ada 2025-01-02',
      '   > └─ accepted by ada 2025-01-02',
    ])
  })
})
