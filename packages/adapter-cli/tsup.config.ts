import { defineConfig } from 'tsup'

// One CommonJS file starts faster than a graph of ES modules. Dynamic imports in it still run lazily.
export default defineConfig({
  entry: { moot: 'src/main.ts' },
  format: 'cjs',
  target: 'node20',
  splitting: false,
  shims: true,
  clean: true,
})
