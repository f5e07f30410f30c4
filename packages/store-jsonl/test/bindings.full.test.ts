import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { NEW_NODE, NEW_NODE_SKIP_REASON } from '../../../test/support/node.js'
import { filesIn, folder, open, put, start, textsOf, WORKER } from './helpers.js'

const BUILT = new URL('../dist/index.js', import.meta.url).href

/** Flags under which better-sqlite3 fails as it does for another Node, whichever Node it was built for. */
function withoutBinding(more = '') {
  const code = `process.dlopen = () => {
      throw Object.assign(new Error('It was compiled against NODE_MODULE_VERSION 1.\\nRebuild it.'), { code: 'ERR_DLOPEN_FAILED' })
    }; ${more}`
  return ['--require', put(folder(), 'preload.cjs', code)]
}

function search(node, flags, options) {
  const script = `const store = (await import(${JSON.stringify(BUILT)})).createJsonlStore(${JSON.stringify(options)})
    const { topics } = await store.topics().catch(() => ({ topics: [] }))
    if (topics.some((row) => !(row instanceof Object))) throw new Error('A row has no prototype.')
    const texts = ({ hits }) => hits.map(({ entry }) => entry.text)
    const said = await store.search({ query: 'deploying' }).then(texts, ({ code, message }) => ({ code, message }))
    console.log(JSON.stringify(said))`
  const { stdout, stderr } = spawnSync(node, [...flags, '--input-type=module', '-e', script], {
    encoding: 'utf8',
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
        : start(process.execPath, [WORKER, job])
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
  const flags = withoutBinding('process.getBuiltinModule = () => undefined')
  expect(search(process.execPath, flags, { root, author: 'ada' })).toEqual({
    code: 'STORAGE',
    message: expect.stringMatching(
      /^better-sqlite3 was built for another version.*npm rebuild better-sqlite3.*$/,
    ),
  })
})
