import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { networkInterfaces, tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { type KernelOptions, randomWord, type Server } from './kernel.js'

// In a container the kernel takes this port whatever it is told, so it is used everywhere.
const PORT = '6806'
const BOOT_LIMIT_MS = 100_000
const relay = fileURLToPath(new URL('relay.mjs', import.meta.url))
const NAMESPACES = ['--net', '--mount', '--pid', '--fork', '--kill-child']

/** Starts `binary` on a throwaway workspace, where it can neither be reached from the network nor reach it. */
export async function startRealKernel(binary: string, options: KernelOptions = {}): Promise<Server> {
  if (!existsSync(binary)) throw new Error(`MOOT_TEST_SIYUAN_KERNEL names ${binary}, which does not exist.`)
  const resources = findResources(binary)
  const isolation = isolate()
  const turn = isolation.length === 0 ? await takeTurn() : undefined
  const home = mkdtempSync(join(tmpdir(), 'moot-siyuan-'))
  const workspace = join(home, 'workspace')
  const settings = join(workspace, 'conf/conf.json')
  mkdirSync(dirname(settings), { recursive: true })
  // A read-only kernel does not save the token that it draws. Settings without `fileTree` crash it.
  if (options.readOnly)
    writeFileSync(settings, JSON.stringify({ api: { token: randomWord() }, fileTree: {} }))

  const flags = { workspace, wd: resources, port: PORT, accessAuthCode: randomWord(), lang: 'en' }
  const serve = ['serve', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)]
  if (options.readOnly) serve.push('--readonly=true')
  const prefix = isolation.length > 0 ? [...isolation, ...withHome(home)] : []
  const [command, ...args] = [...prefix, process.execPath, relay, PORT, resolve(binary), ...serve]
  const child = spawn(command, args, {
    cwd: home,
    env: { HOME: home, TMPDIR: home, TZ: process.env.TZ, PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  })
  let log = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on('data', (chunk) => {
      log = (log + chunk).slice(-2000)
    })
  }
  const exited = once(child, 'exit')
  const stop = async () => {
    // The relay kills the kernel when this channel closes, as it also does if the tests crash.
    if (child.connected) child.disconnect()
    await exited
    turn?.close()
    rmSync(home, { recursive: true, force: true })
  }

  try {
    const listener = createServer().listen(0, '127.0.0.1')
    await once(listener, 'listening')
    const url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`
    child.send('listen', listener, () => {})
    await Promise.race([once(child, 'message'), exited])
    listener.close()
    const deadline = Date.now() + BOOT_LIMIT_MS
    while (!(await hasBooted(url))) {
      if (!child.connected || Date.now() > deadline) throw new Error(`The kernel did not boot:\n${log}`)
      await sleep(50)
    }
    const token = JSON.parse(readFileSync(settings, 'utf8')).api.token
    return { url, token, stop }
  } catch (error) {
    await stop()
    throw error
  }
}

async function hasBooted(url: string): Promise<boolean> {
  try {
    const response = await fetch(`${url}/api/system/bootProgress`, { signal: AbortSignal.timeout(5000) })
    return (await response.json()).data.progress >= 100
  } catch {
    return false
  }
}

/** The folder with `appearance/langs`: the one named, else where an installed SiYuan or a checkout has it. */
function findResources(binary: string): string {
  const named = process.env.MOOT_TEST_SIYUAN_WD
  const beside = ['.', '..', 'app', '../app', 'siyuan/app'].map((path) => resolve(dirname(binary), path))
  const candidates = named ? [resolve(named)] : beside
  const found = candidates.find((folder) => existsSync(join(folder, 'appearance/langs')))
  if (found) return found
  throw new Error(
    `No appearance/langs in ${candidates.join(', ')}. Set MOOT_TEST_SIYUAN_WD to the folder that holds it.`,
  )
}

/** The command prefix that leaves only loopback; empty if none can be made but this process already has no more. */
function isolate(): string[] {
  if (process.platform === 'linux') {
    for (const user of [[], ['--map-root-user']]) {
      const flags = [...user, ...NAMESPACES]
      if (spawnSync('unshare', [...flags, 'true']).status === 0) return ['unshare', ...flags]
    }
    if (Object.keys(networkInterfaces()).join() === 'lo') return []
  }
  throw new Error(
    'The real kernel may listen on every address and contacts its vendor, so it runs only where there is just ' +
      'loopback, and `unshare --net` failed here. Use Linux with user namespaces, or a container with no network.',
  )
}

/** The kernel keeps a list of workspaces in the account's home, whatever HOME says, so it is shown another account. */
function withHome(home: string): string[] {
  const accounts = join(home, 'passwd')
  writeFileSync(accounts, `root:x:0:0::${home}:/bin/sh\n`)
  return ['sh', '-c', 'mount --bind "$0" /etc/passwd && exec "$@"', accounts]
}

/** Kernels that share a namespace share a port, so each waits for a lock that dies with its process. */
async function takeTurn() {
  for (const deadline = Date.now() + BOOT_LIMIT_MS; Date.now() < deadline; await sleep(200)) {
    const lock = createServer().listen('\0moot-test-siyuan-kernel')
    if (await once(lock, 'listening').catch(() => false)) return lock
  }
  throw new Error('Without `unshare --net` only one kernel runs at a time. Pass --no-file-parallelism.')
}
