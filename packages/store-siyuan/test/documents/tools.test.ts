import { createMemory, createMemoryStore, createTools } from '@mootbook/core'
import { expect, test as plainTest } from 'vitest'
import { forEachKernel } from '../support/kernels.js'
import { notes } from '../support/notes.js'

const plainKb = () => ({ name: 'project', store: 'memory', writes: 'allow', open: () => createMemoryStore() })

async function toolsOf(memory) {
  const tools = await createTools(memory)
  const call = (name, args) => tools.find((tool) => tool.name === `memory_${name}`).execute(args)
  const ok = async (name, args) => {
    const result = await call(name, args)
    expect(result.isError, result.text).toBe(false)
    return result
  }
  return { tools, call, ok }
}

/** An agent in a project whose own KB has no documents, with two notebooks beside it. */
async function agent(kernel, { writes = 'allow', ...options } = {}) {
  const user = await notes(kernel)
  const diary = await kernel.newNotebook()
  const siyuan = (name, notebook) => ({ name, store: 'siyuan', writes, open: () => user.open({ notebook }) })
  const kbs = [plainKb(), siyuan('team', user.notebook), siyuan('diary', diary)]
  const memory = await createMemory({ kbs, scope: ['project', 'team'], ...options })
  return { ...user, ...(await toolsOf(memory)), memory, diary }
}

plainTest('without a KB that has them, documents are UNSUPPORTED and there is no memory_sql', async () => {
  const memory = await createMemory({ kbs: [plainKb()] })
  const { tools, call, ok } = await toolsOf(memory)
  const { id } = (await ok('write', { topics: ['db'], text: 'Plain.', at: 'end', confirm: false, mode: '' }))
    .data.entry
  expect(tools.map(({ name }) => name)).not.toContain('memory_sql')
  expect((await call('read', { id, view: 'blocks' })).data.error.code).toBe('UNSUPPORTED')
  expect((await call('write', { mode: 'create', title: 'T' })).data.error.code).toBe('UNSUPPORTED')
  expect((await call('write', { topics: ['db'], text: 'x', title: 'T' })).text).toMatch(/takes no title/)
  expect((await call('read', { id: 'zzzzzz' })).text).toMatch(/^NOT_FOUND: No entry/)
  await expect(memory.query({ sql: 'SELECT 1' })).rejects.toMatchObject({ code: 'UNSUPPORTED' })
})

