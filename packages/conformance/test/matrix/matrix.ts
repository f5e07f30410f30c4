import { mkdirSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'vitest'
import { NEW_NODE, NEW_NODE_SKIP_REASON } from '../../../../test/support/node.js'
import { folder, HAS_SCRIPT, NO_SCRIPT } from '../../../adapter-cli/test/support/cli.js'
import { testAdapter } from '../../src/index.js'
import { cli, mcp, pi } from './adapters.js'

const ADAPTERS = { 'the CLI': cli, MCP: mcp, 'real pi': pi }

function register(title, body) {
  if (!NEW_NODE && title.includes('real pi')) test.skip(title + NEW_NODE_SKIP_REASON, body)
  else if (!HAS_SCRIPT && /^the CLI.*the user/.test(title))
    test.skip(`${title} (skipped: ${NO_SCRIPT})`, body)
  else test(title, body)
}

/** Runs every adapter over one store. `open(root)` gives that store directly, and what the user's config must say of it. */
export function testEveryAdapter(store, open) {
  async function create({ writes }) {
    const [root, home] = [realpathSync(folder()), folder()]
    const { direct, settings } = await open(root)
    for (const [file, config] of [
      [join(root, '.moot'), { kbs: { project: { store } } }],
      [join(home, 'mootbook'), { projects: { [root]: { kbs: { project: { writes, ...settings } } } } }],
    ]) {
      mkdirSync(file, { recursive: true })
      writeFileSync(join(file, 'config.json'), JSON.stringify(config))
    }
    return { root, writes, store: direct, env: { ...process.env, XDG_CONFIG_HOME: home, MOOT_AUTHOR: 'ann' } }
  }
  for (const [name, connect] of Object.entries(ADAPTERS)) {
    const { [name]: _, ...peers } = ADAPTERS
    testAdapter({ name: `${name} over ${store}`, create, connect, peers, test: register })
  }
}
