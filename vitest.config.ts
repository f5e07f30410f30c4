import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: {
    alias: [
      {
        find: /^@mootbook\/([a-z-]+)$/,
        replacement: `${fileURLToPath(new URL('packages', import.meta.url))}/$1/src/index.ts`,
      },
    ],
  },
  test: {
    include: ['packages/*/test/**/*.test.ts'],
    setupFiles: ['./packages/test-setup.ts'],
    // Only a guard against hangs: many tests start real processes.
    testTimeout: 120_000,
  },
})
