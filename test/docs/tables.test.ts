import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { BUILT_IN_STORES, openBuiltIn } from '@mootbook/sdk'
import { expect, test } from 'vitest'
import pi from '../../packages/adapter-pi/package.json' with { type: 'json' }
import hosts from '../hosts/package.json' with { type: 'json' }
import { HOSTS } from '../hosts/support/hosts.js'
import { SCENARIOS } from '../hosts/support/scenarios.js'
import { ROOT, readPage } from './pages.js'

const PAGE = 'docs/choosing-a-store.md'
const TABLE = /(?<=<!-- Generated.*-->\n\n)(\|.*\n)*/

/** Enough to open each. A store reaches its server only once it is used. */
const SETTINGS = { siyuan: { notebook: 'Unused' }, postgres: { url: 'postgres://unused.invalid/unused' } }

/** Each capability, and then each part of the interface that a store may lack. */
const MEANINGS = {
  edit: '`moot edit` rewords an entry',
  remove: '`moot rm` removes one',
  erase: '`moot rm --purge` erases its text',
  conditionalAppend: 'Racing changes to an entry take turns',
  ranking: 'How [search](search.md) is ordered',
  ledger: '[Signed events](claims.md), `moot verify` and `moot sync`',
  documents: '[Block-level changes](siyuan.md#documents-and-sql)',
  sql: '[Scoped queries](siyuan.md#documents-and-sql), with `moot sql`',
  compact: '`moot compact` joins small files',
}

async function storeNamed(name) {
  const root = mkdtempSync(join(tmpdir(), 'project-'))
  const store = await openBuiltIn(name, {
    root,
    kb: 'table',
    settings: SETTINGS[name] ?? {},
    onWarning() {},
  })
  await store.close()
  return store
}

function cellOf(store, name) {
  const value = store.capabilities[name] ?? store[name]
  return typeof value === 'string' ? `\`${value}\`` : value ? 'yes' : 'no'
}

/** With its columns padded, as Biome leaves a table. */
function tableOf(head, rows) {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)))
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`)
    .join('')
}

async function expectTable(page, head, rows) {
  const { text } = readPage(page)
  expect(text).toMatch(TABLE)
  await expect(text.replace(TABLE, tableOf(head, rows))).toMatchFileSnapshot(join(ROOT, page))
}

test(`the table in ${PAGE} says what the stores declare (mend it with: npm test -- test/docs -u)`, async () => {
  const stores = await Promise.all(BUILT_IN_STORES.map(storeNamed))
  for (const { capabilities } of stores)
    expect(Object.keys(MEANINGS)).toEqual(expect.arrayContaining(Object.keys(capabilities)))
  const head = ['Capability', 'Meaning', ...BUILT_IN_STORES.map((name) => `\`${name}\``)]
  const rows = Object.entries(MEANINGS).map(([name, meaning]) => [
    `\`${name}\``,
    meaning,
    ...stores.map((store) => cellOf(store, name)),
  ])
  await expectTable(PAGE, head, rows)
})

test("the table in docs/hosts.md says what the hosts' tests check", async () => {
  const rows = Object.entries(SCENARIOS).map(([name, { title }]) => [
    title,
    ...HOSTS.map(({ notes }) => notes[name] ?? 'Yes'),
  ])
  const versions = { ...hosts.dependencies, ...pi.devDependencies }
  await expectTable(
    'docs/hosts.md',
    ['', ...HOSTS.map(({ title }) => title)],
    [['Version', ...HOSTS.map(({ npm }) => versions[npm])], ...rows],
  )
})
