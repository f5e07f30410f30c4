// The package managers that the docs name, each on a Node that it supports.
import { mkdirSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { emptyProject, ROOT, sh } from '../support/install.js'
import { NEW_NODE } from '../support/node.js'

export interface Installer {
  title: string
  program: 'npm' | 'pnpm'
  /** Undefined if this machine has none that is new enough. */
  node: string | undefined
  /** Its version in the registry. Without one, it is the workspace's. */
  version?: string
}

export const NPM_10: Installer = {
  title: 'npm 10',
  program: 'npm',
  node: process.execPath,
  version: '10.9.11',
}
export const NPM_12: Installer = { title: 'npm 12', program: 'npm', node: NEW_NODE, version: '12.2.3' }
export const PNPM_10: Installer = { title: 'pnpm 10', program: 'pnpm', node: process.execPath }
export const PNPM_12: Installer = { title: 'pnpm 12', program: 'pnpm', node: NEW_NODE, version: '12.31.0' }

/** Fetches an installer, and returns the variables under which it and its Node are the ones on PATH. */
export function environmentOf({ program, node, version }: Installer): Record<string, string> {
  const folder = emptyProject()
  if (version) sh(folder, 'npm', ['install', '--ignore-scripts', `${program}@${version}`])
  const modules = join(version ? folder : ROOT, 'node_modules')
  const bin = join(folder, 'bin')
  mkdirSync(bin)
  symlinkSync(node, join(bin, 'node'))
  if (program === 'pnpm')
    symlinkSync(join(modules, 'pnpm', version ? 'pnpm' : 'bin/pnpm.cjs'), join(bin, 'pnpm'))
  else
    for (const name of ['npm', 'npx']) symlinkSync(join(modules, `npm/bin/${name}-cli.js`), join(bin, name))
  return {
    // A global install goes to this folder too.
    PATH: [bin, process.env.PATH].join(delimiter),
    npm_config_prefix: folder,
    PNPM_HOME: folder,
    npm_config_global_bin_dir: bin,
  }
}
