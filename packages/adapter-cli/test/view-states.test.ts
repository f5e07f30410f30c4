// Runs every renderer over every state of an entry, and fails if one leaves out what the view says must be shown.

import { createMemory, createTools, type Entry, STATUSES } from '@mootbook/core'
import { createFrozenStore } from '@mootbook/core/driver'
import { listFlags, type View, viewEntry } from '@mootbook/core/view'
import { describe, expect, test } from 'vitest'
import { drawCard, drawEntry } from '../../adapter-web/test/support/draw.js'
import { asGnosis } from '../../sdk/src/transfer/export/gnosis.js'
import { asMarkdown } from '../../sdk/src/transfer/export/markdown.js'
import { changesAsText, diffAsMarkdown } from '../src/render/changes.js'
import { checkAsAnnotations, checkAsMarkdown, checkAsText } from '../src/render/check.js'
import { standingLines } from '../src/render/document.js'
import { entryAsMarkdown, graphAsMarkdown, renderEntry, renderGraph } from '../src/render/entry.js'
import { renderEntries, renderHits } from '../src/render/listing.js'
import { PLAIN } from '../src/terminal/terminal.js'

const AT = '2025-01-02T03:04:05.000Z'
const CONTENT = { topics: ['storage'], text: 'We chose SQLite', kind: 'note', related: [] }
const PLAIN_ENTRY: Entry = {
  ...{
    ...CONTENT,
    id: 'abcdef',
    key: 'abcdef'.padEnd(26, 'a'),
    kb: 'project',
    author: 'Ann',
    status: 'proposed',
  },
  ...{ evidence: [], supports: [], contests: [], uncounted: [], resolution: null, conflict: null },
  ...{ supersedes: null, supersededBy: null, createdAt: AT, updatedAt: AT, revision: 'r1' },
}

const act = (author, fields = {}) => ({ id: author.toLowerCase().padEnd(26, 'z'), author, at: AT, ...fields })
const contest = (author, fields = {}) =>
  act(author, {
    reason: `${author} saw it lock up`,
    evidence: [],
    on: 'abcdef',
    open: true,
    answeredBy: null,
    ...fields,
  })
const answered = (author, type, fields = {}) =>
  contest(author, { open: false, answeredBy: act('Judy', { type, note: 'We have no NFS' }), ...fields })
const side = (author, type, fields = {}) => act(author, { type, content: CONTENT, ...fields })
const conflict = (...sides) => ({ status: 'contested', conflict: { entry: 'abcdef', sides } })
const cites = (fields) => ({ evidence: [{ ref: 'src/db.ts:1-9', ...fields }] })
const edit = { action: 'edit', content: { ...CONTENT, kind: 'decision' } }

const STATES: Record<string, object> = {
  plain: {},
  'written by an agent': { agent: 'Robo' },
  edited: { editedBy: [{ author: 'Eddie' }, { author: 'Fay', agent: 'Botty' }] },
  supported: { status: 'supported', supports: [act('Sam', { evidence: [] })] },
  contested: { status: 'contested', contests: [contest('Bob'), contest('Carol', { agent: 'Botty' })] },
  'accepted over a contest': {
    status: 'accepted',
    contests: [answered('Bob', 'resolve')],
    resolution: act('Judy', { verdict: 'accept', note: 'We have no NFS', answers: [] }),
  },
  'contested again': { status: 'contested', contests: [answered('Bob', 'resolve'), contest('Carol')] },
  retracted: { status: 'retracted', resolution: act('Judy', { verdict: 'retract', answers: [] }) },
  superseded: { status: 'superseded', supersededBy: 'nqmndd' },
  'replacing a contested entry': {
    supersedes: 'pqmnaa',
    contests: [answered('Bob', 'supersede', { on: 'pqmnaa' })],
  },
  'replacing one that is still contested': {
    status: 'contested',
    supersedes: 'pqmnaa',
    contests: [contest('Bob', { on: 'pqmnbb' })],
  },
  'with a proposal': { status: 'contested', contests: [contest('Bob', { agent: 'Botty', proposal: edit })] },
  'with a declined proposal': { contests: [answered('Bob', 'decline', { proposal: { action: 'remove' } })] },
  'with a proposed replacement': {
    status: 'contested',
    contests: [contest('Bob', { replacement: 'better' })],
  },
  'with conflicting edits': conflict(
    side('Bob', 'edit', { content: { ...CONTENT, text: 'We chose Redis', kind: 'finding' } }),
    side('Carol', 'edit', { content: { ...CONTENT, text: 'We chose files' } }),
  ),
  'with opposite verdicts': conflict(
    side('Bob', 'accept', { note: 'It held' }),
    side('Carol', 'retract', { note: 'It broke' }),
  ),
  'removed beside a contest': {
    ...conflict(side('Bob', 'remove'), side('Carol', 'contest', { note: 'Carol saw it lock up' })),
    contests: [contest('Carol')],
  },
  'with a rival claim': {
    claim: { subject: 'pool', predicate: 'holds', object: 'ten' },
    rivals: [{ id: 'rqmncc', status: 'supported', object: 'fourteen', author: 'Rita' }],
  },
  'with missing events': { missing: [{ id: 'lost', type: 'edit' }] },
  'deleted by another program': { status: 'contested', deletedOutside: true, contests: [contest('Bob')] },
  'citing code that changed': cites({ freshness: 'stale' }),
  'citing code that is gone': cites({ freshness: 'missing' }),
  'citing material that changed': cites({ sha256: 'f'.repeat(64), material: 'differs' }),
}

