import { defineConfig } from 'tsup'
import { notices } from '../../scripts/notices.mjs'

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
  esbuildOptions(options) {
    // Core loads secretlint's rules only for a write, which a static site never makes.
    options.external = ['@secretlint/*']
  },
  minify: true,
  esbuildPlugins: [notices('dist/page/THIRD-PARTY-NOTICES.txt')],
})
