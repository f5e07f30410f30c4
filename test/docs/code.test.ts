import { dirname, join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { blocksIn, PAGES, parsePage, ROOT } from './pages.js'

const EXTENSIONS = { ts: 'ts', typescript: 'ts', js: 'js', javascript: 'js', mjs: 'js' }
/** All that a fragment may use without showing where it came from. */
const GIVEN = `declare const memory: import('@mootbook/sdk').Project; declare const dir: string`
/** JavaScript examples need no annotations. */
const IMPLICIT_ANY = [7006, 7031, 7034, 7005]

const WRONG = parsePage(
  'docs/wrong.md',
  [
    "```ts\nawait memory.search({ words: 'x' })\n```",
    "```js\nimport { openProjects } from '@mootbook/sdk'\n```",
    '```js\nconst = 1\n```',
  ].join('\n\n'),
)

/** The errors of each block, by its place. The blocks are modules beside their pages, in one program. */
function compile(blocks) {
  const fileOf = ({ page, language }, index) =>
    join(ROOT, dirname(page), `example-${index}.m${EXTENSIONS[language]}`).replaceAll('\\', '/')
  const files = blocks.map(fileOf)
  const texts = new Map(files.map((file, index) => [file, blocks[index].text]))
  texts.set(join(ROOT, 'given.d.ts').replaceAll('\\', '/'), GIVEN)

  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile)
  const project = ts.parseJsonConfigFileContent(config, ts.sys, ROOT).options
  const guide = files[blocks.findIndex(({ title }) => title === 'store.ts')]
  const options = {
    ...project,
    ...{ noUnusedLocals: false, noUnusedParameters: false, noUncheckedIndexedAccess: false },
    typeRoots: [join(ROOT, 'node_modules/@types')],
    paths: {
      ...project.paths,
      '@mootbook/*': ['./packages/*/src/index.ts'],
      mootbook: ['./packages/sdk/src/index.ts'],
      'folder-store': [guide],
    },
  }
  const host = ts.createCompilerHost(options)
  host.fileExists = (file) => texts.has(file) || ts.sys.fileExists(file)
  host.readFile = (file) => texts.get(file) ?? ts.sys.readFile(file)
  const program = ts.createProgram([...texts.keys()], options, host)

  const errorsIn = (file) => {
    const source = program.getSourceFile(file)
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]
      .filter(({ code }) => !(file.endsWith('js') && IMPLICIT_ANY.includes(code)))
      .map(({ start, messageText }) => {
        const { line } = source.getLineAndCharacterOfPosition(start)
        return `line ${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`
      })
  }
  return new Map(blocks.map(({ place }, index) => [place, errorsIn(files[index])]))
}

const examples = blocksIn(PAGES, ...Object.keys(EXTENSIONS))
const errors = compile([...examples, ...WRONG.blocks])

test.each(examples.map(({ place }) => place))('%s compiles', (place) => {
  expect(errors.get(place)).toEqual([])
})

test('a wrong field, import or syntax is caught', () => {
  expect(WRONG.blocks.map(({ place }) => errors.get(place)[0])).toEqual([
    expect.stringContaining("'words' does not exist"),
    expect.stringContaining('no exported member'),
    expect.stringContaining('line 1'),
  ])
})
