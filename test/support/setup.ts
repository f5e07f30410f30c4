import { mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, vi } from 'vitest'
import { AGENT_MARKERS } from '../../packages/sdk/src/project/host-agent.js'

// Each test file gets a home of its own, so that no test sees or changes the user's settings or caches.
const home = mkdtempSync(join(process.env.MOOT_TEST_SCRATCH, 'home-'))
const before = { env: { ...process.env }, cwd: process.cwd() }
for (const name of Object.keys(process.env)) {
  if (/^(GIT_|PG|MOOT_(?!TEST_))|^(NO_COLOR|FORCE_COLOR|EDITOR|VISUAL)$/.test(name)) delete process.env[name]
}
// Tests act as a person, even when a coding agent runs them.
for (const name of AGENT_MARKERS) delete process.env[name]
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  TMPDIR: home,
  XDG_CACHE_HOME: join(home, 'cache'),
  XDG_CONFIG_HOME: join(home, 'config'),
  GIT_CONFIG_NOSYSTEM: '1',
})
// Otherwise every commit, fetch and push starts a second process.
writeFileSync(join(home, '.gitconfig'), '[maintenance]\nauto = false\n[receive]\nautogc = false\n')

// Test files share a process, so that our source is loaded once.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals()
  for (const name of Object.keys(process.env)) if (!(name in before.env)) delete process.env[name]
  Object.assign(process.env, before.env)
  process.chdir(before.cwd)
})
