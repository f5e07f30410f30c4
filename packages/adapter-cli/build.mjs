// Builds `moot` from the source of our packages: CommonJS chunks, split at each import(), and their launcher.
import { execFileSync, spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { isBuiltin } from 'node:module'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { build } from 'vite'
import { writeNotices } from '../../scripts/notices.mjs'
import { findSource } from '../../scripts/workspace.mjs'

const { dependencies } = JSON.parse(fs.readFileSync('package.json', 'utf8'))

const SQL_PARSER = 'sqlparser_rs_wasm_bg.wasm'

/** Changes to bundled source. All but the first save every run from loading a module that it does not need. */
const PATCHES = [
  // The SQL parser's WebAssembly is copied to stand beside the chunks.
  ['/sqlparser-ts/', `../wasm/${SQL_PARSER}`, `./${SQL_PARSER}`],
  // Commander starts a process only for subcommands that are programs of their own, and we have none.
  ['/commander/', "require('node:child_process')", '{}'],
  ['/commander/', "require('node:process')", 'globalThis.process'],
  // Every search on Node 20 loads better-sqlite3, so its JavaScript is bundled, and its version is pinned to match.
  [
    '/node/src/sqlite.ts',
    "import { createRequire } from 'node:module'",
    "import Bundled from 'better-sqlite3'\nconst createRequire = () => (name) => name === 'better-sqlite3' ? Bundled : require(name)",
  ],
  // It is handed its binary, and need not search for it.
  ['/better-sqlite3/', "require('bindings')", 'undefined'],
  // `node:module` loads Node's ESM loader, and a chunk has a `require` already.
  ['/node/src/', "import { createRequire } from 'node:module'", 'const createRequire = () => require'],
  // A namespace import would copy every member of the module, in each chunk.
  ['/src/', 'import * as fs from', 'import fs from'],
]

const plugin = {
  name: 'moot',
  enforce: 'pre',
  resolveId: (specifier) => (specifier.startsWith('@mootbook/') ? findSource(specifier) : undefined),
  transform: (code, file) =>
    PATCHES.reduce(
      (text, [path, from, to]) => (file.includes(path) ? text.replaceAll(from, to) : text),
      code,
    ),
  // The launcher supplies `module.import`. Without the launcher, a chunk is an ordinary module.
  // It is read at the top of the chunk, where no local variable can be named `module`.
  intro: 'const __importExternal = module.import ?? ((name) => import(name));',
  renderDynamicImport: ({ targetChunk }) =>
    targetChunk ? undefined : { left: '__importExternal(', right: ')' },
  // One character beyond ASCII doubles a chunk's size in memory, and slows reading it.
  generateBundle(_, chunks) {
    for (const chunk of Object.values(chunks)) {
      if (/\.raw`[^`]*[^\p{ASCII}]/u.test(chunk.code))
        this.error('Write \\u escapes for non-ASCII text in String.raw.')
      chunk.code = chunk.code.replace(
        /[\u0080-\uffff]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      )
    }
  },
}

/** Resolves to the source files that went into the output. */
async function bundle(input) {
  const { output } = await build({
    configFile: false,
    logLevel: 'warn',
    plugins: [plugin],
    ssr: { noExternal: true, resolve: { mainFields: ['module', 'main'] } },
    esbuild: { charset: 'ascii', minifyIdentifiers: false },
    build: {
      ssr: true,
      target: 'node20',
      minify: true,
      emptyOutDir: false,
      reportCompressedSize: false,
      commonjsOptions: { ignoreDynamicRequires: true },
      rollupOptions: {
        input,
        external: (name) => isBuiltin(name) || name in dependencies,
        treeshake: { moduleSideEffects: false },
        output: {
          format: 'cjs',
          entryFileNames: '[name].cjs',
          chunkFileNames: '[name].cjs',
          hoistTransitiveImports: false,
        },
      },
    },
  })
  return output.flatMap((chunk) => chunk.moduleIds.map((id) => id.replace('\0', '')))
}

/** Makes `cwd` a repository with one commit and the KB of its history, so that this store's code is cached too. */
function addHistory(cwd, moot) {
  // Inside a git hook, these variables would lead to the repository that is being built.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')))
  const git = (args, input) => spawnSync('git', args, { cwd, env, input }).status === 0
  const commit = [
    'commit refs/heads/build\ncommitter build <build@example.com> 0 +0000',
    'data <<END\nWhich sample entries need a snippet\nEND\nM 644 inline sample.ts\ndata 0\n',
  ].join('\n')
  if (git(['init', '-b', 'build']) && git(['fast-import'], commit))
    moot(['kb', 'add', 'history', '--store', 'git'])
}

/** Runs the common commands once, and keeps the code cache that they leave. */
function warmCache() {
  const cwd = fs.mkdtempSync(join(tmpdir(), 'moot-warm-'))
  const env = { ...process.env, XDG_CACHE_HOME: cwd, XDG_CONFIG_HOME: cwd, MOOT_HOOK_SECONDS: '60' }
  const caches = join(cwd, 'mootbook/code')
  const moot = (args, input) => {
    execFileSync(process.execPath, [resolve('dist/moot.cjs'), ...args], { cwd, env, input })
    // Without its marker, the next run of the command adds to the cache too.
    for (const name of fs.readdirSync(caches))
      fs.rmSync(join(caches, name, `${args[0]}.saved`), { force: true })
  }
  const write = (...args) => moot(['write', 'build', '--author', 'build', ...args])
  const hook = (hook_event_name, fields) =>
    moot(['hook', 'claude'], JSON.stringify({ hook_event_name, session_id: hook_event_name, cwd, ...fields }))
  try {
    fs.mkdirSync(join(cwd, '.moot'))
    fs.writeFileSync(join(cwd, 'sample.ts'), 'export const sample = true\n')
    write('A sample entry, long enough to need a snippet: naïve parseQuery. '.repeat(4))
    write('It cites code.', '--evidence', 'sample.ts:1')
    addHistory(cwd, moot)
    // The code that builds an index would only make the caches of searches and hooks larger.
    moot(['reindex'])
    moot(['search', 'which sample entries?'])
    moot(['search', 'sample', '--json'])
    moot(['show', 'build'])
    moot(['latest', '--json'])
    hook('SessionStart')
    hook('UserPromptSubmit', { prompt: 'which sample entries need a snippet?' })
    hook('PreToolUse', { tool_name: 'Edit', tool_input: { file_path: 'sample.ts' } })

    for (const name of fs.readdirSync(caches)) {
      // The built cache needs neither the build's identity in its name, nor a second copy of its bytes.
      const folder = join('dist/cache', name.replace(/-\d+-[\d.]+$/, ''))
      fs.mkdirSync(folder, { recursive: true })
      for (const chunk of fs.readdirSync(join(caches, name))) {
        const bytes = fs.readFileSync(join(caches, name, chunk))
        fs.writeFileSync(join(folder, chunk), bytes.subarray(0, bytes.length / 2))
      }
    }
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true })
  }
}

fs.rmSync('dist', { recursive: true, force: true })
writeNotices('dist/THIRD-PARTY-NOTICES.txt', await bundle(['src/run.ts', 'src/built-in-store.ts']))
// Built alone, so that it shares no chunk with the code that it loads.
await bundle({ moot: 'src/launch.ts' })
fs.copyFileSync(`node_modules/@guanmingchiu/sqlparser-ts/wasm/${SQL_PARSER}`, `dist/${SQL_PARSER}`)
fs.chmodSync('dist/moot.cjs', 0o755)
warmCache()
