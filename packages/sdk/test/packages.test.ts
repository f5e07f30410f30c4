import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { addKb, initProject } from '../src/index.js'
import { failure, folder, NOTE, open, projectFile, put, repo, storeModule, userFile } from './folders.js'

const picking = (store) => repo({ kbs: { project: { store } } })
const ran = (module) => existsSync(`${module}.ran`)

function install(place, name, manifest = { exports: { import: './lib/store.mjs' } }, file = 'lib/store.mjs') {
  put(join(place, 'node_modules', name, 'package.json'), { name, type: 'module', ...manifest })
  return storeModule(join(place, 'node_modules', name, file))
}

describe('a project picks an allowed package by its name', () => {
  test.each([
    ['my-store', { exports: { '.': { types: './x.d.ts', import: './lib/store.mjs' } } }, 'lib/store.mjs'],
    ['@acme/store.redis', { exports: { browser: './no.js', node: './node.js' } }, 'node.js'],
    ['my-store', { main: 'lib/main' }, 'lib/main.js'],
    ['my-store', {}, 'index.js'],
  ])('%s with %j', async (name, manifest, file) => {
    const module = install(dirname(userFile()), name, manifest, file)
    put(userFile(), { stores: { [name]: true }, kbs: { project: { writes: 'allow' } } })
    const root = repo()
    await initProject(root, { store: name })
    expect(ran(module)).toBe(false)
    await (await open(root)).write(NOTE)
    expect(ran(module)).toBe(true)
  })

  test('under a name of the user, which may stand for a subpath', async () => {
    const module = install(dirname(userFile()), '@acme/stores', { exports: { './*': './lib/*.mjs' } })
    put(userFile(), { stores: { short: '@acme/stores/store' } })
    await addKb(repo(), { name: 'mine', store: 'short' })
    await open(repo(), { kb: 'mine' })
    expect(ran(module)).toBe(true)
  })

  test('one that is installed beside Mootbook is found', async () => {
    put(userFile(), { stores: { beside: '@mootbook/core' } })
    expect((await failure(open(picking('beside')))).message).toMatch(
      /core.dist.index\.js does not export an openStore/,
    )
  })

  test("a path among its settings is relative to the user's config", async () => {
    const module = install(dirname(userFile()), 'my-store')
    put(userFile(), { stores: { 'my-store': true }, kbs: { project: { path: 'data' } } })
    await open(picking('my-store'))
    expect(JSON.parse(readFileSync(`${module}.ran`, 'utf8'))).toEqual({
      path: join(dirname(userFile()), 'data'),
    })
  })
})

describe("a clone's copy of the package never runs", () => {
  test("the user's own is loaded in its place", async () => {
    const root = picking('my-store')
    const [theirs, mine] = [install(root, 'my-store'), install(dirname(userFile()), 'my-store')]
    put(userFile(), { stores: { 'my-store': true } })
    await open(root)
    expect([ran(theirs), ran(mine)]).toEqual([false, true])
  })

  test.each([
    [{}, 'UNSUPPORTED'],
    [{ 'my-store': false }, 'UNSUPPORTED'],
    [{ 'my-store': true }, 'BAD_CONFIG'],
  ])('with the stores %j, until the user names that very copy', async (stores, code) => {
    const root = picking('my-store')
    const module = install(root, 'my-store')
    put(userFile(), { stores })
    const refusal = await failure(open(root))
    expect([refusal.code, ran(module)]).toEqual([code, false])
    expect(refusal.message).toContain(`npm install --prefix "${dirname(userFile())}" my-store`)

    put(userFile(), `{ ${/put ("stores": \{.*?\})/.exec(refusal.message)[1]} }`)
    const clone = picking('my-store')
    const hostile = install(clone, 'my-store')
    await open(clone)
    expect([ran(module), ran(hostile)]).toEqual([true, false])
  })

  test('an installed package that is not allowed is refused, with the line to add', async () => {
    const module = install(dirname(userFile()), 'my-store')
    const { message } = await failure(open(picking('my-store')))
    expect(message).toContain(`add "stores": { "my-store": true } to ${userFile()}.`)
    expect([message.includes('npm install'), ran(module)]).toEqual([false, false])
  })

  test.each(['../x', 'a/b', '@a/b/c', '-g', 'a;b', 'a'.repeat(215)])(
    '%s cannot name a store',
    async (name) => {
      expect((await failure(open(picking(name)))).code).toBe('BAD_CONFIG')
    },
  )
})

test.each([
  [undefined, 'is not installed'],
  [{ exports: './dist/index.js' }, 'has no ./dist/index.js. Build it'],
  [{ exports: { './other': './lib/store.mjs' } }, 'Missing "." specifier'],
])('init saves nothing for a package that cannot be found: %j', async (manifest, cause) => {
  if (manifest) install(dirname(userFile()), 'my-store', manifest)
  put(userFile(), { stores: { 'my-store': true } })
  const root = repo()
  expect(await failure(initProject(root, { store: 'my-store' }))).toEqual({
    code: 'BAD_CONFIG',
    message: expect.stringContaining(cause),
  })
  expect(existsSync(projectFile(root))).toBe(false)
})

test.each([
  [['my-store'], '{ "my-store": true }'],
  [{ 'my-store': 1 }, 'must be true for the package'],
  [{ './store.mjs': true }, "must be a package's name"],
])('the stores %j are refused', async (stores, cause) => {
  put(userFile(), { stores })
  expect((await failure(open(folder()))).message).toContain(cause)
})
