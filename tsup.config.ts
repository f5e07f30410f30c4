import { existsSync, readFileSync } from 'node:fs'
import { defineConfig } from 'tsup'
import { notices } from './scripts/notices.mjs'

// Builds the library in the working directory: one entry for each module that its manifest exports.
// What it imports from its devDependencies is bundled. scripts/declarations.mjs adds the types.
const { exports, devDependencies = {} } = JSON.parse(readFileSync('package.json', 'utf8'))
const names = Object.values(exports).flatMap((target) => target.default?.match(/([\w-]+)\.js$/)[1] ?? [])

/** The SQL parser reads its WebAssembly by a path from its own folder. As an import, the file is copied too. */
const sqlParser = {
  name: 'sql-parser',
  setup: (build) =>
    build.onLoad({ filter: /sqlparser-ts.dist.index\.mjs$/ }, ({ path }) => {
      const wasm = '"../wasm/sqlparser_rs_wasm_bg.wasm"'
      return {
        contents: `import wasmFile from ${wasm}\n${readFileSync(path, 'utf8').replaceAll(wasm, 'wasmFile')}`,
      }
    }),
}

export default defineConfig({
  entry: Object.fromEntries(
    names.map((name) => [name, [`src/${name}.ts`, `src/${name}/index.ts`].find(existsSync)]),
  ),
  format: 'esm',
  clean: true,
  // Bundled CommonJS, such as pg, calls `require` for Node's own modules.
  banner: devDependencies.pg && {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  external: ['pg-native'],
  loader: { '.wasm': 'file' },
  // jsonc-parser's main file loads its parts in a way that cannot be bundled.
  esbuildOptions: (options) => void Object.assign(options, { mainFields: ['module', 'main'] }),
  esbuildPlugins: [sqlParser, notices('dist/THIRD-PARTY-NOTICES.txt')],
})
