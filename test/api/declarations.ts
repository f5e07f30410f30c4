import { join } from 'node:path'
import ts from 'typescript'
import { ROOT } from '../docs/pages.js'

const isOurs = (file) => /\/packages\/[^/]+\/src\//.test(file) && !file.includes('/node_modules/')
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed })

/** A program in which each of our modules is only its declarations, as it is published. */
function declarationsOf(entries) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile)
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [] }, ts.sys, ROOT)
  Object.assign(options, { noEmit: false, noCheck: true, declaration: true, allowJs: false, checkJs: false })
  const source = ts.createProgram(entries, options)
  const host = ts.createCompilerHost(options)
  host.getSourceFile = (name, language) => {
    const file = source.getSourceFile(name)
    if (!file || !isOurs(name)) return file
    let text = ''
    source.emit(file, (_, emitted) => (text = emitted), undefined, true)
    return ts.createSourceFile(name, text, language, true)
  }
  return ts.createProgram(entries, options, host)
}

function withoutPrivates(node) {
  if (!ts.isClassDeclaration(node)) return node
  const { modifiers, name, typeParameters, heritageClauses, members } = node
  const open = members.filter((member) => !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private))
  return ts.factory.updateClassDeclaration(node, modifiers, name, typeParameters, heritageClauses, open)
}

function print(node) {
  const statement = ts.isVariableDeclaration(node) ? node.parent.parent : withoutPrivates(node)
  return printer
    .printNode(ts.EmitHint.Unspecified, statement, node.getSourceFile())
    .replace(/^(export )?(declare )?/, '')
    .replace(/import\("[^"]+"\)\./g, '')
    .replace(/^type \w+ = '.{80,}$/, (union) =>
      union.replace(/ =| \|/g, (at) => `${at === ' =' ? at : ''}\n    |`),
    )
}

/** Returns a function that writes the report on one entry module: its exports, and the types that they mention. */
export function reporterFor(entries) {
  const program = declarationsOf(entries)
  const checker = program.getTypeChecker()
  const resolved = (symbol) =>
    symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  const packageOf = (file) => /packages[/\\]([^/\\]+)[/\\]src/.exec(file)?.[1]
  const homeOf = (symbol) => packageOf(symbol.declarations[0].getSourceFile().fileName)

  /** A function that is loaded on first use is declared as `typeof` the real one. */
  function target(exported) {
    const symbol = resolved(exported)
    const type = symbol.valueDeclaration?.type
    const isLazy = type && ts.isVariableDeclaration(symbol.valueDeclaration) && ts.isTypeQueryNode(type)
    return isLazy ? resolved(checker.getSymbolAtLocation(type.exprName)) : symbol
  }

  const exportsOf = (entry) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
      .map((symbol) => ({ name: symbol.name, symbol: target(symbol) }))
      .sort((a, b) => (a.name < b.name ? -1 : 1))

  function* mentionsIn(node) {
    const name = node.typeName ?? node.exprName ?? node.qualifier
    const base = ts.isExpressionWithTypeArguments(node) ? node.expression : undefined
    const symbol = (name ?? base) && resolved(checker.getSymbolAtLocation(name ?? base))
    const file = symbol?.declarations?.[0]?.getSourceFile().fileName
    if (file && isOurs(file) && !(symbol.flags & ts.SymbolFlags.TypeParameter)) yield symbol
    const children = []
    ts.forEachChild(node, (child) => void children.push(child))
    for (const child of children) yield* mentionsIn(child)
  }

  return (entry) => {
    const exported = exportsOf(entry)
    const own = new Set(exported.map(({ symbol }) => symbol))
    const reached = new Set(own)
    for (const { declarations } of reached)
      for (const node of declarations) for (const symbol of mentionsIn(node)) reached.add(symbol)
    const isHere = (symbol) => homeOf(symbol) === packageOf(entry)
    const textOf = ({ declarations }) => declarations.map(print).join('\n')
    const blocks = exported.map(({ name, symbol }) => {
      if (!isHere(symbol)) return `export { ${name} } from '@mootbook/${homeOf(symbol)}';`
      return `\n${name === symbol.name ? '' : `// Exported as ${name}.\n`}export ${textOf(symbol)}`
    })
    const bases = [...reached]
      .filter((symbol) => isHere(symbol) && !own.has(symbol))
      .map((symbol) => `\n// Not exported, but mentioned above.\n${textOf(symbol)}`)
    const isReexport = (block) => block.startsWith('export {')
    return `${[...blocks.filter(isReexport), ...blocks.filter((block) => !isReexport(block)), ...bases.sort()].join('\n').trim()}\n`
  }
}
