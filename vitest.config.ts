import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const packages = fileURLToPath(new URL('packages', import.meta.url))

export default defineConfig({
  resolve: {
    alias: [
      {
        find: /^@mootbook\/([a-z-]+)\/(?:internal\/)?(internal|system)$/,
        replacement: `${packages}/$1/src/$2.ts`,
      },
      {
        find: /^@mootbook\/([a-z-]+)$/,
        replacement: `${packages}/$1/src/index.ts`,
      },
    ],
  },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    setupFiles: ['./packages/test-setup.ts'],
    // By default one core is left idle, which on a machine with two doubles the time.
    maxWorkers: '100%',
    // Only a guard against hangs: many tests start real processes.
    testTimeout: 120_000,
  },
})
