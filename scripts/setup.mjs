// Installs and builds the workspace with nothing but Node and npm.
// Plain JavaScript, because it runs before any compiler is installed.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))

/**
 * Runs one step, keeping standard output free for the command that follows.
 * @param {string} command A fixed command line; the shell finds `.cmd` shims on Windows.
 * @param {{ quiet: boolean }} options A quiet step prints only when it fails.
 * @returns {void}
 */
function run(command, { quiet }) {
  const { status, stdout, stderr } = spawnSync(command, {
    cwd: root,
    shell: true,
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : ['ignore', 2, 2],
    env: {
      ...process.env,
      PATH: `${join(root, 'node_modules', '.bin')}${delimiter}${process.env.PATH}`,
      TURBO_TELEMETRY_DISABLED: '1',
      TURBO_NO_UPDATE_NOTIFIER: '1',
    },
  })
  if (status === 0) return
  process.stderr.write(`${stdout ?? ''}${stderr ?? ''}\nSet-up failed at: ${command}\n`)
  process.exit(1)
}

const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
const stampFile = join(root, 'node_modules', '.installed')
// SQLite's binding is compiled for one Node ABI, so the ABI is part of what was installed.
const abi = `abi ${process.versions.modules}\n`
const wanted = abi + readFileSync(join(root, 'pnpm-lock.yaml'), 'utf8')
const installed = existsSync(stampFile) ? readFileSync(stampFile, 'utf8') : undefined

if (installed !== wanted) {
  process.stderr.write('Installing. Where SQLite has to be compiled, this takes about two minutes.\n')
  const pnpm = `npx --yes ${packageManager}`
  run(`${pnpm} install --frozen-lockfile --prod=false --config.confirm-modules-purge=false`, { quiet: false })
  if (installed && !installed.startsWith(abi)) run(`${pnpm} rebuild -r better-sqlite3`, { quiet: false })
  writeFileSync(stampFile, wanted)
}
run('turbo run build --output-logs=errors-only', { quiet: true })
