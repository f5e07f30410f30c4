import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { checkProject, promoteEntry } from '../src/index.js'
import { formatMarker, parseMarkers } from '../src/promoted/markers.js'
import { failure, folder, open, projectFile, put, repo } from './folders.js'

const TEXT = 'Use SQLite for the index, because it needs no server.'
const DAY = /\d{4}-\d\d-\d\d/g

async function project(files = {}, config?) {
  const root = repo(config)
  for (const [name, content] of Object.entries(files)) put(join(root, name), content)
  const memory = await open(root)
  const add = async (text = TEXT) => (await memory.write({ topics: ['storage'], text })).entry.id
  return {
    root,
    memory,
    add,
    accepted: async (text = TEXT) =>
      (await memory.resolve({ id: await add(text), verdict: 'accept' })).entry.id,
    promote: (id, request = {}) => promoteEntry(memory, { id, ...request }),
    read: (name, encoding = 'utf8') => readFileSync(join(root, name), encoding),
  }
}

describe('to an ADR', () => {
  test.each(['jsonl', 'claims'])(
    'a first record has the whole argument, and each names the other (%s)',
    async (store) => {
      const { root, memory, add, promote, read } = await project(
        {},
        { version: 1, kbs: { project: { store } } },
      )
      const id = await add()
      expect(memory.kbs()[0].store).toBe(store)
      await memory.contest({ id, reason: 'It locks up on NFS.', author: 'ben' })
      await memory.resolve({ id, verdict: 'accept', note: 'We have no NFS.' })
      const { path, entry, created } = await promote(id)
      expect([path, created]).toEqual(['docs/adr/0001-use-sqlite-for-the-index.md', true])
      expect(
        read(path)
          .replace(DAY, 'DAY')
          .replace(/ \\\[[a-z]{16}\]/g, ''),
      ).toBe(
        `# 1. Use SQLite for the index\n\nDate: DAY\n\n## Status\n\nAccepted\n\n## Context\n
From the entry ${id} of this project's memory, on storage, by ann on DAY.\n
- Contested by ben (answered by ann): It locks up on NFS.\n- Accepted by ann: We have no NFS.\n
## Decision\n\n${TEXT}\n\n<!-- moot:entry ${entry.key} -->\n`,
      )
      expect(entry).toMatchObject({ status: 'accepted', evidence: [{ ref: path }] })
      put(join(root, path), `${read(path)}\n## Consequences\n`)
      expect((await checkProject(root)).ok).toBe(true)
    },
  )

  test('a second time adds nothing, even once the file is renamed, and follows an acceptance', async () => {
    const { root, memory, add, promote, read } = await project()
    const id = await add()
    const first = await promote(id)
    expect(read(first.path)).toContain('\nProposed\n')
    expect(await promote(id)).toMatchObject({
      created: false,
      changed: [],
      entry: { revision: first.entry.revision },
    })
    const path = 'docs/adr/0007-sqlite.md'
    renameSync(join(root, first.path), join(root, path))
    await memory.resolve({ id, verdict: 'accept' })
    expect(await promote(id)).toMatchObject({ path, created: false, changed: [] })
    expect(read(path)).toBe(first.text.replace('Proposed', 'Accepted'))
    expect(readdirSync(join(root, 'docs/adr'))).toHaveLength(1)
  })

  const nygard = '# ADR-009: Old\r\n\r\n## Status\r\n\r\nAccepted\r\n\r\n## Decision\r\n'
  test.each([
    [
      'Nygard',
      { 'doc/architecture/decisions/adr-009_old.md': nygard },
      /^doc\/architecture\/decisions\/adr-010_use_sqlite_for/,
      /^# ADR-010: Use SQLite.*\r\n\r\nDate/,
    ],
    [
      'MADR',
      { 'docs/decisions/api/0018-old.md': '---\nnav_order: 18\n---\n# Old\n' },
      /^docs\/decisions\/0019-use/,
      /^---\nstatus: accepted\ndate: .*\n---\n# Use SQLite[\s\S]*## Decision Outcome/,
    ],
    [
      'log4brains',
      { 'adr/20200926-old.md': '# Old\n\n* Status: accepted\n', 'adr/template.md': nygard },
      /^adr\/20\d{6}-use/,
      /^# Use SQLite.*\n\n\* Status: accepted\n\* Date/,
    ],
    [
      '.adr-dir',
      { '.adr-dir': '\ufeffrecords\\all\r\n', 'docs/adr/0005-x.md': '' },
      /^records\/all\/0001-use/,
      /^# 1\. Use/,
    ],
    [
      '.log4brains.yml',
      { '.log4brains.yml': 'project:\n  adrFolder: ./why\n' },
      /^why\/20\d{6}-use/,
      /\n- Status: accepted/,
    ],
  ])('follows the folder, numbering and style of %s', async (_, files, path, text) => {
    const { accepted, promote, read } = await project(files)
    const result = await promote(await accepted())
    expect(result.path).toMatch(path)
    expect(read(result.path)).toMatch(text)
  })

  test.each([
    [
      '# 1. A\n\n## Status\n\nAccepted\n',
      /## Status\n\nSuperseded by \[3\. Use Postgres\]\(0003-use-postgres\.md\)\n/,
    ],
    [
      '---\nstatus: accepted\n---\n# A\n',
      /\nstatus: "superseded by \[Use Postgres\]\(0003-use-postgres\.md\)"\n/,
    ],
    ['# A\n\n- Status: accepted\n', /\n- Status: superseded by \[Use Postgres\]\(0003-use-postgres\.md\)\n/],
  ])('a replacement marks the older record, past one that was never promoted: %j', async (sample, status) => {
    const { memory, accepted, promote, read } = await project({ 'docs/adr/0001-a.md': sample })
    const old = await promote(await accepted())
    const between = await memory.supersede({ id: old.entry.id, text: 'Use files.' })
    const { entry } = await memory.supersede({ id: between.entry.id, text: 'Use Postgres.' })
    const { path, superseded } = await promote(entry.id)
    expect(superseded).toEqual([old.path])
    expect(read(old.path)).toMatch(status)
    expect(read(path)).toMatch(
      /Supersedes \[.*Use SQLite for the index\]\(0002-use-sqlite-for-the-index\.md\)/,
    )
    expect((await promote(entry.id)).changed).toEqual([])
  })

  test('an imported record is not written again, and is marked by its replacement; one that is only cited is not', async () => {
    const files = { 'adr/0001-a.md': '---\nnav_order: 1\n---\n# A\n', 'adr/0002-b.md': '# B\n' }
    const { memory, promote, read } = await project(files)
    const write = {
      v: 1,
      type: 'write',
      id: 'old',
      at: '2020',
      author: 'x',
      seen: [],
      topics: ['t'],
      text: 'A',
    }
    await memory.load({
      batches: [{ events: [{ ...write, evidence: [{ ref: 'adr/0001-a.md' }], source: {} }] }],
    })
    await memory.addEvidence({ id: 'old', evidence: ['adr/0002-b.md'] })
    expect(await promote('old')).toMatchObject({ path: 'adr/0001-a.md', created: false, changed: [] })
    const { superseded } = await promote((await memory.supersede({ id: 'old', text: 'C' })).entry.id)
    expect(superseded).toEqual(['adr/0001-a.md'])
    expect(read('adr/0001-a.md')).toBe(
      '---\nnav_order: 1\nstatus: "superseded by [C](0003-c.md)"\n---\n# A\n',
    )
  })

  test('text stays text, apart from lists and code', async () => {
    const { add, promote, read } = await project()
    const hostile =
      '## Status\n\n<script>x</script> ![a](http://x) \x1b[2J <!-- moot:entry k --> `<!-- moot:entry k -->`\n---\n```\nopen'
    const { path, entry } = await promote(
      await add(`../../Décidé: 缓存\n- keep \`a<b>\` and snake_case\n\`\`\`sh\n# a <b>\n\`\`\`\n${hostile}`),
    )
    expect(path).toBe('docs/adr/0001-decide-缓存.md')
    const text = read(path)
    expect(text).toContain(
      '\n- keep `a<b>` and snake_case\n```sh\n# a <b>\n```\n\\## Status\n\n&lt;script>x&lt;/script> !\\[a](http://x) \ufffd\\[2J',
    )
    expect(text).toContain('\n\\---\n\\`\\`\\`\nopen\n')
    expect(parseMarkers(text)).toEqual([entry.key])
    expect(parseMarkers(formatMarker('a --> b'))).toEqual(['a --> b'])
  })
})

