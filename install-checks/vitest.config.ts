import { defineConfig } from 'vitest/config'

// These checks need the npm registry and several minutes, so they run apart from `npm test`.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    setupFiles: ['../packages/test-setup.ts'],
    testTimeout: 1_800_000,
    hookTimeout: 1_800_000,
  },
})
