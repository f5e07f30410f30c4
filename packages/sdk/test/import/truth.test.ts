import { execFileSync } from 'node:child_process'
import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { failure, folder, put, repo } from '../folders.js'
import { adr, counts, entity, gnosis, importing, jsonl, skips } from './support.js'

const BODY = '\n\n## Context\n\nA need.\n\n## Decision\n\nDo it.\n'
const UNDATED = '1970-01-01T00:00:00.000Z'

/** Imports each text as a record in a folder of its own, beside a second record. Returns their entries in order. */
async function readEach(texts, extension = 'md') {
  const files = texts.flatMap((text, at) => [
    [`s${at}/adr/0001-old.${extension}`, text],
    [`s${at}/adr/0002-new.md`, adr('New', 'Accepted')],
  ])
  const { run, all } = await importing(Object.fromEntries(files))
  const report = await run()
  const entries = await all()
  const find = (path) => entries.find(({ evidence }) => evidence[0].ref.startsWith(path))
  return texts.map((_, at) => ({
    ...find(`s${at}/adr/0001`),
    next: find(`s${at}/adr/0002`).id,
    notes: report.notes.filter(({ file }) => file.startsWith(`s${at}/`)).map(({ message }) => message),
  }))
}

test('F56: a field that names no replacement retires nothing, in a table, a list or front matter', async () => {
  const blanks = [
    'N/A',
    'None',
    '-',
    '—',
    '',
    '_n/a_',
    'Not superseded',
    'None as of 2025',
    'Ninguno',
    'ADR-XXXX',
  ]
  const texts = blanks.flatMap((blank) => [
    `# Old\n\n| | |\n|-|-|\n| Scope | Data |\n| **Status** | Approved |\n| Superseded by: | ${blank} |${BODY}`,
    `# Old\n\n| Superseded by | Status |\n|-|-|\n| ${blank} | Approved |${BODY}`,
    `# Old\n\n- Status: Approved\n- Superseded by: ${blank}\n- Tickets: 2\n\nWe have 2 needs.${BODY}`,
    `---\nstatus: approved\nsuperseded_by: ${blank}\n---\n# Old${BODY}`,
  ])
  for (const [at, { status }] of (await readEach(texts)).entries()) expect(status, texts[at]).toBe('accepted')
})

test('F57: a rejected record is a live entry of kind rejected, which search and context give', async () => {
  const record = (status) => ({ 'adr/0001-kafka.md': adr('Use Kafka for exports', status) })
  const { again, memory, titled } = await importing()
  await again(record('Rejected'))
  const { id } = await titled('Use Kafka for exports')
  const expected = { id, kind: 'rejected', status: 'proposed' }
  expect((await memory.search({ query: 'kafka' })).hits).toMatchObject([{ entry: expected }])
  expect((await memory.context({ query: 'use Kafka for exports' })).entries).toMatchObject([expected])
  await again(record('Accepted'))
  expect((await memory.list()).entries).toMatchObject([{ id, kind: 'decision', status: 'accepted' }])
  await again(record('Withdrawn'))
  expect((await memory.list()).entries).toMatchObject([expected])
})

