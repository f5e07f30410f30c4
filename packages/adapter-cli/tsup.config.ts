import { defineConfig } from 'tsup'

/** Stand-ins for two modules that bundled libraries load at once, at a cost of about 10 ms a run. */
const STAND_INS: Record<string, { importer: RegExp; code: string }> = {
  // commander needs it only for subcommands that are programs of their own.
  'node:child_process': {
    importer: /[/\\]commander[/\\]/,
    code: "exports.spawn = (...args) => require('node:child_process').spawn(...args)",
  },
  // better-sqlite3 would search for its binary from the bundle's folder. Its version is pinned to match.
  bindings: {
    importer: /[/\\]better-sqlite3[/\\]/,
    code: "module.exports = (name) => require('node:module').createRequire(__filename)('better-sqlite3/build/Release/' + name)",
  },
}

// One CommonJS file starts faster than a graph of ES modules. Dynamic imports in it still run lazily.
export default defineConfig({
  entry: {
    cli: 'src/run.ts',
    setup: 'src/setup/index.ts',
    moot: 'src/launch/moot.ts',
    warm: 'src/launch/warm.ts',
  },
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
        path.endsWith('cli.cjs') ? { code: code.replace(/\bimport\(/g, 'importModule(') } : undefined,
    },
  ],
  esbuildPlugins: [
    {
      name: 'setup-apart',
      setup(build) {
        build.onResolve({ filter: /^\.\.\/setup\/index\.js$/ }, () => ({
          path: './setup.cjs',
          external: true,
        }))
      },
    },
    {
      name: 'stand-ins',
      setup(build) {
        build.onResolve({ filter: /^(node:child_process|bindings)$/ }, ({ path, importer }) =>
          STAND_INS[path]?.importer.test(importer) ? { path, namespace: 'stand-in' } : undefined,
        )
        build.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({
          contents: STAND_INS[path]?.code,
        }))
      },
    },
  ],
})
