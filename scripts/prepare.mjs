// npm runs this after `npm install` in a clone. npm and pnpm run it before they pack the root for a git URL.
import { basename } from 'node:path'
import { assemble } from './all-in-one.mjs'
import { BENCH, EMBEDDINGS, root, setUp } from './workspace.mjs'

const {
  npm_execpath = '',
  npm_lifecycle_event,
  npm_config_global,
  npm_config_location,
  npm_config_install_links,
} = process.env
const isThrowaway = /[/\\]_cacache[/\\]tmp[/\\]/.test(root)
const isGlobal = npm_config_global === 'true' || npm_config_location === 'global'

// pnpm runs it as `prepare` in each install of the workspace, and for a git URL again as `prepack`.
const isPnpm = basename(npm_execpath).startsWith('pnpm')
if (isPnpm && npm_lifecycle_event === 'prepare') process.exit(0)

if (isThrowaway && isGlobal && npm_config_install_links !== 'true') {
  process.stderr.write(
    'npm would link the global package to a clone that it then deletes. Add --install-links to your command.\n',
  )
  process.exit(1)
}

setUp({ declarations: true, without: isThrowaway || isPnpm ? [EMBEDDINGS, BENCH] : [] })
assemble()
