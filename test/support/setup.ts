import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { AGENT_MARKERS } from '../../packages/sdk/src/host-agent.js'

// Each test file gets a home of its own, so that no test sees or changes the user's settings or caches.
const home = realpathSync(mkdtempSync(join(tmpdir(), 'moot-test-')))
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

afterAll(() => rmSync(home, { recursive: true, force: true }))