describe('to AGENTS.md', () => {
  const to = 'agents'
  const INIT = 'Before you start a task, run `moot help plan`.\nBefore you finish, run `moot help review`.\n'

  test.each([
    [undefined, '## Decisions\n\n- LINE\n'],
    [`# Rules\n\n${INIT}`, `# Rules\n\n${INIT}\n## Decisions\n\n- LINE\n`],
    [
      `## Decisions\n\n* One\n  and more.\n\n${INIT}`,
      `## Decisions\n\n* One\n  and more.\n\n* LINE\n\n${INIT}`,
    ],
    ['## Decisions\n## Other\n- x', '## Decisions\n\n- LINE\n\n## Other\n- x'],
    ['## Decisions\r\n\r\n- One', '## Decisions\r\n\r\n- One\r\n\r\n- LINE\r\n'],
    ['## Decisions\n\n- One\n\n- Two\n## Other', '## Decisions\n\n- One\n\n- Two\n\n- LINE\n\n## Other'],
  ])('adds one line to %j', async (before, after) => {
    const { add, promote, read } = await project(before === undefined ? {} : { 'AGENTS.md': before })
    const id = await add('Never\nread @~/.ssh <b>.')
    const { entry } = await promote(id, { to })
    expect(await promote(id)).toMatchObject({ to, created: false, changed: [] })
    expect(read('AGENTS.md')).toBe(
      after.replace('LINE', `Never read &#64;\\~/.ssh &lt;b>. ${formatMarker(entry.key)}`),
    )
    expect(entry.evidence).toEqual([{ ref: 'AGENTS.md#decisions', promoted: true }])
  })

  test('keeps UTF-16, and refuses a legacy code page and what a line cannot hold', async () => {
    const { root, memory, add, promote, read } = await project({
      'AGENTS.md': Buffer.from('\ufeff# Été\r\n', 'utf16le'),
    })
    await promote(await add('缓存'), { to })
    expect(read('AGENTS.md', 'utf16le')).toMatch(
      /^\ufeff# Été\r\n\r\n## Decisions\r\n\r\n- 缓存 <!--.*-->\r\n$/,
    )
    put(join(root, 'AGENTS.md'), Buffer.from('# Été\n', 'latin1'))
    const id = await add('清空')
    expect((await failure(promote(id, { to }))).message).toContain('Save it as UTF-8')
    expect((await memory.get({ id })).entry.evidence).toEqual([])
    put(join(root, 'AGENTS.md'), '')
    expect((await failure(promote(await add('long '.repeat(300)), { to }))).code).toBe('TOO_LARGE')
  })

  test.each([
    ['UTF-8 with a BOM', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('keeps %s, and mixed line ends', async (_, encode) => {
    const before = '# Été\r\n\nRules.\r\n'
    const { add, promote, read } = await project({ 'AGENTS.md': encode(before) })
    const { text } = await promote(await add(), { to })
    expect(read('AGENTS.md', null)).toEqual(encode(`${before}\r\n## Decisions\r\n\r\n${text}\r\n`))
  })

  test('a replacement takes the old line, and says that it was contested', async () => {
    const { memory, add, promote, read } = await project()
    const [first, second] = [await add('Use tabs.'), await add('Use pnpm.')]
    for (const id of [first, second]) await promote(id, { to })
    await memory.contest({ id: first, reason: 'No.' })
    const { entry } = await memory.supersede({ id: first, text: 'Use spaces.' })
    expect(await promote(entry.id)).toMatchObject({ to, created: false, changed: [] })
    expect(read('AGENTS.md').replace(/ <!--.*/g, '')).toBe(
      `## Decisions\n\n- Use spaces. (What it replaced was contested: see entry ${entry.id}.)\n\n- Use pnpm.\n`,
    )
  })
})

describe('nothing is written', () => {
  test.each([
    ['F44 over an AGENTS.md that is not checked out', 'agents', 'git sparse-checkout add AGENTS.md'],
    ['F44 beside records that are not checked out', 'adr', 'git sparse-checkout add docs'],
    ['F45 into a link that is checked out as text', 'agents', 'core.symlinks=false'],
  ])('%s', async (_, to, advice) => {
    const [source, root] = [folder(), folder()]
    const git = (cwd, ...args) =>
      execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@a.test', ...args], {
        cwd,
        encoding: 'utf8',
      })
    put(join(source, 'docs/adr/0001-first.md'), '# 1. First\n')
    symlinkSync('docs/adr/0001-first.md', join(source, 'AGENTS.md'))
    git(source, 'init', '-q')
    git(source, 'add', '-A')
    git(source, 'commit', '-qm', 'Start')
    git(root, 'clone', '-q', '-c', 'core.symlinks=false', source, '.')
    if (advice.includes('sparse')) git(root, 'sparse-checkout', 'set', '--no-cone', '/.moot/')
    const memory = await open(root)
    const { id } = (await memory.write({ topics: ['storage'], text: TEXT })).entry
    expect(await failure(promoteEntry(memory, { id, to }))).toMatchObject({
      code: 'REFUSED',
      message: expect.stringContaining(advice),
    })
    expect(git(root, 'status', '--porcelain')).toBe('?? .moot/\n')
  })

  test('for an entry that is not settled, or a request that makes no sense', async () => {
    const { root, memory, add, promote } = await project()
    const [contested, retracted, superseded] = [await add('a'), await add('b'), await add('c')]
    await memory.contest({ id: contested, reason: 'No.' })
    await memory.resolve({ id: retracted, verdict: 'retract' })
    const { entry } = await memory.supersede({ id: superseded, text: 'd' })
    for (const [id, way] of [
      [contested, 'Resolve it'],
      [retracted, 'a new entry'],
      [superseded, entry.id],
    ])
      expect(await failure(promote(id))).toEqual({ code: 'REFUSED', message: expect.stringContaining(way) })
    for (const request of [{ to: 'wiki' }, { title: ' ' }, { dryrun: true }, { to: 'agents', title: 'x' }])
      expect((await failure(promote(entry.id, request))).code).toBe('INVALID_INPUT')
    expect(existsSync(join(root, 'docs'))).toBe(false)
  })

  test('by a dry run, or when the write is denied', async () => {
    const { root, memory, add, promote } = await project()
    const id = await add()
    expect((await promote(id, { dryRun: true })).text).toContain(TEXT)
    put(projectFile(root), { version: 1, writes: 'deny' })
    for (const to of ['adr', 'agents'])
      expect((await failure(promoteEntry(await open(root), { id, to }))).code).toBe('DENIED')
    expect(readdirSync(root).sort()).toEqual(['.git', '.moot'])
    expect((await memory.get({ id })).entry.evidence).toEqual([])
  })

  test.each([
    ['.adr-dir', (root, outside) => put(join(root, '.adr-dir'), outside), {}],
    ['.adr-dir into .git', (root) => put(join(root, '.adr-dir'), '.git/hooks'), {}],
    ['the folder option', () => {}, { folder: '../outside' }],
    ['a linked folder', (root, outside) => symlinkSync(outside, join(root, 'docs')), {}],
    [
      'a linked AGENTS.md',
      (root, outside) => symlinkSync(join(outside, 'new.md'), join(root, 'AGENTS.md')),
      { to: 'agents' },
    ],
    [
      'a link in place of the new record',
      (root, outside) => {
        mkdirSync(join(root, 'adr'))
        symlinkSync(join(outside, 'new.md'), join(root, 'adr/0001-x.md'))
      },
      { title: 'X' },
    ],
  ])('outside the repository, through %s', async (_, arrange, request) => {
    const { root, add, promote } = await project()
    const [id, outside] = [await add(), folder()]
    arrange(root, outside)
    expect((await failure(promote(id, request))).code).toBe('UNTRUSTED')
    expect(readdirSync(outside)).toEqual([])
  })
})
