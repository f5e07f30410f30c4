import assert from 'node:assert/strict'
import type { MemoryStore, MootError } from '@mootbook/core'
import type {
  ChangeDocumentRequest,
  DocumentChange,
  Documents,
  DocumentView,
} from '@mootbook/core/extensions'
import { assertFields, assertFinds, assertRefused, assertRejects, assertSame } from '../support/assertions.js'
import { type Case, group, test } from '../support/case.js'
import { listAll, read, UNKNOWN_ID, write } from '../support/entries.js'
import { writeInStatus } from '../support/verbs.js'

const BLOCKS: readonly string[] = ['# Linux', 'Use apt.', '# Windows', 'Use winget.']

type Change = Omit<ChangeDocumentRequest, 'revision'>

function documents(store: MemoryStore): Documents {
  assert.ok(store.documents, 'The store offers no documents.')
  return store.documents
}

async function create(store: MemoryStore, title: string = 'Installing', to?: string): Promise<DocumentView> {
  const text = BLOCKS.join('\n\n')
  const { document } = await documents(store).change({ mode: 'create', title, text, to, author: 'alice' })
  return documents(store).read({ id: document.id })
}

/** Reads the target, and changes it at that revision. */
async function change(store: MemoryStore, request: Change): Promise<DocumentChange> {
  const { revision } = await documents(store).read({ id: request.id })
  return documents(store).change({ author: 'alice', ...request, revision })
}

function blockId({ blocks }: DocumentView, text: string): string {
  return blocks.find((block) => block.text === text)?.id ?? assert.fail(`No block says "${text}".`)
}

/** Tests one mode on the block that says `target`. Every block that it leaves must keep its id. */
function testMode(target: string, request: Omit<Change, 'id'>, expected: readonly string[]): Case {
  return test(`${request.mode}${request.at ? ` at the ${request.at}` : ''} of "${target}" spares the other blocks`, async ({
    store,
  }) => {
    const before = await create(store)
    const reply = await change(store, { ...request, id: blockId(before, target) })
    assert.notEqual(reply.blocks.length, 0, 'the reply names no changed block')
    const after = await documents(store).read({ id: before.document.id })
    assertSame(
      after.blocks.map(({ text }) => text),
      expected,
      'the blocks',
    )
    for (const text of expected.filter((each) => BLOCKS.includes(each)))
      assertSame(blockId(after, text), blockId(before, text), `the id of "${text}"`)
  })
}

export const DOCUMENTS: Case[] = group('documents', [
  test('a new document is read as blocks, an outline or a section, and is an entry', async ({ store }) => {
    const { document, blocks, outline, entry } = await create(store)
    assertSame(
      blocks.map(({ text }) => text),
      BLOCKS,
      'the blocks',
    )
    assertSame(
      outline.map(({ level, text }) => `${level} ${text}`),
      ['1 Linux', '1 Windows'],
      'the outline',
    )
    assertFields(await documents(store).read({ id: document.id, outline: true }), { outline, blocks: [] })
    assertFields(await documents(store).read({ id: outline[0]?.id ?? '' }), { blocks: blocks.slice(0, 2) })
    assert.ok(entry, 'the document has no entry')
    await assertFinds(store, 'winget', [entry])
  }),
  testMode('Use apt.', { mode: 'edit', text: 'Use dnf.' }, [
    '# Linux',
    'Use dnf.',
    '# Windows',
    'Use winget.',
  ]),
  testMode('# Linux', { mode: 'append', text: 'Reboot.' }, [
    '# Linux',
    'Use apt.',
    'Reboot.',
    '# Windows',
    'Use winget.',
  ]),
  testMode('# Linux', { mode: 'append', text: 'Log in.', at: 'start' }, [
    '# Linux',
    'Log in.',
    'Use apt.',
    '# Windows',
    'Use winget.',
  ]),
  testMode('# Windows', { mode: 'replace-section', text: 'Use WSL.' }, [
    '# Linux',
    'Use apt.',
    '# Windows',
    'Use WSL.',
  ]),
  testMode('# Linux', { mode: 'delete-section' }, ['# Windows', 'Use winget.']),
  testMode('# Linux', { mode: 'delete' }, ['Use apt.', '# Windows', 'Use winget.']),
  test('a move keeps the block and its id', async ({ store }) => {
    const before = await create(store)
    const [id, to] = [blockId(before, 'Use apt.'), blockId(before, '# Windows')]
    await documents(store).change({ mode: 'move', id, to, revision: before.revision, author: 'alice' })
    const { blocks } = await documents(store).read({ id: to })
    assertFields(blocks.at(-1), { id, text: 'Use apt.' })
  }),
  test('a change at an old revision is a CONFLICT, which gives the current content', async ({ store }) => {
    const before = await create(store)
    const id = blockId(before, 'Use apt.')
    await change(store, { mode: 'edit', id, text: 'Use dnf.' })
    const late = (): Promise<unknown> =>
      documents(store).change({
        mode: 'edit',
        id,
        revision: before.revision,
        text: 'Use yum.',
        author: 'bob',
      })
    await assertRefused(store, 'CONFLICT', late)
    const { details } = (await assertRejects('CONFLICT', late)) as MootError
    assert.match(JSON.stringify(details?.current), /Use dnf\./)
  }),
  test('a repeated title, and deleting sub-documents, each need confirm', async ({ store }) => {
    const { id } = (await create(store)).document
    const child = await create(store, 'Upgrading', id)
    assertSame((await documents(store).read({ id })).subdocuments, [child.document], 'the sub-documents')
    await assertRefused(store, 'CONFLICT', () => create(store))
    await assertRefused(store, 'INVALID_INPUT', () => change(store, { mode: 'delete', id }))
    await change(store, { mode: 'delete', id, confirm: true })
    assertSame(await listAll(store), [], 'the entries left')
  }),
  test("a contested entry's document shows the dissent, and cannot be edited or deleted", async ({
    store,
  }) => {
    const entry = await writeInStatus(store, 'contested', 'Use apt.')
    const view = await documents(store).read({ id: entry.id })
    assertSame(view.entry, entry, "the document's entry")
    await assertRefused(
      store,
      'REFUSED',
      () => change(store, { mode: 'edit', id: blockId(view, 'Use apt.'), text: 'Use dnf.' }),
      () => change(store, { mode: 'delete', id: view.document.id }),
    )
  }),
  test("rewording a person's entry names the editor, and an agent may not do it", async ({ store }) => {
    const entry = await write(store, 'Use apt.')
    const id = blockId(await documents(store).read({ id: entry.id }), 'Use apt.')
    await assertRefused(store, 'REFUSED', () =>
      change(store, { mode: 'edit', id, text: 'Use yum.', agent: 'pi' }),
    )
    await change(store, { mode: 'edit', id, text: 'Use dnf.', author: 'bob' })
    assertFields(await read(store, entry.id), { text: 'Use dnf.', editedBy: [{ author: 'bob' }] })
  }),
  test("an unknown id, and another KB's, are NOT_FOUND", async ({ store, createOther }) => {
    const { document, revision } = await create(await createOther())
    await assertRefused(
      store,
      'NOT_FOUND',
      () => documents(store).read({ id: UNKNOWN_ID }),
      () => documents(store).read({ id: document.id }),
      () => documents(store).change({ mode: 'delete', id: document.id, revision, author: 'alice' }),
    )
  }),
])
