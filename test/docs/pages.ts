import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { marked } from 'marked'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const PACKAGES = readdirSync(join(ROOT, 'packages')).filter((name) =>
  existsSync(join(ROOT, 'packages', name, 'package.json')),
)

/** `name` is the page's path in the repository. A block's `title="…"` names the file that it shows. */
export function parsePage(name, text) {
  const tokens = []
  marked.walkTokens(marked.lexer(text), (token) => void tokens.push(token))
  const ofType = (...types) => tokens.filter(({ type }) => types.includes(type))
  const blocks = ofType('code').map(({ lang = '', text }, index) => ({
    page: name,
    place: `${name}, block ${index + 1}`,
    language: lang.split(' ')[0],
    title: /title="([^"]+)"/.exec(lang)?.[1],
    text: `${text}\n`,
  }))
  return { name, text, blocks, ofType }
}

export const readPage = (name) => parsePage(name, readFileSync(join(ROOT, name), 'utf8'))

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name.replaceAll('\\', '/')}`),
  ...PACKAGES.map((name) => `packages/${name}/README.md`).filter((name) => existsSync(join(ROOT, name))),
].map(readPage)

export const blocksIn = (pages, ...languages) =>
  pages.flatMap(({ blocks }) => blocks).filter(({ language }) => languages.includes(language))
