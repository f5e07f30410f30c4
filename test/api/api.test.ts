import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { buildProgram } from '../../packages/adapter-cli/src/program.js'
import { processIo } from '../../packages/adapter-cli/src/terminal/io.js'
import { PACKAGES, PAGES, ROOT, readPage } from '../docs/pages.js'
import { PACKAGES as PUBLISHED } from '../support/install.js'
import { reporterFor } from './declarations.js'
import { commandsOf, entriesOf, toolsReport } from './surfaces.js'

// docs/contributing.md says when a report may change. `npm run api` rewrites them.

const indexOf = (name) => join(ROOT, 'packages', name, 'src', 'index.ts')
const LIBRARIES = PUBLISHED.filter((name) => existsSync(indexOf(name)))
const reportFile = (name) => join(ROOT, 'api', `${name}.txt`)
const codesIn = (text) => [...text.matchAll(/['`]([A-Z][A-Z_]+)['`]/g)].map(([, code]) => code)

let report: ReturnType<typeof reporterFor>
beforeAll(() => {
  report = reporterFor(LIBRARIES.map(indexOf))
}, 600_000)

async function expectReport(name, text) {
  // Outside CI, vitest would write a missing report and pass.
  if (expect.getState().snapshotState._updateSnapshot !== 'all')
    expect(existsSync(reportFile(name))).toBe(true)
  await expect(text, 'The public API has changed: see docs/contributing.md').toMatchFileSnapshot(
    reportFile(name),
  )
}

describe('is as api/ records it', () => {
  test.each(LIBRARIES)('%s', (name) => expectReport(name, report(indexOf(name))))
  test('the entries and programs of the packages', () => expectReport('packages', entriesOf(PUBLISHED)))
  test('the command line', () => expectReport('cli', commandsOf(buildProgram(processIo, () => {}))))
  test('the agent tools', async () => expectReport('tools', await toolsReport()))
})

test.each(LIBRARIES)('every function and constant of %s is in the docs', (name) => {
  const words = new Set(PAGES.flatMap(({ text }) => text.match(/\w+/g)))
  const values = [...report(indexOf(name)).matchAll(/^export (?:function|const|class) (\w+)/gm)]
  expect(values.map(([, value]) => value).filter((value) => !words.has(value))).toEqual([])
})

test.each([
  ['ErrorCode', 'Errors'],
  ['WarningCode', 'Warnings'],
])('each %s is in the table of %s, and no other', (type, heading) => {
  const [union] = new RegExp(`^export type ${type} =[^;]+`, 'm').exec(report(indexOf('core')))
  const section = readPage('docs/library.md').text.split(`\n## ${heading}\n`)[1].split('\n## ')[0]
  expect(codesIn(section.match(/^\|[^|]+/gm).join()).sort()).toEqual(codesIn(union).sort())
})

// A warning's code may be any string, for the sake of other stores, so the compiler cannot check ours.
test('every code in the source is a published one', () => {
  const published = new Set(codesIn(LIBRARIES.map((name) => report(indexOf(name))).join()))
  for (const code of codesIn(readPage('docs/cli.md').text.replaceAll('"', '`'))) published.add(code)
  const used = PACKAGES.flatMap((name) => {
    const folder = join(ROOT, 'packages', name, 'src')
    return readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .flatMap(
        (file) => readFileSync(join(folder, file), 'utf8').match(/(\bcode: |\bwarn\(\s*)'[A-Z_]+'/g) ?? [],
      )
      .flatMap(codesIn)
  })
  expect(used).toContain('FROM_COPY')
  expect(used.filter((code) => !published.has(code))).toEqual([])
})
