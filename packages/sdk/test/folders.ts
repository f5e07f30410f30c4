import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished, TestRunner, vi } from 'vitest'
import { openProject } from '../src/index.js'

export const NOTE = { topics: ['storage'], text: 'We chose SQLite.' }

export function put(file, content) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(
    file,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  )
  return file
}

const opened = []
let prepared: unknown

/**
 * Gives the running test an empty user's config and the author "ann", on its first use of this module.
 * A `beforeEach` here would reach only the first of the test files that share a process.
 */
function prepareTest() {
  const test = TestRunner.getCurrentTest()
  if (!test || test === prepared) return
  prepared = test
  vi.stubEnv('XDG_CONFIG_HOME', folder())
  vi.stubEnv('MOOT_AUTHOR', process.env.MOOT_AUTHOR ?? 'ann')
  onTestFinished(async () => {
    vi.unstubAllEnvs()
    for (const memory of opened.splice(0)) await memory.close()
  })
}

export function folder() {
  prepareTest()
  return mkdtempSync(join(tmpdir(), 'dir-'))
}

export function userFile() {
  prepareTest()
  return join(process.env.XDG_CONFIG_HOME, 'mootbook', 'config.json')
}

export const projectFile = (root) => join(root, '.moot', 'config.json')

export function repo(config?) {
  const root = folder()
  mkdirSync(join(root, '.git'))
  if (config !== undefined) put(projectFile(root), config)
  return root
}

/** Closed when the test ends. `warnings` holds those about settings. */
export async function open(root, options = {}) {
  prepareTest()
  const warnings = []
  const onWarning = ({ code, message }) => code === 'IGNORED_SETTING' && warnings.push(message)
  const memory = await openProject(root, { onWarning, ...options })
  opened.push(memory)
  return { ...memory, warnings }
}

export const failure = (promise) =>
  promise.then(
    () => ({ code: 'no failure', message: '' }),
    ({ code, message }) => ({ code, message }),
  )

export const texts = async (memory) => (await memory.list()).entries.map(({ text }) => text)

/** A store module that leaves a file beside itself when it is loaded, holding the settings that it was handed. */
export function storeModule(file) {
  const core = new URL('../../core/dist/index.js', import.meta.url).href
  return put(
    file,
    `import { writeFileSync } from 'node:fs'
    import { createMemoryStore } from '${core}'
    writeFileSync(${JSON.stringify(`${file}.ran`)}, '')
    export function openStore(context) {
      writeFileSync(${JSON.stringify(`${file}.ran`)}, JSON.stringify(context.settings))
      return createMemoryStore(context)
    }`,
  )
}