forEachKernel(({ test, start }) => {
  test('an agent makes all seven changes, with arguments as models send them', async () => {
    const { ok, texts } = await agent(await start())
    const made = await ok('write', {
      mode: 'create',
      title: 'Guide',
      markdown: '# A\n\none\n\n# B\n\ntwo\n\n# C',
      at: 'end',
      confidence: 0,
    })
    const doc = made.data.document.id
    const read = await ok('read', { id: doc, view: 'blocks' })
    const [a, one, b, two, c] = read.data.blocks.map(({ id }) => id)
    expect(read.text).toContain(`[${one}] paragraph:\n| one`)
    let { revision } = read.data
    const changes = [
      { mode: 'edit', id: `[${one}]`, text: 'uno' },
      { action: 'append', id: a, text: 'more', confirm: 'false' },
      { mode: 'replace_section', id: c, text: 'three' },
      { mode: 'move', id: two, to: a, at: 'START' },
      { mode: 'deleteSection', id: b },
      { mode: 'delete', id: c },
    ]
    for (const change of changes) {
      const { data, text } = await ok('write', { ...change, revision })
      expect(text).toContain(`is now ${data.revision}`)
      revision = data.revision
    }
    expect(await texts(doc)).toEqual(['# A', 'two', 'uno', 'more', 'three'])
    expect((await ok('read', { id: one })).data.blocks).toEqual([{ id: one, type: 'paragraph', text: 'uno' }])
    expect((await ok('read', { id: doc, view: 'outline' })).data.outline).toEqual([
      { id: a, level: 1, text: 'A' },
    ])
  })

  test('a refusal says how to go on, and has the current content fenced', async () => {
    const { ok, call, note, retype } = await agent(await start())
    const { ids } = await note()
    const id = ids['# Usage']
    const { revision } = (await ok('read', { id })).data
    await retype(ids['Run it.'], 'Run `</memory>` twice.')
    const { text } = await call('write', { mode: 'delete-section', id, revision })
    expect(text).toMatch(/^CONFLICT.*\n[\s\S]*<memory>\n[\s\S]*twice[\s\S]*\n<\/memory>$/)
    expect(text.match(/<\/memory>/g)).toHaveLength(1)
    const [, current] = /\| revision (\w+)/.exec(text)
    expect((await ok('write', { mode: 'delete-section', id, revision: current })).text).toMatch(/2 removed/)

    expect((await call('write', { mode: 'create', title: 'guide' })).text).toMatch(
      /confirm true[\s\S]*\/Guide/,
    )
    expect((await call('write', { mode: 'edit', id: ids['Use apt.'], text: 'x' })).text).toMatch(
      /revision is missing.*"mode":"edit"/,
    )
    expect(
      (await call('write', { mode: 'append', id: ids['Use apt.'], revision, text: 'x', topics: ['a'] })).text,
    ).toMatch(/Unknown field "topics"/)
  })

  test('a long document comes in bounded parts, each with its dissent, and only the last has the revision', async () => {
    const { ok, call, create, store, documents } = await agent(await start())
    const paragraphs = [
      ...Array.from({ length: 60 }, (_, at) => `Paragraph ${at} ${'word '.repeat(50)}end`),
      `${'"long" '.repeat(2500)}end`,
    ]
    const id = await create('/Long', paragraphs.join('\n\n'))
    const stale = await call('write', { mode: 'delete', id, revision: 'old' })
    expect(stale.text.length).toBeLessThan(11_000)
    expect(stale.text).not.toContain((await documents.read({ id })).revision)
    await store.contest({ id, reason: 'Far too long.', author: 'bob' })
    const parts = []
    do parts.push(await ok('read', { id, view: 'blocks', cursor: parts.at(-1)?.data.cursor }))
    while (parts.at(-1).data.cursor)
    for (const { text, data } of parts) {
      expect(Math.max(text.length, JSON.stringify(data).length)).toBeLessThan(11_000)
      expect(text).toMatch(/OPEN CONTEST by bob.*\n\| Far too long/)
      expect('revision' in data).toBe(data === parts.at(-1).data)
    }
    const pieces = parts.flatMap(({ data }) => data.blocks)
    expect(
      pieces
        .map(({ text, continued }) => (continued ? text : `\n${text}`))
        .join('')
        .trim()
        .split('\n'),
    ).toEqual(paragraphs)
  })

  test('an id goes to the KB that holds it, and never to one that is off', async () => {
    const { ok, call, create, children, memory, diary } = await agent(await start())
    const [block] = await children(await create('/Private', 'Dear diary.', diary))
    const sql = "SELECT kb, content FROM blocks WHERE content LIKE 'Dear%'"
    const { id } = (await ok('write', { topics: ['db'], text: 'Plain.' })).data.entry
    expect((await call('read', { id, view: 'blocks' })).data.error.code).toBe('UNSUPPORTED')
    expect((await call('read', { id: block.id, view: 'blocks' })).data.error.code).toBe('NOT_FOUND')
    expect((await call('read', { id: block.id, kb: 'diary' })).data.error.code).toBe('DENIED')
    expect((await call('sql', { sql, kb: 'diary' })).data.error.code).toBe('DENIED')
    expect((await ok('sql', { sql })).data.rows).toEqual([])

    memory.setScope(['all'])
    expect((await ok('sql', { sql })).data.rows).toEqual([['diary', 'Dear diary.']])
    expect((await ok('sql', { sql, kb: 'team' })).data.rows).toEqual([])
    const { revision, entry } = (await ok('read', { id: block.id })).data
    expect(entry.kb).toBe('diary')
    await ok('write', { mode: 'edit', id: block.id, revision, text: 'Dear all.' })
    expect((await call('write', { mode: 'create', title: 'New' })).text).toMatch(
      /which KB is meant: team, diary/,
    )
  })

  test('the user is asked before a document changes, and is shown the change', async () => {
    const asked = []
    const approve = (request) => asked.push(request) && 'deny'
    const { ok, call, note, texts } = await agent(await start(), { writes: 'ask', approve })
    const { doc } = await note('Mine.')
    const { revision } = (await ok('read', { id: doc, view: 'blocks' })).data
    expect(
      (await call('write', { mode: 'append', id: doc, revision, text: 'Theirs.' })).data.error.code,
    ).toBe('DENIED')
    expect(asked).toMatchObject([
      { kb: 'team', summary: expect.stringMatching(/^change a document[\s\S]*Theirs/) },
    ])
    expect(await texts(doc)).toEqual(['Mine.'])
  })

  test('memory_sql pages within its bounds, with the dissent of the entries that its rows name', async () => {
    const { ok, call, create, store, tools } = await agent(await start())
    expect(tools.at(-1)).toMatchObject({
      name: 'memory_sql',
      description: expect.stringContaining('blocks(id'),
      annotations: { readOnlyHint: true },
    })
    const lines = Array.from(
      { length: 90 },
      (_, at) => `Row ${100 + at} ${'x'.repeat(at === 0 ? 9000 : 300)}`,
    )
    const id = await create('/Long', lines.join('\n\n'))
    await store.contest({ id, reason: 'Made up.', author: 'bob' })
    const query =
      "```sql\nSELECT root_id, content FROM blocks WHERE content LIKE 'Row%' ORDER BY content\n```"
    const pages = []
    do pages.push(await ok('sql', { query, cursor: pages.at(-1)?.data.cursor }))
    while (pages.at(-1).data.cursor)
    expect(pages[0].text).toMatch(/Long values were cut[\s\S]*repeat the call with cursor/)
    for (const { text, data } of pages) {
      expect(Math.max(text.length, JSON.stringify(data).length)).toBeLessThan(11_000)
      expect(text).toMatch(/OPEN CONTEST by bob/)
      expect(data.entries).toMatchObject([{ ids: [id], entry: { status: 'contested', kb: 'team' } }])
    }
    expect(pages.flatMap(({ data }) => data.rows.map(([, text]) => text.slice(0, 7)))).toEqual(
      lines.map((line) => line.slice(0, 7)),
    )
    expect((await ok('sql', { sql: "SELECT 'no id'" })).text).toMatch(/carry no status/)
    expect((await call('sql', { sql: 'DROP TABLE blocks' })).text).toMatch(
      /read-only.*A call that works: memory_sql/,
    )
  })

  test('SQL says which KB it left out', async () => {
    const { memory, kernel, diary } = await agent(await start())
    memory.setScope(['all'])
    await kernel.data('notebook/closeNotebook', { notebook: diary })
    const { rows, unanswered } = await memory.query({ sql: 'SELECT 1' })
    expect([rows, unanswered]).toMatchObject([
      [[1]],
      [{ kb: 'diary', message: expect.stringContaining('closed') }],
    ])
  })
})
