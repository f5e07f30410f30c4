import { spawnSync } from 'node:child_process'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { NEW_NODE, NEW_NODE_SKIP_REASON } from '../../../test/support/node.js'
import { filesIn, folder, open, put, start, textsOf, WORKER } from './helpers.js'

const BUILT = new URL('../dist/index.js', import.meta.url).href
const NO_BUILT_IN = 'process.getBuiltinModule = () => undefined'

/** Flags under which better-sqlite3 fails as it does for another Node, whichever Node it was built for. */
function withoutBinding(more = '') {
  const code = `process.dlopen = () => {
      throw Object.assign(new Error('It was compiled against NODE_MODULE_VERSION 1.\\nRebuild it.'), { code: 'ERR_DLOPEN_FAILED' })
    }; ${more}`
  return ['--require', put(folder(), 'preload.cjs', code)]
}

function search(node, flags, options, env = {}) {
  const script = `const store = (await import(${JSON.stringify(BUILT)})).createJsonlStore(${JSON.stringify(options)})
    const { topics } = await store.topics().catch(() => ({ topics: [] }))
    if (topics.some((row) => !(row instanceof Object))) throw new Error('A row has no prototype.')
    const texts = ({ hits }) => hits.map(({ entry }) => entry.text)
    const said = await store.search({ query: 'deploying' }).then(texts, ({ code, message }) => ({ code, message }))
    console.log(JSON.stringify(said))`
  const { stdout, stderr } = spawnSync(node, [...flags, '--input-type=module', '-e', script], {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  })
  expect(stderr).toBe('')
  return JSON.parse(stdout)
}

test.skipIf(!NEW_NODE)(
  `F17: node:sqlite serves in silence, on the same index, and mends a damaged one${NEW_NODE_SKIP_REASON}`,
  async () => {
    const options = { root: folder(), cacheDir: folder(), author: 'ada' }
    const indexes = () => filesIn(options.cacheDir).filter((path) => /index-0\d+-.*\.db$/.test(path))
    const store = open(options.root, options)
    await store.save('We deploy on Fridays.')
    const before = indexes()
    expect(search(NEW_NODE, withoutBinding(), options)).toEqual(['We deploy on Fridays.'])
    expect(indexes()).toEqual(before)

    await store.close()
    writeFileSync(before[0], 'not a database'.repeat(100))
    expect(search(NEW_NODE, withoutBinding(), options)).toEqual(['We deploy on Fridays.'])
    expect(indexes()).toHaveLength(1)
    expect(indexes()).not.toEqual(before)
  },
)

test.skipIf(!NEW_NODE)(
  `F17: both bindings write through one index at once${NEW_NODE_SKIP_REASON}`,
  async () => {
    const [root, cacheDir] = [folder(), folder()]
    const runs = [0, 1, 2, 3].map((index) => {
      const job = JSON.stringify({ root, cacheDir, name: `writer${index}`, count: 10 })
      return index % 2
        ? start(NEW_NODE, [...withoutBinding(), WORKER, job])
        : start(process.execPath, ['--require', put(folder(), 'preload.cjs', NO_BUILT_IN), WORKER, job])
    })
    const outcomes = (await Promise.all(runs.map(({ done }) => done))).flat().map((line) => JSON.parse(line))
    expect(outcomes.filter(({ code }) => code)).toEqual([])
    expect(await textsOf(open(root, { cacheDir }))).toHaveLength(40)
    expect(filesIn(cacheDir).filter((path) => /index-0\d+-.*\.db$/.test(path))).toHaveLength(1)
  },
)

test('F17: with neither binding, one line says how to mend it', async () => {
  const root = folder()
  await open(root).save('We deploy on Fridays.')
  const flags = withoutBinding(NO_BUILT_IN)
  expect(search(process.execPath, flags, { root, author: 'ada' })).toEqual({
    code: 'STORAGE',
    message: expect.stringMatching(
      /^Node .* better-sqlite3 is not built for it.* npm install --prefix ".*mootbook" better-sqlite3@12$/,
    ),
  })
})

test("F17: a better-sqlite3 beside the user's config serves where the installed one is for another Node", async () => {
  const [root, XDG_CONFIG_HOME] = [folder(), folder()]
  await open(root).save('We deploy on Fridays.')
  for (const part of ['package.json', 'lib', 'build/Release/better_sqlite3.node']) {
    const copy = join(XDG_CONFIG_HOME, 'mootbook/node_modules/better-sqlite3', part)
    cpSync(new URL(`../node_modules/better-sqlite3/${part}`, import.meta.url), copy, { recursive: true })
  }
  const code = `${NO_BUILT_IN}; const { dlopen } = process
    process.dlopen = (module, file) => dlopen(module, file.includes('.pnpm') ? 'missing.node' : file)`
  const flags = ['--require', put(folder(), 'preload.cjs', code)]
  expect(search(process.execPath, flags, { root, author: 'ada' }, { XDG_CONFIG_HOME })).toEqual([
    'We deploy on Fridays.',
  ])
})
