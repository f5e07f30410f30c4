// A team's own version of Mootbook, as a dev dependency. Hosts reach it through a launcher that is committed.
import { existsSync, realpathSync } from 'node:fs'
import { join, relative } from 'node:path'
import { isWithin, tryFiles } from '@mootbook/node'
import type { Draft, Drafts } from '../files/drafts.js'
import { LAUNCHER_FILE } from './command.js'
import { type Addition, addLines } from './journal.js'

const OWN_COPY = 'node_modules/mootbook'

const LAUNCHER: string = `// Added by "moot init". Runs the Mootbook that package.json pins. A worktree with nothing installed uses that of
// the main checkout, and failing that, the moot on PATH serves.
const { existsSync, realpathSync } = require('node:fs')
const { dirname, join } = require('node:path')

const root = dirname(__dirname)
const findIn = (folder) => [join(folder, 'node_modules/mootbook')].find(existsSync)
const run = (...args) => require('node:child_process').spawnSync(...args)

function findInMainCheckout() {
  const args = ['rev-parse', '--path-format=absolute', '--git-common-dir', '--show-prefix']
  const [gitDir, prefix] = run('git', args, { cwd: root, encoding: 'utf8' }).stdout?.split('\\n') ?? []
  return gitDir?.endsWith('/.git') ? findIn(join(gitDir, '..', prefix)) : undefined
}

const installed = findIn(root) ?? findInMainCheckout()
if (installed) {
  process.argv[1] = realpathSync(join(installed, require(join(installed, 'package.json')).bin.moot))
  require(process.argv[1])
} else {
  const { status, error } = run('moot', process.argv.slice(2), { stdio: 'inherit' })
  if (error) console.error("Mootbook is not installed. Install this project's dependencies.")
  process.exitCode = status ?? 1
}`

/** A file that is already there may have been edited by the team. */
export function addLauncher(draft: Draft): Addition[] {
  return draft.text?.trim() ? [] : addLines(draft, LAUNCHER.split('\n'))
}

/** Returns the path of `program` through the project's `node_modules`, which outlasts an upgrade, if it is that copy. */
export function findInOwnCopy(root: string, program: string | undefined): string | undefined {
  const copy = tryFiles(() => realpathSync(join(root, OWN_COPY)))
  return copy && program && isWithin(copy, program)
    ? join(root, OWN_COPY, relative(copy, program))
    : undefined
}

/** Tells the user of another `moot` how to choose the project's copy. */
export function notesOnOwnCopy(drafts: Drafts): string[] {
  if (drafts.has(LAUNCHER_FILE) || !existsSync(join(drafts.root, OWN_COPY))) return []
  return ['This project has its own Mootbook. To have hosts run that version: node_modules/.bin/moot init']
}