describe('F58: records with a series in their names', () => {
  const record = (title, status) =>
    `# ${title}\n\n| Status | ${status} |\n|-|-|\n\n## What\n\nThis.\n\n## Why\n\nThat.\n`
  const files = {
    'docs/SHOP-ADR-0000-template.md': record('Shop - Architecture Decision Record', 'Draft'),
    'docs/SHOP-ADR-PAY-0001-refunds.md': record('Refunds', 'Superseded by SHOP-ADR-WEB-0001'),
    'docs/SHOP-ADR-WEB-0001-forms.md': record('SHOP-ADR-WEB-0001: Forms', 'Approved'),
    'docs/SHOP-ADR-WEB-0002-lists.md': record('Lists', '{Proposed / Accepted / Rejected}'),
  }

  test('are one entry each, and their template is none', async () => {
    const { run, titled } = await importing(files)
    const report = await run()
    expect([report.taken, skips(report)]).toEqual([3, ['TEMPLATE docs/SHOP-ADR-0000-template.md']])
    expect((await titled('Refunds')).supersededBy).toBe((await titled('Forms')).id)
    expect((await titled('Lists')).status).toBe('proposed')
  })

  test('take the place of the notes that they were once read as', async () => {
    const { run, all, again, memory } = await importing(files)
    expect((await run('.', { format: 'markdown' })).taken).toBe(12)
    const [{ id }] = await all()
    await memory.contest({ id, reason: 'No.' })
    expect(await again()).toEqual({ taken: 3, removed: 11, skipped: 2 })
    expect((await all()).filter(({ kind }) => kind === 'note')).toMatchObject([{ id }])
  })

  test('leave those notes alone if they are refused themselves', async () => {
    const { run, again } = await importing({
      'ADR-1.md': `## What\n\nThis.\n\n## How\n\nghp_${'a1B2'.repeat(9)}\n`,
    })
    await run('.', { format: 'markdown' })
    expect((await again()).removed).toBeUndefined()
  })
})

