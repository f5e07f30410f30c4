import { spawnSync } from 'node:child_process'
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { PACKAGES, ROOT, readPage } from './docs/pages.js'

// `npm run lint` holds the source to the rules in biome.json. This holds those rules to the documented table.

const namesIn = ({ text }) => [...text.matchAll(/`([a-z-]+)`/g)].map(([, name]) => name)
const table = readPage('docs/contributing.md')
  .ofType('table')
  .find(({ header }) => header.at(-1).text === 'Imports')
const ALLOWED = new Map(table.rows.map((row) => [namesIn(row[0])[0], namesIn(row.at(-1))]))

const importing = (specifier) => `export * from '${specifier}'\n`
const pairs = PACKAGES.flatMap((from) => PACKAGES.filter((to) => to !== from).map((to) => [from, to]))

const BREACHES = {
  'core/src/files.ts': [importing('node:fs'), 'noNodejsModules'],
  'core/src/network.ts': ["export const page = fetch('/')\n", 'noRestrictedGlobals'],
  'core/src/environment.ts': ['export const { env } = process\n', 'noRestrictedGlobals'],
  'core/src/printing.ts': ["console.log('')\n", 'noRestrictedGlobals'],
  'core/src/lazily.ts': ["export const sdk = import('@mootbook/sdk')\n", 'noRestrictedImports'],
  'store-siyuan/src/types.ts': ["export type { Project } from '@mootbook/sdk'\n", 'noRestrictedImports'],
  'store-siyuan/src/subpath.ts': [importing('@mootbook/store-jsonl/internal'), 'noRestrictedImports'],
  'store-postgres/src/plumbing.ts': [importing('@mootbook/core/internal'), 'noRestrictedImports'],
  'sdk/src/by-path.ts': [importing('../../adapter-cli/src/run.js'), 'noRestrictedImports'],
  'sdk/src/hen.ts': ["import { egg } from './egg.js'\nexport const hen = () => egg\n", 'noImportCycles'],
  'sdk/src/egg.ts': ["import { hen } from './hen.js'\nexport const egg = () => hen\n", 'noImportCycles'],
  'new-package/src/index.ts': [importing('@mootbook/sdk'), 'noRestrictedImports'],
}

/** Lints made-up packages with the repository's config, and gives the rules that each file breaks. */
function lint(files) {
  const cwd = mkdtempSync(join(tmpdir(), 'layers-'))
  for (const name of ['biome.json', '.gitignore']) copyFileSync(join(ROOT, name), join(cwd, name))
  for (const [name, text] of files) {
    mkdirSync(dirname(join(cwd, 'packages', name)), { recursive: true })
    writeFileSync(join(cwd, 'packages', name), text)
  }
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome')
  const args = [biome, 'lint', '--reporter=github', '--max-diagnostics=none', 'packages']
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' })
  const errors = [
    ...stdout.replaceAll('\\', '/').matchAll(/^::error title=\S*\/(\w+),file=\S*?packages\/([^,]+)/gm),
  ]
  return (name) => errors.filter(([, , file]) => file === name).map(([, rule]) => rule)
}

const rulesBrokenBy = lint([
  ...pairs.map(([from, to]) => [`${from}/src/${to}.ts`, importing(`@mootbook/${to}`)]),
  ...Object.entries(BREACHES).map(([name, [text]]) => [name, text]),
])

test('the table has every package, and each imports only those above it', () => {
  const order = [...ALLOWED.keys()]
  expect(order).toEqual(expect.arrayContaining(PACKAGES))
  for (const [index, name] of order.entries())
    expect(order.slice(0, index), name).toEqual(expect.arrayContaining(ALLOWED.get(name)))
})

test.each(PACKAGES)('lint lets %s import what the table says, and no other package', (name) => {
  const passing = pairs.filter(
    ([from, to]) => from === name && rulesBrokenBy(`${from}/src/${to}.ts`).length === 0,
  )
  expect(passing.map(([, to]) => to).sort()).toEqual(
    ALLOWED.get(name)
      .filter((to) => PACKAGES.includes(to))
      .sort(),
  )
})

test.each(PACKAGES)('%s depends only on packages above it', (name) => {
  const { dependencies = {} } = JSON.parse(readFileSync(join(ROOT, 'packages', name, 'package.json'), 'utf8'))
  const ours = Object.keys(dependencies).flatMap((each) => /^@mootbook\/(.+)/.exec(each)?.[1] ?? [])
  const order = [...ALLOWED.keys()]
  expect(order.slice(0, order.indexOf(name))).toEqual(expect.arrayContaining(ours))
})

test.each(Object.entries(BREACHES))('lint refuses %s', (name, [, rule]) => {
  expect(rulesBrokenBy(name)).toContain(rule)
})
