import { defineConfig } from 'vitest/config'
import { findSource } from './scripts/workspace.mjs'

const FULL = '**/*.full.test.ts'
const HOSTS = 'test/hosts/*.hosts.test.ts'

export default defineConfig({
  // Tests run on the source of our packages, and not on what was last built from it.
  resolve: { alias: [{ find: /^(@mootbook\/[a-z/-]+)$/, replacement: '$1', customResolver: findSource }] },
  test: {
    globalSetup: './test/support/scratch.ts',
    // Tests change the working directory, which threads cannot do.
    pool: 'forks',
    isolate: false,
    setupFiles: ['./test/support/setup.ts'],
    // By default one core is left idle, which on a machine with two doubles the time.
    maxWorkers: '100%',
    // Only a guard against hangs: many tests start real processes.
    testTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: 'quick', include: ['{packages/*/,}test/**/*.test.ts'], exclude: [FULL, HOSTS] },
      },
      {
        extends: true,
        test: {
          name: 'full',
          include: [`{packages/*/,}test/${FULL}`],
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
      // These make homes of their own. Codex's sandbox hides /dev/shm, where the others keep their files.
      // The hosts have time limits of their own, which a busy machine can miss, so a failure is tried again.
      {
        test: {
          name: 'hosts',
          include: [HOSTS],
          testTimeout: 600_000,
          maxWorkers: '100%',
          maxConcurrency: 2,
          retry: 2,
        },
      },
    ],
  },
})