test('F59: no heading is lost, and what is left out is listed', async () => {
  const { run, all } = await importing({
    'log.md':
      '---\nlayout: page\n---\n# Exports\n\n## Decision: queue the exports\n\n## Why\n\nSlow. <!-- ask Bo -->\n',
    'adr/0001-a.md': adr('A', 'Superseded by [B](0002-b.md), because it was far too slow').replace(
      '## Decision',
      '## Decision: wait',
    ),
  })
  expect((await run()).notes).toContainEqual(
    expect.objectContaining({ file: 'log.md', message: "Left out: 1 comment; the front matter's layout." }),
  )
  expect((await all()).map(({ text }) => text).sort()).toEqual([
    expect.stringMatching(/far too slow.*## Decision: wait/s),
    'Exports\n\nDecision: queue the exports',
    'Why\n\nSlow.',
  ])
})

test('F60: front matter gives searchable text and a scope', async () => {
  const cases = [
    ['globs: *.ts, src/**/*.{js,jsx} # code', ['*.ts', 'src/**/*.{js,jsx}']],
    ['applyTo: "db/**, *.sql"', ['db/**', '*.sql']],
    ['paths:\n  - **/*.go\n  - /docs', ['**/*.go', 'docs']],
    ['globs: ["a/**", "!a/b", "../c"]', ['a/**']],
    ['globs: "a/**", "b/**"', ['a/**', 'b/**']],
    ["applyTo: '**'", undefined],
    ['globs: null', undefined],
  ]
  const note = (field) => `---\nname: zebra\ndescription: Of: yaks\n${field}\n---\nBody.\n`
  const { run, all, again, memory } = await importing(
    Object.fromEntries(cases.map(([field], at) => [`n${at}.md`, note(field)])),
  )
  await run()
  const scopes = async () =>
    (await all()).sort((a, b) => a.evidence[0].ref.localeCompare(b.evidence[0].ref)).map(({ scope }) => scope)
  expect(await scopes()).toEqual(cases.map(([, scope]) => scope))
  expect((await memory.search({ query: 'zebra AND yaks' })).hits).toHaveLength(cases.length)
  await again({ 'n0.md': note(''), 'n1.md': note('globs: lib/**') })
  expect((await scopes()).slice(0, 2)).toEqual([undefined, ['lib/**']])
})

test.each([
  [
    'rst',
    [
      '######\n1. Old\n######\n\nStatus\n******\n\n**Accepted** 2024-03-05\n\n.. Draft\n   Rejected\n\nDecision\n********\n\nRun::\n\n  # make\n\nSee `New <0002-new.md>`_.\n',
      'Old\n===\n\n:Status: Accepted\n:Date: 5 March 2024\n\nDecision\n--------\n\n.. code-block:: sh\n\n   # make\n\nSee :ref:`ADR-2`.\n',
      'Old\n===\n\n.. list-table::\n\n    * - Status\n      - Accepted\n    * - Created\n      - 2024-03-05\n\nDecision\n--------\n\n::\n\n  # make\n\nSee `the next`_.\n\n.. _the next: 0002-new.md\n',
    ],
  ],
  [
    'adoc',
    [
      '= ADR 1: Old\n:toc:\n:status: accepted\n:date: 2024-03-05\n\n* Status: {status}\n\n== Decision\n\n[source,sh]\n----\n# make\n----\n\nSee xref:0002-new.md[New].\n',
      '= Old\n\n[cols="1,3"]\n|===\n|Status\n|Accepted\n\n|Date |2024-03-05\n|===\n\n// Status: Rejected\n\n== Decision\n\n....\n# make\n....\n\nSee <<0002-new.md#,New>>.\n',
      '= Old\nv1.0, 05.03.2024\n\n== Status\n\n[.line-through]#Rejected# Accepted\n\n== Decision\n\n----\n# make\n----\n\nSee link:0002-new.md[].\n',
    ],
  ],
])('F61: a record in %s has its title, status, date, links and body', async (extension, texts) => {
  for (const entry of await readEach(texts, extension))
    expect(entry, entry.text).toMatchObject({
      text: expect.stringMatching(/^Old\n.*## Decision\n.*````\n+ *# make\n````\n+See \[/s),
      status: 'accepted',
      createdAt: '2024-03-05T00:00:00.000Z',
      related: [entry.next],
    })
})

describe('F62', () => {
  test('a status is read in other languages and forms, or reported', async () => {
    const cases = [
      ['Estado: aceptado', 'accepted'],
      ['- **Statut :** Acceptée', 'accepted'],
      ['## Статус\n\nПринято', 'accepted'],
      ['## ステータス\n\n承認済み', 'accepted'],
      ['## Status\n\n![badge](https://example.com/badge/ADR-approved-green.svg)', 'accepted'],
      ['## Status\n\nProposed\n\nImplemented by: a pull request', 'proposed'],
      ['## ステータス / Status\n\n| Accepted | 2024-03-05 |\n|-|-|', 'accepted'],
      ['<table><tr><th>Status</th><td>Accepted</td></tr></table>', 'accepted'],
      ['Status — Rejected → Accepted', 'accepted'],
      ['## Status\n\n- 2024-03-05 Rejected\n- 2024-04-01 Accepted', 'accepted'],
      ['## Status\n\nAccepted\n\nRejected: the other way', 'accepted'],
      ['## Status\n\nVeraltet', 'retracted'],
      ['Status: Superseded by `0002`', 'superseded'],
      ['Estado: Reemplazada por ADR-0002', 'superseded'],
      ['## Status\n\nErsetzt durch 2', 'superseded'],
      ['状态：已被 ADR-2 取代', 'superseded'],
      ['Status: Sleeping', 'proposed'],
    ]
    const entries = await readEach(cases.map(([header]) => `# Old\n\n${header}${BODY}`))
    expect(entries.map(({ status }, at) => [cases[at][0], status])).toEqual(cases)
    expect(entries.flatMap(({ notes }) => notes)).toEqual([expect.stringContaining('not a known one')])
  })

  test('the earliest change gives the date', async () => {
    const logs = [
      '- 2024-06-01: Revised\n- 2024-03-05: First draft',
      '05-03-2024: First draft\n23-06-2024: Revised',
      '| Date | Change |\n|-|-|\n| 5 March 2024 | First draft |',
      '### 2024-06-01\n\nRevised.\n\n### 2024-03-05\n\nFirst draft.',
    ]
    for (const { createdAt, text } of await readEach(
      logs.map((log) => `# Old${BODY}\n## Changelog\n\n${log}\n`),
    ))
      expect([createdAt, text]).toEqual(['2024-03-05T00:00:00.000Z', expect.stringContaining('First draft')])
  })

  test('a log4brains record with no status is accepted, and no other', async () => {
    const { run, titled } = await importing({
      'adr/20240305-a.md': `# A${BODY}`,
      'adr/0002-b.md': `# B${BODY}`,
    })
    expect((await run()).notes).toMatchObject([{ file: 'adr/0002-b.md' }])
    expect([(await titled('A')).status, (await titled('B')).status]).toEqual(['accepted', 'proposed'])
  })
})

test('F63: git gives the author and date through a rename, and what it does not know is undated', async () => {
  const root = folder()
  const git = (...args) => execFileSync('git', args, { cwd: root, stdio: 'pipe' })
  function commit(name, date) {
    git('add', '-A')
    git('-c', `user.name=${name}`, '-c', 'user.email=a@example.com', 'commit', '-qm', 'x', '--date', date)
  }
  git('init', '-q')
  const { save, run, titled } = await importing(
    { 'old/0001-a.md': `# A${BODY}`, 'n.md': '## One\n\n1\n' },
    { root },
  )
  commit('Ann', '2020-01-02T10:00:00Z')
  mkdirSync(join(root, 'adr'))
  renameSync(join(root, 'old/0001-a.md'), join(root, 'adr/0001-a.md'))
  save({ 'n.md': '## One\n\n1\n\n## Two\n\n2\n' })
  commit('Bo', '2021-01-02T10:00:00Z')
  save({ 'adr/0001-a.md': `# A${BODY}More.\n`, 'adr/0002-b.md': `# B${BODY}` })
  await run()
  const origins = await Promise.all(['A', 'One', 'Two', 'B'].map(titled))
  expect(origins.map(({ author, createdAt }) => `${author} ${createdAt}`)).toEqual([
    'Ann 2020-01-02T10:00:00.000Z',
    'Ann 2020-01-02T10:00:00.000Z',
    'Bo 2021-01-02T10:00:00.000Z',
    `unknown ${UNDATED}`,
  ])
  const shallow = folder()
  git('clone', '-q', '--depth', '1', `file://${root}`, shallow)
  const clone = await importing({}, { root: shallow })
  await clone.run()
  expect(await clone.titled('A')).toMatchObject({ author: 'unknown', createdAt: UNDATED })
})

describe('F64', () => {
  const record = (status, body) => ({
    'adr/0001-a.md': adr('A', status, { body }),
    'adr/0002-b.md': adr('B', 'Accepted'),
  })

  test.each([
    ['accepted', 'Accepted', () => {}],
    ['retracted', 'Deprecated', () => {}],
    ['superseded', 'Superseded by 2', () => {}],
    ['supported', 'Proposed', (memory, id) => memory.support({ id, author: 'bo' })],
    ['accepted', 'Proposed', (memory, id) => memory.resolve({ id, verdict: 'accept' })],
    ['contested', 'Accepted', (memory, id) => memory.contest({ id, reason: 'No.' })],
  ])('a mended typo leaves an entry %s (its record says %s)', async (status, written, act) => {
    const { again, titled, all, memory } = await importing()
    await again(record(written, 'We recieve teh exprts.'))
    const { id } = await titled('A')
    await act(memory, id)
    expect([await again(record(written, 'We receive the exports.')), await again()]).toEqual([
      { updated: 1, unchanged: 1 },
      { unchanged: 2 },
    ])
    expect(await all()).toHaveLength(2)
    expect(await titled('A')).toMatchObject({
      ...{ id, status, conflict: null, uncounted: [], evidence: [{ freshness: 'fresh' }] },
      text: expect.stringContaining('receive the exports'),
    })
  })

  test('a support does not pass to other words, and what people added here stays', async () => {
    const { again, titled, memory } = await importing()
    await again(record('Proposed', 'We will now retry.'))
    const { id } = await titled('A')
    const added = { scope: ['src/**'], until: '2999-01-01', confidence: 80 }
    await memory.edit({ id, ...added })
    await memory.support({ id, author: 'bo' })
    await again(record('Proposed', 'We will not retry.'))
    expect(await titled('A')).toMatchObject({ id, status: 'proposed', ...added })
  })
})

test("F65: an image's data is left out, and a refusal names the file's line", async () => {
  const { run, all } = await importing({
    'a.md': `See ![plan](data:image/png;base64,${'iVBORw0KGgo+'.repeat(500)}).\n`,
    'b.md': `---\ntitle: B\n---\n${'<!-- x -->\n\nText.\n'.repeat(12)}Use ghp_${'a1B2'.repeat(9)} here.\n`,
  })
  expect((await run()).items).toContainEqual(
    expect.objectContaining({ code: 'SECRET', line: 40, message: expect.stringMatching(/^\D*line 40$/) }),
  )
  expect(await all()).toMatchObject([{ text: 'See ![plan](data:image/png;base64,…).' }])
})

test('topics stay few, however many files, tags and entities there are', async () => {
  const many = Array.from({ length: 30 }, (_, at) => at)
  const { run, memory } = await importing({
    ...Object.fromEntries(many.map((at) => [`wiki/page${at}.md`, `## Part ${at}\n\nText ${at}.`])),
    ...Object.fromEntries(
      many.map((at) => [`adr/${at + 1}-a.md`, `---\ntags: [db, t${at}]\n---\n# A${at}${BODY}`]),
    ),
    'memory.jsonl': jsonl(...many.map((at) => entity(`Service ${at}`, 'Up'))),
  })
  await run()
  expect((await memory.topics()).topics.map(({ topic }) => topic).sort()).toEqual([
    'adr',
    'db',
    'service',
    'wiki',
  ])
})

test('the report accounts for every file, and what is excluded or ignored is neither read nor gone', async () => {
  const root = folder()
  execFileSync('git', ['init', '-q', root])
  const { run, save } = await importing({ 'in/a.md': 'A.', 'in/drafts/b.md': 'B.' }, { root })
  await run('in')
  save({
    '.gitignore': '*.local.md\n',
    'in/c.md': 'C.',
    'in/d.png': 'x',
    'in/e.de.md': 'E.',
    'in/f.local.md': 'F.',
  })
  const report = await run('in', { exclude: ['drafts/', '*.de.md'] })
  expect(counts(report)).toEqual({ taken: 1, unchanged: 1, skipped: 4 })
  expect(report.files.map(({ file, outcome }) => `${file} ${outcome}`).sort()).toEqual([
    ...['in/a.md unchanged', 'in/c.md taken', 'in/d.png skipped'],
    ...['in/drafts/b.md skipped', 'in/e.de.md skipped', 'in/f.local.md skipped'],
  ])
  expect(counts(await run('in/f.local.md'))).toEqual({ taken: 1 })
})

test('a scope that was set here outlasts changes to the source', async () => {
  const rule = (text, globs) => ({ 'a.md': `---\nglobs: ${globs}\n---\n${text}` })
  const { again, memory, all } = await importing()
  await again(rule('One.', 'lib/**'))
  await again(rule('One.', 'src/**'))
  const [{ id, scope }] = await all()
  expect(scope).toEqual(['src/**'])
  await memory.edit({ id, scope: ['src/db'] })
  for (const text of ['Two words.', 'Three more words.']) {
    await again(rule(text, 'src/**'))
    expect(await all()).toMatchObject([{ id, text, scope: ['src/db'] }])
  }
})

test('private notes keep their safeguards in any format, and are not swept up with a folder above theirs', async () => {
  const home = folder()
  const notes = join(home, '.claude/projects/-home-ann-shop/memory')
  put(join(notes, 'ann.md'), '---\ntype: user\n---\nAnn is on leave.')
  put(join(notes, 'deploy.md'), 'Deploy on Fridays.')
  const { run, root, all } = await importing()
  const agent = await importing({}, { root, agent: 'bot' })
  expect(counts(await agent.run(notes, { format: 'markdown' }))).toEqual({ skipped: 2 })
  expect((await failure(run(join(home, '.claude')))).message).toContain('private notes')
  await run(notes, { format: 'markdown' })
  expect(await all()).toMatchObject([
    { text: 'Deploy on Fridays.', evidence: [{ ref: 'memory/deploy.md (outside the project)' }] },
  ])
})

describe('undo', () => {
  const files = {
    'in/adr/0001-a.md': adr('A', 'Superseded by 2'),
    'in/adr/0002-b.md': adr('B', 'Accepted'),
    'in/g.jsonl': jsonl(gnosis('zokhga')),
    'in/m.jsonl': jsonl(entity('Api', 'Up')),
    'other.md': 'Other.',
  }

  test.each([
    ['own layout', {}, {}],
    ['Gnosis layout', {}, { '.gnosis/log/.keep': '' }],
    ['claims', { kbs: { project: { store: 'claims' } } }, {}],
  ])('takes back one source, which can then be imported again (%s)', async (_, config, more) => {
    const { run, memory, save } = await importing({ ...files, ...more }, { root: repo(config) })
    const live = async () =>
      (await memory.list()).entries.map(({ text, status }) => `${status} ${text}`).sort()
    await run('other.md')
    await run('in')
    save({ 'in/adr/0002-b.md': adr('B', 'Accepted', { body: 'Reworded.' }) })
    await run('in')
    const imported = await live()
    for (let round = 0; round < 2; round++) {
      expect([skips(await run('in', { undo: true, dryRun: true })), await live()]).toEqual([[], imported])
      expect([counts(await run('in', { undo: true })), await live()]).toEqual([
        { removed: 4 },
        ['proposed Other.'],
      ])
      expect([counts(await run('in')), await live()]).toEqual([{ taken: 4 }, imported])
      expect(counts(await run('in'))).toEqual({ unchanged: 4 })
    }
  })

  test('keeps what people have built on, works on a deleted folder, and needs a person', async () => {
    const { run, root, memory, all } = await importing(files)
    await run('in')
    await memory.contest({ id: 'zokhga', reason: 'No.' })
    rmSync(join(root, 'in'), { recursive: true })
    const agent = await importing({}, { root, agent: 'bot' })
    expect(await failure(agent.run('in', { undo: true }))).toMatchObject({ code: 'DENIED' })
    expect(await failure(run('other.md', { undo: true }))).toMatchObject({ code: 'NOT_FOUND' })
    expect(counts(await run('in', { undo: true }))).toEqual({ removed: 3, skipped: 1 })
    expect(await all()).toMatchObject([{ id: 'zokhga', status: 'contested' }])
  })

  test('keeps an entry that was pinned, given evidence or linked to, until that is taken off', async () => {
    const names = ['Pinned', 'Filed', 'Linked', 'Plain']
    const { run, memory, titled } = await importing({ 'n.md': names.map((name) => `# ${name}\n`).join('\n') })
    await run('n.md')
    const [pinned, filed, linked] = await Promise.all(names.map(titled))
    await memory.edit({ id: pinned.id, pinned: true })
    await memory.addEvidence({ id: filed.id, evidence: ['Ticket 7'], upkeep: true })
    const { entry } = await memory.write({ topics: ['a'], text: 'See there.', related: [linked.id] })
    expect(counts(await run('n.md', { undo: true }))).toEqual({ removed: 1, skipped: 3 })
    await memory.edit({ id: pinned.id, pinned: false })
    await memory.edit({ id: entry.id, related: [] })
    expect(counts(await run('n.md', { undo: true }))).toEqual({ removed: 2, skipped: 1 })
  })

  test('leaves what is excluded, even if its file has been deleted', async () => {
    const { run, root, all } = await importing({ 'in/keep/a.md': 'Kept.', 'in/b.md': 'Dropped.' })
    await run('in')
    rmSync(join(root, 'in'), { recursive: true })
    await run('in', { undo: true, exclude: ['keep'] })
    expect(await all()).toMatchObject([{ text: 'Kept.' }])
  })

  test('of a folder outside the project leaves its neighbour alone', async () => {
    const { run, all } = await importing()
    const outside = folder()
    for (const name of ['a', 'ab']) await run(join(put(join(outside, name, 'n.md'), `In ${name}.`), '..'))
    await run(join(outside, 'a'), { undo: true })
    expect(await all()).toMatchObject([{ text: 'In ab.' }])
  })
})
