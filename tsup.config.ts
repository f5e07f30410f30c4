import { existsSync, readFileSync } from 'node:fs'
import { defineConfig } from 'tsup'
import { notices } from './scripts/notices.mjs'

// Builds the library in the working directory: one entry for each module that its manifest exports.
const { exports } = JSON.parse(readFileSync('package.json', 'utf8'))
const names = Object.values(exports).flatMap((target) => target.default?.match(/([\w-]+)\.js$/)[1] ?? [])

export default defineConfig({
  entry: Object.fromEntries(
    names.map((name) => [name, [`src/${name}.ts`, `src/${name}/index.ts`].find(existsSync)]),
  ),
  format: 'esm',
  dts: true,
  clean: true,
  tsconfig: '../../tsconfig.build.json',
  // jsonc-parser's main file loads its parts in a way that cannot be bundled.
  esbuildOptions: (options) => void Object.assign(options, { mainFields: ['module', 'main'] }),
  esbuildPlugins: [notices('dist/THIRD-PARTY-NOTICES.txt')],
})
