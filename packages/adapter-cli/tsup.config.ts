import { existsSync } from 'node:fs'
import { defineConfig } from 'tsup'
import { notices } from '../../scripts/notices.mjs'

/** Folders of `src` that are bundles of their own, so that searches and hooks do not load them. */
const APART: readonly string[] = ['setup', 'conformance', 'transfer', 'import', 'review'].filter((name) =>
  existsSync(`src/${name}/index.ts`),
)

/** Stand-ins for modules that bundled libraries load at once, at a cost of about 10 ms a run. */
const STAND_INS: Record<string, { importer: RegExp; code: string }> = {
  // commander needs it only for subcommands that are programs of their own.
  'node:child_process': {
    importer: /[/\\]commander[/\\]/,
    code: "exports.spawn = (...args) => require('node:child_process').spawn(...args)",
  },
  // This is the global, but asking for it by name compiles a module.
  'node:process': { importer: /[/\\]commander[/\\]/, code: 'module.exports = process' },
  // The store wants `require` only for Node's own modules. The real module would load Node's ESM loader.
  'node:module': {
    importer: /[/\\](node|log)[/\\]src[/\\]/,
    code: 'exports.createRequire = () => (name) => require(name)',
  },
  // better-sqlite3 would search for its binary from the bundle's folder. Its version is pinned to match.
  bindings: {
    importer: /[/\\]better-sqlite3[/\\]/,
    code: "module.exports = (name) => require(['better-sqlite3/build/Release', name].join('/'))",
  },
}

/** One character beyond ASCII doubles the size of the source in memory, and slows reading it. */
function inAscii(code: string): string {
  if (/\.raw`[^`]*[^\p{ASCII}]/u.test(code))
    throw new Error('Write \\u escapes for non-ASCII text in String.raw.')
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

// One CommonJS file starts faster than a graph of ES modules. Dynamic imports in it still run lazily.
export default defineConfig({
  entry: {
    cli: 'src/run.ts',
    ...Object.fromEntries(APART.map((name) => [name, `src/${name}/index.ts`])),
    moot: 'src/launch/moot.ts',
    warm: 'src/launch/warm.ts',
  },
  // From the other packages' source, so that what they each bundle is here once.
  tsconfig: '../../tsconfig.json',
  format: 'cjs',
  target: 'node20',
  splitting: false,
  shims: true,
  clean: true,
  minifyWhitespace: true,
  minifySyntax: true,
  noExternal: ['better-sqlite3'],
  removeNodeProtocol: false,
  plugins: [
    {
      name: 'route-imports',
      renderChunk: (code, { path }) =>
        path.endsWith('cli.cjs')
          ? { code: inAscii(code).replace(/\bimport\(/g, 'importModule(') }
          : undefined,
    },
  ],
  esbuildPlugins: [
    notices('dist/THIRD-PARTY-NOTICES.txt'),
    {
      name: 'bundles-apart',
      setup(build) {
        for (const name of APART)
          build.onResolve({ filter: new RegExp(`^\\.\\./${name}/index\\.js$`) }, () => ({
            path: `./${name}.cjs`,
            external: true,
          }))
      },
    },
    {
      name: 'stand-ins',
      setup(build) {
        build.onResolve(
          { filter: /^(node:child_process|node:process|node:module|bindings)$/ },
          ({ path, importer }) =>
            STAND_INS[path]?.importer.test(importer) ? { path, namespace: 'stand-in' } : undefined,
        )
        build.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({
          contents: STAND_INS[path]?.code,
        }))
      },
    },
  ],
})