const toEntry = (state: object): Entry => ({ ...PLAIN_ENTRY, ...state })

/** For each part of the view, the words that a renderer's output must have. */
function requiredWords(view: View): Record<string, (string | RegExp)[]> {
  const names = ({ author, agent }) => [author, agent]
  const objection = (each) => [...names(each), each.reason, each.proposes, each.inheritedFrom]
  const parts = {
    status: [view.status],
    author: names(view),
    editors: view.editedBy.flatMap(names),
    dissent: view.dissent.flatMap(objection),
    answered: view.answered.flatMap((each) => [
      ...objection(each),
      each.answeredBy.author,
      each.answeredBy.note,
    ]),
    conflict: (view.conflict?.sides ?? []).flatMap((each) => [
      /conflict/i,
      each.author,
      each.text,
      ...each.differences,
    ]),
    rivals: view.rivals.flatMap((each) => [each.id, each.author, each.object]),
    replacement: [view.supersedes, view.supersededBy],
    missing: [view.missing?.slice(1)],
    deleted: [view.deletedOutside && /deleted by another program/i],
    stale: view.stale.flatMap(({ ref }) => [ref, /stale|missing|changed/i]),
  }
  return Object.fromEntries(Object.entries(parts).map(([part, words]) => [part, words.filter(Boolean)]))
}

const NO_REPLACEMENTS = { earlier: [], later: [] }
const memoryWith = (entry: Entry) =>
  createMemory({
    kbs: [{ name: 'project', store: 'frozen', writes: 'deny', open: () => createFrozenStore([entry]) }],
  })
const tool = (name, args) => async (entry: Entry) => {
  const tools = await createTools(await memoryWith(entry))
  return (await tools.find((each) => each.name === name).execute(args)).text
}
const report = (entry: Entry) => ({
  ...{ ok: true, root: '/', checked: { entries: 1, citations: 0 }, entries: [entry], contested: [entry.id] },
  ...{ citations: [], dangling: [], badLines: [], problems: [] },
})
const changes = (entry: Entry) => [
  { change: 'supported', entry, by: { author: 'Sam' }, affects: 'person', event: 'new' },
]

/** In these, an entry has a single line, so its author is named only beside its editors. */
const ROWS = {
  search: (entry) => renderHits([{ entry, score: 1, snippet: entry.text }], null, PLAIN),
  latest: (entry) => renderEntries([entry], { ...PLAIN, roomy: true }),
  'doc and sql': (entry) => standingLines(entry, PLAIN),
  check: (entry) => checkAsText(report(entry), undefined, PLAIN),
  'check --markdown': (entry) => checkAsMarkdown(report(entry), undefined),
  "check's annotations": (entry) => checkAsAnnotations(report(entry), undefined),
  'diff and log': (entry) => changesAsText(changes(entry), PLAIN),
  'diff --markdown': (entry) => diffAsMarkdown({ since: 'main', base: null, changes: changes(entry) }),
}

