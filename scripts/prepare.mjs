// npm runs this after `npm install` in a clone, and before it packs the root for a git URL.
import { basename } from 'node:path'
import { assemble, LEFT_OUT } from './all-in-one.mjs'
import { build, install, root, setUp } from './workspace.mjs'

const { npm_execpath = '', npm_config_global, npm_config_location, npm_config_install_links } = process.env
const isThrowaway = /[/\\]_cacache[/\\]tmp[/\\]/.test(root)
const isGlobal = npm_config_global === 'true' || npm_config_location === 'global'

// pnpm runs it too, as part of the install that it starts.
if (basename(npm_execpath).startsWith('pnpm')) process.exit(0)

if (isThrowaway && isGlobal && npm_config_install_links !== 'true') {
  process.stderr.write(
    'npm would link the global package to a clone that it then deletes. Add --install-links to your command.\n',
  )
  process.exit(1)
}

if (isThrowaway) {
  // Nothing runs in this clone, so SQLite is compiled only where the package lands.
  const only = `--filter "!${LEFT_OUT}" --filter "!mootbook-bench"`
  install(`--ignore-scripts ${only}`)
  build(only)
} else setUp()
assemble()
