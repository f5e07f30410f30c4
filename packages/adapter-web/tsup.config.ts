import { readdirSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { defineConfig } from 'tsup'

/** The libraries in the page's scripts, whose licences ask that their notices go along. */
function notices(): string {
  const markdown = createRequire(realpathSync('node_modules/markdown-it/package.json'))
  const folders = ['preact', '@dagrejs/dagre', 'markdown-it'].map((name) => join('node_modules', name))
  const inner = Object.keys(markdown('./package.json').dependencies).filter((name) => name !== 'argparse')
  folders.push(...inner.map((name) => join(realpathSync('node_modules/markdown-it'), '..', name)))
  const texts = folders.map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? 'LICENSE'
    return `${basename(folder)}\n\n${readFileSync(join(folder, file), 'utf8').replaceAll('*/', '* /')}`
  })
  return `/*!\n${texts.join('\n\n')}*/`
}

// The page. The server is built by the first half of the build script.
export default defineConfig({
  entry: { live: 'src/page/live.ts', site: 'src/page/site.ts', page: 'src/page/styles/page.css' },
  outDir: 'dist/page',
  outExtension: () => ({ js: '.js' }),
  publicDir: 'src/page/public',
  tsconfig: 'src/page/tsconfig.json',
  format: 'iife',
  platform: 'browser',
  target: 'es2022',
  noExternal: [/./],
  minify: true,
  footer: { js: notices() },
})