const RENDERERS: Record<string, (entry: Entry) => string | string[] | Promise<string>> = {
  ...ROWS,
  show: (entry) => renderEntry(entry, NO_REPLACEMENTS, PLAIN),
  'show --markdown': (entry) => entryAsMarkdown(entry, NO_REPLACEMENTS),
  graph: (entry) => renderGraph([entry], PLAIN),
  'graph --markdown': (entry) => graphAsMarkdown([entry]),
  'the Markdown export': asMarkdown,
  memory_search: tool('memory_search', { query: 'sqlite', all: true }),
  memory_list: tool('memory_list', { all: true }),
  memory_read: tool('memory_read', { id: 'abcdef' }),
  'a card on the page': drawCard,
  'an entry on the page': drawEntry,
}

/** The parts of the view that the output leaves out. */
function findLeftOut(view: View, output: string | string[]): string[] {
  const text = [output].flat().join('\n').replaceAll('\\', '')
  const has = (word) => (typeof word === 'string' ? text.includes(word) : word.test(text))
  return Object.entries(requiredWords(view)).flatMap(([part, words]) => (words.every(has) ? [] : part))
}

describe.each(Object.entries(STATES))('an entry: %s', (_, state) => {
  const entry = toEntry(state)
  const view = viewEntry(entry)

  test('is shown in full by every renderer', async () => {
    for (const [name, render] of Object.entries(RENDERERS)) {
      const output = await render(entry)
      const mayLack = name in ROWS && view.editedBy.length === 0 ? 'author' : undefined
      const leftOut = findLeftOut(view, output).filter((part) => part !== mayLack)
      expect.soft(leftOut, `${name}:\n${[output].flat().join('\n')}\n`).toEqual([])
    }
  })

  test('is shown in full by context, which hooks and pi pass on, unless it is retired', async () => {
    const { text } = await (await memoryWith(entry)).context()
    if (['retracted', 'superseded'].includes(view.status)) expect(text).toBe('')
    else expect(findLeftOut(view, text), text).toEqual([])
  })

  test('is shown in the Gnosis export, whose lines have no agent, no evidence and no mark for "proposed"', () => {
    const expected = [
      view.status === 'proposed' && 'status',
      view.agent && 'author',
      view.stale.length > 0 && 'stale',
    ]
    expect(findLeftOut(view, asGnosis(entry))).toEqual(expected.filter(Boolean))
  })

  test('has a flag if it is in doubt', () => {
    const { status, author, editors, replacement, ...doubts } = requiredWords(view)
    const isInDoubt = view.supersededBy !== null || Object.values(doubts).flat().length > 0
    expect(listFlags(view).length > 0).toBe(isInDoubt)
  })
})

test('the states cover every status and every part of the view, and leaving a part out is noticed', () => {
  const views = Object.values(STATES).map((state) => viewEntry(toEntry(state)))
  expect(new Set(views.map(({ status }) => status))).toEqual(
    new Set(STATUSES.filter((each) => each !== 'removed')),
  )
  const plain = renderEntry(PLAIN_ENTRY, NO_REPLACEMENTS, PLAIN)
  const noticed = new Set(views.flatMap((view) => findLeftOut(view, plain)))
  expect(noticed).toEqual(new Set(Object.keys(requiredWords(views[0]))))
})

test('the view puts open contests first, and the latest answer first', () => {
  const contests = [
    answered('Bob', 'supersede'),
    answered('Carol', 'resolve'),
    answered('Dan', 'decline'),
    contest('Eve'),
  ]
  const { dissent, answered: ruled } = viewEntry(toEntry({ contests }))
  expect(dissent.map(({ author }) => author)).toEqual(['Eve', 'Bob'])
  expect(ruled.map(({ author, answer }) => [author, answer])).toEqual([
    ['Dan', 'declined by Judy'],
    ['Carol', 'answered by Judy'],
  ])
})

test('a listing counts the rivals that it has no room for', () => {
  const rivals = Array.from({ length: 12 }, (_, at) => ({
    id: `r${at}`,
    status: 'proposed',
    object: 'x',
    author: 'Rita',
  }))
  expect(ROWS.search(toEntry({ rivals }))).toContain('  ! 2 more rival claims: moot show abcdef')
})
