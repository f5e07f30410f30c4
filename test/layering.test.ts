import { spawnSync } from 'node:child_process'
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join, posix } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { PACKAGES, ROOT, readPage } from './docs/pages.js'

// Holds the source to the table of packages in docs/contributing.md. Each check is also shown made-up source that breaks it.

const namesIn = ({ text }) => [...text.matchAll(/`([a-z-]+)`/g)].map(([, name]) => name)
const table = readPage('docs/contributing.md')
  .ofType('table')
  .find(({ header }) => header.at(-1).text === 'Imports')
const ALLOWED = new Map(table.rows.map((row) => [namesIn(row[0])[0], namesIn(row.at(-1))]))

/** The text of every source file, by its path from `packages`. */
const SOURCE = Object.fromEntries(
  PACKAGES.flatMap((name) =>
    readdirSync(join(ROOT, 'packages', name, 'src'), { recursive: true })
      .filter((file) => /\.tsx?$/.test(file))
      .map((file) => `${name}/src/${file.replaceAll('\\', '/')}`),
  ).map((file) => [file, readFileSync(join(ROOT, 'packages', file), 'utf8')]),
)

/** Lists each import of our own code as `[file, target]`, types and lazy imports included. */
function listImports(source) {
  return Object.entries(source).flatMap(([file, text]) =>
    ts.preProcessFile(text).importedFiles.flatMap(({ fileName }) => {
      if (fileName.startsWith('.')) return [[file, posix.join(file, '..', fileName)]]
      return fileName.startsWith('@mootbook/') ? [[file, fileName]] : []
    }),
  )
}

const packageOf = (path) => path.replace('@mootbook/', '').split('/')[0]

function findForbiddenImports(source) {
  return listImports(source).filter(([file, target]) =>
    target.startsWith('@')
      ? !ALLOWED.get(packageOf(file))?.includes(packageOf(target))
      : packageOf(target) !== packageOf(file),
  )
}

/** Lists the imports that lie on a circle of folders. A file directly in `src` counts as a folder. */
function findCircles(source) {
  const folderOf = (path) => (path.split('/').length > 3 ? posix.dirname(path) : path.replace(/\.\w+$/, ''))
  const edges = listImports(source).filter(([file, target]) => folderOf(file) !== folderOf(target))
  const imported = new Map()
  for (const [from, to] of edges.map((edge) => edge.map(folderOf)))
    imported.set(from, [...(imported.get(from) ?? []), to])
  return edges.filter(([file, target]) => {
    const reached = new Set([folderOf(target)])
    for (const folder of reached) for (const next of imported.get(folder) ?? []) reached.add(next)
    return reached.has(folderOf(file))
  })
}

const importing = (specifier) => `import type { Thing } from '${specifier}'\n`

test('the table has every package, and each imports only those above it', () => {
  const order = [...ALLOWED.keys()]
  expect(order.toSorted()).toEqual(PACKAGES.toSorted())
  for (const [index, name] of order.entries())
    expect(order.slice(0, index), name).toEqual(expect.arrayContaining(ALLOWED.get(name)))
})

test('a package imports only what the table allows', () => {
  expect(findForbiddenImports(SOURCE)).toEqual([])
  const breaches = {
    'core/src/lazily.ts': "export const sdk = import('@mootbook/sdk')\n",
    'store-postgres/src/types.ts': importing('@mootbook/sdk/setup'),
    'sdk/src/by-path.ts': importing('../../adapter-cli/src/run.js'),
    'new-package/src/index.ts': importing('@mootbook/core'),
  }
  expect(findForbiddenImports(breaches).map(([file]) => file)).toEqual(Object.keys(breaches))
})

test('no folders import each other in a circle', () => {
  expect(findCircles(SOURCE)).toEqual([])
  const circle = {
    'sdk/src/hen/a.ts': importing('../egg/b.js'),
    'sdk/src/egg/c.ts': importing('../hen/d.js'),
  }
  expect(findCircles(circle)).toHaveLength(2)
})

test.each(['siyuan', 'postgres'])('outside its own package, only the table of stores names %s', (store) => {
  // The others name a default password and a warning's code. The conformance cases use any words.
  const expected = [
    'sdk/src/config/built-in.ts',
    store === 'siyuan' ? 'core/src/errors.ts' : 'core/src/secrets/patterns.ts',
  ]
  const naming = Object.keys(SOURCE).filter(
    (file) =>
      ![`store-${store}`, 'conformance'].includes(packageOf(file)) &&
      SOURCE[file].toLowerCase().includes(store),
  )
  expect(naming.sort()).toEqual(expected.sort())
})

test('lint refuses I/O in core, and a circle of modules', () => {
  const breaches = {
    'core/src/files.ts': ["export * from 'node:fs'\n", 'noNodejsModules'],
    'core/src/network.ts': ["export const page = fetch('/')\n", 'noRestrictedGlobals'],
    'core/src/environment.ts': ['export const { env } = process\n', 'noRestrictedGlobals'],
    'core/src/printing.ts': ["console.log('')\n", 'noRestrictedGlobals'],
    'sdk/src/hen.ts': ["import { egg } from './egg.js'\nexport const hen = () => egg\n", 'noImportCycles'],
    'sdk/src/egg.ts': ["import { hen } from './hen.js'\nexport const egg = () => hen\n", 'noImportCycles'],
  }
  const cwd = mkdtempSync(join(tmpdir(), 'layers-'))
  for (const name of ['biome.json', '.gitignore']) copyFileSync(join(ROOT, name), join(cwd, name))
  for (const [name, [text]] of Object.entries(breaches)) {
    mkdirSync(dirname(join(cwd, 'packages', name)), { recursive: true })
    writeFileSync(join(cwd, 'packages', name), text)
  }
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome')
  const args = [biome, 'lint', '--reporter=github', '--max-diagnostics=none', 'packages']
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' })
  for (const [name, [, rule]] of Object.entries(breaches))
    expect(stdout.replaceAll('\\', '/')).toMatch(new RegExp(`/${rule},file=\\S*${name}`))
})
