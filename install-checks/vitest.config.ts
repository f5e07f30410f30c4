import { execSync } from 'node:child_process'
import { dirname } from 'node:path'
import { defineConfig } from 'vitest/config'

const said = (command: string): string => execSync(command, { encoding: 'utf8' }).trim()

// These checks need the npm registry and several minutes, so they run apart from `npm test`.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    setupFiles: ['../test/support/setup.ts'],
    // Each file gets an empty home, but need not download everything again.
    env: {
      npm_config_cache: said('npm config get cache'),
      npm_config_store_dir: dirname(said('npx pnpm store path')),
    },
    testTimeout: 1_800_000,
    hookTimeout: 1_800_000,
  },
})
